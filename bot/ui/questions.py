"""What is asked before anything that cannot be undone. Each question names the table and the cost."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.model.kinds import Motion, Vote
from bot.model.person import Person
from bot.model.settlement import is_behind
from bot.model.table import Table
from bot.ui.components import Accent, Button, Panel, Row, Screen, dotted, lines, panel, row, small
from bot.ui.custom_ids import NO_TABLE, YES, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.limits import MOST_CHOICES
from bot.ui.notices import notice
from bot.ui.options import people_menu
from bot.ui.position import heading
from bot.ui.terms import headline
from engine.view import PublicView


def _about(table: Table, public: PublicView | None, fmt: Formatter, *texts: str | None) -> Panel:
    if public is None:
        terms = headline(table.options, table.terms, fmt.say)
        which = lines(small(terms), small(fmt.people(table, table.people)))
    else:
        countdown = public.terms.rules.countdown
        scores = (
            f"{fmt.name(table, seat)} {fmt.score(public, seat) if countdown else score}"
            for seat, score in enumerate(public.scores)
        )
        which = lines(heading(table, public, fmt), small(dotted(*scores)))
    return panel(Accent.NOTICE, which, *texts)


def _yes_or_no(yes: str, table: Table, action: Action, stage: int, fmt: Formatter, *arguments: object) -> Row:
    return _choice(yes, custom_id(action, table.id, *arguments, YES, stage), fmt)


def _choice(yes: str, yes_id: str, fmt: Formatter) -> Row:
    return row(
        Button(yes, yes_id, ButtonStyle.danger), Button(fmt.say("Cancel"), custom_id(Action.NO, NO_TABLE))
    )


def confirmation(
    text: str, yes: str, action: Action, fmt: Formatter, *arguments: object, stage: int = 0
) -> Screen:
    """About no one table."""
    return *notice(text), _choice(yes, custom_id(action, NO_TABLE, *arguments, YES, stage), fmt)


def ways_to_end(table: Table, public: PublicView, seat: int, stage: int, fmt: Formatter) -> Screen:
    say, votes = fmt.say, table.votes

    def vote(motion: Motion, cast: str, withdraw: str, *, disabled: bool = False) -> Button:
        voted = Vote(seat, motion) in votes
        label = f"{withdraw if voted else cast} ({sum(each.motion is motion for each in votes)}/{len(table.still_in)})"
        return Button(
            label, custom_id(Action.VOTE, table.id, motion, stage, int(not voted)), disabled=disabled
        )

    return (
        _about(
            table,
            public,
            fmt,
            lines(
                say("**Resign**: you are out, and placed below everyone who stays."),
                say("**Call it off**: the match ends for good, with no result for those still in."),
                say("**Continue later**: the match is parked until everyone comes back."),
                small(say("A vote needs everyone still in, and lapses with the deal.")),
                small(say("If nobody resumes this parked match, its finished deals stand."))
                if table.parked
                else None,
            ),
        ),
        row(Button(say("Resign"), custom_id(Action.RESIGN, table.id), ButtonStyle.danger)),
        row(vote(Motion.CALL_OFF, say("Vote to call it off"), say("Withdraw vote to call off"))),
        row(
            vote(
                Motion.CONTINUE_LATER,
                say("Vote to continue later"),
                say("Withdraw vote to continue later"),
                disabled=table.parked,
            )
        ),
    )


def moderating(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    say = fmt.say
    return (
        _about(
            table, public, fmt, say("As a moderator you can call this rated match off, or put a player out.")
        ),
        row(Button(say("Call the match off"), custom_id(Action.CALL_OFF, table.id))),
        *people_menu(table, Action.PUT_OUT, say("Put a player out"), fmt),
    )


def call_off_question(
    table: Table, public: PublicView | None, person: Person, stage: int, fmt: Formatter
) -> Screen:
    say, seat = fmt.say, table.seat_ever_of(person)
    if public is None:
        question = say("Close this lobby for everyone in it?")
    elif seat is not None and is_behind(table, public, seat):
        question = say(
            "End this table for good? You are behind, so it counts as a match that you lost. Finished deals count too."
        )
    else:
        question = say(
            "End this table for good? Nobody who is still in wins or loses the match. Finished deals still count."
        )
    return _about(table, public, fmt, question), _yes_or_no(
        say("Yes, end it"), table, Action.CALL_OFF, stage, fmt
    )


def resign_question(table: Table, public: PublicView, stage: int, fmt: Formatter) -> Screen:
    question = fmt.say(
        "Resign this rated match? You are placed below everyone who stays, and your rating goes by that place."
    )
    return _about(table, public, fmt, question), _yes_or_no(
        fmt.say("Yes, resign"), table, Action.RESIGN, stage, fmt
    )


def leave_question(table: Table, public: PublicView | None, stage: int, fmt: Formatter) -> Screen:
    """In a rated slow game, where the three turns can pass in seconds."""
    say = fmt.say
    question = say("Leave this rated match? The AI plays your turns at once, and each counts as missed.")
    cost = f"**{say('Missing three turns in a row puts you out, below those who stay.')}**"
    return (
        _about(table, public, fmt, question, cost),
        _yes_or_no(say("Yes, leave"), table, Action.LEAVE, stage, fmt),
    )


def put_out_question(table: Table, public: PublicView, seat: int, stage: int, fmt: Formatter) -> Screen:
    question = fmt.say(
        "Put {name} out? They are placed below everyone who stays, and their rating goes by that place.",
        name=fmt.person(table, seat),
    )
    controls = _yes_or_no(
        fmt.say("Yes, put them out"), table, Action.PUT_OUT, stage, fmt, table.people[seat].id
    )
    return _about(table, public, fmt, question), controls


def remove_question(table: Table, public: PublicView | None, seat: int, stage: int, fmt: Formatter) -> Screen:
    say = fmt.say
    question = say(
        "Remove {name}? They cannot come back to this table or its rematches.", name=fmt.person(table, seat)
    )
    cost = say("The AI takes over their seat and its score. They keep their finished deals.")
    controls = _yes_or_no(say("Yes, remove them"), table, Action.REMOVE, stage, fmt, table.people[seat].id)
    return _about(
        table, public, fmt, lines(question, cost if public and table.player(seat).dealt_in else None)
    ), controls


def last_vote_question(table: Table, public: PublicView, stage: int, fmt: Formatter) -> Screen:
    say = fmt.say
    question = say(
        "Yours is the last vote needed. Call the match off for good, with no result for those still in?"
    )
    vote = Motion.CALL_OFF, stage, 1
    return _about(table, public, fmt, question), _yes_or_no(
        say("Yes, call it off"), table, Action.VOTE, stage, fmt, *vote
    )


def forget_question(rated: Sequence[Table], fmt: Formatter) -> Screen:
    """`rated` is the rated matches that the person is still in."""
    say, rated_matches = fmt.say, len(rated)
    channels = list(dict.fromkeys(f"<#{table.location.channel_id}>" for table in rated))[:MOST_CHOICES]
    question = say(
        "Erase everything this bot has stored about you? You leave every table, and your name and id are "
        "removed from past games. Other people keep their results. This cannot be undone."
    )
    cost = say.plural(
        "It also resigns your {count} unfinished rated match.",
        "It also resigns your {count} unfinished rated matches.",
        rated_matches,
    )
    return *notice(lines(question, f"**{cost}** {' '.join(channels)}" if rated_matches else None)), row(
        Button(say("Yes, forget me"), custom_id(Action.FORGET, NO_TABLE, rated_matches), ButtonStyle.danger),
        Button(say("Cancel"), custom_id(Action.KEEP, NO_TABLE)),
    )
