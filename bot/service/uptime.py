"""Since when each server's players have been able to reach the bot."""

from bot.runtime.clock import Clock

# A routine reconnect replays the clicks it missed, so it is no reason to restart anyone's clock.
BRIEF_OUTAGE = 3


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._up_since: dict[int, float] = {}
        self._down_since: dict[int, float] = {}
        self._woke_at = 0.0
        self.shard_count = 1

    def connected(self, shard: int) -> None:
        now = self._clock.now()
        down_since = self._down_since.pop(shard, now)
        if shard not in self._up_since or now - down_since > BRIEF_OUTAGE:
            self._up_since[shard] = now

    def disconnected(self, shard: int) -> None:
        self._down_since.setdefault(shard, self._clock.now())

    def stood_still(self, seconds: float) -> None:
        if seconds > BRIEF_OUTAGE:
            self._woke_at = self._clock.now()

    def up_since(self, guild_id: int | None) -> float | None:
        """None while the server's shard is down. Discord sends direct messages to shard 0."""
        shard = ((guild_id or 0) >> 22) % self.shard_count
        if shard in self._down_since or shard not in self._up_since:
            return None
        return max(self._up_since[shard], self._clock.jumped_at, self._woke_at)

    @property
    def all_up(self) -> bool:
        return len(self._up_since) >= self.shard_count and not self._down_since

    @property
    def all_up_since(self) -> float | None:
        return max(*self._up_since.values(), self._clock.jumped_at, self._woke_at) if self.all_up else None
