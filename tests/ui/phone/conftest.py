import inspect
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from urllib.parse import urlsplit

import pytest

from lanhearts import eventloop
from lanhearts.ui.phone import limits, listener
from tests.needs import need
from tests.ui.phone.browser import Phone, chromium
from tests.ui.phone.guest import UPRIGHT
from tests.ui.phone.laptop import running_laptop
from tests.ui.phone.webdriver import PROGRAMS, driven
from tests.ui.sample_views import SampleDeal

_last_port = []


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


@pytest.fixture(scope="session")
def other_engines():
    """Started once. Playwright cannot stay as long, since it holds the thread's event loop."""
    with ExitStack() as stack:
        yield defaultdict(list), stack


@pytest.fixture(scope="module")
def drawer(tmp_path_factory, other_engines):
    """Phones that tests have put back, and a way to make more: a new profile costs a second."""
    spare, lasting = other_engines
    spare["chromium"] = []
    with ExitStack() as stack:
        browser = cache(lambda: stack.enter_context(chromium()))

        def make(engine):
            if engine == "chromium":
                need("chromium")
                return Phone(browser())
            need(PROGRAMS[engine], "xvfb")
            return lasting.enter_context(driven(engine, tmp_path_factory.mktemp(engine)))

        yield spare, make


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def phones(drawer, engine):
    """Lends phones, and afterwards checks that none met a script error, an alert or the CSP."""
    spare, make = drawer
    lent = []

    def lend(size=UPRIGHT, motion=False, engine=engine):
        phone = spare[engine].pop() if spare[engine] else make(engine)
        lent.append((engine, phone))
        phone.turn(size)
        if engine == "chromium":
            phone.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        return phone

    yield lend
    trouble = [each for _, phone in lent for each in phone.trouble]
    for kind, phone in lent:
        phone.wipe()
        spare[kind].append(phone)
    assert trouble == []


@pytest.fixture
def laptop(monkeypatch):
    # At the last test's port if that is still free, so that the browsers' caches serve.
    monkeypatch.setattr(listener, "PORTS", tuple(_last_port))
    monkeypatch.setattr(limits, "CLOSING_S", 10)  # A busy machine may hold a browser up.
    with running_laptop(SampleDeal().waiting()) as laptop:
        _last_port[:] = [urlsplit(laptop.phones.url).port]
        yield laptop


@pytest.fixture
def ani(phones, laptop):
    phone = phones().come_in(laptop.phones.url)
    phone.sees(".plate")
    return phone
