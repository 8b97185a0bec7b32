"""One story: the trophy, the places, `/score`, stats, ratings and the leaderboard."""

import asyncio

import pytest

from tests.scenarios.club import DAY, MINUTE, TO_500, UNRATED
from tests.scenarios.reading import (
    Record,
    cards,
    changes,
    labels,
    medals,
    places,
    record,
    scores,
    text,
    winner,
)

WAYS_OUT = ("resigns", "is forgotten", "is put out", "stays away")


async def go_out(club, table, person, how):
    if how == "resigns":
        await table.resign(person)
    elif how == "is forgotten":
        await table.forget(person)
    elif how == "is put out":
        await table.follow(club.moderator, "crazy8 end", person.name, "Yes")
    else:
        await table.leave(person)
        await asyncio.sleep(5 * MINUTE + 5)


async def assert_one_story(table, expected_places, champion):
    """Every screen gives these places and this winner, and the ratings that the result shows."""
    score = await table.type(table.people[0], "score")
    for screen in table.message, score:
        assert (places(screen), winner(screen)) == (expected_places, champion)
    moved = changes(table.message)
    assert changes(score) == moved
    assert await table.ranking() == {name: f"{1000 + change}?" for name, change in moved.items()}
    for person in table.people:
        if person.name in expected_places:
            kept = await table.record(person)
            assert kept.matches == (person.name == champion, 1)
            assert kept.rating == (1000 + moved[person.name] if person.name in moved else None)
    return moved


async def test_a_finished_match_is_rated_once_and_shows_each_change(club):
    table = await club.lobby()
    await table.win_deal(club.ann, 112)
    moved = await assert_one_story(table, {"Ann": 1, "Bob": 2}, "Ann")
    assert 100 > moved["Ann"] == -moved["Bob"] > 10
    assert changes(table.hand(club.ann)) == changes(table.hand(club.bob)) == moved
    await club.restart()
    await table.press(club.bob, "Review")
    assert await assert_one_story(table, {"Ann": 1, "Bob": 2}, "Ann") == moved

    stats = await table.type(club.bob, "crazy8 stats", player=club.ann)
    for line in "rank 1", "streak 1", "best deal 112", "1 ahead, 0 level, 0 behind", "one of the best moves":
        assert line in text(stats)
    assert len(stats.attachments) == 1
    assert "no rated match" in await table.told(club.cat, "crazy8 leaderboard")
    assert "No finished games" in await table.told(club.cat, "crazy8 stats")


async def test_a_result_that_cannot_be_written_takes_its_move_with_it(club):
    club.errors_expected = True
    table = await club.dealt()
    while cards(table.hand(club.ann)) != ["9♥"] or table.on_turn is not club.ann:
        await table.move()
    hand = table.hand(club.ann).copy()
    await club.bot.database.write(
        "CREATE TRIGGER no BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'no'); END"
    )
    await table.press(club.ann, "9♥", hand)
    await club.restart()
    assert (await table.game()).match.winners is None
    assert await club.bot.database.read("SELECT * FROM careers") == []
    await club.bot.database.write("DROP TRIGGER no")
    await table.press(club.ann, "9♥", hand)
    await assert_one_story(table, {"Ann": 1, "Bob": 2}, "Ann")


async def test_six_new_players_are_paid_in_the_order_of_their_scores(club):
    table = await club.lobby(6)
    for person, points in zip(club.people, (20, 40, 90, 90, 250), strict=False):
        await table.win_deal(person, points)
    assert scores(table.message) == {"Eve": 250, "Cat": 90, "Dan": 90, "Bob": 40, "Ann": 20, "Fay": 0}
    moved = await assert_one_story(table, {"Eve": 1, "Cat": 2, "Dan": 2, "Bob": 4, "Ann": 5, "Fay": 6}, "Eve")
    assert moved["Eve"] > moved["Cat"] == moved["Dan"] > moved["Bob"] > moved["Ann"] > moved["Fay"]
    assert places(await table.type(club.ann, "crazy8 leaderboard")) == places(table.message)
    duel = changes((await club.finished(channel=club.wire.channel(club.wire.guild()))).message)
    assert (moved["Eve"], moved["Fay"]) == (duel["Ann"], duel["Bob"])


@pytest.mark.parametrize("how", WAYS_OUT)
@pytest.mark.parametrize("who", ["Ann", "Bob"], ids=["the leader", "the loser"])
async def test_whoever_goes_out_of_a_duel_loses_it_at_once(club, who, how):
    table = await club.ann_leads()
    gone, stayed = table.people if who == "Ann" else reversed(table.people)
    await go_out(club, table, gone, how)
    name = f"Seat {table.people.index(gone) + 1}" if how == "is forgotten" else who
    assert (places(table.message), winner(table.message)) == ({stayed.name: 1, name: 2}, stayed.name)
    assert "placed below those who stayed" in table.text
    won, lost = await table.record(stayed), await table.record(gone)
    assert (won.matches, won.rating) == ((1, 1), 1000 + changes(table.message)[stayed.name])
    assert won.rating > 1000
    if how == "is forgotten":
        assert lost == Record()
    else:
        assert (lost.matches, lost.rating, lost.deals[1]) == ((0, 1), 2000 - won.rating, 1)


