"""A hint in words."""

from bot.i18n import mark
from bot.ui.look import Look
from engine.ai.normal import Choice, Point
from engine.moves import DRAW, Move

_REASONS = {
    Point.NOTHING_FITS: mark("Nothing in your hand fits."),
    Point.GO_OUT: mark("It is your last card, so it wins the deal."),
    Point.ONLY_FIT: mark("It is the only card that fits."),
    Point.KEEP_EIGHTS: mark("It keeps your eight for when nothing else fits."),
    Point.STOP_NEIGHBOUR: mark("The next seat is nearly out, and this costs them a turn."),
    Point.KEEP_POWER_CARDS: mark("It keeps your 2s and queens for a neighbour who is about to go out."),
    Point.DISCARDED_SUIT: mark("The next seat is nearly out, and many cards of this suit are gone."),
    Point.LONGEST_SUIT: mark("It leaves the suit that you hold most of."),
    Point.SHED_POINTS: mark("It sheds the most points."),
    Point.ALL_EQUAL: mark("Your choices are about equal."),
}


def move_words(move: Move, look: Look) -> str:
    say = look.say
    if move.card is None:
        return say("draw") if move is DRAW else say("pass")
    if move.call is None:
        return say("play {card}", card=move.card.label)
    return say("play {card} and call {suit}", card=move.card.label, suit=move.call.symbol)


def hint_text(choice: Choice, look: Look) -> str:
    return f"**{look.say('Hint: {move}', move=move_words(choice.move, look))}**\n{look.say(_REASONS[choice.point])}"
