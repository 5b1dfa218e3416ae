import pytest

from tests.sim.shortcuts import shortcuts


@pytest.fixture(autouse=True)
def quick_ciphers():
    with shortcuts():
        yield
