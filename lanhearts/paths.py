"""Where the bundled assets and this user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def home() -> Path:
    """The folder for identity, settings and matches. It may not exist yet."""
    chosen = os.environ.get("LANHEARTS_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("lanhearts", appauthor=False)
