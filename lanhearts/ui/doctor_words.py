"""What the network doctor found and what to do about it, in the player's language."""

from lanhearts import eventloop
from lanhearts.i18n import N_, _
from lanhearts.net import LanError, limits
from lanhearts.net.doctor.diagnosis import Code, Finding, examine
from lanhearts.ui.words.phones import firewall_steps

_STEPS = "{steps}"
_WORDS: dict[Code, tuple[str, str]] = {
    "no-network": (
        N_("This computer is not on a network."),
        N_("Connect to the same Wi-Fi as the others. You can play with bots meanwhile."),
    ),
    "no-lease": (
        N_("No router has given this computer an address; it made up {where} itself."),
        N_("Connect to the Wi-Fi again, or restart the router."),
    ),
    "loopback-only": (
        N_("lanhearts is confined to {where}, which no other computer can reach."),
        N_("Start it without --interface and without LANHEARTS_INTERFACE."),
    ),
    "vpn-takes-lan": (
        N_("A VPN ({where}) takes the traffic that is meant for your home network."),
        N_(
            "Turn the VPN off while you play, or turn on its setting that allows the local network."
        ),
    ),
    "local-network-denied": (
        N_("macOS does not seem to let lanhearts use the local network."),
        _STEPS,
    ),
    "sending-blocked": (
        N_("This computer does not let lanhearts announce itself on the network."),
        N_("Allow lanhearts in the firewall, and turn off any VPN kill switch."),
    ),
    "cannot-listen": (
        N_("lanhearts cannot open any port, so no computer can call this one."),
        N_("Allow lanhearts in your security software, or let someone else open the table."),
    ),
    "port-reserved": (
        N_("The system has reserved port {port}; on Windows, Hyper-V, WSL or Docker does that."),
        N_(
            "lanhearts uses another port. Whoever joins by address must type the port too, as the"
            " game shows it."
        ),
    ),
    "mdns-failed": (
        N_("Discovery by mDNS could not start; another program may hold port 5353."),
        N_("lanhearts also looks by broadcast. If nobody appears, join by address."),
    ),
    "discovery-off": (
        N_("Discovery is switched off on this computer."),
        N_("Remove LANHEARTS_DISCOVERY from the environment, or join by address."),
    ),
    "other-version": (
        N_("The computer at {where} runs a version of lanhearts that cannot play with this one."),
        N_("Put the newer version on both computers."),
    ),
    "twin": (
        N_(
            "The computer at {where} and another one count as the same player, because the game’s"
            " folder was copied."
        ),
        N_(
            "Keep the game open on both. The one that started later becomes a new player, and"
            " keeps its history."
        ),
    ),
    "other-subnet": (
        N_("The computer at {where} is on another subnet, and cannot be reached from here."),
        N_(
            "Put both on the same Wi-Fi: not a guest network, and not a second router or extender"
            " with a network of its own."
        ),
    ),
    "client-isolation": (
        N_("The computer at {where} can be heard, but no connection gets through either way."),
        N_(
            "Either the router keeps devices apart (turn off client or AP isolation, or use a"
            " phone's hotspot), or both computers have firewalls, and opening one is enough."
            " {steps}"
        ),
    ),
    "firewall-here": (
        N_(
            "This computer reaches {where}, but was not called back: its own firewall is probably"
            " in the way."
        ),
        N_("You two can play, but phones cannot reach this computer. {steps}"),
    ),
    "firewall-there": (
        N_("The computer at {where} takes no calls: its firewall is probably in the way."),
        N_(
            "It can still play by calling this one. To mend it, press “Check the network” on that"
            " computer and follow the steps."
        ),
    ),
    "public-profile": (
        N_("Windows treats this network as Public, and the game may not be allowed there."),
        _STEPS,
    ),
    "vpn-active": (
        N_("A VPN ({where}) is on."),
        N_("Some VPNs block the home network. If nobody appears, turn it off while you play."),
    ),
    "no-multicast": (
        N_("The network seems to drop multicast, so the others were found by broadcast."),
        N_("There is nothing to do."),
    ),
    "not-running": (
        N_("The computer at {where} refuses the connection."),
        N_("Start lanhearts there, and check the port against the address that it shows."),
    ),
    "other-program": (
        N_("Something answers at {where}, but not as lanhearts does."),
        N_("Check it against the address that the other computer shows."),
    ),
    "unknown-name": (
        N_("No computer is known as {where}."),
        N_("Check it against the address that the other computer shows."),
    ),
    "no-answer": (
        N_("Nothing answers at {where}."),
        N_(
            "If that computer is awake and the address is right, its firewall or the router's"
            " client isolation is in the way. Try joining this computer from that one, or use a"
            " phone's hotspot."
        ),
    ),
    "not-announced": (
        N_("lanhearts answers at {where}, but its announcements do not arrive here."),
        N_("Join by that address."),
    ),
    "nobody-heard": (
        N_("No other computer with lanhearts was heard."),
        N_(
            "Open lanhearts on the others, on the same Wi-Fi and not a guest network: their"
            " addresses should begin like this one's, {where}. If they do, join by address."
        ),
    ),
    "reachable": (
        N_("The computer at {where} can be reached."),
        N_("You can play together."),
    ),
    "this-machine": (
        N_("This computer's address is {where}."),
        N_("The others can join by it if they do not see your table."),
    ),
}


def advice(finding: Finding) -> tuple[str, str]:
    """What was found, and what to do."""
    fields = {"where": finding.where, "port": limits.PORT, "steps": firewall_steps()}
    what, remedy = _WORDS[finding.code]
    return _(what).format(**fields), _(remedy).format(**fields)


def diagnose(interface: str | None) -> list[tuple[str, str]]:
    """Examine the network, faults first. Blocks for a few seconds; any thread may call it."""
    try:
        return [advice(finding) for finding in eventloop.run(examine(interface))]
    except LanError as error:
        return [(_("The network cannot be checked."), str(error))]
