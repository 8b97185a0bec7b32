"""What a run must reach. It follows the bot's own declarations, so a new button or kind of table is missed at once."""

from typing import get_args

from bot.i18n import ENGLISH
from bot.model.kinds import Kind
from bot.model.option import Subject
from bot.model.options import OPTIONS, Length
from bot.model.phases import Ending, Phase
from bot.model.player import Exit, Presence
from bot.model.tournament.state import Absence, Close
from bot.ui.custom_ids import Action
from cogs.commands import Commands
from engine.events import CalledLast, Caught
from engine.presets import PRESETS
from tests.promises.acts import DEEDS, acts_in
from tests.promises.fake_discord import ThreadMade, Write
from tests.promises.servers import reported_done
from tests.promises.step import CHALLENGING, SHARING, TYPING, Change, Downtime, TournamentChange, Trouble

_ONLY_FOR = {"Lobby": "Casual", "Recalling": "Rated"}
_IMPOSSIBLE = {("Daily", "BetweenDeals"), ("InTournament", "Parked")}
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
    "a review of a whole match",
    "a mention",
    "a restart",
    "two requests at once",
)
_OWN_RULES = (
    "a call in good time",
    "a late call",
    "a catch by a person",
    "a catch by the AI",
    "a stale last",
    "a stale catch",
    "a Catch from an earlier lapse",
    "Done",
    "a card added to a run",
    "a run ended by the clock",
    "a set saved",
    "a set edited",
    "a set renamed",
    "a set pasted",
    "a set saved from a lobby",
    "a set changed while in use",
    "a set refused",
    "a set deleted",
    "a set made the default",
    "a full list suggested",
    "a saved set typed",
    "a saved set played out",
    "changed rules played out",
    "changes undone",
    "a rated match for own points played out",
    "a rated Countdown played out",
    "a rated Countdown cut short",
    "a pause after a going-out",
    "a review under a saved set",
    "a review under changed rules",
)
_GAME_NIGHT = (
    "a slow game played out",
    "a slow turn's reminder",
    "a slow turn that ran out",
    "a slow deadline put off",
    "out of a slow game",
    "a slow match forfeited by leaving",
    "a slow game that expired",
    "a move from another channel",
    "a challenge accepted",
    "a challenge that lapsed",
    "a challenge to the bot",
    "a challenge refused for a limit",
    "a guest who joined",
    "a round of two tables scored",
    "a final played again",
    "a tournament that started itself",
    "a thread made in a locked moment",
    "a barred person refused",
    "a season's title",
    "a tournament's title",
)
_TOLD = {
    "a challenge refused for a limit": "not accepted your last challenge",
    "a barred person refused": "has barred you",
    "a season's title": "Season champion",
    "a tournament's title": "Tournament winner",
}


def _names(union):
    return [each.__name__ for each in get_args(union)]


def _commands():
    for command in Commands.__cog_app_commands__:
        yield from getattr(command, "commands", [command])
    yield Commands(None).apps_entry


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
    *(f"{key} played out" for key in PRESETS),
    *(f"a review under {key}" for key in PRESETS),
    f"/{TYPING}",
    *_DEEP,
    *_OWN_RULES,
    *_GAME_NIGHT,
    *(f"act {deed}" for deed in DEEDS),
    *(f"entrant {absence.name}" for absence in Absence),
    # Only threads are ever deleted here.
    *(f"tournament {close.name}" for close in Close if close is not Close.CHANNEL_GONE),
}
# These need trouble that lasts for minutes, which the machine's rules never make.
LEFT_TO_THE_TOUR = {"a thread made in a locked moment", "tournament NO_THREADS"}


def reached_by(step, servers):
    yield "steps"
    for request in step.requests:
        yield request.action
        yield from _reached_with_own_rules(step, request)
        yield from (goal for goal, words in _TOLD.items() if words in request.told)
        if request.action in ("choose", "default"):
            yield f"option {request.control.arguments[0]}"
        elif request.action in ("options", "settings") and request.control.arguments:
            yield f"{request.action} page {request.control.arguments[0]}"
        elif request.action in SHARING and step.public_posts(request):
            yield f"{request.action} posted"
        elif request.action == "review" and "best moves" in request.told:
            yield from _reviewed(request.found, request.told)
    yield from (f"act {act.deed}" for act in acts_in(step))
    if step.trouble:
        yield step.trouble.name
    if len(step.requests) > 1:
        yield "two requests at once"
    for event in step.events:
        if type(event) is Change:
            yield from _reached_at(event.before, event.after)
            yield from _reached_in_play(event)
            yield from _reached_on_game_night(event)
            table = event.after
            saved_now = servers[table.place.guild_id].sets.get(table.options.rules)
            if event.by("move") and table.agreed.saved != saved_now:
                yield "a set changed while in use"
            if event.by("deal") and event.after.ending == "ABANDONED":
                yield "a practice deal ended by a real one"
            if event.is_reaction:
                yield "a reaction behind More" if event.request.in_private else "a reaction on the table"
        elif type(event) is TournamentChange and event.before:
            yield from _reached_in_a_tournament(event)
        elif type(event) is ThreadMade and step.trouble is Trouble.DATABASE_LOCKED:
            yield "a thread made in a locked moment"
        elif type(event) is Downtime:
            yield "a restart"
        elif type(event) is Write and event.pinged:
            yield "a mention"
            if "still your turn" in event.seen.text:
                yield "a slow turn's reminder"
        elif type(event) is Write and event.new and event.seen.table and event.seen.language != ENGLISH:
            yield "a table in another language"


