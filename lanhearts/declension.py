"""Armenian case endings for the names in a translated message.

A translator writes `{name:def}` for Արամը, and likewise `gen` (Արամի), `dat` (Արամին) and `abl`
(Արամից). The code that formats the message knows nothing of it.
"""

import re
import unicodedata
from string import Formatter

_ENDINGS = {"gen": "ի", "dat": "ին", "abl": "ից"}
_FIELD = re.compile(r":(?:def|gen|dat|abl)\}")
_VOWELS = (*"աեէըիոօ", "ու", *"aeiouy", *"аеиоуыэюя", *"αεηιουω")
_LIST_JOINT = re.compile(r"(, | և )")


def declined(name: str, case: str) -> str:
    """A name in another script takes its ending after a hyphen: Maria-ն, Maria-ին."""
    letters = [c for c in unicodedata.normalize("NFD", name.lower()) if c.isalnum()]
    if not name:
        return name
    if case == "def":
        ending = "ն" if "".join(letters).endswith(_VOWELS) else "ը"
    else:
        ending = "յ" * name.lower().endswith(("ա", "ո", "օ")) + _ENDINGS[case]
    armenian = name[-1].isalpha() and unicodedata.name(name[-1], "").startswith("ARMENIAN")
    return name + "-" * (not armenian) + ending


class _Declining(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec != "def" and format_spec not in _ENDINGS:
            return format(value, format_spec)
        # In a list, every name takes the ending.
        parts = _LIST_JOINT.split(str(value))
        parts[::2] = [declined(name, format_spec) for name in parts[::2]]
        return "".join(parts)


class _Message(str):
    def format(self, *args: object, **kwargs: object) -> str:
        return _Declining().vformat(self, args, kwargs)


def declining(message: str) -> str:
    """The message, with a `format` that knows the cases if it asks for any."""
    return _Message(message) if _FIELD.search(message) else message
