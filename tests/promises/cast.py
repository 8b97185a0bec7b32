"""The people and the places. A person has a different name in each server, so a name says where it was learnt."""

from typing import NamedTuple

NORTH, SOUTH, GUEST = 7_001 << 22, 7_002 << 22, 7_003 << 22
# One letter, since a hand cuts a name to ten and would cut off the rest.
NAME_ENDINGS = {NORTH: "N", SOUTH: "S", GUEST: "G", None: "D"}

SET_NAME = "Kitchen"


def set_name(number, guild_id):
    """A saved rule set's name says where it was saved, too."""
    return f"{SET_NAME}{NAME_ENDINGS[guild_id]} {number}"


class Person(NamedTuple):
    id: int
    name: str
    moderator: bool = False

    def name_in(self, guild_id):
        return f"{self.name}{NAME_ENDINGS[guild_id]}"

    def __repr__(self):
        return self.name


class Place(NamedTuple):
    id: int
    name: str
    guild_id: int | None
    parent: "Place | None" = None
    # False in a server where people have installed the app for themselves, and nobody sees another's answers.
    has_bot: bool = True
    # The one person who can be in a direct message.
    owner: Person | None = None

    def __repr__(self):
        return f"#{self.name}"


PEOPLE = tuple(
    Person(811_234_567_890_123_457 + 1_000_003_331 * number, name, moderator=name == "Moderator")
    for number, name in enumerate(("Annika", "Bertil", "Carmen", "Dmitri", "Stranger", "Moderator"))
)
*PLAYERS, STRANGER, MODERATOR = PEOPLE
BY_ID = {person.id: person for person in PEOPLE}
BOT = Person(700_000_000_000_000_008, "Eights")

CHANNELS = (Place(501, "north-1", NORTH), Place(502, "north-2", NORTH), Place(503, "south-1", SOUTH))
GUEST_CHANNEL = Place(504, "guest", GUEST, has_bot=False)
DIRECT = {
    person: Place(600 + number, f"dm-{person}", None, owner=person) for number, person in enumerate(PEOPLE)
}
