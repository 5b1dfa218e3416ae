"""Advice for a laptop that serves phones."""

from lanhearts.i18n import _


def firewall_warning() -> str:
    """To be shown before the system's own question appears."""
    return _(
        "This computer may ask whether Python may accept connections. "
        "Allow it, or the phones cannot reach the table."
    )


def phone_fixes() -> list[str]:
    """What to try when no phone has come, the likeliest first."""
    return [
        _("Put the phones on the same Wi-Fi as this computer, and not on a guest network."),
        _("Let Python through this computer's firewall; on Windows, mark the network Private."),
        _("Switch off any VPN, or try another of this computer's addresses."),
        _("If all else fails, turn on one phone's hotspot and connect everyone to it."),
    ]
