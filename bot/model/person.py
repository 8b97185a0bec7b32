"""Who makes a request, and where."""

from typing import Final

from msgspec import Struct

# A person's DM with the bot. Nobody else is ever there, so all such DMs can share one scope.
OWN_DM = 0


class Person:
    """Not a struct, so that no encoder can write the id or the name: see `bot.store.identities`."""

    __slots__ = ("id", "key", "name")

    def __init__(self, key: int, user_id: int = 0, name: str = "") -> None:
        # A keyed hash of the id, which stands for the person in all that is stored.
        self.key: Final = key
        self.id: Final = user_id
        self.name: Final = name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Person) and (self.key, self.id, self.name) == (
            other.key,
            other.id,
            other.name,
        )

    def __hash__(self) -> int:
        return self.key

    def __repr__(self) -> str:
        return f"Person({self.key})"


class Location(Struct, frozen=True):
    channel_id: int
    guild_id: int | None
    language: str
    # False where only a person has installed the app, so the bot token cannot reach the channel.
    has_bot: bool = True

    @property
    def scope(self) -> int:
        """The server or DM that names and records belong to."""
        return self.guild_id or (OWN_DM if self.has_bot else self.channel_id)
