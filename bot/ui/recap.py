"""Public events as short lines."""

from bot.model.table import Table
from bot.ui.formatter import Formatter, card_text
from engine.events import Drew, Events, Passed, Penalised, Played, Restocked, Reversed, Skipped, Turned
from engine.view import SeatView


def since_last_turn(view: SeatView) -> Events:
    history = view.public.history
    for place in range(len(history) - 1, -1, -1):
        event = history[place]
        if isinstance(event, Played | Passed) and event.seat == view.seat:
            return history[place + 1 :]
    return history


def new_cards(view: SeatView) -> int:
    """How many cards at the end of the hand arrived since the seat last played one."""
    if view.drawn:
        return view.drawn
    count, turns_ended = 0, 0
    for event in reversed(view.public.history):
        if isinstance(event, Played | Passed | Drew | Penalised) and event.seat == view.seat:
            turns_ended += isinstance(event, Passed)
            if isinstance(event, Played) or turns_ended > 1:
                break
            count += 0 if isinstance(event, Passed) else event.count
    return count


def recap(events: Events, most: int, table: Table, fmt: Formatter) -> list[str]:
    """The last few turns. A draw and what came of it make one line."""
    say = fmt.say
    told: list[str] = []
    drew = 0
    for event in events[-2 * most - 1 :]:
        match event:
            case Drew(count=drew):
                continue
            case Restocked():
                told.append(say("The discard was shuffled into a new stock"))
                continue
            case Played():
                told.append(_played(event, drew, table, fmt))
            case Passed(seat) if drew:
                told.append(
                    say.plural(
                        "{name} drew {count} card and passed",
                        "{name} drew {count} cards and passed",
                        drew,
                        name=fmt.name(table, seat),
                    )
                )
            case Passed(seat):
                told.append(say("{name} passed", name=fmt.name(table, seat)))
            case Penalised(seat, count):
                told.append(
                    say.plural(
                        "{name} had to draw {count} card and miss a turn",
                        "{name} had to draw {count} cards and miss a turn",
                        count,
                        name=fmt.name(table, seat),
                    )
                )
            case Skipped(seat):
                told.append(say("{name} was skipped", name=fmt.name(table, seat)))
            case Reversed():
                told.append(say("Play changed direction"))
            case Turned(card):
                told.append(say("The starter was {card}", card=card_text(card)))
        drew = 0
    return told[-most:]


def _played(event: Played, drew: int, table: Table, fmt: Formatter) -> str:
    say, name, card = fmt.say, fmt.name(table, event.seat), card_text(event.card)
    if event.call is not None:
        card = say("{card} and called {suit}", card=card, suit=fmt.suit_name(event.call))
    if drew:
        return say.plural(
            "{name} drew {count} card, then played {card}",
            "{name} drew {count} cards, then played {card}",
            drew,
            name=name,
            card=card,
        )
    return say("{name} played {card}", name=name, card=card)
