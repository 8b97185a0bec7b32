"""What each of the coach's sentences claims, as a player would read it.

A reason must be true, must favour the advised line over the other, and must matter to a person.
"""

from collections import Counter
from math import inf
from random import Random

from msgspec.structs import astuple

from engine.ai import reasons
from engine.ai.expert import decide
from engine.ai.grading import EFFORT
from engine.ai.normal import normal_player
from engine.ai.simple import random_player
from engine.cards import JOKER, shuffler
from engine.events import FellShort
from engine.match import apply
from engine.moves import DRAW
from engine.view import seat_view
from tests.engine import oracle
from tests.engine.truth import without

# A hand of this many cards is a threat, and a larger one leaves time.
NEARLY_OUT = 3
# With this many, its suits matter even if it does not play next, and so does one point fewer.
ABOUT_TO_GO_OUT = 2
FEWEST_POINTS_THAT_MATTER = 3
# Two counts of cards differ enough if by this share of the larger. One card is enough only between small counts.
LEAST_SHARE, SMALL_COUNT = 0.1, 5
LEAST_CHANCE_OF_A_WILD = 1 / 20
# "Lately" is within so many of a seat's own turns.
LATELY = 5
PLAYOUTS, WORLDS_TRIED = 8, 300

CHECKS = {}


class ClaimError(AssertionError):
    pass


def require(holds, complaint):
    if not holds:
        raise ClaimError(complaint)


def true(holds):
    require(holds, "untrue")


def favours(holds):
    require(holds, "says as much for the other move")


def matters(holds):
    require(holds, "too slight to matter")


def check_reason(reason, at, line, other):
    """`other` is the line that it is compared with, or None if there is none."""
    require(type(reason) in CHECKS, "has no check")
    CHECKS[type(reason)](at, line, other, *astuple(reason))


def checks(kind):
    return lambda check: CHECKS.setdefault(kind, check)


def clearly_more(larger, smaller):
    gap = larger - smaller
    return gap >= LEAST_SHARE * larger and (gap > 1 or larger <= SMALL_COUNT)


def saves(card, line, other):
    true(card in line.kept)
    favours(line.kept.count(card) > other.kept.count(card))


def keeps_more(line, other, wanted):
    return sum(map(wanted, line.kept)) > sum(map(wanted, other.kept))


def hinted_move(view, chance=None):
    """The expert's move, given the coach's longer search of an ending."""
    return decide(view, effort=EFFORT).move


def playout(at, moves, seat, chance):
    """Whether the seat wins by following the hints after these moves, and the last card played.

    The unseen cards are dealt afresh. The advised seat follows the hints too, and the others play anyhow.
    """
    match, shuffle = at.reshuffled(chance), shuffler(chance)
    rival = chance.choice([normal_player, normal_player, random_player])
    for move in moves:
        match, _ = apply(match, move, shuffle)
    while (deal := match.deal).outcome is None:
        move = (hinted_move if deal.turn in (seat, at.seat) else rival)(seat_view(match, deal.turn), chance)
        match, _ = apply(match, move, shuffle)
    return seat in match.deal.outcome.winners, match.deal.discard[-1]


def always_wins(at, line, seat, tries):
    chance = Random(0)
    return all(playout(at, line.moves, seat, chance)[0] for _ in range(tries))


@checks(reasons.GoesOut)
def _(at, line, other):
    true(len(at.hand) == 1 and line.deal.outcome and line.deal.outcome.winners == (at.seat,))


@checks(reasons.CountsDown)
def _(at, line, other, number):
    true(len(at.hand) == 1 and line.deal.outcome is None)
    true(line.deal.numbers[at.seat] == number == at.deal.numbers[at.seat] - 1)


@checks(reasons.ShedsLastCard)
def _(at, line, other):
    true(not line.kept and FellShort(at.seat, 1) in line.events)
    favours(other is None or other.kept)


@checks(reasons.NothingFits)
def _(at, line, other):
    true(not at.fitting and at.legal == line.moves)


@checks(reasons.OnlyMove)
def _(at, line, other):
    true(len(set(at.fitting)) == 1 and at.legal == line.moves[:1] and line.played)


@checks(reasons.SureWin)
def _(at, line, other, wild):
    chance = Random(0)
    true(wild is None or (line.kept == [wild] and at.is_wild(wild)))
    for _ in range(PLAYOUTS):
        wins, last_card = playout(at, line.moves, at.seat, chance)
        true(wins and wild in (None, last_card))


@checks(reasons.BlocksWin)
def _(at, line, other, seat):
    true(seat != at.seat and always_wins(at, other, seat, PLAYOUTS))
    favours(not always_wins(at, line, seat, WORLDS_TRIED))


@checks(reasons.AnswersDraw)
def _(at, line, other, owed):
    true(owed == at.deal.owed > 0 and line.played and not line.draws_for(at.seat))


