"""Plays `crazy8 demo` in Chromium with three tabs, and counts what goes wrong. It takes a few minutes.

python -m tools.check_demo [CLICKS]
"""

import asyncio
import re
import shutil
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import count

from playwright.async_api import Error, async_playwright

PEOPLE = ("Player", "Friend", "Guest")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
WINDOW = {"width": 1100, "height": 760}
# A finger stays down about this long, which gives a redraw the chance to come between press and release.
HELD_MS = 90
# Long enough for the turn's timers to ring.
DAWDLE = 30
SENT_WITHIN = 5
PATIENCE_MS = 20_000
MOST_MOVES_TO_SHOUT = 600
PICTURE = "/api/assets/"
MEMBERS, CHANNELS = 5, 8
FOR_THE_BOT = ("click", "select", "run_command", "modal_submit")
MOVE = re.compile(r"^((10|[2-9AJQK])[♣♦♥♠]|Joker|Done|Draw|Pass|Next deal|Rematch)")
FAULTS = (
    "clicks lost",
    "answers out of view",
    "screens with a failed picture",
    "menus with a wrong value",
    "steps that failed",
    "page errors",
)

ANSWER_IN_VIEW = """(outcomes) => {
  const ids = outcomes.map((outcome) => outcome.messageId);
  const shown = ids.map((id) => document.querySelector(`article[data-message-id="${id}"]`)).filter(Boolean);
  const own = shown.filter((message) => message.querySelector(".message-ephemeral-note"));
  const answer = (own.length ? own : shown).at(-1)?.getBoundingClientRect();
  const view = document.getElementById("channel-timeline").getBoundingClientRect();
  if (!answer) return true;
  const seen = Math.min(answer.bottom, view.bottom) - Math.max(answer.top, view.top);
  return seen >= Math.min(answer.height, view.height) - 4;
}"""
MENUS_SHOWN = """() => [...document.querySelectorAll(".preview-select")].map((menu) => [
  menu.dataset.controlKey, [...menu.querySelectorAll(".is-selected")].map((option) => option.dataset.value).sort(),
])"""


def defaults_of_menus(value):
    """The options that the bot has marked as chosen, by menu."""
    if isinstance(value, dict) and "options" in value and "control_key" in value:
        return {value["control_key"]: sorted(o["value"] for o in value["options"] if o.get("default"))}
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {key: chosen for part in parts for key, chosen in defaults_of_menus(part).items()}


