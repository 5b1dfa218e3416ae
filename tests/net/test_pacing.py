import asyncio
import time

import pytest

from lanhearts.net import Address
from lanhearts.net.links.dialler import Dialler
from lanhearts.net.pacing import patience
from tests.net.machines import on_a_loop, until


@on_a_loop
async def test_patience_runs_out():
    with pytest.raises(TimeoutError):
        async with patience(0.01):
            await asyncio.Event().wait()


@on_a_loop
async def test_a_stall_of_our_own_does_not_use_up_patience():
    turns = 0
    async with patience(0.6):
        await asyncio.sleep(0)
        time.sleep(0.7)
        for _ in range(4):
            await asyncio.sleep(0)
            turns += 1
    assert turns == 4


@on_a_loop
async def test_a_slow_handshake_is_not_joined_by_more_dials_of_the_same_address():
    slow, last = Address("127.0.0.1", 4000), Address("127.0.0.1", 4001)
    dialled = []

    async def dial(address):
        dialled.append(address)
        await asyncio.Event().wait()

    dialler = Dialler(dial, lacks=lambda key: True)
    dialler.hear("beacon", b"key", slow)
    await until(lambda: dialled)
    dialler._paces[slow].tried_at -= 60
    dialler.hear("mdns", b"key", slow)
    dialler.hear("mdns", b"other", last)
    await until(lambda: last in dialled)
    await dialler.close()
    assert dialled == [slow, last]
