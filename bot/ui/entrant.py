"""One player's place in a tournament."""

from discord import ButtonStyle

from bot.model.person import Person
from bot.model.tournament.entry import why_no_entry
from bot.model.tournament.points import opponents_points, ranking
from bot.model.tournament.schedule import final_is_next, takes_newcomers
from bot.model.tournament.state import Absence, Break, Closed, Round, SignUp, Tournament
from bot.ui.components import Accent, Screen, in_rows, lines, panel, small
from bot.ui.custom_ids import Action
from bot.ui.formatter import Formatter
from bot.ui.tournament import button, round_title, scoring_line, stage, standing_line


def place_screen(
    tournament: Tournament, person: Person, fmt: Formatter, *, organiser: bool = False
) -> Screen:
    say, phase, number = fmt.say, tournament.phase, tournament.number_of(person)
    seating, title, progress, place = tournament.seating_of(person), say("Tournament"), None, None
    if isinstance(phase, Break | Round):
        title, progress = round_title(tournament, phase, fmt), small(stage(tournament, phase, fmt))
    if number is not None and tournament.rounds_played:
        mean = f"{float(opponents_points(tournament, number)):.1f}"
        place = lines(
            standing_line(tournament, ranking(tournament).index(number) + 1, number, fmt),
            small(
                say(
                    "Of {count} players. Your opponents average {mean} points.",
                    count=len(tournament.entrants),
                    mean=mean,
                )
            ),
            scoring_line(fmt),
        )
    table = say("Your table is in {thread}.", thread=f"<#{seating.thread_id}>") if seating else None
    may_join = number not in tournament.still_in and why_no_entry(tournament, person) is None
    return (
        panel(
            Accent.NOTICE,
            lines(f"### {title}", progress),
            lines(table, _entry(tournament, person, fmt)),
            place,
        ),
        *in_rows(
            (
                button(say("My hand"), Action.MY_TABLE, tournament, ButtonStyle.primary) if seating else None,
                button(say("Join"), Action.ENTER, tournament) if may_join else None,
                button(say("Organise"), Action.ORGANISE, tournament)
                if organiser and not tournament.closed
                else None,
            )
        ),
    )


def _entry(tournament: Tournament, person: Person, fmt: Formatter) -> str | None:
    say, phase, number = fmt.say, tournament.phase, tournament.number_of(person)
    if number is None:
        return say("You are not in this tournament.")
    absence = tournament.entrants[number].absence
    if isinstance(phase, Closed) or (isinstance(phase, Round) and phase.final):
        return None
    if absence is Absence.REMOVED:
        return say("You were removed from this tournament, and cannot join it again.")
    if absence is not None:
        return say("You will not be seated again, unless you press Join. You keep your points.")
    if tournament.seating_of(person):
        return None
    if not isinstance(phase, SignUp) and (not takes_newcomers(tournament) or final_is_next(tournament)):
        return say("The top four who remain will play the final.")
    return say("You are in. I will mention you when your table is ready.")
