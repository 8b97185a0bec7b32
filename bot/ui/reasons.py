"""Each of the coach's reasons as a sentence."""

from collections.abc import Callable
from typing import assert_never

from bot.ui.formatter import Formatter
from bot.ui.spelling import card_text
from engine.ai import reasons
from engine.moves import Move

MOST_CARDS_NAMED = 4


def reason_words(
    reason: reasons.Reason, instead_of: tuple[Move, ...], named: Callable[[int], str], fmt: Formatter
) -> str:
    say, plural = fmt.say, fmt.say.plural
    played = [card_text(move.card, call=move.call) for move in instead_of if move.card]
    other = " ".join(played) or say("holding back")
    match reason:
        case reasons.GoesOut():
            return say("It is your last card, so it wins the deal.")
        case reasons.CountsDown(number):
            return say("It is your last card, so your number drops to {number}.", number=number)
        case reasons.ShedsLastCard():
            return say("It cannot go out, so this swaps it for a card from the stock.")
        case reasons.NothingFits():
            return say("Nothing in your hand can be played, so this move is forced.")
        case reasons.OnlyMove():
            return say("You may neither draw nor pass, so this move is forced.")
        case reasons.SureWin(wild):
            if wild is None:
                return say("From here the deal is yours, whatever anyone holds.")
            return say("Nobody can then stop you going out with your wild {card}.", card=card_text(wild))
        case reasons.BlocksWin(seat):
            return say("After {other}, {name} is sure to win.", other=other, name=named(seat))
        case reasons.AnswersDraw(owed):
            return say("It spares you drawing {cards}.", cards=fmt.cards_count(owed))
        case reasons.MakesDraw(seat, count, may_answer):
            name, cards = named(seat), fmt.cards_count(count)
            if may_answer:
                return say("{name} must answer or draw {cards}.", name=name, cards=cards)
            return say("{name} must draw {cards}.", name=name, cards=cards)
        case reasons.KeepsFromPlaying(seat, count):
            return plural(
                "After {other}, {name} would be next, with only {count} card.",
                "After {other}, {name} would be next, with only {count} cards.",
                count,
                other=other,
                name=named(seat),
            )
        case reasons.Skips(seat):
            return say("{name} loses a turn.", name=named(seat))
        case reasons.PlaysTwice(follower):
            return say("You move again after it, and your {card} fits on it.", card=card_text(follower))
        case reasons.LongerRun(count):
            return say("That sheds {cards} in one turn.", cards=fmt.cards_count(count))
        case reasons.LeavesFewer(left):
            return plural(
                "Playing now takes you down to {count} card.",
                "Playing now takes you down to {count} cards.",
                left,
            )
        case reasons.ShedsPoints(points, fewer):
            return say(
                "It sheds {points}, and {other} only {fewer}.",
                points=fmt.points(points),
                other=other,
                fewer=fewer,
            )
        case reasons.SpendsWild(seat, count):
            return plural(
                "{name} holds only {count} card, and a wild card kept may cost 50 points.",
                "{name} holds only {count} cards, and a wild card kept may cost 50 points.",
                count,
                name=named(seat),
            )
        case reasons.KeepsWild(card):
            return say("It saves your wild {card} for when you need it more.", card=card_text(card))
        case reasons.KeepsAnswer(card):
            return say("It saves your {card} to answer a draw.", card=card_text(card))
        case reasons.KeepsPowerCard(card):
            return say("It saves your {card}, a power card, for later.", card=card_text(card))
        case reasons.KeepsFollower(card, follower):
            return say(
                "It keeps {follower} to play straight after your {card}.",
                follower=card_text(follower),
                card=card_text(card),
            )
        case reasons.KeepsSuit(card):
            return say(
                "It keeps {card}, or you would run out of {suit}.",
                card=card_text(card),
                suit=fmt.suit_name(card.suit),
            )
        case reasons.KeepsPair(mates, runs):
            cards = card_text(*mates[:MOST_CARDS_NAMED])
            if runs:
                return say("It keeps {cards} to play in one turn.", cards=cards)
            return say("It keeps {cards}: one rank, to change suit with.", cards=cards)
        case reasons.KeepsMoreFits(count, fewer):
            return plural(
                "Wild cards aside, what you keep fits on {count} unseen card, against {fewer} after {other}.",
                "Wild cards aside, what you keep fits on {count} unseen cards, against {fewer} after {other}.",
                count,
                other=other,
                fewer=fewer,
            )
        case reasons.LongerSuit(suit, held):
            cards = card_text(*held[:MOST_CARDS_NAMED])
            cards += f" +{len(held) - MOST_CARDS_NAMED}" if len(held) > MOST_CARDS_NAMED else ""
            return say("It leaves {suit}, and you still hold {cards}.", suit=fmt.suit_name(suit), cards=cards)
        case reasons.SuitIsHardToChange(count, more):
            return say(
                "Fewer unseen cards match its rank and can change suit: {count}, against {more} after {other}.",
                count=count,
                more=more,
                other=other,
            )
        case reasons.KeepsLiveRank(card, count, _):
            return plural(
                "It keeps {card}, which fits on {count} unseen card of its rank.",
                "It keeps {card}, which fits on {count} unseen cards of its rank.",
                count,
                card=card_text(card),
            )
        case reasons.FreesLoneCard(card):
            return say(
                "It leaves {suit}, a chance to shed {card}, your last of them.",
                suit=fmt.suit_name(card.suit),
                card=card_text(card),
            )
        case reasons.FewerFits(_, count, more):
            if not count:
                return say("No unseen card can follow.")
            return plural(
                "Only {count} unseen card can follow, against {more} after {other}.",
                "Only {count} unseen cards can follow, against {more} after {other}.",
                count,
                other=other,
                more=more,
            )
        case reasons.SafeFromDraws(card):
            return say(
                "After {other}, the unseen {card} could make you draw.", other=other, card=card_text(card)
            )
        case reasons.DrewOn(seat, suit):
            return say(
                "It leaves {suit}, and {name} drew when last facing that suit.",
                suit=fmt.suit_name(suit),
                name=named(seat),
            )
        case reasons.MovedAwayFrom(seat, suit):
            return say(
                "It leaves {suit}, a suit that {name} moved away from.",
                suit=fmt.suit_name(suit),
                name=named(seat),
            )
        case reasons.AvoidsTheirSuit(seat, suit, called):
            name, theirs = named(seat), fmt.suit_name(suit)
            if called:
                return say("{name} called {suit}, and this leaves another suit.", name=name, suit=theirs)
            return say("{name} played {suit} lately, and this leaves another suit.", name=name, suit=theirs)
        case reasons.DrawsForWild(count, unseen):
            return say(
                "A draw may find a wild card: {count} of the {unseen} unseen.", count=count, unseen=unseen
            )
        case reasons.NoHurry(fewest):
            return say(
                "Nobody else holds under {cards}, so there is time to draw for better ones.",
                cards=fmt.cards_count(fewest),
            )
        case reasons.Judgement():
            return say("No one fact decides it, but the expert prefers this.")
    assert_never(reason)
