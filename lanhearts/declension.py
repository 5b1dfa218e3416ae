"""Armenian case endings for the names in a translated message.

A translator writes `{name:def}` for Արամը, and likewise `gen` (Արամի), `dat` (Արամին) and `abl`
(Արամից). The code that formats the message knows nothing of it.
"""

import re
import unicodedata
from string import Formatter

_ENDINGS = {"def": "ը", "gen": "ի", "dat": "ին", "abl": "ից", "def-before-vowel": "ն"}
_FIELD = re.compile(r":(?:def|gen|dat|abl)\}")
# A word's first ե and ո sound as "ye" and "vo", except in the forms of "to be".
_DEF_BEFORE_VOWEL = re.compile(r":def(?=\} (?:[աէըիօ]|ու|ե(?:մ|ս|նք|ք|ն)\b))")
_LIST_JOINT = re.compile(r"(, | և )")
_VOWEL_END = re.compile(r"([աեէիոօaeiouyаеиоуыэюяієαεηιουωაეიოუ]|ու|ah|ew)$")
# Sergey, Сергей, Mike. Most other final e's are heard in an Armenian home: Nare, Vahe, Gayane.
_CONSONANT_END = re.compile(r"([aeou]y|й|[cgkv]e|[lo]le|tte|ire|\b(kate|pete|jane|anne|rose))$")
# Relatives are often named by what they are (Արամ քեռի, Հորաքույր), and those words change their
# stem, as names in -ուհի do. Each is here with its genitive, which keeps its first letter.
_GENITIVES = {
    "քեռի": "քեռու",
    "ուհի": "ուհու",
    "քույր": "քրոջ",
    "ընկեր": "ընկերոջ",
    "եղբայր": "եղբոր",
    "հայր": "հոր",
    "մայր": "մոր",
}


def declined(names: str, case: str) -> str:
    """A name in one case, or each name of a list."""
    parts = _LIST_JOINT.split(names)
    # The next word's vowel touches only the last name.
    parts[:-1:2] = [_with_ending(name, case[:3]) for name in parts[:-1:2]]
    return "".join(parts[:-1]) + _with_ending(parts[-1], case)


def _with_ending(name: str, case: str) -> str:
    """A name in another script takes its ending after a hyphen: Maria-ն, Maria-ին."""
    if not name:
        return name
    name = name.removesuffix("ը") or name  # Տատիկը has its article already.
    if not case.startswith("def") and (genitive := _irregular_genitive(name)):
        dative, ablative = ("ն", "ց") if genitive.endswith("ու") else ("ը", "ից")
        return genitive + {"gen": "", "dat": dative, "abl": ablative}[case]
    ending = _ENDINGS[case]
    if case == "def" and _ends_in_a_vowel(name):
        ending = "ն"
    elif ending.startswith("ի") and name.lower().endswith(("ա", "ո", "օ")):
        ending = "յ" + ending
    return name + ("" if "ա" <= name[-1] <= "և" else "-") + ending


def _irregular_genitive(name: str) -> str | None:
    for word, genitive in _GENITIVES.items():
        if name.endswith((word, word.capitalize())):
            return name.removesuffix(word[1:]) + genitive[1:]
    return None


def _ends_in_a_vowel(name: str) -> bool:
    spelt = re.sub(r"[\W_]+$", "", unicodedata.normalize("NFC", name.lower()))
    unaccented = unicodedata.normalize("NFD", spelt[-1:])[:1]
    return bool(_VOWEL_END.search(spelt[:-1] + unaccented)) and not _CONSONANT_END.search(spelt)


class _Declining(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec in _ENDINGS:
            return declined(str(value), format_spec)
        return format(value, format_spec)


class _Message(str):
    def format(self, *args: object, **kwargs: object) -> str:
        return _Declining().vformat(_DEF_BEFORE_VOWEL.sub(":def-before-vowel", self), args, kwargs)


def declining(message: str) -> str:
    """The message, with a `format` that knows the cases if it asks for any."""
    return _Message(message) if _FIELD.search(message) else message
