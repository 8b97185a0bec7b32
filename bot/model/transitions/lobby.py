"""Opening a table, agreeing its terms, and the first deal."""

from random import Random

from bot.model.choosing import Choice, chosen
from bot.model.game import Game, Line
from bot.model.kinds import Casual, Daily, InTournament, Kind, Rated, Solo
from bot.model.options import SERVER_OPTIONS, Options, pace_of
from bot.model.person import Location, Person
from bot.model.phases import InPlay, Lobby
from bot.model.player import Player
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions.guards import require_host, require_live, require_seat
from bot.model.transitions.seating import come_back
from bot.model.typed_replace import replace
from engine import record
from engine.cards import shuffler


def new_lobby(table_id: int, location: Location, options: Options, host: Player, now: float) -> Game:
    phase = Lobby(opened_at=now, closes_at=now + pace_of(options).idle_lobby)
    return Game(
        Table(
            id=table_id,
            location=location,
            options=options,
            kind=Casual(host=0),
            phase=phase,
            seats=(host,),
            changed_at=now,
        )
    )


def choose(game: Game, person: Person, choice: Choice) -> Game:
    table = game.table
    require_host(game.table, person)
    if not isinstance(table.phase, Lobby):
        raise RefusedError(Refusal.OPTIONS_FIXED)
    if choice.name in SERVER_OPTIONS:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    options = chosen(table.options, choice)
    if options == table.options:
        return game
    phase = replace(table.phase, version=table.phase.version + 1)
    return game.with_table(replace(table, options=options, phase=phase))


def with_rating_cap(game: Game, *, reached: bool) -> Game:
    phase = game.table.phase
    if not isinstance(phase, Lobby) or phase.rating_capped == reached:
        return game
    return game.with_phase(replace(phase, rating_capped=reached, version=phase.version + 1))


def deal(game: Game, person: Person, seen_version: int, now: float, chance: Random) -> Game:
    table, lobby = game.table, game.table.phase
    require_live(game.table, person)
    seat = require_seat(table, person)
    if not isinstance(lobby, Lobby):
        return come_back(game, person)
    if table.challenged is not None:
        raise RefusedError(Refusal.CHALLENGE_WAITS)
    if seat != table.host and now < (opens := lobby.opened_at + table.pace.anyone_deals_after):
        raise RefusedError(Refusal.HOST_DEALS, when=opens)
    if seen_version != lobby.version:
        raise RefusedError(Refusal.OPTIONS_CHANGED)
    return deal_as_agreed(game, lobby, now, chance)


def deal_as_agreed(game: Game, lobby: Lobby, now: float, chance: Random) -> Game:
    table, kind = game.table, game.table.kind
    if isinstance(kind, Casual) and table.wants_rating and not lobby.rating_capped:
        kind = Rated(kind.host, entrants=tuple(range(len(table.seats))))
    return _dealt(game, kind, now, chance)


def deal_in_private(game: Game, kind: Solo | Daily, now: float, chance: Random) -> Game:
    return _dealt(game, kind, now, chance)


def deal_in_tournament(
    game: Game, kind: InTournament, seats: tuple[Player, ...], now: float, chance: Random
) -> Game:
    return _dealt(game.with_table(replace(game.table, seats=seats)), kind, now, chance)


def _dealt(game: Game, kind: Kind, now: float, chance: Random) -> Game:
    table = game.table
    terms = table.terms
    seats = table.seats + (None,) * (terms.seats - len(table.seats))
    table = replace(table, kind=kind, seats=seats, phase=InPlay(table.idle_clock(now)))
    match, line = record.start(terms, chance.randrange(terms.seats), shuffler(chance))
    return game.with_table(table).advanced(match, Line(line, opens_deal=match.deal_number))
