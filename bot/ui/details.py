"""The sums behind a deal's result: every hand, and how its points add up."""

from bot.model.table import Table
from bot.ui.components import Accent, Divider, Screen, lines, panel, small
from bot.ui.formatter import Formatter
from bot.ui.position import heading
from bot.ui.spelling import card_text
from engine.cards import Cards
from engine.roles import Roles
from engine.rules import PRACTICE_DEAL
from engine.scoring import Outcome, keeps_own_points
from engine.view import PublicView


def details_screen(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    outcome, rules = public.outcome, public.terms.rules
    roles = rules.roles
    assert outcome is not None
    hands = [
        lines(
            f"**{fmt.name_in_deal(table, seat, public.deal_number)}**",
            _hand_sum(hand, roles, fmt, scored=not rules.countdown)
            if hand
            else small(fmt.say("no cards left")),
        )
        for seat, hand in sorted(enumerate(outcome.hands), key=lambda seated: roles.worth(seated[1]))
    ]
    top = lines(heading(table, public, fmt), points_won(table, public, _working(outcome, roles), fmt))
    return (panel(Accent.RESULT, top, Divider(), lines(*hands)),)


def points_won(table: Table, public: PublicView, working: str | None, fmt: Formatter) -> str | None:
    say, outcome = fmt.say, public.outcome
    if public.terms.rules.countdown:
        return None
    if keeps_own_points(public.terms.rules):
        practice = public.deal_number == PRACTICE_DEAL
        return say("Practice scores nothing.") if practice else say("Everyone keeps their own points.")
    if outcome is None or not outcome.winners:
        return say("Nobody scores.")
    total = " = ".join(filter(None, (working, f"**{outcome.gains[outcome.winners[0]]}**")))
    if public.deal_number == PRACTICE_DEAL:
        return say("Practice scores nothing. A real deal would have scored {total}.", total=total)
    names = say.listing([fmt.name_in_deal(table, seat, public.deal_number) for seat in outcome.winners])
    return say("Points for {names}: {total}", names=names, total=total)


def _working(outcome: Outcome, roles: Roles) -> str | None:
    lowest = min(map(roles.worth, outcome.hands))
    others = [roles.worth(hand) for number, hand in enumerate(outcome.hands) if number not in outcome.winners]
    working = " + ".join(f"({value} − {lowest})" if lowest else str(value) for value in others)
    if len(outcome.winners) > 1:
        working = f"{f'({working})' if len(others) > 1 else working} ÷ {len(outcome.winners)}"
    return None if working.isdigit() else working


def _hand_sum(hand: Cards, roles: Roles, fmt: Formatter, *, scored: bool) -> str:
    cards = roles.in_order(hand)
    if not scored:
        return card_text(*cards)
    working = " + ".join(str(roles.points[card]) for card in cards)
    total = fmt.points(roles.worth(cards))
    return lines(card_text(*cards), small(total if len(cards) == 1 else f"{working} = {total}"))
