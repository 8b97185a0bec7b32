"""A person's look back over a deal."""

from bot.model.table import Table
from bot.ui.advice import move_words, reason_words
from bot.ui.components import Accent, Divider, Part, Screen, dotted, lines, panel, small
from bot.ui.formatter import Formatter
from bot.ui.position import top_card
from bot.ui.spelling import card_text
from engine.ai.review import Review, Slip


def review_screen(review: Review, table: Table, fmt: Formatter) -> Screen:
    say = fmt.say
    if review.choices:
        verdict = say.plural(
            "You chose one of the best moves in {good} of {count} choice.",
            "You chose one of the best moves in {good} of {count} choices.",
            review.choices,
            good=review.good,
        )
    else:
        verdict = say("You had no choices to make in this deal.")
    parts: list[Part] = [
        lines(f"### {say('Review')}", verdict, small(say("Judged only by what you could see then.")))
    ]
    for slip in review.costliest:
        parts += [Divider(), _slip(slip, table, fmt)]
    return (panel(Accent.NOTICE, *parts),)


def _slip(slip: Slip, table: Table, fmt: Formatter) -> str:
    say, view, public = fmt.say, slip.view, slip.view.public
    next_seat = f"{fmt.name(table, public.next_seat)}, {fmt.cards_count(public.hand_sizes[public.next_seat])}"
    return lines(
        fmt.pictured(public.top.code, top_card(public, fmt)),
        say("Your hand: {cards}", cards=card_text(*view.roles.in_order(view.hand))),
        small(
            dotted(say("Turn {number}", number=public.turn_count + 1), say("Next: {seat}", seat=next_seat))
        ),
        say("Your move: {move}", move=move_words(slip.made, fmt)),
        f"**{say('Better: {move}', move=move_words(slip.advice.move, fmt))}**",
        reason_words(slip.advice.reason, table, fmt),
    )
