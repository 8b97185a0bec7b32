"""The demo's workarounds, through the requests that its page makes. `tools/check_demo` tries them in a browser."""

import asyncio
import time
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.demo.preview import TICK
from bot.demo.simulation import SimulatedBot, simulated
from tests.bot.demo_tab import browsing, candidates
from tests.bot.harness import walk


class Board:
    """A message of plain controls that a test can edit at will."""

    def __init__(self, room):
        self.room, self.message = room, None

    async def show(self, *controls):
        view = discord.ui.View(timeout=None)
        for control in controls:
            view.add_item(control)
        channel = self.room.world.bot.get_channel(self.room.world.channel.id)
        self.message = await (self.message.edit if self.message else channel.send)(view=view)

    @property
    def used(self):
        """The controls that the bot was told of."""
        events = self.room.env.backend.transcript
        return [sent["data"]["custom_id"] for _, event, sent in events if event == "INTERACTION_CREATE"]


def button(name):
    return discord.ui.Button(label=name, custom_id=name)


def menu(name, chosen=None):
    options = [discord.SelectOption(label=value, default=value == chosen) for value in ("on", "off")]
    return discord.ui.Select(placeholder=name, custom_id=name, options=options)


async def test_the_start_outlasts_a_machine_that_stalls_for_longer_than_simcord_waits(tmp_path, monkeypatch):
    on_ready, stalls = SimulatedBot.on_ready, []

    async def stalling(bot):
        await asyncio.to_thread(time.sleep, 5.2)
        stalls.append(await on_ready(bot))

    monkeypatch.setattr(SimulatedBot, "on_ready", stalling)
    async with simulated(tmp_path / "demo.db", ["Ann"], pictures=False) as world:
        await world.people[0].slash(world.channel, "crazy8 start")

        assert len(stalls) == len(world.channel.history()) == 1


async def test_the_page_loads_our_script_before_its_own(room):
    async with browsing(room) as (_, tab):
        page = await (await tab.get("/")).text()
        script = await tab.get("/demo.js")

        assert page.index('src="/demo.js"') < page.index('src="/app.js"')
        assert (script.status, script.content_type) == (200, "application/javascript")


async def test_a_tab_sees_what_another_did_without_a_refresh(room):
    async with browsing(room, 2) as (_, ann, bob):
        await ann.type("crazy8 start")
        await bob.read()
        await bob.press("Join")
        await ann.read()

        assert "Bob" in str(ann.focused["components"])


async def test_a_click_counts_though_the_page_changed_after_it_was_read(room):
    await room.players[0].type("crazy8 start")
    async with browsing(room, 2) as (preview, _, bob):
        await preview.refresh()

        assert (await bob.press("Join"))["dispatched"]
        assert "Bob" in room.table()


async def test_clicks_made_at_once_all_count(room):
    await room.players[0].type("crazy8 start")
    async with browsing(room, 4) as (_, _, *guests):
        await asyncio.gather(*(guest.press("Join") for guest in guests))

        assert all(name in room.table() for name in ("Bob", "Cat", "Dan"))


async def test_a_click_follows_its_button_and_never_lands_on_another(room):
    await (board := Board(room)).show(button("keep"), button("drop"))
    async with browsing(room, 2) as (_, ann, bob):
        await board.show(button("new"), button("other"), button("keep"))

        await ann.press("keep")
        assert (await bob.press("drop"))["rejected"]
        assert board.used == ["keep"]


async def test_a_menu_keeps_its_own_name_when_another_is_inserted(room):
    # The page remembers a menu's value by this name.
    await (board := Board(room)).show(menu("second", "on"))
    async with browsing(room) as (_, tab):
        before = tab.control("second")["control_key"]
        await board.show(menu("first", "off"), menu("second", "on"))
        await tab.read()

        assert tab.control("first")["control_key"] != before == tab.control("second")["control_key"]


async def test_a_menu_is_a_new_one_after_a_pick_or_a_change_of_value(room):
    await (board := Board(room)).show(menu("suit"))
    async with browsing(room) as (_, tab):
        names = {tab.control("suit")["control_key"]}
        await tab.use("select", "suit", values=["on"])
        names.add(tab.control("suit")["control_key"])
        await board.show(menu("suit", "off"))
        await tab.read()
        names.add(tab.control("suit")["control_key"])

        assert (len(names), board.used) == (3, ["suit"])


async def test_the_answer_to_a_command_or_a_click_is_focused(room):
    async with browsing(room) as (_, tab):
        await tab.type("crazy8 start")
        assert tab.state["targetId"] == str(room.table().id)

        await tab.press("Deal")
        assert tab.focused["ephemeral"]
        assert tab.control("Hint") in walk(tab.focused["components"])


async def test_a_suggestion_fills_in_its_name_and_that_starts_the_table(room):
    async with browsing(room) as (_, tab):
        receipt = await tab.type("crazy8 start", "autocomplete_command", focused="rules", value="huit")
        [choice] = receipt["result"]["choices"]
        await tab.type("crazy8 start", options={"rules": choice["value"]})

        assert choice["value"] == choice["name"] == "Huit américain"
        assert "Huit américain" in room.table()


