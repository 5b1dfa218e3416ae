import pytest

from lanhearts.declension import declined, declining
from lanhearts.i18n import speaking
from lanhearts.ui.words import notice
from lanhearts.views import Notice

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
        "Հայկ Հայկը Հայկի Հայկին Հայկից",
        "Սերգեյ Սերգեյը Սերգեյի Սերգեյին Սերգեյից",
        "Մարիա Մարիան Մարիայի Մարիային Մարիայից",
        "Վահէ Վահէն Վահէի Վահէին Վահէից",
        "Մարօ Մարօն Մարօյի Մարօյին Մարօյից",
        "Տատիկը Տատիկը Տատիկի Տատիկին Տատիկից",
        "Մայրիկ Մայրիկը Մայրիկի Մայրիկին Մայրիկից",
        "Ժիրայր Ժիրայրը Ժիրայրի Ժիրայրին Ժիրայրից",
        "Քեռի Քեռին Քեռու Քեռուն Քեռուց",
        "Արմենուհի Արմենուհին Արմենուհու Արմենուհուն Արմենուհուց",
        "Հորաքույր Հորաքույրը Հորաքրոջ Հորաքրոջը Հորաքրոջից",
        "Հորեղբայր Հորեղբայրը Հորեղբոր Հորեղբորը Հորեղբորից",
        "Հայր Հայրը Հոր Հորը Հորից",
        "Մայրը Մայրը Մոր Մորը Մորից",
        "մյուսները մյուսները մյուսների մյուսներին մյուսներից",
        "ԱՆՆԱ ԱՆՆԱ-ն ԱՆՆԱ-յի ԱՆՆԱ-յին ԱՆՆԱ-յից",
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


@pytest.mark.parametrize(
    ("article", "names"),
    [
        ("ն", "Ani Nare Vahe Gayane Hripsime Sose Karo Lulu Mary Sarah Andrew Zoë José Chloe"),
        ("ն", "Анна Серёжа Наталья Гаянэ Отто Ελένη ნინო Ani! Ani🙂 ANI"),
        ("ը", "Aram Hayk Tatev Sergey Nikolay Mike George Alice Steve Nicole Kate Rose Joseph"),
        ("ը", "Сергей Игорь Юрий Иван Νίκος Ani2 李雷 نور"),
    ],
)
def test_the_article_follows_the_last_sound_of_a_name_in_any_script(article, names):
    for name in names.split():
        assert declined(name, "def") == f"{name}-{article}"


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("դու {name:def} ես", "դու Արամն ես"),
        ("{name:def} է", "Արամն է"),
        ("{name:def} անցավ", "Արամն անցավ"),
        ("{name:def} ուշացավ", "Արամն ուշացավ"),
        ("{name:def} եկավ", "Արամը եկավ"),
        ("{name:def} որոշեց", "Արամը որոշեց"),
        ("{name:def}, ապա", "Արամը, ապա"),
    ],
)
def test_the_article_changes_before_a_vowel_sound(message, said):
    assert declining(message).format(name="Արամ") == said


@pytest.mark.parametrize(
    ("name", "dative"),
    [
        ("Արամ քեռի", "Արամ քեռուն"),
        ("Անիի ընկերը", "Անիի ընկերոջը"),
        ("Հովհաննես Մկրտչյան", "Հովհաննես Մկրտչյանին"),
        ("Անի 2", "Անի 2-ին"),
        ("Grandma Rose", "Grandma Rose-ին"),
    ],
)
def test_only_the_last_word_of_a_name_is_declined(name, dative):
    assert declined(name, "dat") == dative


def test_a_name_reaches_the_screen_declined():
    with speaking("hy"):
        assert notice(Notice("sat-down", "Անի")) == "Անին նստեց։"
        assert notice(Notice("bot-stands-in", "Maria")) == "Maria-ի փոխարեն բոտն է խաղում։"
        assert notice(Notice("new-browser", "Արամ")).startswith("Արամն անցավ")
        assert notice(Notice("renamed", "Նարե", "Աննա")) == "Աննայի անունն այժմ Նարե է։"


def test_only_the_last_name_of_a_list_meets_the_vowel():
    assert declining("{names:def} են").format(names="Հայկ և Արամ") == "Հայկը և Արամն են"


@pytest.mark.parametrize("name", ["", "ը", "?", " ", ", ", "\u0301", "Անի (2)"])
def test_an_odd_name_is_kept_whole(name):
    assert declined(name, "def").startswith(name)


def test_every_name_of_a_list_is_declined():
    said = declining("Սպասում ենք {names:dat}").format(names="Անի, Maria և Բոտ Շեկո")
    assert said == "Սպասում ենք Անիին, Maria-ին և Բոտ Շեկոյին"


def test_other_fields_are_formatted_as_ever_and_a_name_is_never_a_template():
    assert declining("{name:def} {cost:.1f}").format(name="{x}", cost=2.26) == "{x}-ը 2.3"


def test_a_message_without_cases_stays_a_plain_string():
    assert type(declining("{name} wins!")) is str
