"""One command or click, and what became of it."""

import asyncio
import contextlib
import time
from dataclasses import dataclass, field
from typing import Any

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
FIRST_ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
TOKEN_PREFIX = "interaction-"


@dataclass(slots=True, eq=False)
class Interaction:
    """It is on its way as soon as it exists. Awaiting it waits for the first answer, or for the deadline."""

    id: int
    type: int
    person: Any
    channel: Any = field(repr=False)
    created: float
    clicked: Any = field(default=None, repr=False)
    # Seconds that are added to every wait for it.
    slack: float = field(default=0, repr=False)
    # The callback type of the first answer, and the real seconds it took.
    answer: int | None = None
    latency: float | None = None
    modal: dict | None = None
    # While an option is being typed: how it was declared, and what the bot offered for it.
    focused: dict | None = field(default=None, repr=False)
    choices: list | None = None
    original: Any = field(default=None, repr=False)
    followups: dict = field(default_factory=dict, repr=False)
    # The messages its token has posted or edited, in the order of their first write.
    replies: list = field(default_factory=list, repr=False)
    windows: dict = field(default_factory=dict, repr=False)
    sent: float = field(default_factory=lambda: time.monotonic(), repr=False)
    _changed: asyncio.Event | None = field(default=None, repr=False)

    @property
    def token(self):
        return f"{TOKEN_PREFIX}{self.id}"

    @property
    def installer(self):
        """A click goes by the install that made its message, whoever clicks."""
        return (self.clicked and self.clicked.installer) or self.person

    @property
    def acknowledged(self):
        return self.answer is not None

    @property
    def private(self):
        """The first ephemeral message it has posted or edited so far, if any."""
        return next((message for message in self.replies if message.ephemeral), None)

    @property
    def suggestions(self):
        """Values by name, in the order shown."""
        return {choice["name"]: choice["value"] for choice in self.choices}

    def __await__(self):
        return self._settled().__await__()

    async def _settled(self):
        with contextlib.suppress(TimeoutError):
            await self._until(lambda: self.acknowledged, self.sent + FIRST_ANSWER_SECONDS - time.monotonic())
        return self

    async def reply(self, timeout=5):
        """Wait for the first message it posts or edits, past any deferral."""
        return (await self._until(lambda: self.replies, timeout))[0]

    async def private_reply(self, timeout=5):
        return await self._until(lambda: self.private, timeout)

    async def _until(self, result, timeout):
        async with asyncio.timeout(timeout + self.slack):
            while not result():
                self._changed = self._changed or asyncio.Event()
                await self._changed.wait()
        return result()

    def note_answer(self, callback_type):
        self.answer, self.latency = callback_type, time.monotonic() - self.sent
        self._wake()

    def note_reply(self, message):
        if message not in self.replies:
            self.replies.append(message)
        self._wake()

    def _wake(self):
        if self._changed is not None:
            self._changed.set()
            self._changed = None
