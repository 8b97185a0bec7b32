"""An entry in the gallery is a name, a screen and whether it is private."""

from bot.ui.hand import hand_screen
from bot.ui.table import table_screen

PUBLIC, PRIVATE = False, True


def hand_of(name, game, fmt, seat=None):
    person = game.table.people[game.match.deal.turn if seat is None else seat]
    return name, hand_screen(game.table, game.view_for(person), fmt), PRIVATE


def table_of(name, game, fmt):
    return name, table_screen(game.table, game.public, fmt), PUBLIC
