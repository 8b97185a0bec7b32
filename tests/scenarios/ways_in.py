"""Every way in which a person opens or enters a table, for a bar or confinement to close."""

from tests.scenarios.club import UNRATED
from tests.scenarios.moderating import (
    beats,
)

BARRED = "A moderator has barred you"
CONFINED = "This server keeps its tables to"


async def way_in(club, way, person):
    """Prepare a way for someone to get a seat, and give the attempt."""
    place = club.at()
    if way == "start":
        return lambda: place.type(person, "crazy8 start")
    if way == "slow game":
        return lambda: place.type(person, "crazy8 start", pace="slow")
    if way in ("challenge", "challenge the bot"):
        rival = club.bob if way == "challenge" else club.wire.bot_user
        return lambda: place.type(person, "crazy8 challenge", player=rival)
    if way == "open a tournament":
        person.permissions.update(manage_events=True)
        return lambda: place.type(person, "crazy8 tournament")
    if way == "enter a tournament":
        on, label = await place.type(club.moderator, "crazy8 tournament"), "Join"
    elif way == "practice":
        on, label = await place.type(person, "crazy8 help"), "Practi"
    elif way == "thread":
        place = await club.lobby([club.bob])
        on, label = await place.type(person, "crazy8 start"), "New table in a thread"
    elif way == "join a lobby":
        on, label = (place := await club.lobby([club.bob])).message, "Join"
    elif way == "join a match":
        on, label = (place := await club.dealt([club.bob, club.cat], UNRATED, seats=3)).message, "Join"
    elif way == "play on":
        place = await club.dealt([person, club.bob])
        await place.resign(club.bob)
        on, label = place.message, "Play on"
    else:
        place = await beats(club, person, club.bob)
        on, label = place.hand(person), "Rematch"
        if way == "join a rematch":
            await place.press(club.bob, "Rematch")
    return lambda: place.press(person, label, on)


OPENINGS = ("start", "slow game", "challenge", "challenge the bot", "open a tournament", "thread", "rematch")


def made(club):
    """How many channels and public messages there are."""
    return len(club.wire.channels), sum(len(each.messages) for each in club.wire.channels.values())
