"""Resuming a table."""

from bot.model.game import Game
from bot.model.person import Location, Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions import resuming
from bot.service.tables import Tables


async def resume(tables: Tables, table_id: int, person: Person, location: Location) -> Game:
    try:
        return await tables.act(
            table_id, person, location, lambda game, now: resuming.resume(game, person, now)
        )
    except RefusedError as error:
        if error.reason is not Refusal.CHANNEL_BUSY or not (await tables.without_cards(table_id)).entrants:
            raise
    # They have still come back. Otherwise an opponent could put them out by keeping the channel busy.
    await tables.act(table_id, person, location, lambda game, now: resuming.answer_recall(game, person, now))
    raise RefusedError(Refusal.BACK_BUT_CHANNEL_BUSY)
