"""Public events as short lines."""

from collections.abc import Iterator

from bot.model.table import Table
from bot.ui.formatter import Formatter
from bot.ui.spelling import card_text
from engine.events import Drew, Events, Passed, Penalised, Played, Restocked, Reversed, Skipped, Turned


def after_last_turn(history: Events, seat: int) -> int:
    """The place in the history that follows the seat's last card or pass."""
    for place in range(len(history), 0, -1):
        event = history[place - 1]
        if isinstance(event, Played | Passed) and event.seat == seat:
            return place
    return 0


def recap(events: Events, most: int, table: Table, fmt: Formatter) -> list[str]:
    return [line for _, line in turns(events[-2 * most - 1 :], table, fmt)][-most:]


def turns(events: Events, table: Table, fmt: Formatter) -> Iterator[tuple[int | None, str]]:
    """Each line, with the seat that it is about. A draw and what came of it make one line."""
    say, drew = fmt.say, 0
    for place, event in enumerate(events, start=1):
        match event:
            case Drew(count=drew):
                continue
            case Restocked():
                yield None, say("The discard was shuffled into a new stock")
                continue
            case Turned(card):
                yield None, say("The starter was {card}", card=card_text(card))
            case Played(seat):
                turned_round = Reversed() in events[place : place + 1]
                yield seat, _played(event, drew, fmt.name(table, seat), fmt) + " 🔄" * turned_round
            case Passed(seat) if drew:
                yield seat, say("{name} drew {count}", name=fmt.name(table, seat), count=drew)
            case Passed(seat):
                yield seat, say("{name} passed", name=fmt.name(table, seat))
            case Penalised(seat, count):
                yield seat, say("{name} had to draw {count}", name=fmt.name(table, seat), count=count)
            case Skipped(seat):
                yield seat, say("{name} was skipped", name=fmt.name(table, seat))
        drew = 0


def _played(event: Played, drew: int, name: str, fmt: Formatter) -> str:
    card = card_text(event.card, call=event.call)
    if drew:
        return fmt.say("{name} drew {count}, played {card}", name=name, count=drew, card=card)
    return fmt.say("{name} played {card}", name=name, card=card)
