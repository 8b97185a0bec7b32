"""A player's reaction. It is no sign of life, so it moves no clock."""

from bot.model.game import Game
from bot.model.person import Person
from bot.model.player import Reacted, Reaction
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions.guards import require_playing
from bot.model.typed_replace import replace

SECONDS_BETWEEN_REACTIONS = 5


def react(game: Game, person: Person, reaction: Reaction, now: float) -> Game:
    seat, match = require_playing(game, person), game.dealt
    player = game.table.player(seat)
    if not game.table.options.reactions:
        raise RefusedError(Refusal.REACTIONS_OFF)
    if game.table.present < 2:
        raise RefusedError(Refusal.NOBODY_TO_REACT_TO)
    if player.reacted is not None and 0 <= now - player.reacted.at < SECONDS_BETWEEN_REACTIONS:
        # A refusal would be a new message, and a few of them would bury the hand.
        return game
    reacted = Reacted(reaction, now, match.deal_number, match.deal.turn_count)
    return game.with_player(seat, replace(player, reacted=reacted))


def turn_off(game: Game) -> Game:
    table = game.table
    return game.with_table(replace(table, options=replace(table.options, reactions=False)))
