"""A person's look back over a deal, or over a whole match."""

from collections.abc import Callable

from bot.i18n import mark
from bot.model.table import Table
from bot.ui.advice import advice_words, move_words
from bot.ui.components import Accent, Divider, Part, Screen, dotted, lines, panel, small
from bot.ui.effects import legend
from bot.ui.formatter import Formatter
from bot.ui.limits import MOST_CHARACTERS
from bot.ui.own_recap import named
from bot.ui.position import top_card
from bot.ui.spelling import card_text
from engine.ai.grading import Grade
from engine.ai.habits import Habit
from engine.ai.review import Moment, Review, part_of
from engine.rules import PRACTICE_DEAL, Terms
from engine.view import SeatView

MOST_DEALS_LISTED = 40
_GRADES = {
    Grade.GOOD: ("⭐", mark("Well played")),
    Grade.SLIP: ("🟡", mark("Slip")),
    Grade.MISTAKE: ("🟠", mark("Mistake")),
    Grade.BLUNDER: ("🔴", mark("Blunder")),
}
_HABITS = {
    Habit.MISSES_ENDINGS: mark("missing a sure win, yours or the next player's"),
    Habit.HOLDS_BACK: mark("holding back when a card was worth playing"),
    Habit.RUSHES: mark("playing when holding back was better"),
    Habit.SPENDS_WILDS: mark("spending wild cards too soon"),
    Habit.CLINGS_TO_WILDS: mark("keeping wild cards too long"),
    Habit.WRONG_CALL: mark("calling the wrong suit"),
    Habit.SPENDS_POWER: mark("spending power cards too soon"),
    Habit.CLINGS_TO_POWER: mark("keeping power cards too long"),
    Habit.WRONG_SUIT: mark("leaving the wrong suit"),
    Habit.KEEPS_POINTS: mark("keeping high cards too long"),
    Habit.WRONG_CARD: mark("keeping the less useful card"),
}


def review_screen(review: Review, deals: range, table: Table, terms: Terms, fmt: Formatter) -> Screen:
    say = fmt.say
    whole = len(deals) > 1 or (bool(terms.rules.countdown) and deals[0] != PRACTICE_DEAL)
    title = dotted(say("Review"), say("the whole match") if whole else _deal_name(deals[0], fmt))
    summary = lines(
        f"### {title}",
        _verdict(review, fmt),
        small(_by_deal(review, terms, fmt)) if whole else None,
        _habit(review, whole, fmt),
        small(say("Judged only by what you could see then.")),
    )
    parts: list[Part] = [summary]
    room = MOST_CHARACTERS - len(summary)
    for moment in filter(None, (*review.errors, review.praised)):
        text = _moment(moment, table, fmt.with_short_names())
        if (room := room - len(text)) >= 0:
            parts += [Divider(), text]
    return (panel(Accent.NOTICE, *parts),)


def _deal_name(number: int, fmt: Formatter) -> str:
    return fmt.say("practice deal") if number == PRACTICE_DEAL else fmt.say("deal {number}", number=number)


def _verdict(review: Review, fmt: Formatter) -> str:
    say, grades = fmt.say, review.grades
    if not grades:
        return say("You had no choices to make.")
    errors = [
        f"{sign} {say(name)} ×{grades[grade]}".replace(" ", "\N{NO-BREAK SPACE}")
        for grade, (sign, name) in _GRADES.items()
        if grade is not Grade.GOOD and grades[grade]
    ]
    return lines(
        say.plural(
            "You chose one of the best moves in {good} of {count} choice.",
            "You chose one of the best moves in {good} of {count} choices.",
            grades.total(),
            good=grades[Grade.GOOD],
        ),
        small(dotted(*errors, say("After a hint: {count}", count=review.hinted) if review.hinted else None)),
    )


def _part_name(number: int, terms: Terms, fmt: Formatter) -> str:
    """Countdown is one deal, which goes by the seat's number."""
    counts_down = terms.rules.countdown and number != PRACTICE_DEAL
    return fmt.say("on {number}", number=number) if counts_down else _deal_name(number, fmt)


def _by_deal(review: Review, terms: Terms, fmt: Formatter) -> str | None:
    shares = [
        f"{_part_name(deal, terms, fmt)}: {each.good}/{each.choices}".replace(" ", "\N{NO-BREAK SPACE}")
        for deal, each in review.by_deal.items()
    ]
    return dotted("…" * (len(shares) > MOST_DEALS_LISTED), *shares[-MOST_DEALS_LISTED:])


def _habit(review: Review, whole: bool, fmt: Formatter) -> str | None:
    if review.habit is None or (review.habit[1] == 1 and not whole):
        return None
    habit, times = review.habit
    return fmt.say("What cost most: {habit} (×{count}).", habit=f"**{fmt.say(_HABITS[habit])}**", count=times)


def _moment(moment: Moment, table: Table, fmt: Formatter) -> str:
    say, choice, advice = fmt.say, moment.choice, moment.advice
    view, public, (sign, grade) = choice.view, choice.view.public, _GRADES[moment.grade]
    when = (_part_name(part_of(view), public.terms, fmt), say("your turn {number}", number=choice.turn))
    better = say("Better: {move}", move=move_words(advice.move, fmt))

    def name(seat: int) -> str:
        return fmt.name_in_deal(table, seat, public.deal_number)

    return lines(
        dotted(f"{sign} **{say(grade)}**", *when),
        _position(view, name, fmt),
        say("Your move: {move}", move=move_words(choice.made, fmt)),
        None if moment.grade is Grade.GOOD else f"**{better}**",
        advice_words(advice, view, name, fmt),
    )


def _position(view: SeatView, name: Callable[[int], str], fmt: Formatter) -> str:
    say, public, sizes = fmt.say, view.public, view.public.hand_sizes
    counts = ", ".join(
        f"{name(seat)}\N{NO-BREAK SPACE}{sizes[seat]}" for seat in public.seats_after(view.seat)
    )
    drawn = view.hand[-view.drawn :] if view.drawn and not view.run else ()
    drew = say("You drew {cards}", cards=named(drawn, len(drawn), fmt)) if drawn else None
    return lines(
        fmt.pictured(public.top.code, top_card(public, fmt, run_open=bool(view.run))),
        say("Your hand: {cards}", cards=card_text(*view.roles.in_order(view.hand))),
        small(dotted(drew, *legend(view.roles, view.hand, say))),
        small(say("Cards: {counts}", counts=counts)),
    )
