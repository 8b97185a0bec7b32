"""What a passer-by would look up for. Each gets a line of its own."""

from itertools import accumulate, takewhile

from bot.model.table import Table
from bot.ui.formatter import Formatter
from engine.events import CountedDown, Penalised, Played, Took
from engine.rules import PRACTICE_DEAL
from engine.scoring import merit, won_deal
from engine.view import PublicView

SMALLEST_STACK, SHORTEST_STREAK = 3, 2
# A comeback is the lead from this many points behind, or a deal won after holding this many cards.
FAR_BEHIND, HANDFUL = 30, 10


def moments_in_play(table: Table, public: PublicView, fmt: Formatter) -> list[str]:
    say, latest = fmt.say, None
    for event in public.history[-len(table.seats) :]:
        if isinstance(event, Penalised) and event.count >= SMALLEST_STACK:
            name, cards = fmt.name(table, event.seat), fmt.cards_count(event.count)
            latest = "💥 " + say("A big draw lands on {name}: {cards}!", name=name, cards=cards)
        elif isinstance(event, CountedDown):
            latest = "⬇️ " + say(
                "{name} is down to {number}!", name=fmt.name(table, event.seat), number=event.number
            )
    if public.owed:
        name, cards = fmt.name(table, public.turn), fmt.cards_count(public.owed)
        latest = "💥 " + say("{name} must answer or draw {cards}", name=name, cards=cards)
    told = [latest] if latest else []
    if names := [fmt.name(table, seat) for seat, size in enumerate(public.hand_sizes) if size == 1]:
        told.append("🔥 " + say("Down to one card: {names}!", names=say.listing(names)))
    return told


def moments_after_a_deal(table: Table, public: PublicView, fmt: Formatter) -> list[str]:
    outcome, rules, say = public.outcome, public.terms.rules, fmt.say
    if outcome is None or len(outcome.winners) != 1 or rules.countdown or public.deal_number == PRACTICE_DEAL:
        return []
    [seat], told = outcome.winners, []
    name = fmt.name_in_deal(table, seat, public.deal_number)
    if (behind := _lead_won_from(public, seat)) >= FAR_BEHIND:
        told.append("🚀 " + say("Comeback! {name} was {count} behind.", name=name, count=behind))
    elif (held := _most_held(public, seat)) >= HANDFUL:
        told.append(
            "🚀 " + say("Comeback! {name} once held {cards}.", name=name, cards=fmt.cards_count(held))
        )

    def won_alone(deal: int) -> bool:
        gains = public.gains[deal - 1]
        winners = [each for each in range(len(gains)) if won_deal(rules, gains, each)]
        return winners == [seat] and fmt.name_in_deal(table, seat, deal) == name

    if (streak := len(list(takewhile(won_alone, range(public.deal_number, 0, -1))))) >= SHORTEST_STREAK:
        words = say.plural(
            "Streak: {name} has won {count} deal in a row.",
            "Streak: {name} has won {count} deals in a row.",
            streak,
            name=name,
        )
        told.append(f"⚡ {words}")
    return told


def _lead_won_from(public: PublicView, seat: int) -> int:
    """If the seat has just taken the lead, the most that it has trailed by since it last led."""
    scores, deficits = [0] * len(public.scores), []
    for gains in public.gains:
        scores = [score + merit(public.terms.rules, gain) for score, gain in zip(scores, gains, strict=True)]
        deficits.append(max(scores[:seat] + scores[seat + 1 :]) - scores[seat])
    *earlier, now = deficits
    return max(takewhile(lambda deficit: deficit >= 0, reversed(earlier)), default=0) if now < 0 else 0


def _most_held(public: PublicView, seat: int) -> int:
    changes = (
        -1 if isinstance(event, Played) else event.count
        for event in public.history
        if isinstance(event, Played | Took) and event.seat == seat
    )
    return max(accumulate(changes, initial=public.terms.rules.hand_size(public.terms.seats)))
