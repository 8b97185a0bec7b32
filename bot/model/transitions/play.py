"""Moves and further deals, for people and for the AI."""

from random import Random

from bot.model.game import Chooser, Game, Line
from bot.model.kinds import Casual
from bot.model.options import Level
from bot.model.person import Person
from bot.model.phases import BetweenDeals, Ending, InPlay
from bot.model.player import PLAYING, Away, Exit, Joining
from bot.model.position_id import last_card_id, position_id
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table, Watch
from bot.model.transitions import stopping
from bot.model.transitions.guards import require_playing
from bot.model.typed_replace import replace
from engine import record
from engine.ai.alertness import alertness_of, who_notices
from engine.ai.players import PLAYERS
from engine.cards import shuffler
from engine.legality import legal_moves
from engine.moves import DRAW, PASS, Illegal, IllegalMoveError, Move, catch, last_card
from engine.view import SeatView, seat_view

SLOW_MISSES_BEFORE_OUT = 3


def own_turn(game: Game, person: Person, seen: str | None = None) -> SeatView:
    """The person's view, provided that it is their turn and, if they name one, the position they saw."""
    seat = require_playing(game, person)
    view = seat_view(game.dealt, seat)
    if seen is not None and seen != position_id(view):
        raise RefusedError(Refusal.STALE)
    if not view.legal:
        raise RefusedError(Refusal.NOT_YOUR_TURN if view.public.outcome is None else Illegal.DEAL_OVER)
    return view


def move(game: Game, person: Person, seen: str, made: Move, now: float, chance: Random) -> Game:
    seat, turn = own_turn(game, person, seen).seat, game.turn
    player = game.table.player(seat)
    if (
        moved := replace(player, missed_turns=0, seconds_away=0, beginner=False, timed_out_after=None)
    ) != player:
        game = game.with_player(seat, moved)
    game = _apply(
        game, made, now, chance, Chooser.PERSON_WITH_HINT if player.hinted_at == seen else Chooser.PERSON
    )
    # One tap of Draw goes on drawing for as long as the rules leave no choice.
    while game.dealt.deal.drawn and legal_moves(game.dealt.deal) == (DRAW,):
        game = _apply(game, DRAW, now, chance)
    return _after_slow_move(game, seat, turn, now) if game.table.slow else game


def _after_slow_move(game: Game, seat: int, turn: tuple[int, int], now: float) -> Game:
    if game.turn != turn:
        game = game.with_player(
            seat, replace(game.table.player(seat), caught_up_to=len(game.dealt.deal.history))
        )
    return game.with_table(replace(game.table, moved_at=now))


def shout(game: Game, person: Person, about: int, seen: str, now: float, chance: Random) -> Game:
    """Call one's own last card, or catch another seat's."""
    seat = require_playing(game, person)
    if about >= len(game.table.seats):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    view, made = seat_view(game.dealt, seat), last_card(seat) if about == seat else catch(seat, about)
    current = seen == last_card_id(view, about)
    if current and about == seat and seat in view.public.last_calls:
        return game
    if current and made in view.shouts:
        return _apply(game, made, now, chance)
    if any((other.about == seat) == (about == seat) for other in view.shouts):
        raise RefusedError(Refusal.STALE)
    raise RefusedError(Illegal.NOTHING_TO_CALL if about == seat else Illegal.NOBODY_TO_CATCH)


def ai_catch(game: Game, now: float, chance: Random) -> Game:
    """The moment to call has passed for the oldest watch."""
    watch, *later = game.table.watches
    game = game.with_table(replace(game.table, watches=tuple(later)))
    return _apply(game, catch(watch.by, watch.seat), now, chance) if _ai_has(game.table, watch.by) else game


def ready(game: Game, person: Person, seen_deal: int) -> Game:
    seat, phase = require_playing(game, person), game.table.phase
    if seen_deal != game.dealt.deal_number:
        raise RefusedError(Refusal.ALREADY_DEALT)
    if not isinstance(phase, BetweenDeals):
        raise RefusedError(Illegal.DEAL_NOT_OVER)
    return game if seat in phase.ready else game.with_phase(replace(phase, ready=(*phase.ready, seat)))


def next_deal(game: Game, now: float, chance: Random) -> Game:
    table = game.table
    match, line = record.next_deal(game.dealt, shuffler(chance))
    for seat, player in table.players:
        if isinstance(player.presence, Joining):
            game = game.with_player(seat, replace(player, presence=PLAYING, first_deal=match.deal_number))
        elif player.timed_out_after is not None or player.caught_up_to:
            game = game.with_player(seat, replace(player, timed_out_after=None, caught_up_to=0))
    if isinstance(table.kind, Casual):
        game = game.with_kind(replace(table.kind, turned_away=()))
    game = stopping.with_host(stopping.without_votes(game))
    game = game.with_phase(InPlay(table.pause or table.idle_clock(now)))
    return game.advanced(match, Line(line, opens_deal=match.deal_number))


