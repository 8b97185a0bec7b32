"""Requests to learn the game: help, rules, tips and a practice deal."""

from contextlib import suppress
from functools import partial

from bot.model.choosing import for_practice
from bot.model.options import terms_of
from bot.model.phases import Ending
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_sets import rules_from_code
from bot.model.table import Table
from bot.model.transitions import stopping
from bot.ui.components import lines
from bot.ui.custom_ids import NO_TABLE, Press
from bot.ui.learning import help_screen, table_is_dealt, tips_screen
from bot.ui.rules_screen import rules_screen
from cogs.aiming import aim_at_hand_or_table
from cogs.request import Request
from engine.rules import PRACTICE_DEAL


def _links(request: Request) -> str:
    say, settings = request.fmt.say, request.services.settings
    return lines(
        settings.privacy_url and say("Privacy policy: {url}", url=f"<{settings.privacy_url}>"),
        settings.support_url and say("Report a problem: {url}", url=f"<{settings.support_url}>"),
    )


async def show_help(request: Request) -> None:
    await request.reply.private(help_screen(request.fmt, _links(request)))


async def tips(request: Request, press: Press) -> None:
    house = rules_from_code(press.text(0), Refusal.UNKNOWN_BUTTON) if press.arguments else None
    await request.reply.private(tips_screen(request.fmt, house))


async def rules(request: Request, press: Press | None = None) -> None:
    say, table = request.fmt.say, None
    if press is not None:
        table = request.table
    else:
        with suppress(RefusedError):
            table = await aim_at_hand_or_table(request)
        table = table if table and table.ending is None else None
    options = table.options if table else await request.defaults()
    start = (
        None
        if table
        else say("`/crazy8 start` opens a table. `/hint` suggests a move, and `/score` keeps count.")
    )
    terms = terms_of(options, len(table.seats) if table else 0)
    await request.show(rules_screen(options, terms, request.fmt, lines(start, _links(request))))


async def practice(request: Request, press: Press) -> None:
    """In private, by the rules of the table that offered it, so that nobody waits for the learner."""
    if press.table_id == NO_TABLE:
        options = await request.defaults()
    else:
        options = (await request.aim_at(press.table_id)).options
    await request.show_hand(
        await request.services.lobbies.open(
            request.interaction.id, request.location, request.person, for_practice(options), private=True
        )
    )


async def end_practice_at(request: Request, table: Table) -> None:
    """Nobody may miss the start of their match for practising while they waited."""
    for person in table.people.values():
        own = await request.services.lobbies.live_in(request.channel_id, person)
        if own is not None and own.dealt.deal_number == PRACTICE_DEAL and own.dealt.terms.is_last(1):
            request.publisher.close_hand(own.table.id, person, partial(table_is_dealt, table))
            await request.tables.change(
                own.table.id, lambda game, now: stopping.finish(game, Ending.ABANDONED, now)
            )
