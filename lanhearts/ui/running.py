"""Runs a node for as long as a UI needs it, and closes it properly however that ends."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from lanhearts import eventloop, journal
from lanhearts.views.ports import Client, GuestHost, PhoneService

if TYPE_CHECKING:
    from lanhearts.node.config import Config

# A UI ends with the sentence that says why it failed, or with None.
Ui = Callable[[Client], Awaitable[str | None]]

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def run_node(config: "Config", ui: Ui) -> str | None:
    """A signal closes the node first, which keeps the seat, and then has its usual effect."""
    journal.show()
    numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    usual = {number: signal.getsignal(number) for number in numbers}
    caught: list[int] = []

    async def until_signalled() -> str | None:
        loop, serving = asyncio.get_running_loop(), asyncio.ensure_future(_serve(config, ui))

        def interrupt(number: int, frame: object) -> None:
            caught.append(number)
            if not loop.is_closed():
                loop.call_soon_threadsafe(serving.cancel)

        for number, handler in usual.items():
            if handler is not signal.SIG_IGN:
                signal.signal(number, interrupt)
        return await serving

    try:
        return eventloop.run(until_signalled())
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


async def _serve(config: "Config", ui: Ui) -> str | None:
    from lanhearts.node import Node, NodeError

    def phones(host: GuestHost) -> PhoneService:
        from lanhearts.ui.phone import PhoneServer

        return PhoneServer(host, config.interface)

    try:
        node = await Node.start(config, phones=phones)
    except NodeError as error:
        return str(error)
    try:
        return await ui(node)
    finally:
        await node.close()