def _reached_on_game_night(change):
    before, after, request = change.before, change.after, change.request
    if before is None:
        if after.slow:
            yield "option pace"
        if after.match and change.by(*CHALLENGING):
            yield "a challenge to the bot"
        return
    if change.by("move") and request.place != after.place and after.day is None:
        yield "a move from another channel"
    if change.by("join") and "Invitation only" in request.on.text and before.seats != after.seats:
        yield "a guest who joined"
    if before.challenged and before.phase != after.phase and (after.match or request is None):
        yield "a challenge accepted" if after.match else "a challenge that lapsed"
    if not (after.slow and before.match and before.live):
        return
    if before.turn == after.turn and before.deadline and (after.deadline or 0) > before.deadline + 1:
        yield "a slow deadline put off"
    elif before.turn != after.turn and request is None:
        yield "a slow turn that ran out"
    if "ABSENT" in after.exits.values():
        yield "a slow match forfeited by leaving" if change.by("leave") else "out of a slow game"
    if after.ending == "PLAYED_OUT":
        yield "a slow game played out"
    elif after.ending == "ABANDONED" and request is None:
        yield "a slow game that expired"


def _reached_in_a_tournament(change):
    before, after = change.before, change.after
    yield from (f"entrant {absence}" for absence in after.absences.values())
    if after.ending:
        yield f"tournament {after.ending}"
    elif before.phase == "SignUp" != after.phase and change.request is None:
        yield "a tournament that started itself"
    elif before.final and after.phase == "Break":
        yield "a final played again"
    elif len(before.seatings) > 1 and before.points != after.points:
        yield "a round of two tables scored"


def _reviewed(table, told):
    yield f"a review under {'a saved set' if table.options.saved else table.options.rules}"
    if table.agreed.rules != table.agreed.base:
        yield "a review under changed rules"
    if "the whole match" in told and not table.countdown:
        yield "a review of a whole match"


def _reached_with_own_rules(step, request):
    action = request.action
    if action in ("last", "catch") and not any(c.request is request and c.new_events for c in step.changes):
        yield f"a stale {action}"
        seat = int(request.control.arguments[0])
        if action == "catch" and request.found.forgotten.get(seat) not in (
            None,
            request.on.table.forgotten.get(seat),
        ):
            yield "a Catch from an earlier lapse"
    elif action == "saveset":
        yield _way_of_saving(request.control) if reported_done(request) else "a set refused"
    elif action == "deleteset" and reported_done(request):
        yield "a set deleted"
    elif request.pressed("Make default") and reported_done(request):
        yield "a set made the default"
    elif len(request.interaction.suggestions or ()) == 25:
        yield "a full list suggested"


def _way_of_saving(form):
    key, code = form.arguments
    if form.table_id:
        return "a set saved from a lobby"
    return {"paste": "a set pasted", "same": "a set renamed"}.get(
        code, "a set saved" if key == "0" else "a set edited"
    )


def _reached_in_play(change):
    before, after, request = change.before, change.after, change.request
    if before is None:
        if after.options.saved and request and "rules" in request.options:
            yield "a saved set typed"
        return
    if change.by("choose") and request.pressed("Undo"):
        yield "changes undone"
    if change.by("pause") and after.paused and after.period[1]:
        yield "a pause after a going-out"
    if before.match and before.match.deal.run and before.match.deal.move_count != after.match.deal.move_count:
        if change.by("move"):
            yield "Done" if request.pressed("Done") else "a card added to a run"
        elif request is None:
            yield "a run ended by the clock"
    for event in change.new_events:
        if type(event) is Caught:
            yield "a catch by a person" if request else "a catch by the AI"
        elif type(event) is CalledLast and change.by("last"):
            yield "a late call" if event.seat in before.forgotten else "a call in good time"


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
    if table.stage == (0, 0, True):
        yield "a practice deal"
    if table.ending == "PLAYED_OUT":
        yield from _played_out(table)
    elif table.ending and table.rated and table.countdown and table.scored:
        yield "a rated Countdown cut short"


def _played_out(table):
    yield "a saved set played out" if table.options.saved else f"{table.options.rules} played out"
    if table.agreed.rules != table.agreed.base:
        yield "changed rules played out"
    if not table.countdown:
        yield f"length {table.options.length} played out"
    if table.rated and table.countdown:
        yield "a rated Countdown played out"
    if table.rated and table.own_points:
        yield "a rated match for own points played out"
    if table.rated and table.match.terms.deals > 1:
        yield "a rated match of a fixed number of deals played out"
    if table.rated and len(table.seats) > 2:
        yield "a rated match of three played out"
    if table.place.owner:
        yield "a match played out in a DM"