async def test_an_answer_is_shown_to_someone_who_was_reading_old_messages(room):
    for number in range(55):
        await room.players[1].actor.send(room.world.channel, f"chat {number}")
    async with browsing(room) as (_, tab):
        await tab.act("history", direction="older")
        await tab.type("crazy8 start")

        assert tab.state["timeline"][-1] == tab.state["targetId"] == str(room.table().id)


async def test_a_thread_can_be_entered_played_in_and_left(room):
    await room.players[0].type("crazy8 start")
    async with browsing(room, 2) as (_, ann, bob):
        await bob.type("crazy8 start")
        await bob.press("New table in a thread")
        (thread,) = room.world.channel.threads
        assert [place["id"] for place in bob.state["places"]] == [str(room.world.channel.id), str(thread.id)]

        await bob.act("focus", target_id=str(thread.id))
        await bob.press("Deal")
        await bob.type("score")
        await ann.read()

        assert int(bob.state["targetId"]) == thread.history(viewer=room.players[1].actor)[-1].id
        assert (await room.game(thread)).match is not None
        assert ann.state["channelId"] == str(room.world.channel.id)

        await bob.act("focus", target_id=str(room.world.channel.id))
        assert (await bob.press("Join"))["dispatched"]
        assert "Bob" in room.table()


@pytest.mark.parametrize("pictures", [True])
async def test_every_picture_loads_in_several_tabs_at_once(room):
    await room.deal(4)
    async with browsing(room, 4) as (_, *tabs):
        wanted = [(tab, name) for tab in tabs for name, a in tab.state["assets"].items() if a["available"]]
        responses = await asyncio.gather(*(tab.get(f"/api/assets/{name}") for tab, name in wanted))

        assert len({response._body for response in responses}) > 8
        assert {response.status for response in responses} == {200}
        assert {Image.open(BytesIO(response._body)).format for response in responses} == {"PNG"}


async def test_time_passes_and_no_click_waits_for_a_timer(room):
    await room.players[0].type("crazy8 start")
    async with browsing(room) as (preview, tab):
        started, simulated_start, rang = time.monotonic(), room.env.now(), asyncio.Event()
        clock = asyncio.create_task(preview.keep_time())
        await asyncio.sleep(0.5)
        assert room.env.now() > simulated_start
        with room.env._bot_scope():
            asyncio.get_running_loop().call_later(3, rang.set)

        await tab.press("Options")

        assert not rang.is_set()
        await asyncio.wait_for(rang.wait(), 30)
        simulated = (room.env.now() - simulated_start).total_seconds()
        assert simulated == pytest.approx(time.monotonic() - started, abs=TICK)
    await clock


def pickers(tab):
    """The labels of the member picker and the channel picker in the focused message, whichever it has."""
    return [part["placeholder"] for part in walk(tab.focused["components"]) if part["type"] in (5, 8)]


async def test_a_members_apps_menu_challenges_them(room):
    async with browsing(room, 2) as (_, ann, bob):
        members = {member["name"]: member["id"] for member in ann.state["members"]}
        assert set(members) == {"Bob", "Cat", "Dan", "Crazy Eights"}

        assert not (await ann.act("focus", target_id=members["Bob"]))["rejected"]
        await bob.read()
        await bob.press("Accept")

        assert bob.control("Hint") in walk(bob.focused["components"])


async def test_a_picker_can_be_searched_and_forgets_its_last_pick(room):
    async with browsing(room) as (_, tab):
        await tab.type("crazy8 moderate")
        picker, _ = pickers(tab)
        key, bob = tab.control(picker)["control_key"], candidates(tab, picker)["Bob"]
        found = await tab.act("browse_candidates", control_key=key, query="bo", selected_values=[bob])
        assert (found["result"]["control_key"], candidates(tab, picker)) == (key, {"Bob": bob})

        await tab.use("select", picker, values=[bob])
        assert "Bob" in str(tab.focused["components"])
        await tab.press("Back")

        # The page remembers a pick by this name.
        assert (new_key := tab.control(picker)["control_key"]) != key
        assert tab.state["candidates"][new_key]["selected"] == []
        assert "Cat" in candidates(tab, picker)


async def test_another_channel_can_be_picked_for_tables_and_visited(room):
    lounge = room.world.guild.create_text_channel("lounge")
    async with browsing(room) as (_, tab):
        await tab.type("crazy8 moderate")
        _, picker = pickers(tab)
        await tab.use("select", picker, values=[candidates(tab, picker)["lounge"]])
        await tab.press(next(p["label"] for p in walk(tab.focused["components"]) if p["type"] == 2))
        await tab.type("crazy8 start")
        assert (
            tab.focused["ephemeral"],
            lounge.mention in str(room.world.channel.history()[-1].components),
        ) == (True, True)

        await tab.act("focus", target_id=str(lounge.id))
        await tab.type("crazy8 start")
        assert "Deal" in room.table(lounge).labels


async def test_a_page_is_not_redrawn_for_play_in_another_channel(room):
    lounge = room.world.guild.create_text_channel("lounge")
    async with browsing(room) as (_, tab):
        before = tab.state["publishedRevision"]
        await room.players[1].at(lounge).type("crazy8 start")
        await tab.read()

        assert tab.state["publishedRevision"] == before
