"""Hints and reviews. The moves that these tests grade are certain to win or to waste a win, whatever the weights."""

import re
from typing import NamedTuple

import pytest

from tests.scenarios.club import UNRATED
from tests.scenarios.reading import enabled, labels, text
from tests.wire.crowd import CARD, suit_menu, table_id

THREE_EACH = "Cards each: 3"
MISSES_ENDINGS = "What cost most: missing a sure win, yours or the next player's"


class Moment(NamedTuple):
    grade: str
    deal: int
    turn: int
    shown: str


def moments(review):
    found = re.findall(
        r"(?s)\S (\w[\w ]+) · (?:deal|on) (\d+) · your turn (\d+)\n(.+?)(?=\n[⭐🟡🟠🔴]|$)", review
    )
    return [Moment(grade, int(deal), int(turn), shown) for grade, deal, turn, shown in found]


def errors(review):
    return [moment for moment in moments(review) if moment.grade != "Well played"]


def at_turn(review, turn):
    [moment] = [moment for moment in errors(review) if (moment.turn, moment.grade) == (turn, "Blunder")]
    return moment.shown


def accuracy(review):
    """The good moves and the choices, by deal."""
    return {int(deal): share for deal, share in re.findall(r"deal (\d+): (\d+/\d+)", review)}


def read(message):
    return text(message).replace("\N{NO-BREAK SPACE}", " ")


async def review_of(table, person, on=None):
    answer = await table.press(person, "Review", on)
    assert answer.viewer is person
    return read(answer)


async def hint_for(table, person):
    return read(await table.play(person, "Hint")).partition("Hint: ")[2]


async def draws_in_vain(table, person):
    if "Pass" in enabled(await table.play(person, "Draw")):
        await table.play(person, "Pass")


async def ann_plays(club, table, *turns):
    """Each turn is a string of presses. Bob can only draw, before, between and after them."""
    for turn in (*turns, None):
        if table.on_turn is club.bob:
            await draws_in_vain(table, club.bob)
        if turn:
            await table.play(club.ann, *turn.split())


async def one_move_from_a_sure_win(club):
    """Ann holds 3♥ 8♥ on 4♥ in her third turn, and Bob holds five."""
    table = await club.lobby(2, "Cards each: 4", length="single")
    await table.deal_these(["5H 6H 3H 8H", "2C 7C 9C 10C"], "KH", "JC 4H QC")
    await ann_plays(club, table, "5♥")
    await table.play(club.ann, "6♥")
    await table.play(club.bob, "Draw", "4♥")
    assert await table.hand_sizes() == [2, 5]
    return table


async def test_the_hint_takes_a_certain_win_and_the_review_does_not_correct_it(club):
    table = await one_move_from_a_sure_win(club)
    hint = await hint_for(table, club.ann)
    assert hint.startswith("play 3♥")
    assert "Nobody can then stop you going out with your wild 8♥." in hint
    await ann_plays(club, table, "3♥", "8♥")
    assert [error for error in errors(await review_of(table, club.ann)) if error.turn >= 3] == []


async def test_spending_the_wild_card_of_a_certain_win_is_a_blunder_though_the_deal_is_won(club):
    table = await one_move_from_a_sure_win(club)
    await ann_plays(club, table, "♥", "3♥")
    shown = at_turn(await review_of(table, club.ann), 3)
    for line in "Top card 4♥", "Your hand: 3♥ 8♥", "Cards: Bob 5", "Your move: play 8♥", "Better: play 3♥":
        assert line in shown


async def test_the_hint_is_still_there_when_the_suit_is_picked(club):
    table = await club.lobby(2, THREE_EACH)
    await table.deal_these(["3H 8H 8S", "2C 4C 5C"], "KH", "6C")
    await ann_plays(club, table, "3♥")
    hint = await hint_for(table, club.ann)
    [(card, suit)] = re.findall(r"^play (8.) and call ([♣♦♥♠])", hint)
    hand = await table.press(club.ann, "My hand")
    assert hint in read(hand)
    [marked] = [label for label in suit_menu(hand).options if "Hint" in label]
    assert marked.startswith(suit)
    await table.pick(club.ann, marked, hand)
    deal = (await table.game()).match.deal
    assert (deal.discard[-1].label, deal.called.symbol) == (card, suit)


