"""A bug report from the middle of a real match gives nothing away."""

import base64
import re

from lanhearts import __version__
from lanhearts.store import read_profile, stored_key
from tests.live.household import BRISK
from tests.live.program import before_trick
from tests.release.phone import Phone

PASSWORD, CHAT, TOKEN = "apricot jam", "my queen is bare", "c" * 32


def test_a_report_has_the_log_and_no_key_seed_password_token_chat_or_card(house):
    private = ("--password", PASSWORD)
    options = ("--phones", "--wait-for", 3, *BRISK, *private)
    ani = house.start("Ani", "host", *options)
    table = ani.expect("table")
    house.start("Mal", "join", table["id"], "--password", PASSWORD.upper()).exit_status()
    Phone(table["phone_url"], "Nare", TOKEN)
    house.start("Ben", "join", table["id"], *private).play_on().expect("turn")
    position = ani.play_on(before_trick(3)).await_turn()["position"]
    ani.send({"say": CHAT})
    ani.expect("chat")
    ani.send({"play": position["passes"][position["seat"]][0]})
    ani.expect("error")

    ran = house.run("Ani", "report", "--to", house.folder / "report.txt")
    assert (ran.returncode, ran.stdout.strip()) == (0, str(house.folder / "report.txt"))
    report = (house.folder / "report.txt").read_text("utf-8")
    assert all(
        word in report
        for word in (__version__, "Python", "this-machine", "INFO net.", "INFO node.")
    )
    with read_profile(house.home_of("Ani")) as db:
        [(seed,)] = db.execute("SELECT seed FROM seeds")
    secrets = [PASSWORD, PASSWORD.upper(), CHAT, TOKEN, table["phone_url"].partition("?k=")[2]]
    for raw in (seed, stored_key(house.home_of("Ani"))):
        secrets += [raw.hex()[:12], base64.b64encode(raw[:9]).decode(), repr(raw[:6])[2:-1]]
    assert [secret for secret in secrets if secret in report] == []
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b|[♣♦♥♠]", report)


def test_a_report_that_cannot_be_written_gets_one_sentence(house):
    ran = house.run("Ani", "report", "--to", house.folder / "no" / "report.txt")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1) and "cannot be written" in ran.stderr
