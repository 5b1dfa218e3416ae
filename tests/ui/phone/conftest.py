import inspect
from functools import partial

import pytest

from lanhearts import eventloop
from lanhearts.ui.phone import listener
from tests.needs import need
from tests.ui.phone.browser import UPRIGHT, Phone, chromium


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Gives each `async def` test an event loop of its own."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    eventloop.run(test(**arguments))
    return True


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    """The usual ports are few, and other tests may want them at the same moment."""
    monkeypatch.setattr(listener, "PORTS", ())


@pytest.fixture(scope="module")
def drawer():
    """Phones that tests have put back, and a way to make more: a new profile costs a second."""
    need("chromium")
    with chromium() as browser:
        yield [], partial(Phone, browser)


@pytest.fixture
def phones(drawer):
    """Lends phones, and afterwards checks that none met a script error, an alert or the CSP."""
    spare, make = drawer
    lent = []

    def lend(size=UPRIGHT, motion=False):
        phone = spare.pop() if spare else make()
        lent.append(phone)
        phone.turn(size)
        phone.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        return phone

    yield lend
    trouble = [each for phone in lent for each in phone.trouble]
    for phone in lent:
        phone.wipe()
        spare.append(phone)
    assert trouble == []
