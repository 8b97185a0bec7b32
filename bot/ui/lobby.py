"""The lobby: the terms, who is seated, and what is at stake."""

from bot.model.duration import minutes
from bot.model.kinds import RATED_A_DAY, RATED_HINTS
from bot.model.options import terms_of
from bot.model.phases import Lobby
from bot.model.table import Table
from bot.ui.components import Accent, Divider, Panel, countdown, dotted, lines, panel, small
from bot.ui.formatter import Formatter, ai_name
from bot.ui.rules import in_brief
from bot.ui.terms import ai_label, headline, house_rules, origin


def lobby_panel(table: Table, lobby: Lobby, fmt: Formatter, *notes: str | None) -> Panel:
    say, options = fmt.say, table.options
    terms = terms_of(options, len(table.seats))
    people = [
        f"**{fmt.person(table, seat)}**" + (f" ({say('host')})" if seat == table.host else "")
        for seat, _ in table.players
    ]
    computers = [f"{ai_name(seat)} ({ai_label(options, say)})" for seat in range(len(people), terms.seats)]
    timer = say("{seconds} seconds a turn", seconds=options.turn_seconds) if len(people) > 1 else None
    dealing = say("Join, or press Deal and the AI takes the empty seats.")
    if len(people) > 1:
        opens = countdown(lobby.opened_at + table.pace.anyone_deals_after)
        dealing = say("The host presses Deal. Anyone seated can too, starting {when}.", when=opens)
    return panel(
        Accent.FELT,
        lines(
            f"## {say('Crazy Eights')}",
            f"**{headline(options, terms, say)}**",
            "⏱️ " + say.plural("About {count} minute", "About {count} minutes", minutes(terms, len(people))),
            small(origin(options.saved, say) if options.saved else None),
            house_rules(options, terms.seats, say),
            small(in_brief(terms, say)),
            small(dotted(say("A practice deal comes first") if terms.practice else None, timer)),
        ),
        Divider(),
        lines(*(f"{number}. {seat}" for number, seat in enumerate(people + computers, start=1))),
        Divider(),
        lines(small(_stakes(table, lobby, fmt)), small(dealing), *notes),
    )


def _stakes(table: Table, lobby: Lobby, fmt: Formatter) -> str | None:
    if not table.wants_rating:
        return None
    if lobby.rating_capped:
        return fmt.say(
            "Unrated: two of you have reached the limit of {limit} rated matches together in a day.",
            limit=RATED_A_DAY,
        )
    return fmt.say(
        "Rated, with hints limited to {limit} each. Whoever resigns, or is away for five minutes, is placed last.",
        limit=RATED_HINTS,
    )
