"""Asking before a change that cannot be undone."""

from collections.abc import Callable

from bot.model.game import Game
from bot.service.tables import Transition
from bot.ui.components import Screen
from bot.ui.custom_ids import Press
from cogs.request import Request


async def confirmed(
    request: Request, press: Press | None, question: Callable[[Game], Screen], transition: Transition
) -> Game | None:
    """Make the change if the press says yes to it at this stage of the game. If not, ask, and return None."""
    agreed_at, made = press and press.confirmed_stage, False

    def if_agreed(game: Game, now: float) -> Game:
        nonlocal made
        made = agreed_at == game.stage
        return transition(game, now) if made else game

    game = await request.change(if_agreed)
    if made:
        return game
    await request.show(question(game), in_place=True)
    return None
