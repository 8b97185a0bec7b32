"""A finished deal: every hand, how its points add up, and where the match stands."""

from bot.model.table import Presence, Table
from bot.ui.components import Accent, Divider, Panel, countdown, lines, panel, small
from bot.ui.formatter import Formatter, card_text
from bot.ui.position import clock, heading
from bot.ui.recap import recap
from bot.ui.score import match_verdict, score_chart, standing
from engine.cards import Cards, in_order, points
from engine.rules import PRACTICE_DEAL
from engine.scoring import Outcome
from engine.view import PublicView


def result_panel(
    table: Table, public: PublicView, outcome: Outcome, fmt: Formatter, *notes: str | None, charted: bool
) -> Panel:
    """`charted` marks the one message that gets the picture of the score when the match is over."""
    chart = score_chart(public, fmt) if charted and public.winners is not None else None
    hands = [
        lines(
            standing(table, public, number, fmt, charted=chart is not None),
            _hand_sum(hand, fmt) if hand else small(fmt.say("went out")),
        )
        for number, hand in enumerate(outcome.hands)
    ]
    return panel(
        Accent.RESULT,
        lines(
            heading(table, public, fmt),
            f"## {match_verdict(table, public, fmt) or _deal_verdict(table, outcome, fmt)}",
            *map(small, recap(public.history, 2, table, fmt)),
            _reckoning(table, public, outcome, fmt),
        ),
        chart or Divider(),
        lines(*hands),
        lines(_waiting(table, public, fmt), *notes),
    )


def _deal_verdict(table: Table, outcome: Outcome, fmt: Formatter) -> str:
    say, names = fmt.say, fmt.names(table, outcome.winners)
    if not outcome.winners:
        return say("Blocked, no winner")
    if len(outcome.winners) > 1:
        return say("Blocked: {names} share the deal", names=names)
    if outcome.blocked:
        return say("Blocked: {name} wins with the lowest hand", name=names)
    return say("{name} wins the deal", name=names)


def _reckoning(table: Table, public: PublicView, outcome: Outcome, fmt: Formatter) -> str:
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
    return say("Points for {names}: {total}", names=fmt.names(table, outcome.winners), total=total)


def _hand_sum(hand: Cards, fmt: Formatter) -> str:
    cards = in_order(hand)
    working = " + ".join(str(card.points) for card in cards)
    total = fmt.points(points(cards))
    return lines(card_text(*cards), small(total if len(cards) == 1 else f"{working} = {total}"))


def _waiting(table: Table, public: PublicView, fmt: Formatter) -> str | None:
    target = public.terms.target
    if public.winners is not None:
        return None
    level = target is not None and max(public.scores) >= target
    waiting = small(clock(table, fmt))
    if waiting is None and table.next_deal_at is not None:
        late = [
            n for n, seat in enumerate(table.seats) if seat.presence is Presence.PLAYING and not seat.ready
        ]
        waiting = fmt.say(
            "Waiting for {names}. The next deal starts {when}.",
            names=fmt.names(table, late),
            when=countdown(table.next_deal_at),
        )
    return lines(fmt.say("The leaders are level, so there is another deal.") if level else None, waiting)