async def test_a_review_counts_the_persons_own_turns_forced_or_not(club):
    table = await club.lobby(2, THREE_EACH, length="single")
    await table.deal_these(["5C 6C 7C", "KC 2D 3D"], "KH", "9C 4D 10D JD 8S QD")
    await draws_in_vain(table, club.ann)
    await table.play(club.bob, "K♣")
    await ann_plays(club, table, "5♣", "6♣", "7♣", "Draw 9♣", "8♠")
    review = await review_of(table, club.ann)
    assert review.startswith("### Review · deal 1\n")
    assert "Your hand: 9♣\n" in at_turn(review, 5)


async def test_under_mau_mau_the_hint_goes_out_and_the_review_sees_a_missed_win(club):
    table = await club.lobby(2, THREE_EACH, rules="mau-mau", length="single")
    await table.deal_these(["9H 10H QH", "KC KD AC"], "KH", "AD AS JS KS")
    await ann_plays(club, table, "9♥", "10♥")
    assert "It is your last card, so it wins the deal." in await hint_for(table, club.ann)
    await ann_plays(club, table, "Draw Q♥", "J♠")
    assert "Your move: draw\nBetter: play Q♥" in at_turn(await review_of(table, club.ann), 3)


async def test_under_switch_the_hint_gives_the_whole_run_and_a_run_is_one_turn(club):
    table = await club.lobby(2, THREE_EACH, rules="switch", length="single")
    await table.deal_these(["5C 5D 5H", "3S 4S 6S"], "9C", "7S")
    hint = await hint_for(table, club.ann)
    assert hint.startswith("play 5♣")
    assert re.search("Then add (5♦ 5♥|5♥ 5♦)", hint)
    await ann_plays(club, table, "5♣ 5♦ Done", "5♥")
    review = await review_of(table, club.ann)
    assert "best moves in 3 of 4 choices" in review
    shown = at_turn(review, 1)
    assert ("only 5" in shown, "Your move: done\nBetter: play 5♥" in shown) == (True, True)


async def test_under_countdown_the_hint_counts_down_and_the_review_is_of_the_whole_match(club):
    table = await club.lobby(2, "Countdown: from 2", rules="countdown")
    await table.deal_these(["9H 10H", "KC QC"], "KH", "4C 5H 6C AS 7C")
    await ann_plays(club, table, "9♥")
    assert "your number drops to 1" in await hint_for(table, club.ann)
    await ann_plays(club, table, "10♥", "Draw 5♥", "A♠")
    review = await review_of(table, club.ann)
    assert review.startswith("### Review · the whole match\n")
    assert "Better: play 5♥" in at_turn(review, 3)
    assert re.findall(r"on (\d): \d/\d", review) == ["2", "1"]
    assert "Blunder · on 1 · your turn 3" in review


# Five choices, of which only drawing with a last card that fits is wrong.
DITHERING = ("3♥", "♥", "Draw ♥", "8")


async def deal_ann_a_sure_win(club, table, number):
    """Ann draws a third eight if she dithers, and whatever Bob draws is a club."""
    stock = ["6C", "7C", "9C", "10C"]
    stock.insert(3 - number % 2, "8D")
    club.croupier.stack(["3H 8H 8S", "2C 4C 5C"], "KH", " ".join(stock), dealer=number % 2)
    if number == 1:
        await table.press(club.ann, "Deal")
    for person in table.people * (number > 1):
        await table.press(person, "Next deal", table.hand(person))


async def ann_dithers(club, table, deals):
    """Each deal's result, as it was shown."""
    results = []
    for number in range(1, deals + 1):
        await deal_ann_a_sure_win(club, table, number)
        await ann_plays(club, table, *DITHERING)
        results.append(table.hand(club.ann).copy())
    return results


