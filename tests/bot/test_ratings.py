"""Ratings, records and the leaderboard."""

import re

import discord
import msgspec
import pytest

from bot.model.career import Career

# Ann goes out in one run of power cards, and Bob is left with enough to lose the match.
SWEEP = {
    "hands": ["QD QH QS 2S 2H AH AS", "8D KC 3D 4D 5D 6D 7D"],
    "starter": "QC",
    "stock": "AC 7C 9C 10C",
    "power_cards": True,
}
RUN = ("Q♦", "Q♥", "Q♠", "2♠", "2♥", "A♥", "A♠")


async def sweep(room, people=2, **options):
    await room.deal(people, **SWEEP | options)
    for card in RUN:
        await room.players[0].press(card)


async def places(room):
    rows = await room.world.bot.database.read("SELECT user_id, place FROM results WHERE rating IS NOT NULL")
    return {player.actor.name: dict(rows)[player.id] for player in room.players if player.id in dict(rows)}


async def ann_leads(room, people=2):
    """A rated match in its second deal, with Ann far ahead."""
    await sweep(room, people, choose=["Points to win: 500"])
    for player in room.players[:people]:
        await player.press("Next deal")
    return room.players[:people]


async def test_a_finished_match_is_rated_once_and_shows_each_change(room):
    await sweep(room)
    ann, bob, cat, _ = room.players
    for screen in (room.table(), ann.screen, bob.screen):
        assert re.search(r"Ann.*\n-# rating 10\d\d \(\+\d\d\)", screen.text)
        assert re.search(r"Bob.*\n-# rating 9\d\d \(-\d\d\)", screen.text)
    await room.world.restart()
    await bob.press("Review")
    assert await places(room) == {"Ann": 1, "Bob": 2}

    board = await cat.type("crazy8 leaderboard")
    assert re.search(r"Ann\*\* · 10\d\d\? · 1 match\n.*Bob", board.text)
    assert "no rated match" in board
    stats = await bob.type("crazy8 stats", player=ann.actor)
    for line in (
        "rank 1",
        "Matches won: **1** of 1",
        "streak 1",
        "best deal 112",
        "1 ahead, 0 level, 0 behind",
    ):
        assert line in stats
    assert "Chose one of the best moves" in stats
    assert len(stats.message.attachments) == 1
    assert "No finished games" in await cat.type("crazy8 stats")


async def test_a_result_that_cannot_be_written_takes_its_move_with_it(room):
    ann, _ = await room.deal(2, **SWEEP)
    for card in RUN[:-1]:
        await ann.press(card)
    database, hand = room.world.bot.database, ann.screen
    room.faults_expected = True
    await database.write("CREATE TRIGGER no BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'no'); END")
    await ann.press(RUN[-1])
    await room.world.restart()
    assert (await room.game()).match.winners is None
    assert await room.world.bot.database.read("SELECT * FROM careers") == []
    await room.world.bot.database.write("DROP TRIGGER no")
    await ann.press(RUN[-1], hand)
    assert await places(room) == {"Ann": 1, "Bob": 2}


@pytest.mark.parametrize(
    ("people", "options"), [(2, {"choose": ["Rated: off"]}), (2, {"length": "single"}), (1, {})]
)
async def test_casual_single_and_solo_games_count_for_records_but_not_ratings(room, people, options):
    await sweep(room, people, **options)
    assert "rating" not in room.table()
    assert await places(room) == {}
    stats = await room.players[0].type("crazy8 stats")
    assert "Deals won: **1** of 1" in stats
    assert ("Against normal AI: 1 won, 0 lost" in stats) == (people == 1)


async def test_a_latecomer_is_not_rated(room):
    ann, bob = await room.deal(2, seats=3, choose=["Points to win: 50"])
    cat = room.players[2]
    await cat.press_table("Join")
    await room.play_out(ann, bob, cat)
    assert (await places(room)).keys() == {"Ann", "Bob"}


async def test_a_rated_match_gives_three_hints_and_a_casual_one_any_number(room):
    for choose, fourth in (((), "used your hints"), (["Rated: off"], "Hint: ")):
        ann, _ = await room.deal(2, **SWEEP, choose=choose)
        for card in RUN[:3]:
            await ann.press("Hint")
            assert "Hint: " in await ann.press("Hint")
            await ann.press(card)
        assert fourth in await ann.type("hint")
        await ann.type("crazy8 end")


