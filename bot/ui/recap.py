"""Public events as short lines."""

from bot.model.table import Table
from bot.ui.formatter import Formatter
from bot.ui.spelling import card_text
from engine.events import (
    CalledLast,
    Cancelled,
    Caught,
    CountedDown,
    Drew,
    Event,
    Events,
    FellShort,
    Passed,
    Penalised,
    Played,
    Restocked,
    Reversed,
    Skipped,
    Took,
    Turned,
)

# Twelve cards of a rank, and what they do.
MOST_EVENTS_A_LINE = 16
_ENDS_A_TURN = (Played, Passed)
_MARKS = {Reversed: " 🔄", Cancelled: " 🛡️"}


def after_last_turn(history: Events, seat: int) -> int:
    """The place in the history that follows the seat's last card or pass."""
    for place in range(len(history), 0, -1):
        event = history[place - 1]
        if isinstance(event, _ENDS_A_TURN) and event.seat == seat:
            return place
    return 0


def recap(events: Events, most: int, table: Table, fmt: Formatter) -> list[str]:
    return [_line(line, table, fmt) for line in _by_line(events[-2 * most - MOST_EVENTS_A_LINE :])[-most:]]


def last_moves(events: Events, table: Table, fmt: Formatter) -> dict[int, str]:
    """By seat, the last line that is about its cards. Turns that it played in a row make one."""
    last: dict[int, list[Event]] = {}
    previous = None
    for line in _by_line(events):
        if isinstance(first := line[0], Played | Took | Passed | Skipped):
            goes_on = first.seat == previous and not isinstance(first, Caught | Penalised | Skipped)
            last[first.seat] = last[first.seat] + line if goes_on else line
            previous = None if isinstance(first, Caught) else first.seat
    return {seat: _line(line, table, fmt) for seat, line in last.items()}


def _by_line(events: Events) -> list[list[Event]]:
    """A turn's draw, its cards and their marks make one line."""
    found: list[list[Event]] = []
    turn: list[Event] = []
    for event in events:
        kind, after_draw = type(event), bool(turn) and type(turn[-1]) is Drew
        added = type(event) is Played and event.added and turn
        if added or kind in _MARKS or (after_draw and kind in _ENDS_A_TURN):
            turn.append(event)
        elif kind is Restocked and after_draw:
            found.insert(-1, [event])
        else:
            found.append([event])
            turn = found[-1] if kind is Drew or kind in _ENDS_A_TURN else turn
    return found


def _line(events: list[Event], table: Table, fmt: Formatter) -> str:
    say, first = fmt.say, events[0]
    if isinstance(first, Turned):
        return say("The starter was {card}", card=card_text(first.card))
    # No line starts with a reversal, but its type has no seat either.
    if isinstance(first, Restocked | Reversed):
        return say("The discard was shuffled into a new stock")
    name = fmt.name(table, first.seat)
    if played := [event for event in events if isinstance(event, Played)]:
        marks = "".join(_MARKS.get(type(event), "") for event in events)
        marks += " ⬇️" * isinstance(events[-1], CountedDown)
        cards = card_text(*(event.card for event in played), call=played[-1].call)
        drawn = sum(event.count for event in events if isinstance(event, Drew | FellShort))
        if isinstance(first, Drew):
            return say("{name} drew {count}, played {card}", name=name, count=drawn, card=cards) + marks
        if drawn:
            return say("{name} played {card}, drew {count}", name=name, count=drawn, card=cards) + marks
        return say("{name} played {card}", name=name, card=cards) + marks
    match first:
        case Drew(count=count):
            return say("{name} drew {count}", name=name, count=count)
        case Caught(count=count, by=by):
            return say("{by} caught {name}: +{count}", by=fmt.name(table, by), name=name, count=count)
        case CountedDown(number=number):
            return say("{name} counted down to {number}", name=name, number=number)
        case Took(count=count):
            return say("{name} had to draw {count}", name=name, count=count)
        case Skipped():
            return say("{name} was skipped", name=name)
        case CalledLast():
            return say("{name}: last card!", name=name)
    return say("{name} passed", name=name)
