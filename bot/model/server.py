"""What a server has set: its default options, its saved rule sets and where tables may open."""

from msgspec import Struct

from bot.model.choosing import Choice, chosen
from bot.model.options import Options
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_sets import CLASSIC_KEY, MOST_SAVED_SETS, SavedSet, checked_name
from bot.model.typed_replace import replace
from engine.rules import Rules

MOST_CHANNELS = 25


class Server(Struct, frozen=True):
    defaults: Options = Options()
    sets: tuple[SavedSet, ...] = ()
    # If there are any, new tables are confined to them and their threads.
    channels: tuple[int, ...] = ()

    def with_channel(self, channel_id: int, *, allowed: bool) -> "Server":
        channels = tuple(each for each in self.channels if each != channel_id) + (channel_id,) * allowed
        if len(channels) > MOST_CHANNELS:
            raise RefusedError(Refusal.TOO_MANY_CHANNELS, limit=MOST_CHANNELS)
        return replace(self, channels=channels)

    def require_open(self, channel_id: int, parent_id: int | None) -> None:
        if self.channels and channel_id not in self.channels and parent_id not in self.channels:
            raise RefusedError(Refusal.NOT_IN_THIS_CHANNEL, channels=self.channels)

    def saved(self, set_id: int) -> SavedSet:
        for each in self.sets:
            if each.id == set_id:
                return each
        raise RefusedError(Refusal.SET_GONE)

    def with_new_set(self, set_id: int, name: str, rules: Rules) -> "Server":
        self.require_room()
        return replace(self, sets=(*self.sets, SavedSet(set_id, checked_name(name, self.sets), rules)))

    def require_room(self) -> None:
        if len(self.sets) >= MOST_SAVED_SETS:
            raise RefusedError(Refusal.TOO_MANY_SETS, limit=MOST_SAVED_SETS)

    def with_changed_set(self, set_id: int, name: str, rules: Rules | None) -> "Server":
        """With no rules, it is only renamed."""
        old = self.saved(set_id)
        others = [each for each in self.sets if each is not old]
        new, defaults = SavedSet(set_id, checked_name(name, others), rules or old.rules), self.defaults
        if defaults.rules == old.key:
            undo = [] if new.rules == old.rules else [Choice("undo", True)]
            defaults = chosen(defaults, Choice("rules", new), *undo)
        return replace(
            self, defaults=defaults, sets=tuple(new if each is old else each for each in self.sets)
        )

    def without_set(self, set_id: int) -> "Server":
        old, defaults = self.saved(set_id), self.defaults
        if defaults.rules == old.key:
            defaults = chosen(defaults, Choice("rules", CLASSIC_KEY))
        return replace(self, defaults=defaults, sets=tuple(each for each in self.sets if each is not old))
