"""What a run must reach. It follows the bot's own declarations, so a new button or kind of table is missed at once."""

from typing import get_args

from bot.model.kinds import Kind
from bot.model.phases import Ending, Phase
from bot.model.player import Exit, Presence
from bot.ui.custom_ids import Action
from cogs.commands import Commands
from tests.promises.fake_discord import Write
from tests.promises.step import Change, Downtime, Trouble

_ONLY_FOR = {"Lobby": "Casual", "Recalling": "Rated"}
_IMPOSSIBLE = {("Daily", "BetweenDeals")}
_DEEP = (
    "a rated match of three played out",
    "a match played out in a DM",
    "a table in a thread",
    "a practice deal",
    "a mention",
    "a restart",
    "two requests at once",
)


def _names(union):
    return [each.__name__ for each in get_args(union)]


def _commands():
    for command in Commands.__cog_app_commands__:
        yield from getattr(command, "commands", [command])


REQUIRED = {
    *(action.value for action in Action),
    *(f"/{command.qualified_name}" for command in _commands()),
    *(
        f"{kind} {phase}"
        for kind in _names(Kind)
        for phase in _names(Phase)
        if _ONLY_FOR.get(phase, kind) == kind and (kind, phase) not in _IMPOSSIBLE
    ),
    *_names(Presence),
    *(member.name for enum in (Ending, Exit, Trouble) for member in enum),
    *_DEEP,
}


def reached_by(step):
    yield "steps"
    yield from (request.action for request in step.requests)
    if step.trouble:
        yield step.trouble.name
    if len(step.requests) > 1:
        yield "two requests at once"
    for event in step.events:
        if type(event) is Change:
            yield from _reached_at(event.before, event.after)
        elif type(event) is Downtime:
            yield "a restart"
        elif type(event) is Write and event.pinged:
            yield "a mention"


def _reached_at(before, table):
    if before is None or before.presence != table.presence:
        yield from table.presence.values()
        yield from table.exits.values()
    if before is not None and before.phase == table.phase:
        return
    yield f"{table.kind} {table.phase}"
    if table.ending:
        yield table.ending
    if table.place.parent:
        yield "a table in a thread"
    if table.stage == (0, True):
        yield "a practice deal"
    if table.ending == "PLAYED_OUT" and table.rated and len(table.seats) > 2:
        yield "a rated match of three played out"
    if table.ending == "PLAYED_OUT" and table.place.owner:
        yield "a match played out in a DM"