@pytest.mark.parametrize("how", WAYS_OUT)
async def test_going_out_before_a_deal_is_finished_costs_rating_and_pays_nobody(club, how):
    table = await club.dealt()
    await go_out(club, table, club.ann, how)
    assert "Nobody gains any" in table.text
    assert (await table.record(club.bob)).rating is None
    if how != "is forgotten":
        assert (await table.record(club.ann)).rating < 1000


async def test_those_who_are_out_place_below_those_who_stayed_the_first_out_last(club):
    table = await club.ann_leads(3)
    await table.resign(club.ann)
    assert winner(table.message) is None
    assert "out of this match" in text(await table.press(club.ann, "My hand"))
    await table.resign(club.cat)
    moved = await assert_one_story(table, {"Bob": 1, "Cat": 2, "Ann": 3}, "Bob")
    assert moved["Bob"] > moved["Cat"] > moved["Ann"]


async def test_a_seat_that_reaches_the_target_after_its_person_went_out_wins_nothing(club):
    table = await club.ann_leads(3)
    await table.resign(club.ann)
    await table.finish_deal()
    assert scores(table.message)["Ann"] >= 100
    await assert_one_story(table, {"Bob": 1, "Cat": 1, "Ann": 3}, None)
    assert "placed below those who stayed" in table.text
    assert "First place is shared" in table.text
    assert (await table.record(club.ann))[1:3] == ((1, 1), 50)


@pytest.mark.parametrize("then", ["ends it", "leaves", "waits"])
async def test_one_card_each_and_a_departure_never_make_two_winners(club, then):
    table = await club.dealt()
    for _ in range(3):
        await table.move()
    await table.leave(club.bob)
    await {"ends it": table.resign, "leaves": table.leave, "waits": table.record}[then](club.ann)
    await asyncio.sleep(31 * DAY)
    records = [await table.record(person) for person in table.people]
    assert sum(each.matches[0] for each in records) <= 1
    assert all(each.rating is None or each.rating < 1000 for each in records)


@pytest.mark.parametrize("lapse", ["one time-out", "two time-outs", "two in a row", "left and came back"])
async def test_a_winner_whom_the_ai_helped_for_a_while_wins_everywhere(club, lapse):
    table = await club.dealt()
    if lapse == "left and came back":
        await table.leave(club.ann)
        await table.move()
    else:
        await table.play_for(65, club.bob)
    if lapse == "two time-outs":
        for _ in range(3):
            await table.move()
    if lapse.startswith("two"):
        await asyncio.sleep(65)
    await table.press(club.ann, "My hand")
    await table.finish_deal()
    moved = await assert_one_story(table, {"Ann": 1, "Bob": 2}, "Ann")
    assert moved["Ann"] > 0
    assert (await table.record(club.ann))[1:3] == ((1, 1), scores(table.message)["Ann"])


async def test_a_match_that_ends_before_an_absent_leader_is_out_goes_by_its_scores(club):
    table = await club.ann_leads()
    await table.leave(club.ann)
    await table.finish_deal()
    await assert_one_story(table, {"Ann": 1, "Bob": 2}, "Ann")


async def test_a_rated_match_takes_no_newcomers_and_its_host_removes_nobody(club):
    table = await club.lobby(seats=3)
    lobby = table.message.copy()
    menus = (await table.press(club.ann, "Players", await table.press(club.ann, "Options"))).copy()
    await table.deal()
    assert not {"Join", "Options"} & {*labels(table.message)}
    assert "no newcomers" in text(await table.press(club.cat, "Join", lobby))
    assert (await table.press(club.ann, "Options", lobby)).selects == []
    assert "removes nobody" in text(await table.pick(club.ann, "Bob", menus))
    await table.finish_deal()
    assert changes(table.message).keys() == {"Ann", "Bob"}


async def test_a_host_who_removes_a_latecomer_still_wins(club):
    table = await club.dealt(2, UNRATED, seats=3)
    await table.press(club.cat, "Join")
    await table.remove(club.ann, club.cat)
    await table.finish_deal()
    assert winner(table.message) == "Ann"
    assert (await table.record(club.ann)).matches == (1, 1)
    assert await table.record(club.cat) == Record()


