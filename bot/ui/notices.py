"""Short private screens: a message, a question, or a choice of tables."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Button, Choice, Menu, Screen, dotted, panel, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import plain
from bot.ui.terms import headline
from engine.view import PublicView

MOST_CHOICES = 25
LONGEST_CHOICE = 100


def notice(text: str) -> Screen:
    return (panel(Accent.NOTICE, text),)


def busy_screen(table: Table, user_id: int, wanted: str | None, fmt: Formatter) -> Screen:
    """`wanted` is the options typed for the new table, or None where there can be no thread."""
    say = fmt.say
    seated = table.seat_of(user_id) is not None
    controls = row(
        buttons.my_hand(table, fmt, ButtonStyle.primary) if seated else buttons.join(table, fmt),
        buttons.rules(table, fmt),
        Button(say("New table in a thread"), custom_id(Action.THREAD, NO_TABLE, wanted)) if wanted else None,
    )
    return *notice(
        say("This channel already has a table. If it was buried, it is on its way down.")
    ), controls


def solo_offer(wanted: str, fmt: Formatter) -> Screen:
    say = fmt.say
    why = say(
        "Nobody else could see a table here: this server has not added the bot, and you lack **Use External Apps**. "
        "You can still play the AI in private."
    )
    return *notice(why), row(
        Button(say("Play solo"), custom_id(Action.SOLO, NO_TABLE, wanted), ButtonStyle.success)
    )


def parked_choice(parked: Sequence[tuple[Table, PublicView]], fmt: Formatter) -> Screen:
    say = fmt.say
    choices = tuple(
        Choice(
            dotted(
                f"{datetime.fromtimestamp(table.pressed_at, UTC):%Y-%m-%d %H:%M} UTC",
                headline(table.options, public.terms, say),
                ", ".join(plain(seat.name) for seat in table.seats if seat.name),
            )[:LONGEST_CHOICE],
            str(table.id),
        )
        for table, public in parked
    )
    menu = Menu(custom_id(Action.UNPARK, NO_TABLE), say("Choose a table to resume"), choices)
    return *notice(say("You have several parked tables here.")), menu


def forget_question(fmt: Formatter) -> Screen:
    say = fmt.say
    question = say(
        "Erase everything this bot has stored about you? You leave every table, and your name and id are "
        "removed from past games. Other people keep their results. This cannot be undone."
    )
    return *notice(question), row(
        Button(say("Forget me"), custom_id(Action.FORGET, NO_TABLE), ButtonStyle.danger),
        Button(say("Cancel"), custom_id(Action.KEEP, NO_TABLE)),
    )
