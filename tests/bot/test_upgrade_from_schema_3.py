"""The release with schema 3, in which the expert knew only Classic and Bicycle."""

import pytest

from tests.bot.released import SCHEMA_3, upgraded
from tests.scenarios.reading import enabled, text

pytestmark = pytest.mark.usefixtures("quick_start")


async def test_a_run_is_still_open_and_the_expert_has_taken_its_seats(database):
    async with upgraded(SCHEMA_3, database) as day:
        _, channel, (ann, _) = await day.listed("live Switch in a run")
        hand = await day.ask(ann, channel, "hint")
        assert (enabled(hand)[:2], "Hint: " in hand.text) == (["5♥", "Done"], True)
        game, channel, [eve] = await day.listed("live Mau-Mau against the expert")
        await day.press(eve, channel, f"c8:hand:{game.table.id}")
        assert "AI: expert" in (await day.press(eve, channel, f"c8:more:{game.table.id}")).text


async def test_daily_deals_keep_their_own_scores_and_claim_none_for_the_expert(database):
    async with upgraded(SCHEMA_3, database) as day:
        await day.play_to_the_end(day.saved["tables"]["unfinished daily"]["id"])
        for name in "finished daily", "unfinished daily":
            game, channel, [person] = await day.listed(name)
            own, other = game.match.scores
            result = text(await day.ask(person, channel, "crazy8 daily"))
            assert f"### {own - other:+}\n" in result
            assert ("of 2" in result, "the expert in your seat" in result) == (True, False)
