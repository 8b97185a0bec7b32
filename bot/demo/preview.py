"""simcord's preview, made fit to play in. Every workaround for it is here, or in `preview.js` for the page.

They reach into simcord's private parts, which is why its version is pinned.
"""

import asyncio
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Literal

import simcord
from aiohttp import web
from simcord._dpy_internals import real_monotonic
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._component_projection import _annotate_tree
from simcord.preview._media import MediaInfo, MediaWorker, _process_media
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.model.pace import HOUR, MINUTE

TICK = 0.2
_SCRIPT = "/demo.js"
# By what the page asks for, in seconds.
_SKIPS = {"skip:minute": MINUTE, "skip:hours": 6 * HOUR}
_ANSWERED = ("click", "select", "run_command", "modal_submit", "send_message")


class _Server(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = {
        **PreviewServer._STATIC_FILES,
        _SCRIPT: str(Path(__file__).with_suffix(".js").absolute()),
    }

    async def _index(self, request: web.Request) -> web.Response:
        page: web.Response = await super()._index(request)
        page.text = str(page.text).replace(
            "</head>", f'<script type="module" src="{_SCRIPT}"></script></head>'
        )
        return page


class _Pictures(MediaWorker):
    """simcord starts a process for each picture, and fails any beyond the eighth in line. Ours are trusted."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        # Without this mark, simcord refuses to take a screenshot that has the picture in it.
        return replace(_process_media(blob, media_time or 0.0), memory_limited=True)


class PlayablePreview(Preview):
    def __init__(
        self,
        env: simcord.Env,
        channel: ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        layout: Literal["channel", "message"],
        assets: Mapping[str, tuple[str, bytes]],
        port: int,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout=layout,
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._server = _Server(self, port)
        self._media_worker = _Pictures()
        self._home = channel
        # simcord does one thing at a time, and refuses a second rather than have it wait.
        self._one_at_a_time = asyncio.Lock()
        self._shown: dict[str, int] = {}
        self._picks: Counter[tuple[str, str]] = Counter()
        self._skipped = 0

    async def keep_time(self, each_tick: Callable[[], Awaitable[object]] | None = None) -> None:
        """Run the simulated clock at the speed of the real one, until the preview closes.

        Left alone, it stands still between timers, and a click waits for any that is due within five seconds.
        """
        env, runtime = self.env, self.env._runtime
        assert runtime is not None
        call_at = runtime.call_at

        def only_if_soon(when: float, *details: Any, **context: Any) -> asyncio.TimerHandle:
            timer: asyncio.TimerHandle = call_at(when, *details, **context)
            if when > real_monotonic() + TICK:
                timer.cancel()
            return timer

        # Each of the bot's timers has a real one behind it. Without that, it waits for the simulated clock.
        runtime.call_at = only_if_soon
        start = real_monotonic() - env._virtual_time
        try:
            while not self._closed:
                async with self._one_at_a_time:
                    # A bot that is slow to go quiet only holds the clock up until a later tick.
                    with suppress(TimeoutError):
                        behind = real_monotonic() - start + self._skipped - env._virtual_time
                        await env.advance_time(max(0.0, behind))
                        if each_tick is not None:
                            await each_tick()
                await asyncio.sleep(TICK)
        finally:
            runtime.call_at = call_at

    def _contents(self, page: _Page) -> int:
        """A redraw can disturb typing, so only the page's own channel brings one, and each new minute."""
        messages = self.env.backend.messages.get(page.channel_id, {}).values()
        return hash((repr(list(messages)), self.env.now().timestamp() // MINUTE))

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._shown[page.id] = self._contents(page)
        self._advance_presentation_time()
        super()._publish(page, reason=reason)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        """What a page is sent when it asks, twice a second. simcord would leave it as it was until a refresh."""
        if page.pinned_snapshot is not None:
            return super()._page_payload(page)
        if self._shown.get(page.id) != self._contents(page):
            self._publish(page, reason="refresh")
        payload = super()._page_payload(page)
        for message in payload["messages"].values():
            for control in walk_components(message["components"]):
                if control.get("custom_id"):
                    key = self._key(page, message["id"], control)
                    if candidates := payload["candidates"].pop(control["control_key"], None):
                        payload["candidates"][key] = candidates
                    control["control_key"] = key
        payload["places"] = [
            {"id": key, "name": place.name, "thread": self.env.backend.channels[place.id].is_thread}
            for key, place in self._places().items()
        ]
        payload["members"] = [{"id": key, "name": each.name} for key, each in self._members(page).items()]
        return payload

    def _key(self, page: _Page, message_id: str, control: Mapping[str, Any]) -> str:
        """Name a control by what it does. simcord goes by its position, which an edit can give to another.

        The page shows its last pick in a menu for as long as the name lasts, so a pick or new options change it.
        """
        name = _name(message_id, control)
        options = [(option["value"], bool(option.get("default"))) for option in control.get("options", ())]
        return f"{name}|{self._picks[page.id, name]}.{zlib.crc32(repr(options).encode())}"

    def _places(self) -> dict[str, ChannelHandle]:
        assert self._home.guild is not None
        channels = self._home.guild.channels.values()
        return {str(place.id): place for channel in channels for place in (channel, *channel.threads)}

    def _members(self, page: _Page) -> dict[str, simcord.MemberActor]:
        assert self._home.guild is not None
        guild = self.env.backend.guilds[self._home.guild.id]
        # Nobody can play as simcord's owner of the server.
        others = [each for each in guild.members if each not in (page.viewer.id, guild.owner_id)]
        return {str(each): self._member_handle(page, each) for each in others}

    @contextmanager
    def _inside(self, place: ChannelHandle) -> Iterator[None]:
        """simcord has one channel for all of its pages."""
        before, self.channel = self.channel, place
        try:
            yield
        finally:
            self.channel = before

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        with self._inside(self._home):
            page = super()._open_page(viewer_id, target_id)
        if target_id is None and page.layout == "channel":
            page.target_id, page.window_end_id = self._initial_target(page.viewer, page.channel_id), None
            self._publish(page, reason="initial")
        return page

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(body, Mapping):
            return await super()._action(context_id, body)
        async with self._one_at_a_time:
            page = self._get_page(context_id)
            with self._inside(self._places().get(str(page.channel_id), self._home)):
                action = await self._own_action(page, body) or self._translated(page, body)
                receipt = await super()._action(context_id, action)
            if body.get("kind") == "browse_candidates" and receipt.get("result"):
                receipt["result"]["control_key"] = body["control_key"]
            if body.get("kind") in _ANSWERED and not receipt["rejected"]:
                self._show_answer(page, receipt)
            if body.get("kind") == "autocomplete_command":
                # The page shows a picked suggestion's value, which can be an id. The bot takes its name too.
                for choice in (receipt.get("result") or {}).get("choices", ()):
                    choice["value"] = choice["name"]
            return receipt

    async def _own_action(self, page: _Page, body: Mapping[str, Any]) -> dict[str, Any] | None:
        """Skip time, or use a member's Apps menu, which simcord's page lacks. Tells what simcord is to do next."""
        target = str(body.get("target_id")) if body.get("kind") == "focus" else ""
        if target in _SKIPS:
            self._skipped += _SKIPS[target]
        elif member := self._members(page).get(target):
            await page.viewer.context_menu(self.channel, "Challenge", member)
        else:
            return None
        return {**body, "published_revision": page.revision, "kind": "history", "direction": "latest"}

    def _translated(self, page: _Page, body: Mapping[str, Any]) -> dict[str, Any]:
        # simcord refuses a click if anything on the page has changed since. Only the control itself matters.
        action = {**body, "published_revision": page.revision}
        kind, target = body.get("kind"), str(body.get("target_id"))
        if kind == "focus" and target in self._places() and page.layout == "channel":
            return action | {"kind": "history", "direction": "latest", "place": target}
        name = str(body.get("control_key")).rpartition("|")[0]
        if kind == "select":
            self._picks[page.id, name] += 1
            page.candidate_queries.clear()
        if kind == "browse_candidates" and name:
            target = name.split(":")[1]
        messages = self.env.backend.messages.get(page.channel_id, {})
        if target.isdecimal() and (message := messages.get(int(target))):
            _annotate_tree(components := deepcopy(message.components), f"message:{target}")
            for control in walk_components(components):
                if control.get("custom_id") and _name(target, control) == name:
                    action["control_key"] = control["control_key"]
        return action

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        plan = super()._prepare_action(page, kind, body)
        if kind == "history" and (place := self._places().get(str(body.get("place")))):
            page.channel_id = place.id
        return plan

    def _show_answer(self, page: _Page, receipt: Mapping[str, Any]) -> None:
        """Focus the newest private answer, or else the newest public one, or else the message that was clicked."""
        messages = self.env.backend.messages.get(page.channel_id, {})
        ids = [str(part.get("messageId")) for part in (*receipt["outcomes"], receipt["target"] or {})]
        answers = [messages[int(text)] for text in ids if text.isdecimal() and int(text) in messages]
        answer = max(answers, key=lambda message: (message.is_ephemeral, message.id), default=None)
        if answer and page.target_id != answer.id:
            page.target_id = page.window_end_id = answer.id
            self._publish(page)


def _name(message_id: str, control: Mapping[str, Any]) -> str:
    return f"message:{message_id}:component:{control['custom_id']}"
