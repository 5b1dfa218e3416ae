"""A guest who taps at the page, in whichever browser.

A browser supplies `visit`, `js`, `tap_at`, `type`, `back`, `reload`, `turn` and `wait`.
"""

import time

UPRIGHT, SIDEWAYS, SMALL, LAPTOP = (360, 640), (640, 360), (320, 520), (1280, 720)
PATIENCE_S = 60

# The page ignores hasty taps. Moving its clock on spares each test the wait.
PAUSE = """() => {
  const real = (window.realNow ??= performance.now.bind(performance));
  const ahead = (window.ahead = (window.ahead ?? 0) + 600);
  performance.now = () => real() + ahead;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
}"""
# Where to tap the last control that fits, once it is at rest and nothing covers it.
AIM = """([selector, label]) => {
  const says = (one) => (one.getAttribute("aria-label") ?? one.textContent).trim();
  const one = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
    .filter((one) => one.getClientRects().length && !one.disabled)
    .filter((one) => !label || says(one) === label).at(-1);
  const carries = ({ effect }) => effect.target.contains(one);
  if (!one || document.getAnimations().some(carries)) return null;
  one.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = one.getBoundingClientRect();
  // A card by its index, since the next one covers the rest.
  const [across, down] = one.matches(".card") ? [20, 28] : [width / 2, height / 2];
  const [x, y] = [left + across, top + down];
  return one.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}"""
# A real table may change between the aim and the tap. Such a tap is stopped, and noted as missed.
AIM_AND_WATCH = f"""(which) => {{
  const spot = ({AIM})(which);
  if (!spot) return null;
  ({PAUSE})();
  const aimed = document.elementFromPoint(...spot).closest(which[0]);
  window.tapped = "";
  addEventListener("click", (event) => {{
    const hit = aimed.contains(event.target) && !event.defaultPrevented;
    window.tapped = hit ? "hit" : "missed";
    if (!hit) event.preventDefault(), event.stopPropagation();
  }}, {{ capture: true, once: true }});
  return spot;
}}"""
TRIES = 3


class Guest:
    """Script errors, CSP reports and alerts end up in `trouble`."""

    def until(self, condition, what=""):
        deadline, pause_s = time.monotonic() + PATIENCE_S, 0.02
        while not (found := condition()):
            assert time.monotonic() < deadline, (what, self.texts("body"), self.trouble)
            self.wait(pause_s := min(0.25, pause_s * 1.5))
        return found

    def texts(self, selector):
        """Of those that are displayed."""
        script = """(which) => [...document.querySelectorAll(which)]
          .filter((one) => one.getClientRects().length).map((one) => one.innerText ?? "")"""
        return [
            text.replace("\ufe0e", "").replace("\xa0", " ") for text in self.js(script, selector)
        ]

    def sees(self, selector, text=""):
        self.until(lambda: any(text in each for each in self.texts(selector)), (selector, text))

    def sees_no(self, selector):
        self.until(lambda: not self.texts(selector), f"no {selector}")

    def value(self, selector):
        return self.js("(which) => document.querySelector(which).value", selector)

    def aim(self, selector, label=""):
        return self.until(lambda: self.js(AIM, [selector, label]), (selector, label))

    def tap(self, selector, label="", *, leaves=False):
        which = [selector, label]
        for _ in range(TRIES):
            spot = self.until(lambda: self.js(AIM_AND_WATCH, which), which)
            self.tap_at(*spot)
            if leaves or self.until(lambda: self.js("() => window.tapped"), which) == "hit":
                return spot
        raise AssertionError(f"no tap reached {which}")

    def press(self, label):
        return self.tap("button, a", label)

    def come_in(self, url, name="Ani", language=None):
        self.visit(url)
        if language:
            self.press(language)
        self.sees("#name")
        self.type("#name", name)
        self.tap("form .primary")
        self.sees("#game, #vacant")
        return self

    def sit(self, url, name, language=None):
        self.come_in(url, name, language).tap("#take-seat")
        self.sees(".plate.own")
        return self

    def phase(self):
        return self.js("() => document.querySelector('#game').dataset.phase")

    def tap_card(self, card):
        self.tap(f"#hand [data-card='{card}']")

    def confirm(self):
        return self.tap("#confirm")

    def cards(self, which="#hand [data-card]"):
        script = "(which) => [...document.querySelectorAll(which)].map((one) => one.dataset.card)"
        return self.js(script, which)

    def playable(self):
        return self.cards(".must-move #hand .legal")

    def choose(self):
        """Tap the first cards that may be passed or played, and return one of them."""
        legal = self.playable()
        passing = self.texts("#confirm small")
        for card in legal[: int(passing[0][-1]) if passing else 1]:
            self.tap_card(card)
        return legal[0]

    def move(self):
        card, held = self.choose(), self.cards()
        self.confirm()
        self.until(lambda: self.cards() != held, f"{card} to leave the hand")
