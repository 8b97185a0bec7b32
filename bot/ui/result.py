"""A finished deal: who won it, and where the match stands."""

from bot.model.phases import BetweenDeals, Countdown
from bot.model.settlement import settle
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import (
    Accent,
    Divider,
    Panel,
    Row,
    Screen,
    countdown,
    dotted,
    in_rows,
    lines,
    panel,
    row,
    small,
)
from bot.ui.details import points_won
from bot.ui.formatter import Formatter
from bot.ui.moments import moments_after_a_deal
from bot.ui.names import LISTED_NAME
from bot.ui.position import clock, heading, pending
from bot.ui.reactions import on_show, reaction_buttons
from bot.ui.recap import recap
from bot.ui.score import score_chart
from bot.ui.standings import how_it_ended, standings, trophy
from engine.scoring import Outcome
from engine.view import PublicView

# With more, the chart would push the standings off a phone's screen. `/score` always has it.
MOST_SEATS_CHARTED = 4


def public_result(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    shown = (
        _panel(table, public, fmt, charted=True),
        *buttons.consent(table, fmt),
        _onward(table, public, fmt),
    )
    if not table.live:
        return shown
    return (
        *shown,
        *buttons.seat_rows(table, fmt, buttons.join(table, public, fmt)),
        *in_rows(reaction_buttons(table)),
    )


def private_result(table: Table, public: PublicView, seat: int, fmt: Formatter, *notes: str | None) -> Screen:
    phase = table.phase
    done = isinstance(phase, BetweenDeals) and (seat in phase.ready or not table.player(seat).plays)
    return (
        _panel(table, public, fmt, *notes, charted=table.private),
        *buttons.consent(table, fmt),
        _onward(table, public, fmt, disabled=done),
        *(buttons.seat_rows(table, fmt, host=seat == table.host) if table.live else ()),
    )


def _onward(table: Table, public: PublicView, fmt: Formatter, *, disabled: bool = False) -> Row:
    onward = buttons.onward(table, public, fmt, disabled=disabled)
    return row(onward, buttons.review(table, public.deal_number, fmt), buttons.details(table, public, fmt))


def _panel(table: Table, public: PublicView, fmt: Formatter, *notes: str | None, charted: bool) -> Panel:
    """`charted` marks the one message that gets the picture of the score when the match is over."""
    outcome, settlement, short = public.outcome, settle(table, public), fmt.with_short_names()
    assert outcome is not None
    fmt = fmt.with_short_names(LISTED_NAME)
    charted = charted and public.winners is not None and len(table.seats) <= MOST_SEATS_CHARTED
    chart = score_chart(public, settlement, fmt) if charted else None
    winners = fmt.say.listing([fmt.name_in_deal(table, seat, public.deal_number) for seat in outcome.winners])
    won = trophy(table, public, settlement, fmt)
    if won is None and public.winners is not None and not public.terms.single_deal:
        won = fmt.say("The match is a tie")
    last = [fmt.say("Last deal")] if won and not public.numbers else recap(public.history, 1, table, short)
    faces = dotted(*(f"{short.name(table, seat)} {face}" for seat, face in on_show(table, public).items()))
    return panel(
        Accent.RESULT,
        lines(
            f"## {won or _deal_verdict(outcome, winners, fmt)}",
            how_it_ended(table, public, settlement, fmt),
            *(f"**{moment}**" for moment in moments_after_a_deal(table, public, short)),
            small(dotted(*last, points_won(table, public, None, short))),
        ),
        Divider(),
        standings(table, public, settlement, fmt, charted=chart is not None)
        if public.gains
        else _after_practice(table, fmt),
        chart or Divider(),
        lines(
            faces,
            _waiting(table, public, short),
            pending(table, fmt) if table.live else None,
            heading(table, public, fmt),
            *notes,
        ),
    )


def _after_practice(table: Table, fmt: Formatter) -> str:
    with_friends = fmt.say("To play with friends, type `/crazy8 start`.") if table.private else None
    return lines(fmt.say("The next deal is a real one."), with_friends)


def _deal_verdict(outcome: Outcome, winners: str, fmt: Formatter) -> str:
    say = fmt.say
    if not outcome.winners:
        return say("Blocked, no winner")
    if len(outcome.winners) > 1:
        return say("Blocked: {names} share the deal", names=winners)
    if outcome.blocked:
        return say("Blocked: {name} wins with the lowest hand", name=winners)
    return say("{name} wins the deal", name=winners)


def _waiting(table: Table, public: PublicView, fmt: Formatter) -> str | None:
    target, phase = public.terms.target, table.phase
    if not isinstance(phase, BetweenDeals):
        return None
    level = target is not None and max(public.scores) >= target
    waiting = small(clock(table, fmt))
    if isinstance(phase.clock, Countdown):
        waiting = fmt.say(
            "Waiting for {names}. The next deal starts {when}.",
            names=fmt.people(
                table, [seat for seat, player in table.players if player.plays and seat not in phase.ready]
            ),
            when=countdown(phase.clock.deals_at),
        )
    return lines(fmt.say("The leaders are level, so there is another deal.") if level else None, waiting)
