import json
import subprocess
import sys
from ipaddress import IPv4Interface
from typing import get_args

import pytest

from lanhearts import i18n
from lanhearts.cli import main
from lanhearts.net import Address
from lanhearts.net.adapters import Adapter, Adapters
from lanhearts.net.doctor import survey
from lanhearts.net.doctor.diagnosis import Code, Finding, conclude, examine
from lanhearts.net.doctor.survey import Seen, Survey
from lanhearts.store.identity import write_key
from lanhearts.ui.doctor_words import advice, diagnose
from tests.net.machines import on_a_loop, start
from tests.net.street import street

HERE, THERE = "192.168.1.5", Address("192.168.1.9", 24747)


def codes(own=f"{HERE}/24", **evidence):
    adapters = Adapters((Adapter("wlan0", IPv4Interface(own)),), None)
    found = conclude(Survey(adapters, **{"own_hosts": {HERE}, "port": 24747, **evidence}))
    return [finding.code for finding in found if finding.code != "this-machine"]


def seen(reply, address=THERE, ways=("beacon", "mdns")):
    return {b"key": Seen(set(ways), [address.host], {address: reply})}


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({}, ["nobody-heard"]),
        ({"seen": seen("answers", Address(HERE, 24747))}, ["nobody-heard"]),
        ({"own": "169.254.7.7/16"}, ["no-lease", "nobody-heard"]),
        ({"port": 0}, ["cannot-listen", "nobody-heard"]),
        ({"port_reserved": True}, ["nobody-heard", "port-reserved"]),
        ({"public_profile": True}, ["public-profile", "nobody-heard"]),
        ({"discovery_off": True}, ["discovery-off"]),
        ({"mdns_failed": True}, ["mdns-failed", "nobody-heard"]),
        (
            {"cannot_send": True, "denied": True},
            ["local-network-denied", "nobody-heard"],
        ),
        ({"cannot_send": True}, ["sending-blocked", "nobody-heard"]),
        ({"seen": seen("answers"), "callers": {THERE.host}, "public_profile": True}, ["reachable"]),
        (
            {"seen": seen("answers", ways=["beacon"]), "callers": {THERE.host}},
            ["reachable", "no-multicast"],
        ),
        ({"seen": seen("closed")}, ["firewall-there"]),
        ({"asked": (THERE, "silent")}, ["no-answer"]),
        ({"asked": (THERE, "closed")}, ["not-running"]),
        ({"asked": (THERE, "answers")}, ["not-announced"]),
        ({"asked": (Address("192.168.2.9", 24747), "silent")}, ["other-subnet"]),
    ],
)
def test_each_kind_of_evidence_leads_to_its_own_finding(evidence, expected):
    assert codes(**evidence) == expected


FAULTS = {
    "reachable": lambda lan: None,
    "no-network": lambda lan: lan.unplug(0),
    "firewall-here": lambda lan: lan.firewall(0),
    "firewall-there": lambda lan: lan.firewall(1),
    "client-isolation": lambda lan: lan.isolate_clients(),
    "other-subnet": lambda lan: lan.readdress(1, "192.168.5.9") and lan.isolate_clients(),
    "vpn-takes-lan": lambda lan: lan.vpn(0, takes="lan"),
    "nobody-heard": lambda lan: lan.cut(0),
    "other-version": lambda lan: None,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_command_names_the_fault_of_a_real_network_first(fault, discovery):
    with street(2) as lan:
        FAULTS[fault](lan)
        lan.move_in(1, speaks=(1, 1) if fault == "other-version" else None)
        lan.state(1)
        doctor = lan.command(0, [sys.executable, "-m", "lanhearts", "doctor", "--json"])
        # It listens for a fixed time, which a loaded machine can miss.
        verdicts = (json.loads(subprocess.check_output(doctor))[0]["code"] for _ in range(3))
        assert fault in verdicts


@pytest.mark.parametrize("others", [1, 2])
def test_a_copy_of_our_home_or_of_a_neighbours_is_named(others, discovery, home):
    home.mkdir()
    write_key(home, b"s" * 32 if others == 1 else bytes(32))
    with street(1 + others) as lan:
        for host in lan.hosts[1:]:
            lan.move_in(host, secret="s")
            lan.state(host)
        doctor = lan.command(0, [sys.executable, "-m", "lanhearts", "doctor", "--json"])
        assert "twin" in (json.loads(subprocess.check_output(doctor))[0]["code"] for _ in range(3))


@pytest.mark.parametrize(("host", "is_twin"), [(THERE.host, True), (HERE, False)])
def test_our_own_key_is_a_twin_only_on_another_computer(host, is_twin):
    proved = {b"key": Seen({"mdns"}, [host], runs={b"run": host})}
    assert ("twin" in codes(seen=proved, own_key=b"key")) == is_twin


@on_a_loop
async def test_the_doctor_reaches_a_running_game_without_appearing_in_it(monkeypatch):
    monkeypatch.setattr(survey, "LISTEN_S", 0)
    game = await start()
    findings = await examine("127.0.0.1", game.address)
    assert Finding("not-announced", str(game.address)) in findings
    assert game.events == []


def test_ports_that_the_system_forbids_are_noticed(monkeypatch):
    def forbidden(host, port):
        raise PermissionError

    monkeypatch.setattr(survey, "LISTEN_S", 0)
    monkeypatch.setattr(survey, "listen_on", forbidden)
    assert advice(Finding("port-reserved")) in diagnose("127.0.0.1")


@pytest.mark.parametrize("code", get_args(Code))
def test_every_finding_has_advice_in_both_languages(code):
    english = advice(Finding(code, "192.168.1.9"))
    with i18n.speaking("hy"):
        armenian = advice(Finding(code, "192.168.1.9"))
    for ours, theirs in zip(english, armenian, strict=True):
        assert ours != theirs
        assert ("192.168.1.9" in ours) == ("192.168.1.9" in theirs)


def test_a_wrong_interface_is_one_sentence_in_the_terminal_and_the_window(capsys):
    assert main(["doctor", "--interface", "203.0.113.9"]) == 1
    sentence = capsys.readouterr().err.strip()
    assert sentence.startswith("203.0.113.9 is not an address of this computer")
    assert diagnose("203.0.113.9") == [("The network cannot be checked.", sentence)]
