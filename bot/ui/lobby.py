"""The lobby: the terms, who is seated, and what is at stake."""

from bot.model.duration import days, minutes
from bot.model.kinds import RATED_A_DAY, RATED_HINTS
from bot.model.phases import Lobby
from bot.model.table import Table
from bot.ui.components import Accent, Divider, Panel, countdown, dotted, lines, panel, small
from bot.ui.formatter import Formatter, ai_name
from bot.ui.names import safe
from bot.ui.rules import in_brief
from bot.ui.terms import ai_label, headline, house_rules, origin
from engine.rules import Terms

MOST_GUESTS_NAMED = 8


def lobby_panel(table: Table, lobby: Lobby, fmt: Formatter, *notes: str | None) -> Panel:
    say, options = fmt.say, table.options
    terms = table.terms
    roles = {table.host: f" ({say('host')})", table.challenged: f" ({say('challenged')})"}
    people = [f"**{fmt.person(table, seat)}**{roles.get(seat, '')}" for seat, _ in table.players]
    computers = [f"{ai_name(seat)} ({ai_label(options, say)})" for seat in range(len(people), terms.seats)]
    return panel(
        Accent.FELT,
        lines(
            f"## {say('Crazy Eights')}",
            f"**{headline(options, terms, say)}**",
            f"⏱️ {_duration(table, terms, fmt)}",
            small(origin(options.saved, say) if options.saved else None),
            house_rules(options, terms.seats, say),
            small(in_brief(terms, say)),
            small(dotted(say("A practice deal comes first") if terms.practice else None, _timer(table, fmt))),
        ),
        Divider(),
        lines(*(f"{number}. {seat}" for number, seat in enumerate(people + computers, start=1))),
        Divider(),
        lines(
            _guests(table, fmt),
            small(_stakes(table, lobby, fmt)),
            small(_dealing(table, lobby, fmt)),
            *notes,
        ),
    )


def _duration(table: Table, terms: Terms, fmt: Formatter) -> str:
    people = len(table.seats)
    if table.slow:
        count = days(terms, max(people, 2), table.options.turn_hours)
        return fmt.say.plural(
            "A slow game, of about {count} day", "A slow game, of about {count} days", count
        )
    return fmt.say.plural("About {count} minute", "About {count} minutes", minutes(terms, people))


def _timer(table: Table, fmt: Formatter) -> str | None:
    options = table.options
    if table.slow:
        return fmt.say("{hours} hours a turn. A turn with no choice plays itself.", hours=options.turn_hours)
    return fmt.say("{seconds} seconds a turn", seconds=options.turn_seconds) if len(table.seats) > 1 else None


def _guests(table: Table, fmt: Formatter) -> str | None:
    if table.guests is None or table.challenged is not None:
        return None
    welcome = [guest for guest in table.guests if guest.key not in table.barred]
    waited_for = [safe(guest.name) for guest in welcome if table.seat_of(guest) is None]
    more = ["…"] * (len(waited_for) > MOST_GUESTS_NAMED)
    return dotted(f"🔒 {fmt.say('Invitation only')}", ", ".join(waited_for[:MOST_GUESTS_NAMED] + more))


def _dealing(table: Table, lobby: Lobby, fmt: Formatter) -> str:
    say = fmt.say
    if table.challenged is not None:
        return say("Accepting deals the cards. The challenge lapses {when}.", when=countdown(lobby.closes_at))
    if len(table.seats) == 1:
        return say("Join, or press Deal and the AI takes the empty seats.")
    opens = countdown(lobby.opened_at + table.pace.anyone_deals_after)
    return say("The host presses Deal. Anyone seated can too, starting {when}.", when=opens)


def _stakes(table: Table, lobby: Lobby, fmt: Formatter) -> str | None:
    if not table.wants_rating:
        return None
    if lobby.rating_capped:
        return fmt.say(
            "Unrated: two of you have reached the limit of {limit} rated matches together in a day.",
            limit=RATED_A_DAY,
        )
    if table.slow:
        return fmt.say(
            "Rated, with hints limited to {limit} each. "
            "Whoever resigns, or misses three turns in a row, is placed last.",
            limit=RATED_HINTS,
        )
    return fmt.say(
        "Rated, with hints limited to {limit} each. Whoever resigns, or is away for five minutes, is placed last.",
        limit=RATED_HINTS,
    )
