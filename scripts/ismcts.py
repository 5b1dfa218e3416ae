"""OpenSpiel's ISMCTS bot, speaking the `advise` protocol. It plays Classic and Omnibus for four.

lanhearts arena expert "python scripts/ismcts.py --simulations 1000"
"""

import argparse
import sys

import pyspiel

from lanhearts.bots.protocol import written
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import imagined
from lanhearts.cli.lines import answer_lines
from lanhearts.rules import Card, Hand, Malformed, Position, Rules, cards

ACTIONS = {card: (card.rank - 2) * 4 + "CDHS".index(card.suit) for card in Card}
CARDS = {action: card for card, action in ACTIONS.items()}


def game_of(rules: Rules) -> pyspiel.Game:
    if rules.players != 4 or rules.variant not in ("classic", "omnibus"):
        raise Malformed("OpenSpiel plays only classic and omnibus, and only with four players")
    options = {
        "jd_bonus": rules.variant == "omnibus",
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "no_pts_on_first_trick": not rules.first_trick_points,
        "can_lead_hearts_instead_of_qs": True,
    }
    return pyspiel.load_game("hearts", options)


def state_of(turn: Turn, seed: int) -> pyspiel.State:
    """OpenSpiel needs every hand, so the hidden ones are made up; its bot deals them afresh.

    The table is turned to put the bot in seat 0, because it crashes when passing from another.
    """
    position = imagined(turn, seed)
    seats = [(turn.seat + step) % 4 for step in range(4)]
    state = game_of(position.rules).new_initial_state()
    state.apply_action(position.rules.pass_offset(position.deal) % 4)
    dealt = [position.hands[seat][index] for index in range(13) for seat in seats]
    passed = [card for seat in seats for card in position.passes[seat] or ()]
    played = [card for _, card in position.plays]
    for card in dealt if turn.deal.passing else dealt + passed + played:
        state.apply_action(ACTIONS[card])
    return state


def choose(bot: pyspiel.ISMCTSBot, position: Position, seed: int) -> Hand:
    turn = Turn.of(position)
    state, move = state_of(turn, seed), []
    for _ in range(position.rules.pass_size if turn.deal.passing else 1):
        action = bot.step(state)
        state.apply_action(action)
        move.append(CARDS[action])
    return cards(move)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--exploration", type=float, default=10, help="UCT's constant, in points")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    bot = pyspiel.ISMCTSBot(
        args.seed,
        pyspiel.RandomRolloutEvaluator(1, args.seed),
        args.exploration,
        args.simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    return answer_lines(lambda position: written(choose(bot, position, args.seed)))


if __name__ == "__main__":
    sys.exit(main())