def automatic_step(game: Game, now: float, chance: Random) -> Game | None:
    """The next thing that happens without a person, or None if the table now waits for one."""
    table, phase = game.table, game.table.phase
    if isinstance(phase, BetweenDeals):
        everyone = all(seat in phase.ready for seat, player in table.players if player.plays)
        # Nobody is mentioned between deals, so a slow game must not stop there for someone's having left.
        shared = table.present > 1 or any(player.absent for _, player in table.players)
        return next_deal(game, now, chance) if everyone or (table.slow and shared) else None
    if not isinstance(phase, InPlay):
        return None
    deal = game.dealt.deal
    if table.slow and deal.exposed:
        return _apply(game, last_card(deal.exposed[0]), now, chance)
    if _ai_has(table, deal.turn):
        away = table.slow and (player := table.seats[deal.turn]) and isinstance(player.presence, Away)
        return miss_turn(game, now, chance) if away else _ai_move(game, now, chance)
    if table.slow or not deal.stock:
        only, *others = legal_moves(deal)
        if not others and (table.slow or only is PASS):
            return _apply(game, only, now, chance)
    return None


def miss_turn(game: Game, now: float, chance: Random) -> Game:
    """The AI plays a turn that its person has let pass."""
    seat = game.dealt.deal.turn
    player = game.table.player(seat)
    missed = player.missed_turns + 1
    game = ai_turn(game.with_player(seat, replace(player, missed_turns=missed)), now, chance)
    if game.table.slow and game.table.live and missed >= SLOW_MISSES_BEFORE_OUT:
        return stopping.go_out(game, [seat], Exit.ABSENT if seat in game.table.entrants else Exit.LEFT, now)
    return game


def ai_turn(game: Game, now: float, chance: Random) -> Game:
    """Let the AI finish the turn in progress."""
    turn_count = game.dealt.deal.turn_count
    while game.dealt.deal.turn_count == turn_count:
        game = _ai_move(game, now, chance)
    return game


def _ai_has(table: Table, seat: int) -> bool:
    return (player := table.seats[seat]) is None or not player.plays


def _level_in(table: Table, seat: int) -> Level:
    # Otherwise a person could hand a rated match to the expert by walking away.
    standing_in = table.contested and table.seats[seat] is not None
    return Level.EASY if standing_in else table.options.ai


def _ai_move(game: Game, now: float, chance: Random) -> Game:
    seat = game.dealt.deal.turn
    level = _level_in(game.table, seat)
    game = _apply(game, PLAYERS[level](seat_view(game.dealt, seat), chance), now, chance)
    deal = game.dealt.deal
    calls = seat in deal.exposed and deal.outcome is None and alertness_of(level).remembers_to_call(chance)
    return _apply(game, last_card(seat), now, chance) if calls else game


def _with_watches(game: Game, exposed_before: tuple[int, ...], now: float, chance: Random) -> Game:
    """The AI waits a moment before it catches anyone, so that a person can call, or catch first."""
    table, deal = game.table, game.dealt.deal
    exposed = deal.exposed if deal.outcome is None and table.pause is None else ()
    watches = [watch for watch in table.watches if watch.seat in exposed]
    for seat in set(exposed) - set(exposed_before):
        others = [by for by in range(len(table.seats)) if by != seat and _ai_has(table, by)]
        if alert := list(who_notices({by: alertness_of(_level_in(table, by)) for by in others}, chance)):
            watches.append(Watch(seat, alert[0], now + table.pace.moment_to_call))
    return game.with_table(replace(table, watches=tuple(watches)))


def _apply(game: Game, made: Move, now: float, chance: Random, chooser: Chooser = Chooser.NOBODY) -> Game:
    table, before = game.table, game.dealt
    if game.seed is not None:
        # The same choices then lead to the same cards, whenever and wherever they are made.
        chance = Random(f"{game.seed}/{game.line_count}")
    try:
        match, line = record.move(before, made, shuffler(chance))
    except IllegalMoveError as error:
        raise RefusedError(error.reason) from None
    game = game.advanced(match, Line(line, chooser))
    if match.deal.exposed or table.watches:
        game = _with_watches(game, before.deal.exposed, now, chance)
    if len(match.gains) > len(before.gains):
        game = stopping.without_votes(game)
    if match.winners is not None:
        return stopping.finish(game, Ending.PLAYED_OUT, now)
    clock = table.pause or table.idle_clock(now)
    if match.deal.outcome is not None:
        return stopping.without_votes(game).with_phase(BetweenDeals(clock))
    # A turn that stays open keeps its clock, or others would see that the seat has a choice to make.
    return game if match.deal.turn_count == before.deal.turn_count else game.with_phase(InPlay(clock))
