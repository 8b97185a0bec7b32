"""A tournament's public message: its sign-up, its standings, and how it ended."""

from discord import ButtonStyle

from bot.i18n import mark
from bot.model.pace import MINUTE
from bot.model.tournament import schedule
from bot.model.tournament.points import FOR_FIRST, ranking
from bot.model.tournament.state import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Absence,
    Break,
    Close,
    Closed,
    Hitch,
    Round,
    SignUp,
    Tournament,
)
from bot.pictures.podium import draw_podium
from bot.ui import buttons
from bot.ui.components import (
    Accent,
    Button,
    Divider,
    Picture,
    Screen,
    countdown,
    dotted,
    in_rows,
    lines,
    panel,
    row,
    small,
)
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import LISTED_NAME, escaped, shown, told_apart
from bot.ui.standings import place_mark
from bot.ui.terms import headline, house_rules, round_name

LEADERS_SHOWN, ENTRANTS_NAMED = 10, 20
_ABSENCES = {
    Absence.LEFT: mark("withdrawn"),
    Absence.NO_SHOW: mark("away too long"),
    Absence.REMOVED: mark("removed"),
}
_HITCHES = {
    Hitch.NOT_PERMITTED: mark("I cannot make the tables' threads without **Create Public Threads** here."),
    Hitch.NO_ROOM: mark(
        "I cannot make the tables' threads, because this server has as many as Discord allows."
    ),
    Hitch.FAILED: mark("Discord has refused me a thread. I will keep trying."),
}
_CLOSES = {
    Close.PLAYED_OUT: mark("Nobody stayed to the end of the final, so there is no winner."),
    Close.CALLED_OFF: mark("{name} has called the tournament off, so there is no winner."),
    Close.TOO_FEW: mark("Too few players are in it to go on."),
    Close.LAPSED: mark("Nobody started this tournament within a week."),
    Close.NO_THREADS: mark("The tournament has ended, because its threads could not be made for an hour."),
    Close.CHANNEL_GONE: mark("That tournament is over."),
    Close.NEVER_SHOWN: mark("That tournament is over."),
}


def button(
    label: str, action: Action, tournament: Tournament, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, custom_id(action, NO_TABLE, tournament.id), style)


def tournament_screen(tournament: Tournament, fmt: Formatter) -> Screen:
    phase = tournament.phase
    if isinstance(phase, SignUp):
        return _sign_up(tournament, phase, fmt)
    return (
        _closed(tournament, phase, fmt) if isinstance(phase, Closed) else _under_way(tournament, phase, fmt)
    )


def terms_line(tournament: Tournament, fmt: Formatter) -> str:
    terms = headline(tournament.options, schedule.usual_terms(tournament.options), fmt.say)
    return fmt.say("{terms} each round", terms=terms)


def _sign_up(tournament: Tournament, phase: SignUp, fmt: Formatter) -> Screen:
    say, options, entrants = fmt.say, tournament.options, tournament.entrants
    usual, longest = schedule.minutes_in_all(tournament)
    when = countdown(phase.until)
    start = (
        say("It starts {when}.", when=when)
        if phase.starts_itself
        else say("It starts when an organiser presses Start.")
    )
    signed_up = say(
        "Signed up: {count}. It needs {fewest} players, and has room for {most}.",
        count=len(entrants),
        fewest=FEWEST_ENTRANTS,
        most=MOST_ENTRANTS,
    )
    names = [shown(each.person, say) for each in entrants[-ENTRANTS_NAMED:]]
    return (
        panel(
            Accent.FELT,
            lines(
                f"## {say('Tournament')}",
                f"**{terms_line(tournament, fmt)}**",
                house_rules(options, schedule.usual_terms(options).seats, say, short=True),
                "⏱️ " + say("About {usual} minutes, {longest} at most", usual=usual, longest=longest),
                small(say("More players can add rounds, and time."))
                if schedule.may_grow(tournament)
                else None,
                start,
                _hitch(tournament, fmt),
            ),
            Divider(),
            lines(
                f"**{signed_up}**",
                ", ".join(["…"] * (len(entrants) > ENTRANTS_NAMED) + names),
            ),
            Divider(),
            lines(
                small(
                    say.plural(
                        "{count} round at tables of three to five, then a final for the top four. It is not rated.",
                        "{count} rounds at tables of three to five, then a final for the top four. It is not rated.",
                        schedule.rounds_of(tournament),
                    )
                ),
                small(
                    say(
                        "You are mentioned at your table. "
                        "Your time bank is {minutes} minutes a round, and then the AI plays for you.",
                        minutes=schedule.bank(options) // MINUTE,
                    )
                ),
                scoring_line(fmt),
                _removal(tournament, fmt),
            ),
        ),
        row(
            button(say("Join"), Action.ENTER, tournament, ButtonStyle.primary),
            button(say("Leave"), Action.WITHDRAW, tournament),
            button(say("Start"), Action.BEGIN, tournament, ButtonStyle.success),
        ),
        row(
            button(say("Rules"), Action.TOURNAMENT_RULES, tournament),
            button(say("Organise"), Action.ORGANISE, tournament),
        ),
    )


