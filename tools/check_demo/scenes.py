"""What the people do. Each scene takes its tabs, in a demo of its own."""

import asyncio
import re
import time
from itertools import count

from playwright.async_api import Error

# Long enough for the turn's timers to ring.
DAWDLE = 30
MOST_MOVES_TO_SHOUT = 600
# Discord's component types for these pickers.
MEMBERS, CHANNELS = 5, 8


async def try_menus(tab):
    """Change every menu on every page of the lobby's options, which makes others come and go."""
    await tab.must_press(tab.public, "Options")
    menus, pages = tab.private.last.locator(".preview-select"), tab.button(tab.private.last, "")
    labels = [label for label in await pages.all_inner_texts() if not re.search("default|Close|Leave", label)]
    for label in (None, *labels):
        if label and await (button := pages.filter(has_text=label)).count():
            await tab.press(button.first)
            await tab.check_menus()
        for number in count():
            if number >= await menus.count():
                break
            for choice in (0, -1):
                if await menus.nth(number).locator(".select-trigger:enabled").count():
                    await tab.pick(menus.nth(number), choice)


async def own_rules(tab):
    """Change a preset, save it, start a table from it by name, and play until Last card and Catch have worked."""
    await tab.must_press(tab.public, "Options")
    for label in ("Rules: Mau-Mau", "Cards each", "Cards each: 3"):
        await tab.choose(label)
    await tab.fill_in("Save as a set", "Granny's way")
    await tab.private.last.filter(has_text="Saved as Granny's way").wait_for()
    await tab.type("crazy8 leave")
    await tab.type("crazy8 start", rules=("", "Pesten"))
    await tab.public.last.filter(has_text="Pesten").wait_for()
    await tab.type("crazy8 leave")
    await tab.type("crazy8 start", rules=("gran", "Granny's way"), ai=("", "easy"))
    await tab.public.last.filter(has_text="Granny's way").wait_for()
    await tab.must_press(tab.public, "Deal")
    waiting = {"Last card": "Last card ✓", "Catch": "caught"}
    for _ in range(MOST_MOVES_TO_SHOUT):
        for label, result in list(waiting.items()):
            lit = tab.button(tab.private.last, label)
            if await lit.count() and await tab.press(lit):
                await tab.messages.filter(has_text=result).last.wait_for()
                tab.tally[f"presses of {label} that worked"] += 1
                del waiting[label]
        if not waiting:
            return
        await tab.move()
    raise Error(f"no chance to press {' or '.join(waiting)}")


async def visit_a_thread(host, guest):
    await host.type("crazy8 start")
    await host.must_press(host.private, "New table in a thread")
    await host.private.last.locator(".mention").click()
    await host.page.locator("#channel-name", has_text="Crazy Eights").wait_for()
    await guest.page.get_by_role("button", name="Thread 1").click()
    await guest.page.locator("#channel-name", has_text="Crazy Eights").wait_for()
    await guest.must_press(guest.public, "Join")
    await asyncio.sleep(1)
    await host.must_press(host.public, "Deal")
    await guest.type("score")
    await guest.must_press(guest.public, "My hand")
    for _ in range(10):
        if await host.move() or await guest.move():
            break
        await asyncio.sleep(1)
    else:
        raise Error("nobody could move in the thread")
    for tab in (host, guest):
        await tab.page.get_by_role("button", name="# games").click()
        await tab.page.locator("#channel-name", has_text="games").wait_for()
    await guest.page.locator("a.message-system-link").click()
    await guest.page.locator("#channel-name", has_text="Crazy Eights").wait_for()
    host.tally["threads played in"] += 1


async def game_night(tab):
    """Each of its pickers and shortcuts, and then a whole tournament with the extras."""
    await tab.must_press(tab.public, "Options")
    for label in ("Players", "Make it invitation-only"):
        await tab.must_press(tab.private.last, label)
    await tab.pick_by_name(MEMBERS, "Toni")
    await tab.public.last.locator("li", has_text="Toni").wait_for()
    await tab.page.select_option("#apps", label="Robin")
    await tab.page.locator("#places button", has_text="Thread 1").wait_for()
    await tab.private.last.locator(".mention").wait_for()
    await tab.ready()
    await tab.type("crazy8 games")
    await tab.private.last.locator('a[href*="/channels/"]').first.click()
    await tab.go_to("# lounge")
    await tab.go_to("# games")
    await tab.type("crazy8 moderate")
    for _ in range(2):
        await tab.pick_by_name(MEMBERS, "Sasha")
        await tab.must_press(tab.private.last, "Back")
    await tab.pick_by_name(CHANNELS, "games")
    await tab.must_press(tab.private.last, "Yes")
    await tab.type("crazy8 challenge", player=("Sas", "Sasha"), pace=("", "slow"))
    await tab.page.locator("#places button", has_text="slow game").wait_for()
    await tab.type("crazy8 tournament", length=("", "single"))
    await tab.public.last.filter(has_text="Toni").wait_for()
    for label in ("Join", "Start"):
        await tab.must_press(tab.public, label)
    for stage in ("round 1", "round 2", "final"):
        await tab.must_press(tab.public.filter(has_text=re.compile(f"Tournament,?.{stage}")), "My hand")
        while not await tab.button(tab.private.last, "Review").count():
            if not await tab.move():
                await asyncio.sleep(0.5)
        tab.tally["rounds of a tournament played"] += 1
        if stage != "final":
            await tab.public.last.filter(has_text="It starts").wait_for()
            await tab.page.get_by_role("button", name="Skip a minute").click()
    await tab.public.last.filter(has_text="wins the tournament").wait_for()


async def play(tab, clicks, dawdles):
    """Move when possible, and otherwise keep pressing a button while the others have it redrawn."""
    while tab.tally["clicks"] < clicks:
        try:
            if (dawdles and time.monotonic() % (2 * DAWDLE) < DAWDLE) or not await tab.move():
                await tab.press(tab.button(tab.messages, re.compile("My hand|Deal|Rematch")).last)
        except Error as error:
            tab.fault("steps that failed", error)
            tab.tally["clicks"] += 1
        if await tab.public.locator(".message-content .mention").count():
            tab.tally["presses with a timer's reminder showing"] += 1


async def play_together(host, *guests, clicks):
    for guest in guests:
        await guest.must_press(guest.public, "Join")
    await asyncio.sleep(1)
    await host.must_press(host.public, "Deal")
    await asyncio.gather(*(play(tab, clicks, tab is guests[-1]) for tab in (host, *guests)))
