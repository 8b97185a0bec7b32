"""Find the clearest fact that speaks for one way of ending a turn over another.

Each fact comes with a weight, for how much it would strike a player. One too slight to matter is left out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, product

from engine.ai import reasons
from engine.ai.normal import keeps_the_turn
from engine.ai.reasons import Reason
from engine.ai.signs import Sign, signs_of
from engine.ai.turn_end import TurnEnd
from engine.cards import SUITS, Card
from engine.moves import DRAW
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView

# A seat with this many cards or fewer is close to going out.
FEW_CARDS = 3
# Two counts of unseen cards must differ by this many, and by this share of the larger.
FEWEST_CARDS_APART, LEAST_SHARE_APART = 2, 0.15
# One fewer once a seat is down to two cards.
FEWEST_POINTS_APART = 3
LEAST_CHANCE_OF_A_WILD = 0.08

_Facts = Iterator[tuple[float, Reason]]


def explain(view: SeatView, better: TurnEnd, worse: TurnEnd) -> Reason | None:
    unseen = view.unseen()
    facts = chain(
        _about_turns(view, better, worse),
        _about_cards_shed(view, better, worse),
        _about_cards_saved(view, better, worse, unseen),
        _about_the_hand_kept(view, better, worse, unseen),
        _about_the_suit_left(view, better, worse, unseen),
        _about_signs(view, better, worse),
        _about_drawing(view, better, unseen),
    )
    return max(facts, key=lambda fact: fact[0], default=(0, None))[1]


def _about_turns(view: SeatView, better: TurnEnd, worse: TurnEnd) -> _Facts:
    sizes, rules = view.public.hand_sizes, view.public.terms.rules
    if better.victim is not None and better.draws > worse.draws:
        urgency = 3 * (sizes[better.victim] <= FEW_CARDS)
        yield 7 + urgency, reasons.MakesDraw(better.victim, better.draws, bool(rules.roles.answers))
    threat = worse.facing
    if threat not in (view.seat, better.facing, worse.victim) and sizes[threat] <= FEW_CARDS:
        is_safer = better.facing == view.seat or sizes[better.facing] > sizes[threat]
        if is_safer:
            yield 11 - 2 * sizes[threat], reasons.KeepsFromPlaying(threat, sizes[threat])
    if better.facing == view.seat != worse.facing and better.top is not None:
        fitting = view.roles.fitting(better.top, better.called)
        if followers := view.roles.in_order(card for card in better.kept if card in fitting):
            yield 7.5, reasons.PlaysTwice(followers[0])
    elif better.skipped and not (worse.skipped or worse.draws):
        yield 3 if worse.played else 7, reasons.Skips(better.skipped[0])


def _about_cards_shed(view: SeatView, better: TurnEnd, worse: TurnEnd) -> _Facts:
    public, roles = view.public, view.roles
    if len(better.played) > max(len(worse.played), 1):
        yield 7, reasons.LongerRun(len(better.played))
    elif worse.kept and not better.kept and better.played[-1] in roles.playing_again:
        yield 7, reasons.ShedsLastCard()
    elif better.played and better.kept and not worse.played and (view.run or not public.owed):
        yield 6.5, reasons.LeavesFewer(len(better.kept))
    if public.terms.single_deal or public.numbers or public.deal_number == PRACTICE_DEAL:
        return
    nearest = _nearest_to_out(view)
    cards, points, other_points = public.hand_sizes[nearest], *map(roles.worth, (better.played, worse.played))
    if points - other_points < FEWEST_POINTS_APART - (cards < FEW_CARDS):
        return
    if (
        cards <= FEW_CARDS
        and roles.wild.isdisjoint(worse.played)
        and not roles.wild.isdisjoint(better.played)
    ):
        yield 10 - cards, reasons.SpendsWild(nearest, cards)
    if worse.played:
        weight = min(points - other_points, 12 if cards <= FEW_CARDS else 9) / 3 + 2 * (cards < FEW_CARDS)
        yield weight, reasons.ShedsPoints(points, other_points)


def _about_cards_saved(view: SeatView, better: TurnEnd, worse: TurnEnd, unseen: Sequence[Card]) -> _Facts:
    roles = view.roles
    others = (seat for seat in range(view.public.terms.seats) if seat != view.seat)
    may_face_a_draw = any(not view.public.roles(seat).drawing.isdisjoint(unseen) for seat in others)
    for card in Counter(worse.played) - Counter(better.played):
        if card in roles.wild and roles.wild.isdisjoint(better.played):
            yield 8, reasons.KeepsWild(card)
        elif card in roles.answers and roles.answers.isdisjoint(better.played) and may_face_a_draw:
            yield 5.5, reasons.KeepsAnswer(card)
        if card in roles.powerful and roles.powerful.isdisjoint(better.played):
            yield 4, reasons.KeepsPowerCard(card)
    leads, other_leads = _leads(view, better.kept), _leads(view, worse.kept)
    for card in leads if len(leads) > len(other_leads) else ():
        if card in worse.kept and card not in other_leads:
            yield 4.5, reasons.KeepsFollower(card, leads[card])


def _leads(view: SeatView, hand: Sequence[Card]) -> dict[Card, Card]:
    """The cards that keep the turn and have another to follow them, with that other."""
    leads: dict[Card, Card] = {}
    for card in filter(partial(keeps_the_turn, view), hand):
        others = _tame(view, list((Counter(hand) - Counter([card])).elements()))
        if followers := [other for other in others if other in view.roles.fitting(card)]:
            leads[card] = followers[0]
    return leads


def _about_the_hand_kept(view: SeatView, better: TurnEnd, worse: TurnEnd, unseen: Sequence[Card]) -> _Facts:
    kept, other_kept = _tame(view, better.kept), _tame(view, worse.kept)
    suits, other_suits = (Counter(card.suit for card in hand) for hand in (kept, other_kept))
    runs = view.public.terms.rules.runs
    for card in Counter(kept) - Counter(other_kept):
        if len(suits) > len(other_suits) and suits[card.suit] == 1 and not other_suits[card.suit]:
            yield 3.5, reasons.KeepsSuit(card)
        mates = tuple(each for each in kept if each.rank == card.rank)
        mates = mates if runs else tuple(dict.fromkeys(mates))
        if (
            len(mates) > 1
            and _spare_mates(kept, runs) > _spare_mates(other_kept, runs)
            and (runs or card not in other_kept)
        ):
            yield 3 + 3 * runs, reasons.KeepsPair(mates, runs)
    wild_ranks = {
        card.rank for seat in range(view.public.terms.seats) for card in view.public.roles(seat).wild
    }
    unseen_ranks = Counter(card.rank for card in unseen)
    for card, shed in product(Counter(kept) - Counter(other_kept), Counter(other_kept) - Counter(kept)):
        if card.rank not in wild_ranks and _clearly_fewer(unseen_ranks[shed.rank], unseen_ranks[card.rank]):
            yield 2.4, reasons.KeepsLiveRank(card, unseen_ranks[card.rank], unseen_ranks[shed.rank])
    fits, other_fits = (_can_follow(view, end.kept, unseen) for end in (better, worse))
    if _clearly_fewer(other_fits, fits):
        yield 1 + 6 * (1 - other_fits / fits), reasons.KeepsMoreFits(fits, other_fits)


def _spare_mates(hand: Sequence[Card], runs: bool) -> int:
    """Cards beyond the first of each rank. Twins from two packs help only in a run."""
    return len(hand if runs else set(hand)) - len({card.rank for card in hand})


def _can_follow(view: SeatView, hand: Sequence[Card], unseen: Sequence[Card]) -> int:
    wild = view.roles.wild
    held = set(hand) - wild
    return sum(top not in wild and not view.roles.fitting(top).isdisjoint(held) for top in unseen)


def _about_the_suit_left(view: SeatView, better: TurnEnd, worse: TurnEnd, unseen: Sequence[Card]) -> _Facts:
    public, suit = view.public, better.suit
    if better.top is None or worse.top is None or suit is None:
        return
    held = [card for card in _tame(view, better.kept) if card.suit is suit]
    other_held = sum(card.suit is worse.suit for card in _tame(view, worse.kept))
    # To hold back a suit's only card is the cost itself, and no gain.
    is_a_gain = suit is not worse.suit and (bool(better.played) or len(held) > 1)
    if is_a_gain and _clearly_more_held(len(held), other_held):
        yield 2.2 + 1.5 * min(len(held) - other_held, 3), reasons.LongerSuit(suit, tuple(held))
    if len(held) == 1 < other_held and better.played and worse.played and suit is not worse.suit:
        yield 1.5, reasons.FreesLoneCard(held[0])
    seat = better.facing
    if seat == view.seat or seat != worse.facing or better.draws or worse.draws:
        return
    roles = public.roles(seat)
    fits, other_fits = (
        [card for card in unseen if card in roles.fitting(top, end.called)]
        for top, end in ((better.top, better), (worse.top, worse))
    )
    if _clearly_fewer(len(fits), len(other_fits)) or (other_fits and not fits):
        weight = 1 + 8 * (1 - len(fits) / len(other_fits)) + 3 * (public.hand_sizes[seat] < FEW_CARDS)
        yield weight, reasons.FewerFits(seat, len(fits), len(other_fits))
    threats = [card for card in other_fits if card in roles.drawing]
    if threats and roles.drawing.isdisjoint(fits) and len(public.hand_sizes) == 2:
        yield 3.2, reasons.SafeFromDraws(threats[0])
    if held and better.played and better.called is None and worse.called is None:
        changers, other_changers = _mates(better.top, unseen), _mates(worse.top, unseen)
        if _clearly_fewer(changers, other_changers) or (other_changers and not changers):
            yield 2.5, reasons.SuitIsHardToChange(changers, other_changers)


def _mates(card: Card, unseen: Sequence[Card]) -> int:
    """The unseen cards of its rank in other suits."""
    return sum(each.rank == card.rank and each.suit is not card.suit for each in unseen)


def _about_signs(view: SeatView, better: TurnEnd, worse: TurnEnd) -> _Facts:
    suit, other_suit = better.suit, worse.suit
    if suit is None or other_suit is None or suit is other_suit or better.draws or worse.draws:
        return
    if view.seat in (better.facing, worse.facing):
        return
    for seat, size in enumerate(view.public.hand_sizes):
        is_next, is_close = seat == better.facing == worse.facing, size < FEW_CARDS
        if seat == view.seat or not (is_next or is_close):
            continue
        signs, urgency = signs_of(view.public, seat), 2 * (is_next + is_close - 1) - 2 * (not is_next)
        sign, other_sign = signs.get(suit, Sign.NONE), signs.get(other_suit, Sign.NONE)
        is_strong = sign is Sign.DREW_ON or other_sign is Sign.CALLED
        if sign >= other_sign or not (is_next or is_strong or size == 1):
            continue
        if sign is Sign.DREW_ON:
            yield 6 + urgency, reasons.DrewOn(seat, suit)
        elif sign is Sign.MOVED_AWAY:
            yield 3.1 + urgency, reasons.MovedAwayFrom(seat, suit)
        if other_sign > Sign.NONE:
            called = other_sign is Sign.CALLED
            yield 3 + 2.5 * called + urgency, reasons.AvoidsTheirSuit(seat, other_suit, called)


def _about_drawing(view: SeatView, better: TurnEnd, unseen: Sequence[Card]) -> _Facts:
    if better.line[0] is not DRAW or view.public.owed:
        return
    wilds = sum(card in view.roles.wild for card in unseen)
    if wilds >= LEAST_CHANCE_OF_A_WILD * len(unseen):
        yield 1 + 12 * wilds / len(unseen), reasons.DrawsForWild(wilds, len(unseen))
    if (fewest := view.public.hand_sizes[_nearest_to_out(view)]) > FEW_CARDS:
        yield 2.3, reasons.NoHurry(fewest)


def _clearly_fewer(fewer: int, more: int) -> bool:
    return more - fewer >= max(FEWEST_CARDS_APART, LEAST_SHARE_APART * more)


def _clearly_more_held(held: int, other_held: int) -> bool:
    return held - other_held >= max(1, LEAST_SHARE_APART * held)


def _tame(view: SeatView, cards: Sequence[Card]) -> list[Card]:
    """Those that follow by suit or rank."""
    return view.roles.in_order(card for card in cards if card not in view.roles.wild and card.suit in SUITS)


def _nearest_to_out(view: SeatView) -> int:
    sizes = view.public.hand_sizes
    return min((seat for seat in range(len(sizes)) if seat != view.seat), key=sizes.__getitem__)
