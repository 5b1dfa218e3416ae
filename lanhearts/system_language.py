"""Finds which of our languages the operating system is set to."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from lanhearts.i18n import LANGUAGES


def system_language() -> str:
    """The first of the user's preferred languages that we speak, else English."""
    listed = os.environ.get("LANGUAGE", "").split(":")
    # A Mac's terminal sets LANG from the region, and programs started by a click get none.
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    codes = (re.split("[-_.@]", tag)[0].lower() for tag in (*listed, *_desktop_languages(), locale))
    return next((code for code in codes if code in LANGUAGES), "en")


def _desktop_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError, RuntimeError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(map(str, plistlib.loads(preferences.read_bytes())["AppleLanguages"]))
    return []
