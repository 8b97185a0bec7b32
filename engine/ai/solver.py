"""Wins that are certain: whichever unseen cards the others hold or draw, and however they play them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, product
from math import comb

from msgspec.structs import replace

from engine.ai.ending import Ending, Play, cards_in, ending_of, pile_of, with_card, without_card
from engine.ai.masks import EVERY_CARD, FIRST_RANK, NO_CALL, SUIT_COUNT, mask_of, ranks_of, suit_mask
from engine.cards import CARDS
from engine.moves import DONE, DRAW, PASS, Move
from engine.rules import MIN_SEATS
from engine.view import SeatView

# The search gives up after so many positions, which keeps a decision quick and the same on every machine.
MOST_POSITIONS = 400
DEEPEST = 80
# With no more cards unseen than this, a seat can plan on what it will draw.
FEW_UNSEEN = 6
# A hand is no ending while it needs more turns than this for cards that are not wild.
MOST_PLAIN_TURNS = 3
MOST_HANDS_TRIED = 12

_Steps = Iterator[Ending | bool]
_CALLS = range(SUIT_COUNT)


class _GaveUpError(Exception):
    pass


def settled_moves(view: SeatView, moves: Sequence[Move], effort: int = 1) -> dict[Move, bool]:
    """Whether the seat is sure to win the deal after each, for as many as the search gets through."""
    if not _is_an_ending(view):
        return {}
    search, settled = _Search(view, effort), {}
    with suppress(_GaveUpError):
        # In the search's own order, so that a win found on one turn is found again on the next.
        for move in sorted(moves, key=lambda move: (move.call is not None or not move.card, _place(move))):
            settled[move] = all(map(search.wins, search.after(search.start, move)))
    # Near a reshuffle it grants the others cards that they cannot have, so it may wrongly refute a move.
    is_hazy = view.public.terms.rules.restock and view.public.stock_size <= FEW_UNSEEN
    return {move: wins for move, wins in settled.items() if wins or not is_hazy}


def _place(move: Move) -> int:
    return len(CARDS) if move.card is None else move.card.index


def sure_winners(view: SeatView, moves: Sequence[Move], effort: int = 1) -> dict[Move, int | None]:
    """For as many as the search gets through, the seat that is then next to play and sure to win, if any."""
    sizes, unseen = view.public.hand_sizes, _unseen_count(view)
    if not any(_few_hands(unseen, size) for seat, size in enumerate(sizes) if seat != view.seat):
        return {}
    search, winners = _Search(view, effort), {}
    with suppress(_GaveUpError):
        for move in moves:
            winners[move] = search.sure_winner_after(move)
    return winners


def _unseen_count(view: SeatView) -> int:
    return sum(view.public.hand_sizes) - len(view.hand) + view.public.stock_size


def _few_hands(unseen: int, size: int) -> bool:
    return size == 1 or comb(unseen, size) <= MOST_HANDS_TRIED


def _is_an_ending(view: SeatView) -> bool:
    public, roles = view.public, view.roles
    if public.numbers and public.numbers[view.seat] != public.last_number:
        return False
    duel, runs = public.terms.seats == MIN_SEATS, public.terms.rules.runs
    free = roles.powerful if duel else roles.playing_again
    slow = [card.rank for card in view.hand if card not in free and card not in roles.wild]
    is_open = _unseen_count(view) <= FEW_UNSEEN or (duel and public.stock_size <= 1)
    return is_open or len(set(slow) if runs else slow) <= MOST_PLAIN_TURNS


class _Search:
    def __init__(self, view: SeatView, effort: int) -> None:
        self.start = ending_of(view)
        self._play, self._rules = Play(view), view.public.terms.rules
        self._powerful = mask_of(self._rules.roles.powerful)
        self._known: dict[Ending, bool] = {}
        self._budget, self._depth = MOST_POSITIONS * effort, 0
        # Otherwise a win counts only if the seat plays on every turn, and then others gain nothing by drawing.
        self._plans_draws = self.start.unseen.bit_count() <= FEW_UNSEEN or not (
            self.start.stock or self._rules.restock
        )

    def _spend(self) -> None:
        self._budget -= 1
        if self._budget < 0 or self._depth > DEEPEST:
            raise _GaveUpError

    def wins(self, at: Ending | bool) -> bool:
        self._spend()
        if isinstance(at, bool):
            return at
        if (known := self._known.get(at)) is not None:
            return known
        # Play that comes round to the same position wins nothing.
        self._known[at], self._depth = False, self._depth + 1
        if at.turn == at.seat:
            won = any(map(self.wins, self._own_steps(at))) or self._wins_by_drawing(at)
        else:
            won = self._only_wilds_in_time(at) or all(map(self.wins, self._their_steps(at)))
        self._known[at], self._depth = won, self._depth - 1
        return won

    def after(self, at: Ending, move: Move) -> _Steps:
        """Every position that the knowing seat's move can lead to."""
        if move is DRAW:
            yield from self._own_draws(at)
        elif move.card is not None:
            yield self._play.card(at, move.card.index, NO_CALL if move.call is None else move.call)
        elif move is DONE:
            yield self._play.done(at)
        else:
            yield self._plans_draws and self._play.passed(at)

    def _own_steps(self, at: Ending) -> _Steps:
        play, playable = self._play, self._play.playable(at)
        wild = 0 if play.is_last_card(at) else play.kit(at, at.seat).wild
        for card in cards_in(playable & ~wild):
            yield play.card(at, card, NO_CALL)
        for card, call in product(cards_in(playable & wild)[: None if self._rules.runs else 1], _CALLS):
            yield play.card(at, card, call)
        if at.run:
            yield play.done(at)
        elif not (self._may_draw(at) or (self._rules.must_play and playable)):
            yield self._plans_draws and play.passed(at)

    def _may_draw(self, at: Ending) -> bool:
        stopped = at.drawn and not self._rules.must_play
        if stopped and (at.drawn == self._rules.draw_limit or self._play.playable(at)):
            return False
        return not at.run and bool(at.stock or at.owed)

    def _wins_by_drawing(self, at: Ending) -> bool:
        return self._plans_draws and self._may_draw(at) and all(map(self.wins, self._own_draws(at)))

    def _own_draws(self, at: Ending) -> _Steps:
        count = min(at.owed or 1, at.stock)
        beyond_a_restock = self._rules.restock and (
            at.reshuffled or at.owed > at.stock or at.unseen.bit_count() > FEW_UNSEEN
        )
        if not self._plans_draws or beyond_a_restock:
            yield False
            return
        for cards in combinations(cards_in(at.unseen), count):
            after = self._play.take(_knowing(at, at.seat, at.hand, at.unseen, cards), at.seat, count)
            yield self._play.end_turn(after) if at.owed else replace(after, drawn=at.drawn + 1)

    def _only_wilds_in_time(self, at: Ending) -> bool:
        """A short cut where nothing can upset the order of play."""
        may_turn_up = at.unseen | (at.reshuffled | at.buried | 1 << at.top) * self._rules.restock
        tame = at.hand & ~self._play.kit(at, at.seat).wild & EVERY_CARD
        if may_turn_up & self._powerful or tame or at.owed or at.idle_passes or self._rules.runs:
            return False
        seats, turns = len(at.sizes), at.sizes[at.seat]
        to_come = (at.seat - at.turn) * at.direction % seats
        others = [step for step in range(seats) if step != to_come]
        return all(
            at.sizes[(at.turn + step * at.direction) % seats] > turns - (step > to_come) for step in others
        )

    def _their_steps(self, at: Ending) -> _Steps:
        """The likeliest refutations come first."""
        play, rules = self._play, self._rules
        yield from self._their_cards(at)
        if at.run:
            yield play.done(at)
        elif at.owed:
            yield play.end_turn(play.take(at, at.turn, at.owed))
        elif not at.stock:
            if not rules.must_play or self._may_lack_a_fit(at):
                yield play.passed(at)
        else:
            # Drawing goes on into a refilled stock.
            to_draw = at.stock + at.buried.bit_count() * rules.restock
            most = to_draw if rules.must_play else min(rules.draw_limit or to_draw, to_draw)
            may_restock = rules.restock and at.stock <= most * at.sizes[at.seat] * len(at.sizes)
            for count in range(1, most + 1) if self._plans_draws else {1, most}:
                after = replace(play.take(at, at.turn, count), drawn=count)
                if not rules.must_play or (count == to_draw and self._may_lack_a_fit(after)):
                    yield play.passed(after)
                if self._plans_draws or may_restock:
                    yield from self._their_cards(after)

    def _may_lack_a_fit(self, at: Ending) -> bool:
        playable = self._play.playable(at)
        return sum(not playable >> card & 1 for card in cards_in(at.unseen)) >= at.sizes[at.turn]

    def _their_cards(self, at: Ending) -> _Steps:
        play, playable, hand = self._play, self._play.playable(at), at.hand & EVERY_CARD
        kit, plain = play.kit(at, at.turn), hand & ~play.kit(at, at.seat).wild
        wild = 0 if play.is_last_card(at) else playable & kit.wild
        covered = ranks_of(plain) * FIRST_RANK | sum(
            suit_mask(suit) for suit in _CALLS if plain & suit_mask(suit)
        )
        rest = playable & ~wild & ~kit.drawing
        for card in cards_in(playable & kit.drawing) + cards_in(rest & ~covered):
            yield play.card(at, card, NO_CALL)
        calls = sorted(_CALLS, key=lambda suit: (plain & suit_mask(suit)).bit_count())
        for card, call in product(cards_in(wild)[: None if self._rules.runs or at.numbers else 1], calls):
            yield play.card(at, card, call)
        for card in cards_in(rest & covered):
            yield play.card(at, card, NO_CALL)

    def sure_winner_after(self, move: Move) -> int | None:
        at, play = self.start, self._play
        if move is DRAW and at.owed and at.sizes[play.end_turn(at).turn] == 1 and not self._plans_draws:
            # What it draws makes no difference to a seat that goes out at once.
            return self._sure_winner(play.end_turn(play.take(at, at.seat, at.owed)))
        return self._same_winner([play.passed(at)] if move is PASS else self.after(at, move))

    def _same_winner(self, steps: Iterable[Ending | bool]) -> int | None:
        winner = None
        for step in steps:
            if (each := self._sure_winner(step)) is None or winner not in (None, each):
                return None
            winner = each
        return winner

    def _sure_winner(self, at: Ending | bool) -> int | None:
        self._spend()
        if isinstance(at, bool):
            return None
        if at.turn == at.seat:
            draws = self._own_draws(at) if self._may_draw(at) else ()
            return self._same_winner(chain(self._own_steps(at), draws)) if at.run or at.drawn else None
        size = at.sizes[at.turn]
        if not _few_hands(at.unseen.bit_count(), size):
            return None
        playable = self._play.playable(at)
        unseen = sorted(cards_in(at.unseen), key=lambda card: (playable >> card & 1, card))
        everything = pile_of(cards_in(at.hand), at.unseen)
        hands = combinations(unseen, size)
        return (
            at.turn if all(self.wins(_knowing(at, at.turn, 0, everything, hand)) for hand in hands) else None
        )


def _knowing(at: Ending, seat: int, hand: int, unseen: int, cards: Sequence[int]) -> Ending:
    """As a seat knows it, once these unseen cards have joined its hand."""
    for card in cards:
        hand, unseen = with_card(hand, card), without_card(unseen, card)
    return replace(at, seat=seat, hand=hand, unseen=unseen)
