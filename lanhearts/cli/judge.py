"""`lanhearts judge`: says what the rules make of each position."""

import argparse
from typing import Any

from lanhearts.cli.lines import answer_lines
from lanhearts.rules import Malformed, Position, outcome


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Every hand must be open. Example: lanhearts judge < positions.jsonl"


def run(args: argparse.Namespace) -> int:
    return answer_lines(judge)


def judge(position: Position) -> dict[str, Any]:
    if None in position.hands:
        raise Malformed(f"judge needs every hand, but seat {position.hands.index(None)} has null")
    deal = position.replay()
    result = outcome(deal, position.deal, position.scores) if deal.phase == "over" else None
    return {
        "phase": deal.phase,
        "turn": deal.turn,
        "legal": list(deal.legal()),
        "points": list(deal.points),
        "scores": list(result.scores if result else position.scores),
        "winners": list(result.winners if result else ()),
    }
