"""The coach's advice in words."""

from typing import assert_never

from bot.model.kinds import RATED_HINTS
from bot.model.table import Table
from bot.ui.components import lines, small
from bot.ui.formatter import Formatter
from bot.ui.spelling import card_text, spelt
from engine.ai import reasons
from engine.ai.coach import Advice
from engine.moves import DONE, DRAW, Move, last_card
from engine.view import SeatView


def move_words(move: Move, fmt: Formatter, *, plain: bool = False) -> str:
    say = fmt.say
    if move.card is None:
        return say("draw") if move is DRAW else say("done") if move is DONE else say("pass")
    card = spelt(move.card) if plain else card_text(move.card)
    if move.call is None:
        return say("play {card}", card=card)
    suit = fmt.suit(move.call) if plain else fmt.suit_name(move.call)
    return say("play {card} and call {suit}", card=card, suit=suit)


def hint_text(advice: Advice, table: Table, view: SeatView, fmt: Formatter) -> str:
    say, equal, left = fmt.say, advice.about_equal, RATED_HINTS - table.player(view.seat).hints_used
    must_call = last_card(view.seat) in view.shouts and len(view.hand) - bool(advice.move.card) == 1
    told = (
        say("Press Last card first.") if must_call else None,
        reason_words(advice.reason, table, fmt),
        say("About as good: {move}.", move=move_words(equal, fmt)) if equal else None,
        say("Hints left: {count}.", count=left) if table.entrants else None,
    )
    return lines(
        f"**{say('Hint: {move}', move=move_words(advice.move, fmt, plain=True))}**",
        small(" ".join(filter(None, told))),
    )


def reason_words(reason: reasons.Reason, table: Table, fmt: Formatter) -> str:
    say, plural, suit_name = fmt.say, fmt.say.plural, fmt.suit_name
    match reason:
        case reasons.GoesOut():
            return say("It is your last card, so it wins the deal.")
        case reasons.NothingFits():
            return say("Nothing in your hand can be played, so this move is forced.")
        case reasons.OnlyMove():
            return say("You may neither draw nor pass, so this move is forced.")
        case reasons.PlayRatherThanWait(left):
            return plural(
                "Playing now takes you down to {count} card.",
                "Playing now takes you down to {count} cards.",
                left,
            )
        case reasons.StopsNextSeat(seat, cards):
            return plural(
                "{name} holds only {count} card, and this gets in the way of their turn.",
                "{name} holds only {count} cards, and this gets in the way of their turn.",
                cards,
                name=fmt.name(table, seat),
            )
        case reasons.NextSeatDrewOn(seat, suit, times, held):
            return plural(
                "{name} drew on {suit} {count} time and has not played any since, and you will still hold {held}.",
                "{name} drew on {suit} {count} times and has not played any since, and you will still hold {held}.",
                times,
                name=fmt.name(table, seat),
                suit=suit_name(suit),
                held=held,
            )
        case reasons.AvoidsCalledSuit(seat, suit):
            return say(
                "{name} called {suit} and probably still holds some, so leave another suit.",
                name=fmt.name(table, seat),
                suit=suit_name(suit),
            )
        case reasons.LongestSuit(suit, held):
            return say(
                "It leaves {suit} to follow, and you will still hold {held}, as many as of any suit.",
                suit=suit_name(suit),
                held=held,
            )
        case reasons.ScarceSuit(suit, unseen, other_suit, other_unseen):
            return say(
                "It leaves a suit that is harder to follow "
                "(unseen {suit}: {unseen}, unseen {other_suit}: {other_unseen}).",
                suit=suit_name(suit),
                unseen=unseen,
                other_suit=suit_name(other_suit),
                other_unseen=other_unseen,
            )
        case reasons.ShedsPoints(points, other):
            return plural(
                "It sheds {count} point, more than {card} would.",
                "It sheds {count} points, more than {card} would.",
                points,
                card=card_text(other),
            )
        case reasons.KeepsWild():
            return say("It saves your wild card, which fits on any card later.")
        case reasons.KeepsPowerCard(card):
            return say("It saves your {card}, a power card, for later.", card=card_text(card))
        case reasons.KeepsMoreFits(fits, other, other_fits):
            return plural(
                "Wild cards aside, what you keep fits on {count} unseen card, against {fewer} if you play {card}.",
                "Wild cards aside, what you keep fits on {count} unseen cards, against {fewer} if you play {card}.",
                fits,
                fewer=other_fits,
                card=card_text(other),
            )
        case reasons.SpendsWild(seat, cards):
            return plural(
                "{name} holds {count} card, and if they go out first this wild card gives them 50 points.",
                "{name} holds {count} cards, and if they go out first this wild card gives them 50 points.",
                cards,
                name=fmt.name(table, seat),
            )
        case reasons.WaitsToKeepWild():
            return say("Only a wild card fits, and it is worth saving because it fits on any card later.")
        case reasons.WaitsOnSuitDrawnOn(seat, suit, times, held):
            return plural(
                "{name} drew on {suit} {count} time, so holding back leaves them that suit while you keep {held}.",
                "{name} drew on {suit} {count} times, so holding back leaves them that suit while you keep {held}.",
                times,
                name=fmt.name(table, seat),
                suit=suit_name(suit),
                held=held,
            )
        case reasons.WaitsToKeepSuit(card):
            return say(
                "{card} fits, but it is your last of its suit, and holding it keeps an answer to that suit.",
                card=card_text(card),
            )
        case reasons.NoHurry(fewest):
            return plural(
                "A card fits, but nobody else holds fewer than {count} card, so there is time to gather more choices.",
                "A card fits, but nobody else holds fewer than {count} cards, so there is time to gather more choices.",
                fewest,
            )
        case reasons.CountsDown(number):
            return say("It is your last card, so your number drops to {number}.", number=number)
        case reasons.ShedsLastCard():
            return say("It cannot go out, so this swaps it for a card from the stock.")
        case reasons.AnswersDraw(owed):
            return say("It spares you drawing {cards}.", cards=fmt.cards_count(owed))
        case reasons.KeepsDrawOwed(owed):
            return say("Another of this rank would cancel the draw of {count}.", count=owed)
        case reasons.PlaysTwice(follower):
            return say("You move again after it, and your {card} fits on it.", card=card_text(follower))
        case reasons.StartsRun(cards):
            return say("You hold {count} of that rank, and can play them in one turn.", count=cards)
        case reasons.RuleOfThumb():
            return say("No one fact decides it. This is what the normal AI would play.")
        case reasons.Judgement():
            return say("No one fact decides it, but the expert rates this above the other moves.")
    assert_never(reason)