async def test_a_removed_leader_keeps_her_deals_and_her_seat_can_still_beat_the_host(club):
    table = await club.lobby(2, UNRATED)
    await table.win_deal(club.bob, 60)
    await table.deal(club.bob)
    await table.remove(club.ann, club.bob)
    await table.finish_deal()
    assert winner(table.message) not in ("Ann", "Bob", None)
    assert await table.record(club.bob) == Record(deals=(1, 1), points=60)
    assert await table.record(club.ann) == Record(matches=(0, 1), deals=(0, 2))
    assert "Deal 1: Bob +60" in await table.told(club.ann, "score")


@pytest.mark.parametrize("joins", ["during the deal", "after the deal"])
async def test_a_deal_that_the_ai_won_stays_the_ais_when_someone_takes_its_seat(club, joins):
    table = await club.lobby(2, UNRATED, TO_500, seats=3)
    await table.deal(winner=2)
    if joins == "during the deal":
        await table.press(club.cat, "Join")
    await table.finish_deal()
    won = scores(table.message)["Cog 🤖"]
    if joins == "after the deal":
        await table.press(club.cat, "Join")
    assert "Cog 🤖 wins the deal" in table.text
    table.people.append(club.cat)
    await table.win_deal(club.ann)
    score = await table.type(club.cat, "score")
    assert f"Deal 1: Cog 🤖 +{won}" in text(score)
    assert scores(score)["Cat"] == won
    stats = await table.type(club.cat, "crazy8 stats")
    assert record(stats) == Record(deals=(0, 1))
    assert "best deal" not in text(stats)


@pytest.mark.parametrize(
    ("people", "choices"), [(2, [UNRATED]), (2, ["Length: single"]), (1, [])], ids=["off", "single", "solo"]
)
async def test_casual_single_and_solo_games_count_for_records_but_not_ratings(club, people, choices):
    table = await club.finished(people, *choices)
    assert "rating" not in table.text
    assert await table.ranking() == {}
    stats = await table.type(club.ann, "crazy8 stats")
    assert (record(stats).deals, record(stats).rating) == ((1, 1), None)
    assert ("Against normal AI: 1 won, 0 lost" in text(stats)) == (people == 1)


async def test_a_match_in_a_group_dm_is_never_rated(club):
    table = await club.finished(channel=club.wire.group_dm(club.ann, club.bob))
    assert (winner(table.message), changes(table.message)) == ("Ann", {})
    assert (await table.record(club.ann)).rating is None


@pytest.mark.parametrize(
    "how", ["voted off", "called off by a moderator", "ended unrated", "abandoned unrated"]
)
async def test_the_finished_deals_of_a_match_with_no_result_still_count(club, how):
    table = await club.ann_leads(2, *[UNRATED] * how.endswith("unrated"))
    assert await table.record(club.ann) == Record(deals=(1, 1), points=50)
    if how == "voted off":
        await table.vote("call it off", *table.people)
    elif how == "ended unrated":
        await table.follow(club.ann, "crazy8 end", "Yes")
    elif how == "abandoned unrated":
        await asyncio.sleep(31 * DAY)
    else:
        await table.follow(club.moderator, "crazy8 end", "Call the match off", "Yes")
    assert (winner(table.message), medals(table.message)) == (None, [])
    # The message of an abandoned table stays as it was parked, with the places so far.
    assert places(table.message) == {} or how == "abandoned unrated"
    assert await table.record(club.ann) == Record(deals=(1, 1), points=50)
    assert await table.record(club.bob) == Record(deals=(0, 1))


@pytest.mark.parametrize("left_out", ["practice", "hinted", "forced"])
async def test_the_share_of_best_moves_leaves_out_what_was_not_the_persons_own_choice(club, left_out):
    table = await club.lobby(2, UNRATED, *["Practice deal: on"] * (left_out == "practice"))
    await table.deal()
    while left_out == "hinted" and table.on_turn:
        await table.press(table.on_turn, "Hint", table.hand(table.on_turn))
        await table.move()
    await table.finish_deal()
    if left_out == "practice":
        assert await table.record(club.ann) == Record()
        await table.win_deal(club.bob)
    # Whoever loses a walkover can only draw and pass.
    person = club.bob if left_out == "forced" else club.ann
    stats = await table.type(person, "crazy8 stats")
    assert record(stats).deals[1] == 1
    assert "best moves" not in text(stats)


@pytest.mark.parametrize(("comes_back", "champion"), [(False, "Bob"), (True, "Ann")])
async def test_five_minutes_away_from_an_unrated_table_is_out_only_until_you_return(
    club, comes_back, champion
):
    table = await club.ann_leads(2, UNRATED)
    await table.leave(club.ann)
    await asyncio.sleep(6 * MINUTE)
    if comes_back:
        await table.press(club.ann, "My hand")
    await table.finish_deal()
    assert winner(table.message) == champion
