"""A phone server in front of a fake node, in the test's own loop or on a thread."""

import asyncio
import socket
import threading
from contextlib import asynccontextmanager, contextmanager

from lanhearts import eventloop
from lanhearts.ui.phone import PhoneServer
from lanhearts.ui.phone.keyring import Keyring

LOOPBACK = "127.0.0.1"


def reserve_address(home):
    """Off the usual ports, where another test could take it while the laptop restarts."""
    keyring = Keyring(home / "phones")
    with socket.create_server((LOOPBACK, 0)) as probe:
        keyring.remember(probe.getsockname()[1])
    keyring.release()
    return f"http://{LOOPBACK}:{keyring.keys.port}/?k={keyring.keys.key}"


class FakeHost:
    """Shows whatever it is told to, and writes down what guests do."""

    def __init__(self, view=None):
        self.view = view
        self.person = "ani"
        self.views = {}  # by token, for those who see another view than `view`
        self.seated = set()
        self.others = ()
        self.refusal = None
        self.phones = None
        self.presence = []
        self.portraits = {}
        self.sent = []
        self._listeners = []

    def show(self, view):
        self.view = view
        for changed in self._listeners:
            changed()

    def subscribe(self, changed):
        self._listeners.append(changed)

    def guest_present(self, token, name, present, portrait=""):
        self.presence.append((token, name, present))
        if present:
            self.portraits[token] = portrait

    def guest_seated(self, token):
        return token in self.seated

    def guest_view(self, token):
        return self.views.get(token, self.view)

    def guest_send(self, token, intent):
        self.sent.append((token, intent))
        return self.refusal

    def other_phone_pages(self):
        return self.others

    def phones_changed(self, phones):
        self.phones = phones


@asynccontextmanager
async def serving(host):
    server = PhoneServer(host, LOOPBACK)
    await server.start((LOOPBACK,))
    try:
        yield server
    finally:
        await server.stop()


class Laptop(FakeHost):
    """For tests that block, such as those that drive a browser."""

    def __init__(self, loop):
        super().__init__()
        self.shown = 0
        self._loop = loop
        self._server = PhoneServer(self, LOOPBACK)

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(60)

    def start(self):
        self._run(self._server.start((LOOPBACK,)))

    def stop(self):
        self._run(self._server.stop())

    def show(self, view):
        self._loop.call_soon_threadsafe(super().show, view)


@contextmanager
def running_laptop(view=None):
    loop = eventloop.new_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    laptop = Laptop(loop)
    laptop.view = view
    try:
        laptop.start()
        yield laptop
    finally:
        laptop.stop()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
