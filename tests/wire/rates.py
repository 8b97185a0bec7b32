"""Rate limits. Only the global one is published, so the others are test settings taken from reports."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from tests.wire.errors import too_many_requests

OLD_MESSAGE_SECONDS = 3600


class Rate(NamedTuple):
    requests: int
    seconds: float


@dataclass(slots=True)
class _Window:
    opened: float
    opened_really: float
    used: int = 0


class RateLimits:
    """Set `enabled` to switch them all, or one rate to another value or None."""

    def __init__(self, now, enabled):
        self._now = now
        self._windows = {}
        self.enabled = enabled
        self.overall = Rate(50, 1)
        self.per_channel = Rate(5, 5)
        self.per_token = Rate(5, 2)
        self.old_edits = Rate(3, 20)
        # In one server.
        self.new_threads = Rate(50, 300)
        self.new_emoji = None
        self.command_syncs = None

    def spend_global(self):
        left, wait = self._spend(self._windows, "global", self.overall)
        if left < 0:
            raise too_many_requests(wait, scope="global")

    def spend_channel(self, channel, method):
        return self._spend_bucket(channel.windows, f"channel-{method}", self.per_channel)

    def spend_token(self, interaction):
        return self._spend_bucket(interaction.windows, "webhook", self.per_token)

    def spend_edit(self, message):
        if self._now() - message.created > OLD_MESSAGE_SECONDS:
            self._spend_unannounced(message.channel.windows, "old", self.old_edits, 30046)

    def spend_thread(self, guild):
        self._spend_unannounced(guild.windows, "threads", self.new_threads)

    def spend_emoji(self):
        self._spend_unannounced(self._windows, "emoji", self.new_emoji)

    def spend_sync(self):
        self._spend_unannounced(self._windows, "sync", self.command_syncs)

    def spend_slow_mode(self, channel, action):
        if channel.slow_mode:
            self._spend_unannounced(channel.windows, f"slow-{action}", Rate(1, channel.slow_mode), 20016)

    def _spend_unannounced(self, windows, name, rate, code=0):
        """A limit that no header predicts."""
        left, wait = self._spend(windows, name, rate)
        if left < 0:
            raise too_many_requests(wait, code=code, scope="shared")

    def _spend_bucket(self, windows, name, rate):
        """The headers for the reply."""
        if not (self.enabled and rate):
            return {}
        left, wait = self._spend(windows, name, rate)
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            raise too_many_requests(wait, headers=headers)
        return headers

    def _spend(self, windows, name, rate):
        """Requests left, negative if this one is refused, and seconds until the window reopens."""
        if not (self.enabled and rate):
            return 0, 0
        now, really = self._now(), time.monotonic()
        window = windows.get(name)
        # discord.py waits in real time, so a window must also pass while a fake clock stands still.
        age = max(now - window.opened, really - window.opened_really) if window else rate.seconds
        if age >= rate.seconds:
            window, age = _Window(now, really), 0
            windows[name] = window
        window.used += 1
        return rate.requests - window.used, round(rate.seconds - age + 0.001, 3)
