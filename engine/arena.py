"""Games between computer players, and what their results show."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist

from msgspec import Struct

from engine.ai.alertness import SHARP, Alertness, who_notices
from engine.ai.players import Player
from engine.cards import shuffler
from engine.match import apply, new_match, next_deal
from engine.moves import Move, catch, last_card
from engine.rules import Terms
from engine.view import seat_view

# Players that block every deal would never reach the target, so such a match stops with no winner.
MOST_DEALS = 200


class Tally(Struct, frozen=True):
    """Totals over some games. Wins are in the players' order, and a shared win is split."""

    wins: tuple[float, ...]
    games: int = 0
    deals: int = 0
    blocked: int = 0
    moves: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            tuple(ours + theirs for ours, theirs in zip(self.wins, other.wins, strict=True)),
            self.games + other.games,
            self.deals + other.deals,
            self.blocked + other.blocked,
            self.moves + other.moves,
        )


def play_games(
    terms: Terms, players: Sequence[Player], seed: int, games: range, alertness: Sequence[Alertness] = ()
) -> Tally:
    """Each game has its own generator, so the result does not depend on how games are split up."""
    alertness = alertness or [SHARP] * len(players)
    tallies = (_play_game(terms, players, alertness, Random(f"{seed}/{game}"), game) for game in games)
    return sum(tallies, Tally((0,) * len(players)))


def _play_game(
    terms: Terms, players: Sequence[Player], alertness: Sequence[Alertness], chance: Random, game: int
) -> Tally:
    shuffle = shuffler(chance)
    # Moving the first dealer on gives every player each place in the order equally often.
    match = new_match(terms, game % terms.seats, shuffle)
    deals = blocked = moves = 0
    while True:
        while match.deal.outcome is None:
            seat = match.deal.turn
            match, _ = apply(match, players[seat](seat_view(match, seat), chance), shuffle)
            exposed = seat in match.deal.exposed and match.deal.outcome is None
            if exposed and (shout := _shout_about(seat, alertness, chance)):
                match, _ = apply(match, shout, shuffle)
        deals += 1
        blocked += match.deal.outcome.blocked
        moves += match.deal.move_count
        if match.winners is not None or deals == MOST_DEALS:
            break
        match = next_deal(match, shuffle)
    winners = match.winners or ()
    wins = tuple(1 / len(winners) if seat in winners else 0 for seat in range(terms.seats))
    return Tally(wins, 1, deals, blocked, moves)


def _shout_about(seat: int, alertness: Sequence[Alertness], chance: Random) -> Move | None:
    """The seat has just played down to one card."""
    if alertness[seat].remembers_to_call(chance):
        return last_card(seat)
    others = {other: each for other, each in enumerate(alertness) if other != seat}
    return next((catch(by, seat) for by in who_notices(others, chance)), None)


def confidence_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = NormalDist().inv_cdf(0.975)
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0.0, centre - margin), min(1.0, centre + margin)
