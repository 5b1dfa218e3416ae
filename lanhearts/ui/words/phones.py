"""Advice on the firewall, and for a laptop that serves phones."""

import sys

from lanhearts.i18n import _
from lanhearts.ui.firewall import program_name


def firewall_warning() -> str:
    """To be shown before the system's own question appears."""
    return _(
        "This computer may ask whether “{program}” may use the network. "
        "Allow it, or phones and other computers cannot reach your table."
    ).format(program=program_name())


def firewall_steps(system: str | None = None) -> str:
    """How to let the game in after the question was refused; by default, on this computer."""
    system = system or sys.platform
    if system == "win32":
        steps = _(
            "Open the Start menu, type “Allow an app through Windows Firewall” and press Change"
            " settings. On every line named {program}, tick the name, Private and Public, then"
            " press OK. This needs an administrator."
        )
    elif system == "darwin":
        steps = _(
            "In System Settings, turn {program} on under Privacy & Security, Local Network, and"
            " allow it under Network, Firewall, Options."
        )
    else:
        steps = _("Allow {program} in this computer’s firewall.")
    return steps.format(program=program_name())


def phone_fixes() -> list[str]:
    """What to try when no phone has come, the likeliest first."""
    return [
        _("Put the phones on the same Wi-Fi as this computer, and not on a guest network."),
        firewall_steps(),
        _("Switch off any VPN, or try another of this computer's addresses."),
        _("If all else fails, turn on one phone's hotspot and connect everyone to it."),
    ]
