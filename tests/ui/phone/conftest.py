import asyncio
import inspect

import pytest

from lanhearts.ui.phone import listener
from tests.needs import need


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Gives each `async def` test an event loop of its own."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(test(**arguments))
    return True


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    """The usual ports are few, and other tests may want them at the same moment."""
    monkeypatch.setattr(listener, "PORTS", ())


@pytest.fixture(scope="module")
def browser():
    need("chromium")
    from tests.ui.phone.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def phones(browser):
    """Makes phones, and afterwards checks that none met a script error, an alert or the CSP."""
    from tests.ui.phone.browser import Phone

    made = []

    def make(*arguments, **options):
        made.append(Phone(browser, *arguments, **options))
        return made[-1]

    yield make
    for phone in made:
        phone.context.close()
    assert [trouble for phone in made for trouble in phone.trouble] == []
