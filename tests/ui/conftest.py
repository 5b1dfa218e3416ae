import pytest


@pytest.fixture
def terminals():
    from tests.ui.terminals import Terminals

    home = Terminals()
    with home.runner:
        yield home
