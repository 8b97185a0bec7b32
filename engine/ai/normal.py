"""The published strategy, told by what cards do. Each point narrows the choice."""

from collections.abc import Callable, Iterator
from random import Random

from engine.cards import JOKER, Card, Suit
from engine.effects import consequence
from engine.moves import DONE, Move
from engine.presets import STANDARD
from engine.view import SeatView, suit_lengths

NEARLY_OUT = 2


# How much a point likes playing a card and leaving a suit to follow.
Liking = Callable[[Card, Suit], int]


def normal_player(view: SeatView, chance: Random) -> Move:
    return normal_move(view)


def normal_move(view: SeatView) -> Move:
    plays = [
        (move, move.card, move.card.suit if move.call is None else move.call)
        for move in view.legal
        if move.card is not None
    ]
    if not plays:
        return view.legal[0]
    if view.run and _would_cancel_own_draw(view, [card for _, card, _ in plays]):
        return DONE
    for liking in _strategy(view) if len(plays) > 1 else ():
        likings = [liking(card, suit) for _, card, suit in plays]
        best = max(likings)
        plays = [play for play, liked in zip(plays, likings, strict=True) if liked == best]
        if len(plays) == 1:
            break
    return plays[0][0]


def _owed_after_run(view: SeatView) -> int:
    effects = map(view.roles.effect.__getitem__, view.run)
    return consequence(effects, view.public.owed, view.public.terms.seats).owed


def _would_cancel_own_draw(view: SeatView, cards: list[Card]) -> bool:
    can_go_out = all(held in cards for held in view.hand)
    return not can_go_out and view.roles.cancelling.issuperset(cards) and _owed_after_run(view) > 0


def keeps_the_turn(view: SeatView, card: Card) -> bool:
    """Whether the seat is sure to be the next to play after this card."""
    public, roles = view.public, view.roles
    if card not in roles.powerful or public.owed or view.run:
        return False
    done = consequence([roles.effect[card]], 0, public.terms.seats)
    victims = done.skips + bool(done.owed and not public.terms.rules.roles.answers)
    return done.again or victims == public.terms.seats - 1


def _followers(view: SeatView, card: Card) -> list[Card]:
    """The seat's other cards that fit on this one."""
    others, fitting = list(view.hand), view.roles.fitting(card)
    others.remove(card)
    return [other for other in others if other in fitting]


def _run_length(view: SeatView, card: Card) -> int:
    wild = view.roles.wild
    return 1 if card in wild else sum(held.rank == card.rank and held not in wild for held in view.hand)


def _strategy(view: SeatView) -> Iterator[Liking]:
    public, roles = view.public, view.roles
    threatened = public.hand_sizes[public.next_seat] <= NEARLY_OUT
    yield lambda card, suit: card not in roles.wild
    held = suit_lengths(view) | {Suit.NONE: 0}
    if public.terms.rules not in STANDARD:
        yield from _house_strategy(view, threatened)
    elif roles.powerful:
        stoppers = {card for card in view.hand if _stops_next_seat(view, card)}
        if threatened:
            yield lambda card, suit: card in stoppers
        else:
            yield lambda card, suit: card not in stoppers
    if threatened:
        discarded = dict.fromkeys(Suit, 0)
        for gone in public.discard:
            discarded[gone.suit] += 1
        # Calling a suit that the seat lacks would block itself as well.
        yield lambda card, suit: discarded[suit] if held[suit] else -1
    yield lambda card, suit: held[suit]
    yield lambda card, suit: roles.points[card]


def _stops_next_seat(view: SeatView, card: Card) -> bool:
    return card in view.roles.drawing or card in view.roles.skipping


def _house_strategy(view: SeatView, threatened: bool) -> Iterator[Liking]:
    """For rules that go beyond the published strategy."""
    roles, rules = view.roles, view.public.terms.rules
    if view.run:
        # A draw that comes after a cancel still stands.
        yield lambda card, suit: card in roles.cancelling
        return
    yield lambda card, suit: keeps_the_turn(view, card) and bool(_followers(view, card))
    if threatened:
        yield lambda card, suit: _stops_next_seat(view, card)
    else:
        yield lambda card, suit: card not in roles.answers and card is not JOKER
    if rules.runs:
        yield lambda card, suit: _run_length(view, card)
