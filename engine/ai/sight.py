"""From a seat's view to the network's rows."""

from collections.abc import Sequence

from engine.ai import features
from engine.ai.features import DRAWS, ENDS_RUN, PASSES, Step
from engine.ai.masks import NO_CALL, Kit, kit_for, two_masks
from engine.ai.outlook import Sight, outlook
from engine.ai.reading import Notes, note_fresh_hand, note_lacking, note_no_fit, note_play, note_taken
from engine.ai.setting import race_for, rule_inputs, stakes_by_winner
from engine.effects import consequence
from engine.events import CountedDown, Drew, Events, Passed, Penalised, Played, Took, Turned
from engine.moves import DONE, DRAW, PASS, Move
from engine.view import PublicView, SeatView

# Older events say little, and reading them would make long deals slow.
REMEMBERED_EVENTS = 120
_NO_CARD = {DRAW: DRAWS, PASS: PASSES, DONE: ENDS_RUN}


def rows(view: SeatView, moves: Sequence[Move]) -> list[bytes]:
    public = view.public
    race, scores = race_for(public, view.seat)
    kit, notes, stakes = kit_for(view.roles), read_notes(public), stakes_by_winner(race, scores)
    sight = _sight(view, race.hand)
    steps = [_step(view, move) for move in moves]
    outlooks = {
        reverses: outlook(kit, sight, notes, stakes, -sight.direction if reverses else sight.direction)
        for reverses in {step.reverses for step in steps}
    }
    fixed, held = rule_inputs(public.terms.rules, public.terms.seats), features.holdings(kit, sight)
    return [fixed + features.row(kit, sight, notes, outlooks[step.reverses], held, step) for step in steps]


def _sight(view: SeatView, ordinary_hand: int) -> Sight:
    public = view.public
    rules = public.terms.rules
    return Sight(
        view.seat,
        public.direction,
        *two_masks(view.hand),
        len(view.hand),
        *two_masks(view.unseen()),
        public.top.index,
        NO_CALL if public.called is None else public.called,
        public.stock_size,
        len(public.discard),
        0 if rules.countdown else public.turn_count,
        public.idle_passes,
        view.drawn,
        public.owed,
        rules.runs,
        ordinary_hand,
    )


def _step(view: SeatView, move: Move) -> Step:
    card, call = move.card, NO_CALL if move.call is None else move.call
    index, played = (_NO_CARD[move], view.run) if card is None else (card.index, (*view.run, card))
    if view.roles.powerful.isdisjoint(played):
        return Step(index, call, 0, 0, False, False)
    done = consequence(map(view.roles.effect.__getitem__, played), view.public.owed, view.public.terms.seats)
    return Step(index, call, done.owed, done.skips, done.again, done.reverses)


def read_notes(public: PublicView) -> list[Notes]:
    """On every seat, from the turns that have ended."""
    start = max(len(public.history) - REMEMBERED_EVENTS, 0)
    kits = [kit_for(public.roles(seat)) for seat in range(public.terms.seats)]
    sizes, numbers = _sizes_before(public.history[start:], public), public.numbers or (0,) * len(kits)
    notes = [Notes(size, kit.wild, number) for size, kit, number in zip(sizes, kits, numbers, strict=True)]
    _follow(public.history[start:], notes, kits, *_top_before(public.history[: start or 1]))
    return notes


def _follow(events: Events, notes: list[Notes], kits: list[Kit], top: int, called: int) -> None:
    drew = False
    for event in events:
        if type(event) is Played:
            card, call = event.card.index, NO_CALL if event.call is None else event.call
            note_play(notes[event.seat], kits[event.seat], card, call, top, called, not (drew or event.added))
            top, called = card, call
        elif type(event) is Drew or type(event) is Passed:
            note_no_fit(notes[event.seat], event.count if type(event) is Drew else 0, top, called)
        elif type(event) is CountedDown:
            note_fresh_hand(notes[event.seat], event.count)
        elif isinstance(event, Took):
            note_lacking(notes[event.seat], kits[event.seat].answers if type(event) is Penalised else 0)
            note_taken(notes[event.seat], event.count)
        else:
            continue
        drew = type(event) is Drew


def _sizes_before(events: Events, public: PublicView) -> list[int]:
    sizes = list(public.hand_sizes)
    for event in events:
        if type(event) is Played:
            sizes[event.seat] += 1
        elif isinstance(event, Took):
            sizes[event.seat] -= event.count
    return sizes


def _top_before(events: Events) -> tuple[int, int]:
    """The top card after these events, and the suit called."""
    event = next(event for event in reversed(events) if isinstance(event, Played | Turned))
    call = event.call if isinstance(event, Played) else None
    return event.card.index, NO_CALL if call is None else call
