"""The real program, which after each frame also writes down where things are on its screen.

python -m tests.ui.window.watched REPORT [ARGUMENT ...]
"""

import json
import os
import sys

from lanhearts.cli import main
from lanhearts.ui.window.loop import Loop


def describe(app, display):
    left, top = display.window.position
    table, scene = app.view.table, getattr(app.screen, "scene", None)
    deal = table and table.deal
    hand = (deal.hands[table.you] or ()) if deal and scene and table.you is not None else ()
    places = {
        each.key: each.visible for each in app.screen.controls.drawn if each.action or each.typing
    }
    places |= {card: scene.card_rect(card) for card in hand}
    return {
        "window": display.window.handle,
        "size": display.surface.get_size(),
        "screen": type(app.screen).__name__,
        "text": " ".join(app.ui.written),
        "focus": app.screen.controls.focus,
        "places": {key: (left + r.centerx, top + r.centery) for key, r in places.items() if r},
        "selected": scene.selected if scene else (),
        "legal": deal.legal if deal and table.must_move else (),
        "turn": deal and (deal.number, deal.passing, len(deal.tricks)),
        "passing": bool(deal and deal.passing),
        "verified": [result.verified for result in table.results] if table else [],
        "played": [c for seat, c in deal.position.plays if seat == table.you] if deal else [],
        "variant": table and table.rules.variant,
        "scores": {seat.name: seat.score for seat in table.seats if seat} if table else {},
        "phone_url": app.view.phones and app.view.phones.url,
    }


def watch(report):
    frame = Loop._frame

    def frame_and_report(loop):
        frame(loop)
        if loop.app.stack:
            with open(f"{report}.new", "w") as file:
                json.dump(describe(loop.app, loop.display), file)
            os.replace(f"{report}.new", report)

    Loop._frame = frame_and_report


if __name__ == "__main__":
    watch(sys.argv.pop(1))
    sys.exit(main())
