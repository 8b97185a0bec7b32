"""Certain wins, found with the engine alone by trying every arrangement of the cards that a seat cannot see.

A world is a deal whose stock has no order yet. The seat must make the same move in all the worlds that it cannot
tell apart. The others may do anything, and the seat never forgets to call its last card.

An answer is True, False, or None if the search ran out of moves first, as it often does once the stock is refilled.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import combinations, permutations
from operator import attrgetter

from msgspec.structs import replace

from engine.events import Penalised, Took
from engine.legality import legal_moves
from engine.turns import apply

# How many times the seat may hold back a card, in ever wider searches. Most wins need no such move.
_ALLOWANCES = (0, 1, 3, 30)


class _OutOfMovesError(Exception):
    pass


def _sorted(cards):
    return tuple(sorted(cards, key=attrgetter("index")))


def _world(deal):
    """Without all that has no bearing on the rest of the deal, so that equal positions are equal."""
    return replace(
        deal,
        hands=tuple(map(_sorted, deal.hands)),
        stock=_sorted(deal.stock),
        discard=(*_sorted(deal.discard[:-1]), deal.discard[-1]),
        history=(),
        began=None,
        exposed=(),
        turn_count=0,
        move_count=0,
    )


def _splits(cards, count, ways=combinations):
    """Each way to take so many, with the rest."""
    for taken in ways(cards, count):
        rest = list(cards)
        for card in taken:
            rest.remove(card)
        yield taken, tuple(rest)


def _deals(deal, seats):
    """Each way to replace the hands of these seats from the stock."""
    if not seats:
        yield deal
        return
    for hand, rest in _splits(deal.stock, len(deal.hands[seats[0]])):
        yield from _deals(replace(deal, hands=deal.hands_with(seats[0], hand), stock=rest), seats[1:])


def _next_seat(seat, after, events):
    """A seat that has no way to answer a draw pays it at once, and that is its turn."""
    paid = (event.seat for event in events if isinstance(event, Penalised) and event.seat != seat)
    return next(paid, after.turn)


def _all(answers):
    result = True
    for answer in answers:
        if answer is False:
            return False
        result = result and answer
    return result


def _any(answers):
    result = False
    for answer in answers:
        if answer:
            return True
        result = None if answer is None else result
    return result


class BruteForce:
    def __init__(self, most_moves):
        """Each question may try so many moves."""
        self._most_moves, self._moves_left, self._known = most_moves, 0, {}

    def wins_after(self, deal, move):
        """Whether the seat on turn is sure to be the only winner."""
        seat = deal.turn
        return self._ask(
            lambda allowance: self._wins_after(self._worlds(deal, seat), seat, move, allowance, None)
        )

    def wins_with(self, deal, player):
        """The same, if `player` makes each of the seat's moves. It is given a deal."""
        return self._ask(
            lambda allowance: self._wins(self._worlds(deal, deal.turn), deal.turn, _ALLOWANCES[-1], player)
        )

    def hands_over(self, deal, move, winner):
        """Whether, whatever the cards and however this turn ends, `winner` is next and has a certain win."""

        def ask(allowance):
            return _all(
                after.outcome is None
                and winner == _next_seat(deal.turn, after, events)
                and self._wins(self._worlds(after, winner), winner, allowance, None)
                for world in self._worlds(deal, deal.turn)
                for after, events in self._turn_ends(world, move)
            )

        return self._ask(ask)

    def _ask(self, question):
        self._moves_left = self._most_moves
        with suppress(_OutOfMovesError, RecursionError):
            for allowance in _ALLOWANCES:
                if (answer := question(allowance)) is not None:
                    return answer
        return None

    def _worlds(self, deal, seat):
        """Every deal that looks like this one to the seat."""
        others = [other for other in range(len(deal.hands)) if other != seat]
        hidden = _sorted([*deal.stock, *(card for other in others for card in deal.hands[other])])
        found = {}
        for each in _deals(replace(deal, stock=hidden), others):
            self._spend()
            found[_world(each)] = None
        return tuple(found)

    def _wins(self, possible, seat, allowance, player):
        world = possible[0]
        if world.outcome is not None:
            return all(each.outcome.winners == (seat,) for each in possible)
        key = frozenset(possible), seat, player
        if key not in self._known:
            if world.turn == seat:
                moves = [player(world)] if player else legal_moves(world)
                answer = _any(self._wins_after(possible, seat, move, allowance, player) for move in moves)
            else:
                ends = (end for each in possible for end in self._turn_ends(each))
                answer = self._wins_in_all(ends, seat, allowance, player)
            if answer is None:
                return None
            self._known[key] = answer
        return self._known[key]

    def _wins_after(self, possible, seat, move, allowance, player):
        allowance -= move.card is None and not possible[0].run
        if allowance < 0:
            return None
        results = (result for world in possible for result in self._results(world, move))
        return self._wins_in_all(results, seat, allowance, player)

    def _wins_in_all(self, results, seat, allowance, player):
        alike = defaultdict(dict)
        for after, events in results:
            if after.outcome is not None and after.outcome.winners != (seat,):
                return False
            alike[events, after.unseen, after.hands[seat], after.outcome is None][after] = None
        return _all(self._wins(tuple(group), seat, allowance, player) for group in alike.values())

    def _turn_ends(self, world, first=None):
        """Others learn of a turn only when it ends."""
        for move in [first] if first else legal_moves(world):
            for after, events in self._results(world, move):
                if after.outcome is None and (after.drawn or after.run):
                    yield from self._turn_ends(after)
                else:
                    yield after, events

    def _results(self, world, move):
        """For each order of the stock, and of a refilled stock, that makes a difference."""
        after, events = self._apply(world, move, tuple)
        taken = sum(map(len, after.hands)) - sum(map(len, world.hands)) + (move.card is not None)
        if not taken:
            yield _world(after), events
            return
        ways = permutations if sum(isinstance(event, Took) for event in events) > 1 else combinations
        from_stock = min(taken, len(world.stock))
        buried = world.discard if move.card else world.discard[:-1]
        for drawn, rest in _splits(world.stock, from_stock, ways):
            for more, left in _splits(buried, taken - from_stock, ways):
                after, events = self._apply(
                    replace(world, stock=rest + drawn), move, lambda cards, refilled=left + more: refilled
                )
                yield _world(after), events

    def _apply(self, world, move, shuffle):
        self._spend()
        return apply(world, move, shuffle)

    def _spend(self):
        self._moves_left -= 1
        if self._moves_left < 0:
            raise _OutOfMovesError
