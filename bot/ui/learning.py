"""Help for a stranger, and tips for a player."""

from itertools import compress

from discord import ButtonStyle

from bot.model.table import Table
from bot.ui import buttons, rules
from bot.ui.components import Accent, Divider, Screen, lines, panel, row, small
from bot.ui.custom_ids import NO_TABLE
from bot.ui.formatter import Formatter
from bot.ui.rules_screen import fitting_example
from bot.ui.spelling import kinds
from engine.presets import CLASSIC
from engine.rules import Rules


def help_screen(fmt: Formatter, footer: str) -> Screen:
    say = fmt.say
    return (
        panel(
            Accent.NOTICE,
            lines(
                f"## {say('Crazy Eights')}",
                rules.fitting(CLASSIC, say),
                fitting_example(CLASSIC.roles, Formatter(say, {})),
            ),
            say(
                "In Classic, {cards} is wild: it always fits, and lets you call a suit. If nothing fits, draw.",
                cards=kinds(CLASSIC.roles.wild),
            ),
            Divider(),
            say(
                "`/crazy8 start` opens a table. Friends press Join, you press Deal, and the AI takes the empty seats."
            ),
            Divider(),
            lines(
                small(
                    say("`/hint` suggests a move, `/score` keeps count, and `/crazy8 rules` has every rule.")
                ),
                small(say("The practice deal is private, and explains each rule as it comes up.")),
                *map(small, footer.splitlines()),
            ),
        ),
        row(buttons.practice(NO_TABLE, fmt, ButtonStyle.success), buttons.tips(fmt)),
    )


def table_is_dealt(table: Table, fmt: Formatter) -> Screen:
    told = fmt.say("Practice is over, because your table has been dealt.")
    return panel(Accent.FELT, f"**{told}**"), row(buttons.my_hand(table, fmt, ButtonStyle.primary))


def tips_screen(fmt: Formatter, house: Rules | None = None) -> Screen:
    """Under house rules, only the tips that mean something there."""
    say = fmt.say
    tips = (
        say("**Save your wild cards.** One gets you out of any corner, so play it when nothing else fits."),
        say(
            "**Steer to your longest suit,** by matching a rank or calling it, so that you can follow next time."
        ),
        say("**Drop high cards first.** What you are left with counts against you."),
        say("**Block a neighbour who is nearly out.** Turn play to a suit that has mostly been discarded."),
        say("**Hold back cards that draw or skip** until the next player is down to two cards."),
    )
    kept = list(tips)
    if house is not None:
        hinders = house.roles.drawing or house.roles.skipping
        kept = list(
            compress(tips, (house.roles.wild or house.countdown, True, not house.countdown, True, hinders))
        )
    numbered = (f"{number}. {tip}" for number, tip in enumerate(kept, start=1))
    return (
        panel(
            Accent.NOTICE,
            f"### {say('Tips')}",
            lines(*numbered),
            None if house else small(say("The normal AI plays by these five.")),
        ),
    )