async def test_a_leader_whom_the_ai_plays_for_is_placed_last(room):
    ann, bob = await ann_leads(room)
    await ann.type("crazy8 leave")
    await room.play_out(bob)
    assert (await room.game()).match.winners == (0,)
    assert await places(room) == {"Ann": 2, "Bob": 1}
    assert "Matches won: **0** of 1" in await ann.type("crazy8 stats")


async def test_ending_without_agreement_places_you_last(room):
    ann, _ = await ann_leads(room)
    assert "rating 9" in await ann.type("crazy8 end")
    assert await places(room) == {"Ann": 2, "Bob": 1}


async def test_ending_with_agreement_rates_nobody(room):
    ann, bob = await ann_leads(room)
    assert "You have agreed" in await bob.type("crazy8 end")
    assert "Agreed to end the match: Bob" in room.table()
    await ann.type("crazy8 end")
    assert await places(room) == {}


async def test_a_moderator_with_no_seat_ends_a_match_unrated(room):
    await ann_leads(room)
    role = room.world.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    await room.arrive("Mod", roles=[role]).type("crazy8 end")
    assert await places(room) == {}


@pytest.mark.parametrize("then", ["end", "leave"])
async def test_quitting_dodges_no_loss(room, then):
    ann, bob = await ann_leads(room)
    await bob.type("crazy8 leave")
    await ann.type(f"crazy8 {then}")
    await room.wait(15 * 24 * 3600)
    await room.wait(16 * 24 * 3600)
    assert await places(room) == {"Ann": 1, "Bob": 2}


async def test_a_host_cannot_gain_by_removing_someone(room):
    ann, _ = await ann_leads(room)
    assert "places you last" in await ann.press_table("Options")
    await ann.pick("Bob")
    await ann.press_table("My hand")
    await room.play_out(ann)
    assert await places(room) == {"Ann": 2, "Bob": 1}


async def test_the_leaderboard_is_paged_and_always_shows_your_own_row(room):
    await sweep(room)
    for number in range(1, 24):
        career = Career(name=f"P{number}", skill=60 - number, rated_matches=9)
        await room.world.bot.database.write(
            "INSERT INTO careers VALUES (?, ?, ?, 2e9, ?)",
            *(number, room.world.guild.id, career.rating, msgspec.json.encode(career).decode()),
        )
    bob = room.players[1]
    first = await bob.type("crazy8 leaderboard")
    assert ("Page 1 of 3" in first, first.enabled) == (True, ["Next page"])
    assert "10 **P10** · 1500 · 9 matches" in first
    assert "25 **Bob** (you)" in first
    await bob.press("Next page")
    last = await bob.press("Next page")
    assert (last.id, last.enabled, last.text.count("Bob")) == (first.id, ["Previous"], 1)


async def test_forgetting_covers_ratings_and_leaves_the_others_whole(room):
    await sweep(room)
    ann, bob = room.players[:2]
    before = (await ann.type("crazy8 stats")).text
    await bob.type("crazy8 forget")
    await bob.press("Forget me")
    assert "Bob" not in await ann.type("crazy8 leaderboard")
    assert await places(room) == {"Ann": 1}
    assert (await ann.type("crazy8 stats")).text == before


async def test_the_queries_behind_them_scan_no_table(room):
    await sweep(room)
    ann, bob = room.players[:2]
    database, asked = room.world.bot.database, []

    def noting(run):
        return lambda sql, *values: asked.append((sql, values)) or run(sql, *values)

    read = database.read
    database.read, database.survey = noting(read), noting(database.survey)
    await ann.type("crazy8 stats", player=bob.actor)
    for command in (
        "crazy8 leaderboard",
        "score",
        "crazy8 resume",
        "crazy8 start",
        "crazy8 daily",
        "crazy8 forget",
    ):
        await ann.type(command)
    await ann.press("Forget me")
    assert len(asked) > 15
    for sql, values in asked:
        plan = [step for *_, step in await read(f"EXPLAIN QUERY PLAN {sql}", *values)]
        assert not [step for step in plan if re.match(r"SCAN (?!CONSTANT|\(subquery)", step)], (sql, plan)
