"""What the page's tests share: sample views, and ways to show them and hear the answer."""

import os

import pytest
from msgspec.structs import replace

from lanhearts.views import intents
from tests.ui.sample_views import SampleDeal

# The main tests run in each of these. Add firefox, which needs geckodriver, to try it as well.
ENGINES = os.environ.get("LANHEARTS_BROWSERS", "chromium,webkit").split(",")
in_every_engine = pytest.mark.parametrize("engine", ENGINES)

# Firefox gives a driver its own copy of any module, so the page's state is caught as it changes.
ADDRESS = """() => {
  if (!window.caught) {
    const assign = window.Object.assign;
    window.Object.assign = (target, ...more) => {
      if ("deserted" in target && "faces" in target) window.caught = target;
      return assign(target, ...more);
    };
    window.dispatchEvent(new Event("resize"));
    window.Object.assign = assign;
  }
  return window.caught?.table?.address;
}"""

SAMPLE = SampleDeal(number=2, bots=(2,))
MUST_FOLLOW = next(
    view
    for view in SAMPLE.views()
    if view.deal and "must-follow-suit" in view.deal.refusals.values() and len(view.deal.legal) > 1
)


def show(phone, laptop, view):
    """Returns once the page has drawn this very view."""
    laptop.shown += 1
    laptop.show(replace(view, address=f"view {laptop.shown}"))
    phone.until(lambda: phone.js(ADDRESS) == f"view {laptop.shown}", "the view")


def heard(phone, laptop):
    """The next intent that reaches the node."""
    phone.until(lambda: laptop.sent, "an intent")
    intent = laptop.sent.pop(0)[1]
    if isinstance(intent, intents.PassCards | intents.PlayCard):
        assert intent.turn_id == laptop.view.turn_id
        return replace(intent, turn_id="")
    return intent
