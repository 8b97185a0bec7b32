"""What a run must reach. It follows the bot's own declarations, so a new button or kind of table is missed at once."""

from typing import get_args

from bot.i18n import ENGLISH
from bot.model.kinds import Kind
from bot.model.options import OPTIONS, Length, Subject
from bot.model.phases import Ending, Phase
from bot.model.player import Exit, Presence
from bot.ui.custom_ids import Action
from cogs.commands import Commands
from tests.promises.fake_discord import Write
from tests.promises.step import SHARING, Change, Downtime, Trouble

_ONLY_FOR = {"Lobby": "Casual", "Recalling": "Rated"}
_IMPOSSIBLE = {("Daily", "BetweenDeals")}
_DEEP = (
    "a rated match of three played out",
    "a match played out in a DM",
    "a table in a thread",
    "a practice deal",
    "a rated match of a fixed number of deals played out",
    "a reaction on the table",
    "a reaction behind More",
    "a table in another language",
    "a practice deal ended by a real one",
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
    *(f"option {name}" for name in OPTIONS),
    *(f"settings page {page}" for page in Subject),
    *(f"options page {page}" for page in Subject if page is not Subject.SERVER),
    *(f"length {length} played out" for length in Length),
    *(f"{action} posted" for action in SHARING),
    *_names(Presence),
    *(member.name for enum in (Ending, Exit, Trouble) for member in enum),
    *_DEEP,
}


def reached_by(step):
    yield "steps"
    for request in step.requests:
        yield request.action
        if request.action in ("choose", "default"):
            yield f"option {request.control.arguments[0]}"
        elif request.action in ("options", "settings") and request.control.arguments:
            yield f"{request.action} page {request.control.arguments[0]}"
        elif request.action in SHARING and step.public_posts(request):
            yield f"{request.action} posted"
    if step.trouble:
        yield step.trouble.name
    if len(step.requests) > 1:
        yield "two requests at once"
    for event in step.events:
        if type(event) is Change:
            yield from _reached_at(event.before, event.after)
            if event.by("deal") and event.after.ending == "ABANDONED":
                yield "a practice deal ended by a real one"
            if event.is_reaction:
                yield "a reaction behind More" if event.request.in_private else "a reaction on the table"
        elif type(event) is Downtime:
            yield "a restart"
        elif type(event) is Write and event.pinged:
            yield "a mention"
        elif type(event) is Write and event.new and event.seen.table and event.seen.language != ENGLISH:
            yield "a table in another language"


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
    if table.ending == "PLAYED_OUT":
        yield f"length {table.options.length} played out"
    if table.ending == "PLAYED_OUT" and table.rated and table.match.terms.target is None:
        yield "a rated match of a fixed number of deals played out"
    if table.ending == "PLAYED_OUT" and table.rated and len(table.seats) > 2:
        yield "a rated match of three played out"
    if table.ending == "PLAYED_OUT" and table.place.owner:
        yield "a match played out in a DM"
