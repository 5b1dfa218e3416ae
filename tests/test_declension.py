import pytest

from lanhearts.declension import declining

CASES = declining("{name:def} {name:gen} {name:dat} {name:abl}")


@pytest.mark.parametrize(
    "forms",
    [
        "Արամ Արամը Արամի Արամին Արամից",
        "Անի Անին Անիի Անիին Անիից",
        "Նարե Նարեն Նարեի Նարեին Նարեից",
        "Աննա Աննան Աննայի Աննային Աննայից",
        "Շեկո Շեկոն Շեկոյի Շեկոյին Շեկոյից",
        "Լուլու Լուլուն Լուլուի Լուլուին Լուլուից",
        "Տաթև Տաթևը Տաթևի Տաթևին Տաթևից",
        "Արեւ Արեւը Արեւի Արեւին Արեւից",
        "Maria Maria-ն Maria-ի Maria-ին Maria-ից",
        "John John-ը John-ի John-ին John-ից",
        "René René-ն René-ի René-ին René-ից",
        "Оля Оля-ն Оля-ի Оля-ին Оля-ից",
        "Անի2 Անի2-ը Անի2-ի Անի2-ին Անի2-ից",
        "🙂 🙂-ը 🙂-ի 🙂-ին 🙂-ից",
    ],
)
def test_a_name_takes_its_endings(forms):
    name, expected = forms.split(" ", 1)
    assert CASES.format(name=name) == expected


def test_every_name_of_a_list_is_declined():
    said = declining("Սպասում ենք {names:dat}").format(names="Անի, Maria և Բոտ Շեկո")
    assert said == "Սպասում ենք Անիին, Maria-ին և Բոտ Շեկոյին"


def test_other_fields_are_formatted_as_ever_and_a_name_is_never_a_template():
    assert declining("{name:def} {cost:.1f}").format(name="{x}", cost=2.26) == "{x}-ը 2.3"


def test_a_message_without_cases_stays_a_plain_string():
    assert type(declining("{name} wins!")) is str
