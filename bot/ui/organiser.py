"""The controls and questions of a tournament's organiser."""

from discord import ButtonStyle

from bot.model.person import Person
from bot.model.tournament.entry import gives_up_entry
from bot.model.tournament.state import SignUp, Tournament
from bot.ui.components import Accent, Picker, Screen, lines, panel, row, small
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import shown
from bot.ui.questions import confirmation
from bot.ui.tournament import button, terms_line


def organiser_screen(tournament: Tournament, fmt: Formatter) -> Screen:
    say = fmt.say
    start = button(say("Start"), Action.BEGIN, tournament, ButtonStyle.success)
    return (
        panel(Accent.NOTICE, lines(f"### {say('Tournament')}", small(terms_line(tournament, fmt)))),
        Picker(custom_id(Action.EXPEL, NO_TABLE, tournament.id), say("Remove a player")),
        row(
            start if isinstance(tournament.phase, SignUp) else None,
            button(say("Call it off"), Action.CANCEL_TOURNAMENT, tournament),
        ),
    )


def rivals_cost(fmt: Formatter) -> str:
    return f"**{fmt.say('You are playing in the same tournament, so this also removes you from it.')}**"


def removal_question(
    tournament: Tournament, by: Person, person: Person, fmt: Formatter, *, rivals: bool
) -> Screen:
    say = fmt.say
    text = say(
        "Remove {name} from this tournament for good? They finish any table that they are at, and keep their points.",
        name=shown(person, say),
    )
    shut_out = say("You cannot join it yourself afterwards.") if gives_up_entry(tournament, by) else None
    text = lines(text, rivals_cost(fmt) if rivals else shut_out)
    return confirmation(
        text, say("Yes, remove them"), Action.EXPEL, fmt, tournament.id, person.id, stage=int(rivals)
    )


def call_off_question(tournament: Tournament, fmt: Formatter) -> Screen:
    say = fmt.say
    text = say(
        "Call this tournament off for good? Its tables end, and nobody wins it. Finished deals still count."
    )
    about = lines(
        text,
        small(terms_line(tournament, fmt)),
        small(say("players: {count}", count=len(tournament.still_in))),
    )
    return confirmation(
        about, say("Yes, call it off"), Action.CANCEL_TOURNAMENT, fmt, tournament.id, stage=tournament.edition
    )
