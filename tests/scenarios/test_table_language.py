"""What a channel sees is in the language that its server chose. What one person sees is in their own."""

import asyncio

import pytest

from bot.i18n import language
from tests.scenarios.daily import finish_daily
from tests.scenarios.reading import labels, text

spanish, german, french = map(language, ("es-ES", "de", "fr"))


async def choose_spanish(club, channel=None):
    await club.at(channel).follow(club.moderator, "crazy8 settings", "Language: Español")


@pytest.mark.parametrize("restarted", [False, True], ids=["at once", "after a restart"])
async def test_the_table_and_the_nudge_follow_the_server_and_each_hand_its_person(club, restarted):
    await choose_spanish(club)
    club.bob.locale = "de"
    table = await club.lobby(1)
    await table.press(club.bob, spanish("Join"))
    table.rig()
    await table.press(club.ann, spanish("Deal"))
    if restarted:
        await club.restart()
    await asyncio.sleep(20)
    [nudge] = table.nudges
    assert nudge.text == spanish("{mention}, it is your turn.", mention=f"<@{club.ann.id}>")
    assert labels(nudge) == [spanish("My hand")] != ["My hand"]
    hand = await table.press(club.ann, spanish("My hand"))
    assert "Your turn" in hand.text
    await table.press(club.ann, "2♥", hand)
    assert spanish("{name}'s turn", name="Bob") in table.text
    assert german("Your turn") in text(await table.press(club.bob, spanish("My hand")))


async def test_the_choice_outweighs_what_discord_reports_and_holds_for_one_server_only(club):
    chose, did_not = (club.wire.channel(club.wire.guild(locale="fr")) for _ in range(2))
    await choose_spanish(club, chose)
    assert spanish("Join") in labels((await club.lobby(1, channel=chose)).message)
    assert french("Join") in labels((await club.lobby(1, channel=did_not)).message)


async def test_a_running_table_keeps_its_language_and_its_rematch_takes_the_new_one(club):
    table = await club.dealt()
    await choose_spanish(club)
    await table.finish_deal()
    await table.press(club.ann, "Rematch")
    assert spanish("Join") in labels(table.message)


async def test_a_thread_and_its_table_follow_the_server(club):
    await choose_spanish(club)
    table = await club.lobby(1)
    assert "is ready" in text(await table.follow(club.bob, "crazy8 start", "New table in a thread"))
    [thread] = table.channel.threads
    assert thread.name == spanish("Crazy Eights") != "Crazy Eights"
    assert spanish("Join") in labels(club.at(thread).message)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("crazy8 stats", lambda say: say("Matches won: **{won}** of {played}", won=1, played=1)),
        ("crazy8 leaderboard", lambda say: say("Leaderboard")),
    ],
    ids=["stats", "leaderboard"],
)
async def test_a_shared_record_follows_the_server(club, command, words):
    table = await club.finished()
    await choose_spanish(club)
    club.ann.locale = "de"
    own = await table.type(club.ann, command)
    assert words(german) in own.text
    assert words(spanish) in (await table.press(club.ann, german("Share"), own)).text


async def test_a_shared_daily_deal_follows_the_server(club):
    await choose_spanish(club)
    here = club.at()
    shared = await here.press(club.ann, "Share", await finish_daily(here, club.ann))
    assert spanish.plural("{count} day in a row", "{count} days in a row", 1) in shared.text
    assert "in a row" not in shared.text