@checks(reasons.MakesDraw)
def _(at, line, other, seat, cards, may_answer):
    true(seat != at.seat and cards == line.draws_for(seat))
    true(may_answer == bool(line.deal.owed))
    favours(cards > other.draws_for(seat))


@checks(reasons.KeepsFromPlaying)
def _(at, line, other, seat, cards):
    true(cards == len(at.others[seat]) and line.next_to_play != seat)
    favours(other.next_to_play == seat)
    matters(cards <= NEARLY_OUT)


@checks(reasons.Skips)
def _(at, line, other, seat):
    true(seat != at.seat and seat in line.skipped)
    favours(seat not in other.skipped and not other.draws_for(seat))


def plays_on(at, line):
    fitting = [card for card in line.kept if oracle.fits(line.deal, card)]
    return fitting if line.next_to_play == at.seat else []


@checks(reasons.PlaysTwice)
def _(at, line, other, follower):
    true(follower in plays_on(at, line))
    favours(not plays_on(at, other))


@checks(reasons.LongerRun)
def _(at, line, other, cards):
    true(cards == len(line.played) > 1)
    favours(cards > len(other.played))


@checks(reasons.LeavesFewer)
def _(at, line, other, left):
    true(line.played and left == len(line.deal.hands[at.seat]) > 0)
    favours(left < len(other.kept))


@checks(reasons.ShedsPoints)
def _(at, line, other, points, other_points):
    true((points, other_points) == (line.points_shed, other.points_shed))
    favours(points > other_points)
    is_urgent = min(map(len, at.others.values())) <= ABOUT_TO_GO_OUT
    matters(at.points_count and points - other_points >= FEWEST_POINTS_THAT_MATTER - is_urgent)


@checks(reasons.SpendsWild)
def _(at, line, other, seat, cards):
    true(at.points_count and cards == len(at.others[seat]) and any(map(at.is_wild, line.played)))
    favours(keeps_more(other, line, at.is_wild))
    matters(cards <= NEARLY_OUT)


@checks(reasons.KeepsWild)
def _(at, line, other, card):
    true(at.is_wild(card))
    saves(card, line, other)
    favours(keeps_more(line, other, at.is_wild))


@checks(reasons.KeepsAnswer)
def _(at, line, other, card):
    def answers(card):
        return at.effect(card) == "cancel" or (at.rules.stacking and at.effect(card).startswith("draw"))

    true(answers(card))
    saves(card, line, other)
    favours(keeps_more(line, other, answers))
    matters(any(is_draw_card(at, seat, each) for seat in at.others for each in at.unseen))


def is_draw_card(at, seat, card):
    return oracle.effect(at.deal, seat, card).startswith("draw")


@checks(reasons.KeepsPowerCard)
def _(at, line, other, card):
    true(at.has_power(card))
    saves(card, line, other)
    favours(keeps_more(line, other, at.has_power))


def gives_another_move(at, card):
    does = at.effect(card)
    stops_the_next = does in ("skip", "reverse") or (
        does.startswith("draw") and not oracle.can_be_answered(at.deal)
    )
    return does == "again" or (stops_the_next and len(at.others) == 1)


@checks(reasons.KeepsFollower)
def _(at, line, other, card, follower):
    def followers(line, card):
        others = at.plain(without(line.kept, [card]))
        return [each for each in others if each is not JOKER and line.fits_on(each, card)]

    def double_moves(line):
        return sum(bool(followers(line, each)) for each in line.kept if gives_another_move(at, each))

    true(card in line.kept and gives_another_move(at, card) and follower in followers(line, card))
    favours(double_moves(line) > double_moves(other))


@checks(reasons.KeepsSuit)
def _(at, line, other, card):
    true(card is not JOKER and line.held(card.suit) == [card])
    favours(not other.held(card.suit) and len(line.suits_held) > len(other.suits_held))


@checks(reasons.KeepsPair)
def _(at, line, other, cards, runs):
    def spare(line):
        """How many kept cards share a rank with an earlier one."""
        held = line.plain if runs else set(line.plain)
        return len(held) - len({card.rank for card in held})

    true(len(cards) > 1 and len({card.rank for card in cards}) == 1 and not without(cards, line.plain))
    true(at.rules.runs if runs else len({card.suit for card in cards}) > 1)
    favours(without(cards, other.kept) and spare(line) > spare(other))


@checks(reasons.KeepsMoreFits)
def _(at, line, other, fits, other_fits):
    def followed(line):
        return sum(any(line.fits_on(card, top) for card in line.plain) for top in at.plain(at.unseen))

    true((fits, other_fits) == (followed(line), followed(other)))
    favours(fits > other_fits)
    matters(clearly_more(fits, other_fits))


