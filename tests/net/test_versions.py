import pytest

from lanhearts.net import WIRE_VERSION, limits
from lanhearts.net.discovery.announcement import read_beacon, read_txt
from lanhearts.net.other_versions import OtherVersions
from lanhearts.net.versions import SPOKEN, Versions
from tests.net.machines import on_a_loop, start, until
from tests.net.street import street

FIRST, FUTURE = Versions(1, 1), Versions(998, 999)


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [((2, 2), (2, 5), 2), ((2, 4), (3, 9), 4), ((2, 2), (1, 1), None), ((2, 3), (4, 5), None)],
)
def test_two_machines_use_the_highest_version_that_they_share(one, other, shared):
    one, other = Versions(*one), Versions(*other)
    assert one.shared_with(other) == other.shared_with(one) == shared


def test_the_first_release_states_one_version():
    assert read_beacon(b"lanhearts\0\0\1\x60\xab" + bytes(40), "10.0.0.2")[0].versions == FIRST
    assert read_txt(b"\3v=1\3p=1\2r=\2a=\x42k=" + b"0" * 64).versions == FIRST


def test_a_later_release_that_still_speaks_our_version_sits_with_us(discovery):
    with street(3) as lan:
        lan.move_in(0)
        lan.move_in(1, 2, speaks=(SPOKEN.lowest, WIRE_VERSION + 3))
        assert lan.all_hear_each_other()
        assert lan.state(1)["versions"] == {"0": WIRE_VERSION, "2": WIRE_VERSION + 3}
        assert lan.state(0)["other_versions"] == {}


@pytest.mark.parametrize("fault", ["no_broadcast", "isolate_clients"])
def test_older_and_newer_machines_are_listed_by_greeting_or_by_beacon(fault, discovery):
    with street(3) as lan:
        getattr(lan, fault)()
        for host, speaks in enumerate((SPOKEN, FIRST, FUTURE)):
            lan.move_in(host, speaks=speaks)
        state = lan.wait(0, lambda state: len(state["other_versions"]) == 2)
        assert state["other_versions"] == {lan.address(1): "older", lan.address(2): "newer"}


def test_a_machine_is_listed_once_until_it_falls_silent_or_is_updated():
    reports = []
    others = OtherVersions(lambda: reports.append(others.by_host))
    for host in ("10.0.0.2", "10.8.0.2") * 2:
        others.see(host, FIRST, b"mum")
    others.see("10.0.0.3", FUTURE, None)
    for _ in range(limits.DEAD_TICKS + 1):
        others.see("10.0.0.2", FIRST, None)
        others.tick()
    others.updated(b"mum")
    mum = {"10.0.0.2": "older"}
    assert reports == [mum, {**mum, "10.0.0.3": "newer"}, mum, {}]


@on_a_loop
async def test_an_advert_of_sixteen_kilobytes_arrives():
    host = await start(advert=bytes(16_384))
    guest = await start(via=host)
    await until(lambda: guest.lan.neighbours)
    assert guest.lan.neighbours[host.key].advert == bytes(16_384)
