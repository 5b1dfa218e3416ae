"""How to start each form of the game, with what the system will ask and what to press."""

from collections.abc import Iterable

from lanhearts import __version__
from lanhearts.i18n import LANGUAGES, N_, _, speaking

_SMARTSCREEN = N_(
    "If Windows says “Windows protected your PC”, press More info, then Run anyway. "
    "If it says that the publisher is unknown, press Run."
)
_GATEKEEPER = N_(
    "If the Mac refuses to open it, press Done. Then open System Settings, Privacy & Security, "
    "and press Open Anyway near the bottom."
)
_FIREWALL = N_("When Windows asks whether the game may use the network, press Allow.")
_LOCAL_NETWORK = N_("When the Mac asks about devices on the local network, press Allow.")
_EXTRACT = N_("Right-click the zip and choose Extract All.")
_UNPACK = N_("Double-click the download to unpack it.")
_INTERNET = N_("The first start needs the internet, to fetch what the game is built on.")

INSTALLER = (
    N_("Open the downloaded file. It needs no administrator."),
    _SMARTSCREEN,
    N_("Open Hearts from the Start menu."),
    _FIREWALL,
)
BUNDLE = {
    "windows": (_EXTRACT, N_("Start Hearts.exe in the new folder."), _SMARTSCREEN, _FIREWALL),
    "macos": (_UNPACK, N_("Drag Hearts to Applications and open it."), _GATEKEEPER, _LOCAL_NETWORK),
    "linux": (
        _UNPACK,
        N_("Start “lanhearts” in the new folder."),
        N_("To find Hearts among your applications, run “add-to-menu” there once."),
    ),
}
SOURCE = {
    "windows": (_EXTRACT, N_("Start play.bat in the “scripts” folder."), _SMARTSCREEN, _INTERNET),
    "macos": (_UNPACK, N_("Start play.command in the “scripts” folder."), _GATEKEEPER, _INTERNET),
    "linux": (_UNPACK, N_("Start play.sh in the “scripts” folder."), _INTERNET),
}
SYSTEM_NAMES = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}


def readme(steps: dict[str, tuple[str, ...]], systems: Iterable[str]) -> bytes:
    """The steps for those systems in every language, as Markdown that reads as plain text."""
    lines = []
    for language in sorted(LANGUAGES, key=lambda code: code != "en"):
        with speaking(language):
            lines += [f"# {_('Hearts')} (lanhearts {__version__})", ""]
            for system in systems:
                numbered = [f"{n}. {_(step)}" for n, step in enumerate(steps[system], 1)]
                lines += [f"## {SYSTEM_NAMES[system]}", "", *numbered, ""]
    return "\n".join(lines).encode()
