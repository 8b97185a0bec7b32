"""A finished deal: every hand, how its points add up, and where the match stands."""

from bot.model.phases import BetweenDeals, Countdown
from bot.model.settlement import settle
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Divider, Panel, Screen, countdown, lines, panel, row, small
from bot.ui.formatter import Formatter, card_text
from bot.ui.position import clock, heading, pending
from bot.ui.recap import recap
from bot.ui.score import score_chart
from bot.ui.standings import how_it_ended, standing_lines, trophy
from engine.cards import Cards, in_order, points
from engine.rules import PRACTICE_DEAL
from engine.scoring import Outcome
from engine.view import PublicView


def public_result(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    shown, onward = _panel(table, public, fmt, charted=True), buttons.onward(table, public, fmt)
    if not table.live:
        return shown, row(onward, buttons.review(table, public, fmt))
    return (
        shown,
        *buttons.consent(table, fmt),
        row(
            onward,
            buttons.review(table, public, fmt),
            buttons.my_hand(table, fmt),
            buttons.pause_or_resume(table, fmt),
            buttons.join(table, public, fmt),
        ),
    )


def private_result(table: Table, public: PublicView, seat: int, fmt: Formatter, *notes: str | None) -> Screen:
    phase = table.phase
    done = isinstance(phase, BetweenDeals) and (seat in phase.ready or not table.player(seat).plays)
    return (
        _panel(table, public, fmt, *notes, charted=table.private),
        *buttons.consent(table, fmt),
        row(
            buttons.onward(table, public, fmt, disabled=done),
            buttons.review(table, public, fmt),
            buttons.my_hand(table, fmt) if table.live else None,
        ),
    )


def _panel(table: Table, public: PublicView, fmt: Formatter, *notes: str | None, charted: bool) -> Panel:
    """`charted` marks the one message that gets the picture of the score when the match is over."""
    outcome, settlement = public.outcome, settle(table, public)
    assert outcome is not None
    chart = score_chart(public, settlement, fmt) if charted and public.winners is not None else None
    hands = [
        lines(
            standing_lines(table, public, standing, fmt, charted=chart is not None),
            _hand_sum(hand, fmt)
            if (hand := outcome.hands[standing.seat])
            else small(fmt.say("no cards left")),
        )
        for standing in settlement.standings
    ]
    winners = fmt.say.listing([fmt.name_in_deal(table, seat, public.deal_number) for seat in outcome.winners])
    return panel(
        Accent.RESULT,
        lines(
            heading(table, public, fmt),
            f"## {trophy(table, public, settlement, fmt) or _deal_verdict(outcome, winners, fmt)}",
            how_it_ended(table, public, settlement, fmt),
            *map(small, recap(public.history, 2, table, fmt)),
            _reckoning(public, outcome, winners, fmt),
        ),
        chart or Divider(),
        lines(*hands),
        lines(_waiting(table, public, fmt), pending(table, fmt) if table.live else None, *notes),
    )


def _deal_verdict(outcome: Outcome, winners: str, fmt: Formatter) -> str:
    say = fmt.say
    if not outcome.winners:
        return say("Blocked, no winner")
    if len(outcome.winners) > 1:
        return say("Blocked: {names} share the deal", names=winners)
    if outcome.blocked:
        return say("Blocked: {name} wins with the lowest hand", name=winners)
    return say("{name} wins the deal", name=winners)


def _reckoning(public: PublicView, outcome: Outcome, winners: str, fmt: Formatter) -> str:
    say = fmt.say
    if not outcome.winners:
        return say("Nobody scores.")
    winner = outcome.winners[0]
    lowest = points(outcome.hands[winner])
    others = [points(hand) for number, hand in enumerate(outcome.hands) if number not in outcome.winners]
    working = " + ".join(f"({value} − {lowest})" if lowest else str(value) for value in others)
    if len(outcome.winners) > 1:
        working = f"{f'({working})' if len(others) > 1 else working} ÷ {len(outcome.winners)}"
    gain = f"**{outcome.gains[winner]}**"
    total = gain if working.isdigit() else f"{working} = {gain}"
    if public.deal_number == PRACTICE_DEAL:
        return say("Practice scores nothing. A real deal would have scored {total}.", total=total)
    return say("Points for {names}: {total}", names=winners, total=total)


def _hand_sum(hand: Cards, fmt: Formatter) -> str:
    cards = in_order(hand)
    working = " + ".join(str(card.points) for card in cards)
    total = fmt.points(points(cards))
    return lines(card_text(*cards), small(total if len(cards) == 1 else f"{working} = {total}"))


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
