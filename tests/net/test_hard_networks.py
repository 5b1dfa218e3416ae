import json
import signal
import sys
from subprocess import check_output

import pytest

from tests.net.street import street

pytestmark = pytest.mark.usefixtures("discovery")


@pytest.mark.parametrize("fault", ["no_multicast", "no_broadcast"])
def test_machines_meet_on_a_network_that_drops_one_kind_of_announcement(fault):
    with street(3) as lan:
        getattr(lan, fault)()
        lan.move_in()
        assert lan.all_hear_each_other()


def test_four_machines_pass_a_password_and_talk_at_ten_percent_loss():
    with street(4) as lan:
        lan.loss(10)
        lan.move_in(password="secret")
        assert lan.all_hear_each_other()
        assert lan.state(0)["refusals"] == []


@pytest.mark.parametrize("deaf", [False, True])
def test_a_machine_behind_a_firewall_dials_out(deaf):
    with street(2) as lan:
        lan.firewall(0, deaf=deaf)
        lan.move_in()
        assert lan.all_hear_each_other()


def test_a_vpn_address_listed_first_is_offered_last_and_delays_nobody():
    with street(2) as lan:
        vpn = lan.vpn(0, takes="default")
        lan.firewall(0)
        lan.vpn(1)
        lan.no_broadcast()
        lan.move_in()
        assert lan.all_hear_each_other()
        assert lan.state(0)["addresses"] == [f"{lan.address(0)}:24747", f"{vpn}:24747"]
        assert lan.state(1)["where"] == {"0": lan.address(0)}


def test_a_chosen_interface_is_the_only_one_offered():
    with street(2) as lan:
        lan.vpn(0)
        lan.no_multicast()
        lan.firewall(1)
        lan.move_in(0, interface=lan.address(0))
        lan.move_in(1, interface=lan.address(1))
        assert lan.all_hear_each_other()
        assert lan.state(0)["addresses"] == [f"{lan.address(0)}:24747"]


def test_one_typed_address_makes_a_mesh_where_nothing_is_announced():
    with street(3) as lan:
        lan.no_multicast()
        lan.no_broadcast()
        lan.firewall(2)
        lan.move_in(0)
        lan.move_in(1, 2, seek=lan.address(0))
        assert lan.all_hear_each_other()


def test_two_machines_cut_from_each_other_keep_the_third_and_meet_when_mended():
    with street(3) as lan:
        lan.cut_between(1, 2)
        lan.move_in()
        lan.hears(0, 1, 2)
        assert lan.hears(1, 0)["peers"] == ["0"]
        lan.mend()
        assert lan.all_hear_each_other()


def test_a_room_peer_comes_back_after_a_long_cut_without_discovery(monkeypatch):
    monkeypatch.setenv("LANHEARTS_DISCOVERY", "off")
    with street(2) as lan:
        lan.move_in(0)
        lan.move_in(1, seek=lan.address(0))
        lan.hears(0, 1)
        lan.cut(1)
        lan.wait(0, lambda state: not state["peers"] and not state["where"])
        lan.mend()
        assert lan.all_hear_each_other()


def test_a_frozen_machine_carries_on_when_it_thaws():
    with street(2) as lan:
        lan.move_in()
        lan.hears(0, 1)
        lan.residents[1].send_signal(signal.SIGSTOP)
        lan.wait(0, lambda state: not state["peers"])
        lan.residents[1].send_signal(signal.SIGCONT)
        assert lan.all_hear_each_other()


def test_a_machine_with_a_new_address_is_linked_again():
    with street(2) as lan:
        lan.move_in()
        lan.hears(0, 1)
        moved = lan.readdress(1)
        lan.wait(0, lambda state: state["where"] == {"1": moved})
        lan.wait(1, lambda state: state["addresses"] == [f"{moved}:24747"])
        assert lan.all_hear_each_other()


def test_a_machine_that_starts_with_no_network_says_so_and_joins_when_one_comes():
    with street(2) as lan:
        lan.unplug(0)
        lan.no_broadcast()
        lan.move_in()
        assert lan.state(0)["problems"] == ["no-network"]
        lan.readdress(0)
        assert lan.hears(0, 1)["problems"] == []


def test_another_version_is_refused_by_name_on_both_sides():
    with street(2) as lan:
        lan.move_in(0)
        lan.move_in(1, speaks=(998, 999))
        for host in lan.hosts:
            state = lan.wait(host, lambda state: state["refusals"])
            assert (set(state["refusals"]), state["where"]) == ({"other-version"}, {})


def test_a_vpn_with_an_ordinary_name_is_known_by_its_routes():
    with street(1) as lan:
        home = lan.address(0)
        lan.configure(
            0,
            "link set tun0 name office",
            "address add 10.8.0.6/24 dev office",
            "link set office up",
            "route add 0.0.0.0/1 dev office",
            "route add 128.0.0.0/1 dev office",
        )
        lan.move_in()
        assert lan.state(0)["addresses"] == [f"{home}:24747", "10.8.0.6:24747"]
        doctor = lan.command(0, [sys.executable, "-m", "lanhearts", "doctor", "--json"])
        found = {each["code"]: each["where"] for each in json.loads(check_output(doctor))}
        assert (found["vpn-active"], found["this-machine"]) == ("office", home)


def test_a_machine_whose_wifi_goes_is_offline_though_its_vpn_stays():
    with street(1) as lan:
        lan.vpn(0)
        lan.move_in()
        assert not lan.state(0)["offline"]
        lan.switch_off_wifi(0)
        assert lan.wait(0, lambda state: state["offline"])["problems"] == ["no-network"]
        lan.switch_off_wifi(0, off=False)
        assert lan.wait(0, lambda state: not state["offline"])["problems"] == []
