import asyncio
import selectors
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from lanhearts import eventloop


def test_every_system_gets_the_selector_loop():
    async def running():
        return asyncio.get_running_loop()

    assert isinstance(eventloop.run(running()), asyncio.SelectorEventLoop)


def test_more_sockets_than_one_select_takes_are_all_watched(monkeypatch):
    monkeypatch.setattr(eventloop, "_SOCKETS_AT_ONCE", 2)
    with ExitStack() as held, eventloop.BatchSelector() as selector:
        pairs = [[held.enter_context(end) for end in socket.socketpair()] for _ in range(5)]
        for number, (near, _far) in enumerate(pairs):
            selector.register(near, selectors.EVENT_READ, number)
        assert selector.select(0.001) == []
        for number, (near, far) in enumerate(pairs):
            far.send(b"x")
            while not (ready := selector.select()):
                pass
            assert [(key.data, events) for key, events in ready] == [(number, selectors.EVENT_READ)]
            near.recv(1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open sockets")
def test_the_few_open_files_that_a_mac_allows_are_raised():
    script = """
from resource import RLIMIT_NOFILE, getrlimit, setrlimit
from lanhearts import eventloop
setrlimit(RLIMIT_NOFILE, (256, 1024))
eventloop.new_loop().close()
print(getrlimit(RLIMIT_NOFILE)[0])
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) == 1024