class Tab:
    def __init__(self, page, url, name, tally):
        self.page, self.url, self.name, self.tally = page, url, name, tally
        self.sent, self.why = asyncio.Queue(), None
        self.messages = page.locator("article.channel-message")
        self.private = page.locator("article.channel-message:has(.message-ephemeral-note)")
        self.public = page.locator("article.channel-message:not(:has(.message-ephemeral-note))")
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", self._note)
        page.on("response", lambda got: tally.update({"pictures refused": PICTURE in got.url and not got.ok}))
        page.on("pageerror", lambda error: self.fault("page errors", error))

    def fault(self, kind, detail):
        self.tally[kind] += 1
        print(f"  {kind}: {str(detail).splitlines()[0]}", flush=True)

    def _note(self, request):
        if PICTURE in request.url:
            self.tally["pictures"] += 1
        elif request.url.endswith("/api/action") and request.post_data_json["kind"] in FOR_THE_BOT:
            self.sent.put_nowait(request)

    async def open(self):
        await self.page.goto("about:blank")
        await self.page.goto(self.url)
        await self.ready()
        await self.page.select_option("#viewer-picker", label=self.name)
        await self.ready()

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready", polling=100)

    def button(self, messages, label):
        return messages.locator("button.component-button:enabled").filter(has_text=label)

    async def answered(self):
        """Whether the bot got what was just done. If not, `self.why` says what became of it."""
        try:
            request = await asyncio.wait_for(self.sent.get(), SENT_WITHIN)
        except TimeoutError:
            self.why = "never sent"
            return False
        try:
            async with asyncio.timeout(PATIENCE_MS / 1000):
                response = await request.response()
                receipt = await response.json()
        except TimeoutError:
            self.why = "never answered"
            return False
        if not receipt.get("dispatched"):
            self.why = receipt["diagnostics"][0]["code"] if response.ok else "the tab froze"
            if not response.ok:
                await self.open()
            return False
        await self.ready()
        await asyncio.sleep(0.2)
        self.tally["answers"] += 1
        if not await self.page.evaluate(ANSWER_IN_VIEW, receipt["outcomes"]):
            self.fault("answers out of view", request.post_data_json.get("control_key") or "a command")
        if await self.page.locator(".emoji-unavailable, .media-unavailable").count():
            self.tally["screens with a failed picture"] += 1
        return True

    async def press(self, button):
        """One press with the mouse. Playwright's own click would try again, and so hide a lost one."""
        await button.wait_for()
        key, label, x, y = await button.evaluate("""(button) => {
          button.scrollIntoView({block: "nearest"});
          const box = button.getBoundingClientRect();
          return [button.dataset.controlKey, button.textContent, box.x + box.width / 2, box.y + box.height / 2];
        }""")
        await self.page.evaluate("""() => addEventListener("pointerdown", (event) => {
          window.pressed = event.target.closest("button")?.dataset.controlKey;
        }, {once: true, capture: true})""")
        await self.page.mouse.click(x, y, delay=HELD_MS)
        if await self.page.evaluate("window.pressed") != key:
            self.tally["presses that missed, as the page had moved"] += 1
            await self.ready()
            return False
        self.tally["clicks"] += 1
        if await self.answered():
            return True
        await asyncio.sleep(1)
        if (
            self.why == "the tab froze"
            or await self.page.locator(f'button[data-control-key="{key}"]:enabled')
            .filter(has_text=label)
            .count()
        ):
            self.fault("clicks lost", f"{label} ({self.why})")
        else:
            self.tally["clicks on a button that the bot had just taken away"] += 1
        return False

    async def must_press(self, messages, label):
        for _ in range(5):
            if await self.press(self.button(messages, re.compile(f"^{label}")).last):
                return
        raise Error(f"{label} does nothing")

    async def type(self, command, **options):
        """Each option is given as what to type, and the suggestion to pick."""
        composer = self.page.locator("#channel-composer-input")
        await composer.fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        for name, (typed, wanted) in options.items():
            # A required option is open from the start.
            if name != "player":
                await self.page.locator(".command-ghost").click()
                await self.page.locator(".command-suggestion", has_text=name).first.click()
            await self.page.keyboard.type(typed, delay=HELD_MS)
            await self.page.locator(".command-suggestion", has_text=wanted).first.click()
            self.tally["suggestions picked"] += 1
        await self.page.keyboard.press("Enter")
        if not await self.answered():
            raise Error(f"/{command} does nothing")

    async def fill_in(self, label, *values):
        await self.must_press(self.private.last, label)
        for number, value in enumerate(values):
            await self.page.locator(".modal-input").nth(number).click()
            # Slowly enough for the page to read the server's state meanwhile.
            await self.page.keyboard.type(value, delay=HELD_MS)
        await self.page.get_by_role("button", name="Submit").click()
        if not await self.answered():
            raise Error(f"the form of {label} does nothing ({self.why})")
        self.tally["forms sent"] += 1

    async def pick_by_name(self, menu, name):
        """From a member picker or a channel picker in the newest private message."""
        await self.pick(self.private.last.locator(f".select-type-{menu}"), 0, name)

    async def go_to(self, place):
        await self.page.locator("#places button", has_text=place).click()
        await self.page.locator("#places [aria-current]", has_text=place).wait_for()
        await self.ready()

    async def choose(self, label):
        """From the last menu that offers it, in the newest private message."""
        offering = self.page.locator(".select-option", has_text=label)
        await self.pick(self.private.last.locator(".preview-select").filter(has=offering).last, 0, label)

    async def pick(self, menu, number, label=""):
        await menu.locator(".select-trigger").click()
        await menu.locator(".select-option:not(.is-selected)", has_text=label).nth(number).click()
        if await (apply := menu.locator(".select-apply")).count():
            await apply.click()
        self.tally["picks"] += 1
        if not await self.answered():
            self.fault("clicks lost", "a pick from a menu")
        await self.check_menus()

    async def check_menus(self):
        async with self.page.expect_response("**/api/state") as reading:
            pass
        chosen = defaults_of_menus((await (await reading.value).json())["messages"])
        await asyncio.sleep(0.2)
        for key, shown in await self.page.evaluate(MENUS_SHOWN):
            self.tally["menus read"] += 1
            if shown != chosen.get(key, shown):
                self.fault("menus with a wrong value", f"{shown} in place of {chosen[key]}")

    async def move(self):
        """Make any move that the newest hand offers."""
        hand = self.private.filter(has=self.page.locator("button")).last
        suits = hand.locator(".preview-select:has(.select-trigger:enabled)")
        if await (moves := self.button(hand, MOVE)).count():
            return await self.press(moves.first)
        if await suits.count():
            await self.pick(suits.first, 0)
            return True
        return False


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


@asynccontextmanager
async def demo(browser, tally, people):
    """A new `crazy8 demo`, and a tab for each person."""
    program = "import sys, bot.cli; sys.exit(bot.cli.main())"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, "demo", "--no-browser", stdout=asyncio.subprocess.PIPE
    )
    tabs = []
    try:
        url = re.search(r"http://\S+", (await process.stdout.readuntil(b"Ctrl-C")).decode())[0]
        for name in people:
            tabs.append(Tab(await browser.new_page(viewport=WINDOW), url, name, tally))
            await tabs[-1].open()
        yield tabs
    finally:
        for tab in tabs:
            await tab.page.close()
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def check(chromium, clicks):
    faults = 0
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for title, people, scene in (
            ("Menus", 1, try_menus),
            ("Your own rules", 1, own_rules),
            ("A thread", 2, visit_a_thread),
            ("Game night", 1, game_night),
            ("Three tabs at one table", 3, lambda *tabs: play_together(*tabs, clicks=clicks)),
        ):
            print(title, flush=True)
            async with demo(browser, tally := Counter(), PEOPLE[:people]) as opened:
                try:
                    await scene(*opened)
                except Error as error:
                    opened[0].fault("steps that failed", error)
                for what, number in sorted((+tally).items()):
                    print(f"  {number:4} {what}", flush=True)
            faults += sum(tally[kind] for kind in FAULTS)
    return faults


def main(clicks="200"):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        sys.exit("This check needs Chromium on the PATH.")
    if faults := asyncio.run(check(chromium, int(clicks))):
        sys.exit(f"{faults} faults")
    print("No faults")


if __name__ == "__main__":
    main(*sys.argv[1:])
