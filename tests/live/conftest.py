import pytest

from tests.lan import PrivateLan
from tests.live.household import Household
from tests.needs import need


@pytest.fixture
def house(tmp_path):
    """Programs on loopback."""
    with Household(tmp_path) as household:
        yield household


@pytest.fixture
def street(tmp_path):
    """Programs on computers of their own, in a private LAN."""
    need("netns")
    with PrivateLan(5) as lan, Household(tmp_path, lan) as household:
        yield household
