"""Reading a stored table, committing a change to it, and deleting it."""

import logging
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from bot.model.game import Chooser, Game
from bot.model.kinds import Daily
from bot.model.pace import DAY
from bot.model.phases import Lobby, Over
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.store import identities
from bot.store.database import Database
from bot.store.transaction import Transaction
from engine import record
from engine.match import Match
from engine.moves import Move

log = logging.getLogger(__name__)

DAMAGED_KEPT_FOR = 30 * DAY
# Text is read as bytes, so that damage to it fails in the decoder like any other damage.
_TABLE = f"""status = 'damaged', CAST(body AS BLOB),
    (SELECT {identities.AS_JSON} FROM players CROSS JOIN identities USING (person)
     WHERE table_id = ?1 AND identities.scope = tables.scope)"""
# The record's first line, the gains of the deals before this one, and this one's lines.
_DEAL = """
    (SELECT CAST(line AS BLOB) FROM record_lines WHERE table_id = ?1 AND number = 0),
    (SELECT CAST('[' || coalesce(group_concat(gains), '') || ']' AS BLOB) FROM
        (SELECT gains FROM deals WHERE table_id = ?1 AND number < deal.number ORDER BY number)),
    deal.first_line,
    (SELECT CAST(json_group_array(json_array(CAST(line AS TEXT), chosen)) AS BLOB) FROM
        (SELECT line, chosen FROM record_lines WHERE table_id = ?1 AND number >= deal.first_line AND number <
            coalesce((SELECT first_line FROM deals WHERE table_id = ?1 AND number = deal.number + 1), 1 << 62)
         ORDER BY number))"""
_GAINS = msgspec.json.Decoder(tuple[tuple[int, ...], ...])
_LINES = msgspec.json.Decoder(list[tuple[str, Chooser]])


class StoredDeal(Struct, frozen=True):
    opening: str
    earlier_gains: tuple[tuple[int, ...], ...]
    first_line: int
    lines: list[tuple[str, Chooser]]

    def steps(self) -> Iterator[tuple[Move | None, Match]]:
        return record.steps_of_deal(self.opening, self.earlier_gains, (line for line, _ in self.lines))


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commit(self, transaction: Transaction) -> None:
        await self._database.commit(transaction)

    async def load_table(self, table_id: int) -> Table:
        """Without its cards, so it costs the same however long the match is."""
        rows = await self._database.read(f"SELECT {_TABLE} FROM tables WHERE id = ?1", table_id)
        try:
            return _table(*_only(rows))
        except ValueError as error:
            raise await self._set_aside(table_id, error) from None

    async def load(self, table_id: int) -> Game:
        """Replays the current deal alone, and checks it against the saved position."""
        rows = await self._database.read(
            f"SELECT {_TABLE}, CAST(position AS BLOB), {_DEAL} FROM tables LEFT JOIN deals AS deal"
            " ON table_id = ?1 AND number = (SELECT max(number) FROM deals WHERE table_id = ?1) WHERE id = ?1",
            table_id,
        )
        damaged, body, people, position, *stored = _only(rows)
        try:
            table = _table(damaged, body, people)
            if position is None and stored[0] is None and isinstance(table.phase, Lobby | Over):
                return Game(table)
            deal = _deal(*stored)
            *_, (_, match) = deal.steps()
            if record.position(match).encode() != position or len(table.seats) != match.terms.seats:
                raise ValueError("the record does not replay to the saved position")
        except record.NewerFormatError as error:
            log.warning("Table %d needs a newer version of crazy8: %s", table_id, error)
            raise RefusedError(Refusal.TABLE_TOO_NEW) from None
        except ValueError as error:
            raise await self._set_aside(table_id, error) from None
        seed = self._database.keyring.daily_seed(table.kind.day) if isinstance(table.kind, Daily) else None
        return Game(table, match, deal.first_line + len(deal.lines), seed=seed)

    async def load_deal(self, table_id: int, number: int) -> StoredDeal:
        sql = f"SELECT {_DEAL} FROM deals AS deal WHERE table_id = ?1 AND number = ?2"
        return _deal(*_only(await self._database.read(sql, table_id, number)))

    async def _set_aside(self, table_id: int, error: ValueError) -> RefusedError:
        log.error("Table %d is damaged and has been set aside: %s", table_id, error)
        await self._database.write(
            "UPDATE tables SET status = 'damaged', due = 'delete', due_at = active_at + ? WHERE id = ?",
            DAMAGED_KEPT_FOR,
            table_id,
        )
        return RefusedError(Refusal.TABLE_DAMAGED)

    async def delete(self, table_id: int) -> None:
        transaction = Transaction()
        transaction.add("DELETE FROM tables WHERE id = ?", table_id)
        await self._database.commit(transaction)


def _only(rows: list[Any]) -> Any:
    if not rows:
        raise RefusedError(Refusal.TABLE_GONE)
    return rows[0]


def _table(damaged: bool, body: bytes, people: str) -> Table:
    if damaged:
        raise RefusedError(Refusal.TABLE_DAMAGED)
    return identities.decode(body, Table, people)


def _deal(opening: bytes | None, gains: bytes, first_line: int | None, lines: bytes) -> StoredDeal:
    if opening is None or first_line is None:
        raise ValueError("the record is missing")
    return StoredDeal(opening.decode(), _GAINS.decode(gains), first_line, _LINES.decode(lines))
