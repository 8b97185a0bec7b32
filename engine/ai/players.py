"""The computer players by name."""

from collections.abc import Callable
from random import Random

from engine.ai.expert import expert_player
from engine.ai.normal import normal_player
from engine.ai.simple import easy_player, first_player, random_player
from engine.moves import Move
from engine.view import SeatView

Player = Callable[[SeatView, Random], Move]

PLAYERS: dict[str, Player] = {
    "random": random_player,
    "first": first_player,
    "easy": easy_player,
    "normal": normal_player,
    "expert": expert_player,
}