def scoring_line(fmt: Formatter) -> str | None:
    return small(
        fmt.say(
            "A table's first earns {points} points and its last none. "
            "Ties go by the opponents' average points, then by lot.",
            points=FOR_FIRST,
        )
    )


def _removal(tournament: Tournament, fmt: Formatter) -> str | None:
    if tournament.last_removal is None:
        return None
    say, (person, by) = fmt.say, tournament.last_removal
    return small(say("{by} removed {name}.", by=shown(by, say), name=shown(person, say)))


def _hitch(tournament: Tournament, fmt: Formatter) -> str | None:
    hitch = tournament.hitch if schedule.lacks_threads(tournament) else None
    return None if hitch is None else f"⚠️ {fmt.say(_HITCHES[hitch])}"


def stage(tournament: Tournament, phase: Break | Round, fmt: Formatter) -> str:
    say = fmt.say
    if isinstance(phase, Round) and phase.final:
        names = [_name(tournament, number, fmt) for number in phase.seatings[0].entrants]
        thread = f"<#{phase.seatings[0].thread_id}>"
        return say("{names} are playing in {thread}.", names=say.listing(names), thread=thread)
    if isinstance(phase, Round):
        return say("The tables are playing. The standings follow when the last has finished.")
    if schedule.lacks_threads(tournament):
        made, needed = len(tournament.threads), schedule.threads_needed(tournament)
        making = say("Making the tables' threads: {made} of {needed}.", made=made, needed=needed)
        return _hitch(tournament, fmt) or making
    return say("It starts {when}.", when=countdown(phase.until))


def round_title(tournament: Tournament, phase: Break | Round, fmt: Formatter) -> str:
    final = phase.final if isinstance(phase, Round) else schedule.final_is_next(tournament)
    return round_name(None if final else tournament.rounds_played + 1, fmt.say)


def _under_way(tournament: Tournament, phase: Break | Round, fmt: Formatter) -> Screen:
    say, playing = fmt.say, isinstance(phase, Round)
    played = say(
        "Standings after round {number} of {rounds}",
        number=tournament.rounds_played,
        rounds=tournament.rounds,
    )
    standings = lines(f"**{played}**", leaders(tournament, fmt)) if tournament.rounds_played else None
    joinable = schedule.takes_newcomers(tournament)
    return (
        panel(
            Accent.FELT,
            lines(f"### {round_title(tournament, phase, fmt)}", stage(tournament, phase, fmt)),
            Divider() if standings else None,
            standings,
            Divider(),
            lines(
                small(
                    dotted(
                        terms_line(tournament, fmt), say("players: {count}", count=len(tournament.still_in))
                    )
                ),
                _removal(tournament, fmt),
            ),
        ),
        row(
            button(say("My hand"), Action.MY_TABLE, tournament, ButtonStyle.primary) if playing else None,
            buttons.my_place(tournament.id, fmt),
        ),
        row(
            button(say("Join"), Action.ENTER, tournament) if joinable else None,
            button(say("Leave"), Action.WITHDRAW, tournament),
            button(say("Organise"), Action.ORGANISE, tournament),
        ),
    )


def _name(tournament: Tournament, number: int, fmt: Formatter) -> str:
    names = tuple([each.person.name if each.person else "" for each in tournament.entrants])
    return escaped(told_apart(names, LISTED_NAME)[number]) or shown(
        tournament.entrants[number].person, fmt.say
    )


def standing_line(tournament: Tournament, place: int, number: int, fmt: Formatter) -> str:
    say, entrant, phase = fmt.say, tournament.entrants[number], tournament.phase
    won = isinstance(phase, Closed) and phase.winner is not None
    # Their points did not decide their places, and would seem out of order.
    finalist = isinstance(phase, Closed) and phase.reason is Close.PLAYED_OUT and number in phase.finalists
    return dotted(
        f"{place_mark(place) if won else f'`{place}`'} **{_name(tournament, number, fmt)}**",
        say("finalist") if finalist else fmt.points(entrant.points),
        entrant.absence and say(_ABSENCES[entrant.absence]),
    )


def leaders(tournament: Tournament, fmt: Formatter) -> str:
    top = enumerate(ranking(tournament)[:LEADERS_SHOWN], start=1)
    return lines(*(standing_line(tournament, place, number, fmt) for place, number in top))


def _closed(tournament: Tournament, phase: Closed, fmt: Formatter) -> Screen:
    say, title, picture = fmt.say, fmt.say("Tournament"), None
    why: str | None = say(_CLOSES[phase.reason], name=shown(phase.by, say))
    if phase.winner is not None:
        title = "🏆 " + say("{name} wins the tournament", name=_name(tournament, phase.winner, fmt))
        picture = Picture(
            draw_podium, (len(phase.finalists), tournament.id), say("The podium, with a cup for the winner")
        )
        if phase.reason is Close.PLAYED_OUT:
            why = small(say("The final decides its players' places, and the standings settle its ties."))
    return (
        panel(
            Accent.WAITING if picture is None else Accent.RESULT,
            f"## {title}",
            picture,
            why,
            leaders(tournament, fmt) if tournament.rounds_played else None,
            small(terms_line(tournament, fmt)),
        ),
        *in_rows([buttons.my_place(tournament.id, fmt)] if tournament.rounds_played else ()),
    )
