"""How far a stored match has got, found with as little replaying as will do."""

import sqlite3

from msgspec import Struct, json

from engine import record
from engine.match import Match
from engine.rules import MOVE_LIMIT, PRACTICE_DEAL

Gains = tuple[tuple[int, ...], ...]
_ALL_LINES = 1 << 62


class Progress(Struct, frozen=True):
    # Where each deal starts in the record, by its number.
    first_lines: dict[int, int]
    gains: Gains
    scores: tuple[int, ...]
    deal_over: bool
    # The seat on turn, with the deal and the turn as a nudge is noted. Only known after a whole replay.
    turn: tuple[int, tuple[int, int]] | None = None


def read_progress(connection: sqlite3.Connection, table_id: int, position: str, *, whole: bool) -> Progress:
    """Raises ValueError at damage. Unless `whole`, the current deal is left to be checked when it is loaded."""
    head, *hands, stock, _ = position.split("|")
    deal, moves, _, totals = head.split(" ", 3)
    number, scores = int(deal), json.decode(totals, type=tuple[int, ...])
    sql = "SELECT number FROM record_lines WHERE table_id = ? AND line GLOB 'deal|*' ORDER BY number"
    starts = [0, *(line for (line,) in connection.execute(sql, (table_id,)))]
    if not number <= len(starts) <= number + 1:
        raise ValueError("the record and the position are at different deals")
    first_lines = dict(enumerate(starts, start=number + 1 - len(starts)))
    gone_out = "" in hands
    may_be_blocked = not gone_out and (not stock or int(moves) >= MOVE_LIMIT)
    if whole or may_be_blocked:
        match = _replay(connection, table_id, _ALL_LINES)
        if record.position(match) != position:
            raise ValueError("the record does not replay to the saved position")
        turn = match.deal.turn, (number, match.deal.turn_count)
        return Progress(first_lines, match.gains, scores, match.deal.outcome is not None, turn)
    last_scored = number if gone_out else number - 1
    if last_scored <= PRACTICE_DEAL:
        return Progress(first_lines, (), scores, gone_out)
    earlier = _replay(connection, table_id, first_lines[last_scored]).gains if last_scored > 1 else ()
    # The last scored deal gained whatever the others leave unexplained.
    last = tuple(score - sum(gains) for score, *gains in zip(scores, *earlier, strict=True))
    return Progress(first_lines, (*earlier, last), scores, gone_out)


def _replay(connection: sqlite3.Connection, table_id: int, lines: int) -> Match:
    sql = "SELECT CAST(line AS BLOB) FROM record_lines WHERE table_id = ? AND number < ? ORDER BY number"
    # Fetched first, because a cursor that an error leaves open would lock the old tables.
    found = connection.execute(sql, (table_id, lines)).fetchall()
    return record.replay(line.decode() for (line,) in found)