@checks(reasons.LongerSuit)
def _(at, line, other, suit, cards):
    true(suit is line.suit and cards and Counter(cards) == Counter(line.held(suit)))
    favours(len(cards) > len(other.held(other.suit)))


@checks(reasons.SuitIsHardToChange)
def _(at, line, other, changers, other_changers):
    def changing(line):
        return sum(card.rank == line.top.rank and card.suit is not line.suit for card in line.followers)

    true((changers, other_changers) == (changing(line), changing(other)))
    favours(changers < other_changers)
    matters(line.held(line.suit) and line.next_to_play != at.seat)


@checks(reasons.KeepsLiveRank)
def _(at, line, other, card, mates, other_mates):
    ranks = Counter(each.rank for each in at.unseen)
    true(mates == ranks[card.rank] and other_mates in [ranks[each.rank] for each in line.played])
    saves(card, line, other)
    favours(mates > other_mates)
    matters(not at.is_wild(card) and card is not JOKER)


@checks(reasons.FreesLoneCard)
def _(at, line, other, card):
    true(line.suit is card.suit and line.held(card.suit) == [card])
    favours(other.suit is not card.suit and len(other.held(other.suit)) > 1)


@checks(reasons.FewerFits)
def _(at, line, other, seat, fits, other_fits):
    true(line.is_known and other.is_known and seat == line.next_to_play != at.seat != other.next_to_play)
    true((fits, other_fits) == (len(line.followers), len(other.followers)))
    favours(fits < other_fits)
    matters(clearly_more(other_fits, fits))


@checks(reasons.SafeFromDraws)
def _(at, line, other, card):
    def threats(line):
        seat = line.next_to_play
        comes_before = (seat + line.deal.direction) % len(at.deal.hands) == at.seat
        return [each for each in line.followers if comes_before and is_draw_card(at, seat, each)]

    true(other.is_known and card in threats(other))
    favours(line.is_known and not threats(line))


def suit_left_by(move):
    return move.card and (move.card.suit if move.call is None else move.call)


def turns_since(at, seat, wanted):
    turns = enumerate(at.turns_of(seat))
    return next((ago for ago, (_, moves) in turns if any(map(wanted, moves))), inf)


def since_drawing_on(at, seat, suit):
    ago, moves = at.last_facing(seat, suit)
    return ago if DRAW in moves else inf


def since_leaving(at, seat, suit):
    ago, moves = at.last_facing(seat, suit)
    left = [suit_left_by(move) for move in moves if move.card is not None]
    return ago if left and left[-1] not in (suit, JOKER.suit) else inf


def has_shown_it_since(at, seat, suit, ago):
    return turns_since(at, seat, lambda move: suit_left_by(move) is suit) < ago


def is_worth_watching(at, line, seat):
    return seat != at.seat and (seat == line.next_to_play or len(at.others[seat]) <= ABOUT_TO_GO_OUT)


def check_shortage(since, at, line, other, seat, suit):
    """The suit that the other move leaves must have no such sign, or an older or cancelled one."""
    ago, other_ago = since(at, seat, suit), since(at, seat, other.suit)
    true(suit is line.suit and ago < inf)
    favours(ago < other_ago or has_shown_it_since(at, seat, other.suit, other_ago + 1))
    matters(is_worth_watching(at, line, seat) and not line.deal.owed)
    matters(not has_shown_it_since(at, seat, suit, ago))


@checks(reasons.DrewOn)
def _(at, line, other, seat, suit):
    check_shortage(since_drawing_on, at, line, other, seat, suit)


@checks(reasons.MovedAwayFrom)
def _(at, line, other, seat, suit):
    check_shortage(since_leaving, at, line, other, seat, suit)


@checks(reasons.AvoidsTheirSuit)
def _(at, line, other, seat, suit, called):
    ago = turns_since(at, seat, lambda move: suit_left_by(move) is suit and (move.call is not None) == called)
    true(ago < (inf if called else LATELY) and line.suit not in (suit, None))
    favours(other.suit is suit)
    matters(is_worth_watching(at, other, seat) and ago <= since_drawing_on(at, seat, suit))


@checks(reasons.DrawsForWild)
def _(at, line, other, wilds, unseen):
    true(line.moves == (DRAW,) and (wilds, unseen) == (sum(map(at.is_wild, at.unseen)), len(at.unseen)))
    favours(other.moves != (DRAW,))
    matters(wilds / unseen >= LEAST_CHANCE_OF_A_WILD)


@checks(reasons.NoHurry)
def _(at, line, other, fewest):
    # Only a draw builds a hand.
    true(line.moves == (DRAW,) and fewest == min(map(len, at.others.values())))
    favours(other.played)
    matters(fewest > NEARLY_OUT)


@checks(reasons.Judgement)
def _(at, line, other):
    """It claims nothing of the position. `check_advice` tests that the expert does prefer the move."""
    true(other is not None and other.moves != line.moves)
