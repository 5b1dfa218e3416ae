import io
import threading

import pytest
from msgspec import msgpack

from lanhearts.node.config import Config
from lanhearts.ui.bridge import NodeProcess
from lanhearts.ui.bridge.frames import Update, frame, read_frames, update_between, updated
from lanhearts.views import AppView, intents
from tests.ui.scripted import at, match_views

BOTS_AT_ONCE = intents.Setup(wait_for=1, pace=0, bots="easy", rules={"deals": 4})


@pytest.fixture
def start():
    started = []

    def start(**config):
        started.append(NodeProcess(Config("Անի", **{"interface": "127.0.0.1"} | config)))
        return started[-1]

    yield start
    for client in started:
        client.close()


def wait_until(client, condition):
    met = threading.Event()
    client.subscribe(lambda: condition() and met.set())
    assert condition() or met.wait(120)


def phase(client):
    return client.view.table and client.view.table.phase


def test_every_view_arrives_whole_though_old_results_are_not_sent_again():
    lobby = AppView(name="Ani")
    views = [*map(at, match_views(deals=3)[::5]), at(match_views(seed=2)[-1]), lobby]
    sent, shown = None, lobby
    for view in views:
        (body,) = read_frames(io.BytesIO(frame(update_between(sent, view))))
        sent, shown = view, updated(shown, msgpack.decode(body, type=Update))
        assert shown == view
    assert update_between(views[-3], views[-3]).view.table.results == ()


def test_a_frame_that_is_cut_short_ends_the_stream():
    assert list(read_frames(io.BytesIO((frame(1) + frame("two"))[:-1]))) == [b"\x01"]


def test_intents_go_down_and_views_come_up_and_closing_keeps_the_seat(start):
    client = start()
    assert client.view.name == "Անի"
    client.send(intents.OpenTable(BOTS_AT_ONCE))
    wait_until(client, lambda: phase(client) == "pass")
    hand = client.view.table.deal.hands[client.view.table.you]
    client.close()
    assert (client.failure, client._child.returncode) == (None, 0)
    again = start(resuming=True)
    again.send(intents.Resume())
    wait_until(again, lambda: phase(again) == "pass" and again.view.table.must_move)
    assert again.view.table.deal.legal == hand


def test_a_frozen_window_does_not_hold_up_the_match(start, tmp_path):
    record, thaw = tmp_path / "match.rec", threading.Event()
    client = start(auto=True, record=str(record))
    client.subscribe(thaw.wait)
    client.send(intents.OpenTable(BOTS_AT_ONCE))
    for _ in range(2400):
        if record.exists() or thaw.wait(0.05):
            break
    finished_while_frozen = record.exists()
    thaw.set()
    assert finished_while_frozen
    wait_until(client, lambda: phase(client) == "over")
    assert len(client.view.table.results) == 4


def test_a_node_that_cannot_start_says_why(start, home):
    home.write_text("a file, not a folder")
    client = start()
    wait_until(client, lambda: client.failure)
    assert str(home) in client.failure


def test_a_node_that_dies_is_reported_and_sending_stays_harmless(start):
    client = start()
    client._child.kill()
    wait_until(client, lambda: client.failure)
    client.send(intents.Start())
    assert "stopped unexpectedly" in client.failure
