"""One person's tab: what they can do in it, and what it notices going wrong."""

import asyncio
import re

from playwright.async_api import Error

# A finger stays down about this long, which gives a redraw the chance to come between press and release.
HELD_MS = 90
SENT_WITHIN = 5
PATIENCE_MS = 20_000
PICTURE = "/api/assets/"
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