async def test_after_a_match_the_review_covers_it_all_and_an_earlier_button_its_own_deal(club):
    table = await club.lobby(2, THREE_EACH, length="five")
    results = await ann_dithers(club, table, 5)
    await club.restart()
    whole = await review_of(table, club.ann)
    assert whole.startswith("### Review · the whole match\n")
    assert accuracy(whole) == dict.fromkeys(range(1, 6), "4/5")
    for line in "best moves in 20 of 25 choices", "Blunder ×5", f"{MISSES_ENDINGS} (×5)":
        assert line in whole
    assert [(error.grade, error.turn) for error in errors(whole)] == [("Blunder", 3)] * 3

    second = await review_of(table, club.ann, results[1])
    assert second.startswith("### Review · deal 2\n")
    assert ("best moves in 4 of 5 choices" in second, accuracy(second)) == (True, {})
    assert {moment.deal for moment in moments(second)} == {2}

    others = await review_of(table, club.bob)
    assert ("no choices" in others, CARD.findall(others)) == (True, [])


@pytest.mark.parametrize("how", ["resigned", "ended"])
async def test_a_match_cut_short_is_reviewed_up_to_its_last_finished_deal(club, how):
    table = await club.lobby(2, THREE_EACH, *[UNRATED] * (how == "ended"), length="five")
    *_, result = await ann_dithers(club, table, 2)
    await deal_ann_a_sure_win(club, table, 3)
    await ann_plays(club, table, *DITHERING[:-1])

    async def asking_for_the_third():
        forged = club.ann.click(table.message, custom_id=f"c8:review:{table_id(result)}:3")
        return text(await forged.private_reply())

    assert (await review_of(table, club.ann, result)).startswith("### Review · deal 2\n")
    assert "once it is over" in await asking_for_the_third()
    await (table.resign(club.bob) if how == "resigned" else table.follow(club.ann, "crazy8 end", "Yes"))
    whole = await review_of(table, club.ann)
    assert await review_of(table, club.ann, result) == whole
    assert whole.startswith("### Review · the whole match\n")
    assert accuracy(whole) == {1: "4/5", 2: "4/5"}
    assert {moment.deal for moment in moments(whole)} == {1, 2}
    assert "once it is over" in await asking_for_the_third()


async def test_a_match_cut_short_in_its_first_deal_offers_no_review(club):
    table = await club.dealt()
    await table.resign(club.bob)
    assert labels(table.message) == ["Rematch", "Play on, unrated"]


async def test_a_parked_match_is_not_yet_reviewed_as_a_whole(club):
    table = await club.lobby(2, THREE_EACH, UNRATED, length="five")
    *_, result = await ann_dithers(club, table, 2)
    await table.leave(*table.people)
    assert "parked" in table.text
    assert (await review_of(table, club.ann, result)).startswith("### Review · deal 2\n")


async def test_whoever_plays_on_has_the_deals_before_the_resignation_in_their_review(club):
    table = await club.lobby(2, THREE_EACH, length="three")
    await ann_dithers(club, table, 2)
    await deal_ann_a_sure_win(club, table, 3)
    await table.resign(club.bob)
    await table.press(club.ann, "Play on")
    await table.play(club.ann, "3♥", "♥", "8")
    assert accuracy(await review_of(table, club.ann)) == {1: "4/5", 2: "4/5", 3: "3/3"}


async def test_the_review_of_a_match_leaves_out_its_practice_deal(club):
    table = await club.lobby(2, UNRATED, "Practice deal: on")
    await table.win_deal(club.ann)
    practice = table.hand(club.ann).copy()
    await table.win_deal(club.ann, 50)
    await table.win_deal(club.ann, 50)
    whole = await review_of(table, club.ann)
    assert (list(accuracy(whole)), "practice" in whole) == ([1, 2], False)
    assert (await review_of(table, club.ann, practice)).startswith("### Review · practice deal\n")


@pytest.mark.parametrize("newcomer", ["Cat", "Ann"])
async def test_whoever_takes_a_seat_is_shown_none_of_the_moves_made_before(club, newcomer):
    """Ann comes back as a stranger once she is forgotten."""
    table = await club.lobby(2, UNRATED, "Points to win: 500", seats=3)
    await table.win_deal(club.ann)
    result, person = table.message.copy(), getattr(club, newcomer.lower())
    assert "best moves" in await review_of(table, club.ann, result)
    await table.forget(club.ann)
    assert "no seat" in await review_of(table, person, result)
    await table.press(person, "Join", result)
    review = await review_of(table, person, result)
    assert ("no choices" in review, CARD.findall(review)) == (True, [])
    await table.follow(club.moderator, "crazy8 end", "Yes")
    assert CARD.findall(await review_of(table, person)) == []
