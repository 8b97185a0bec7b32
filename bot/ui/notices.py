"""Short private screens: a message, a question, or a choice of tables."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.model.person import Person
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Button, Choice, Menu, Screen, dotted, panel, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.limits import cut_for_menu
from bot.ui.terms import headline
from engine.view import PublicView


def notice(text: str) -> Screen:
    return (panel(Accent.NOTICE, text),)


def busy_screen(
    table: Table, public: PublicView | None, person: Person, wanted: str | None, fmt: Formatter
) -> Screen:
    """`wanted` is the options typed for the new table, or None where there can be no thread."""
    say = fmt.say
    seated = table.seat_of(person) is not None
    controls = row(
        buttons.my_hand(table, fmt, ButtonStyle.primary) if seated else buttons.join(table, public, fmt),
        buttons.rules(table, fmt),
        Button(say("New table in a thread"), custom_id(Action.THREAD, NO_TABLE, wanted)) if wanted else None,
    )
    return *notice(say("This channel already has a table.")), controls


def slow_game_notice(table: Table, fmt: Formatter) -> Screen:
    text = fmt.say(
        "{name} opened a slow game, to play over days, in {thread}.",
        name=f"**{fmt.person(table, 0)}**",
        thread=f"<#{table.location.channel_id}>",
    )
    return notice(text)


def solo_offer(wanted: str, fmt: Formatter) -> Screen:
    say = fmt.say
    why = say(
        "Nobody else could see a table here: this server has not added the bot, and you lack **Use External Apps**. "
        "You can still play the AI in private."
    )
    return *notice(why), row(
        Button(say("Play solo"), custom_id(Action.SOLO, NO_TABLE, wanted), ButtonStyle.success)
    )


def parked_choice(parked: Sequence[Table], fmt: Formatter) -> Screen:
    say = fmt.say
    choices = tuple(Choice(_parked_label(table, fmt), str(table.id)) for table in parked)
    menu = Menu(custom_id(Action.UNPARK, NO_TABLE), say("Choose a table to resume"), choices)
    return *notice(say("You have several parked tables here.")), menu


def _parked_label(table: Table, fmt: Formatter) -> str:
    last_played = utc_time(max(player.seen_at for _, player in table.players))
    terms = headline(table.options, table.terms, fmt.say, label=True)
    return cut_for_menu(
        dotted(last_played, terms, ", ".join(fmt.label(table, seat) for seat in table.people))
    )


def utc_time(moment: float) -> str:
    """For a menu, where Discord shows no timestamp of its own."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
