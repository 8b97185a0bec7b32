"""The statements that store what has changed at a table. An ordinary move needs only the last two."""

from bot.model.daily import daily_score
from bot.model.deadlines import next_deadline
from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.person import Person
from bot.model.phases import Ending, Lobby, Over, Recalling
from bot.model.table import Table
from bot.store import identities
from bot.store.transaction import Transaction, to_json
from engine import record

_UPDATE_TABLES = """
    UPDATE tables SET body = json_extract(value, '$[1]'), position = json_extract(value, '$[2]'),
                      due = json_extract(value, '$[3]'), due_at = json_extract(value, '$[4]')
    FROM json_each(?) WHERE tables.id = json_extract(value, '$[0]')"""
_APPEND_LINES = """
    INSERT INTO record_lines
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
           json_extract(value, '$[3]')
    FROM json_each(?)"""


def status_of(table: Table) -> str:
    if table.live and table.slow:
        return "slow"
    if table.live:
        return "lobby" if isinstance(table.phase, Lobby) else "playing"
    if table.parked:
        return "parked"
    return "finished" if table.ending is Ending.PLAYED_OUT else "ended"


def save(transaction: Transaction, before: Table | None, game: Game) -> None:
    table = game.table
    if before is None or type(before.phase) is not type(table.phase) or before.location != table.location:
        _save_search_columns(transaction, before, game)
    moved = before is None or before.location != table.location
    if (named := _named(table)) != (known := [] if before is None or moved else _named(before)):
        _name_people(transaction, table, named, {person for person, _, _ in known})
    for number, line in enumerate(game.unsaved_lines, start=game.saved_lines):
        transaction.add_row(_APPEND_LINES, table.id, number, line.text, line.chooser)
        if line.opens_deal is not None:
            sql = "INSERT INTO deals (table_id, number, first_line) VALUES (?, ?, ?)"
            transaction.add(sql, table.id, line.opens_deal, number)
    deadline = next_deadline(table)
    position = None if game.match is None else record.position(game.match)
    due_at = deadline.at - table.downtime if table.live else deadline.at
    transaction.add_row(_UPDATE_TABLES, table.id, table, position, deadline.due, due_at)


def save_gains(transaction: Transaction, game: Game, after_deal: int) -> None:
    """Store the scores of the deals that have just been credited, and leave those deals to be graded."""
    for deal in range(after_deal + 1, game.table.credited_deals + 1):
        sql = "UPDATE deals SET gains = ?, ungraded = 1 WHERE table_id = ? AND number = ?"
        transaction.add(sql, to_json(game.dealt.gains[deal - 1]).decode(), game.table.id, deal)


def _save_search_columns(transaction: Transaction, before: Table | None, game: Game) -> None:
    table, location, status = game.table, game.table.location, status_of(game.table)
    if before is None:
        transaction.add(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', 0, '', NULL)",
            *(table.id, location.scope, location.guild_id, location.channel_id),
            table.people[0].key if table.private else 0,
            isinstance(table.kind, Daily),
            status,
            table.changed_at,
        )
    elif status_of(before) != status or before.location != location or isinstance(table.phase, Recalling):
        active = before.live or table.live or isinstance(table.phase, Recalling)
        transaction.add(
            "UPDATE tables SET scope = ?, guild_id = ?, channel_id = ?, status = ?,"
            " active_at = coalesce(?, active_at) WHERE id = ?",
            *(location.scope, location.guild_id, location.channel_id, status),
            table.changed_at if active else None,
            table.id,
        )
    if isinstance(table.kind, Daily) and (before is None or status == "finished"):
        outcome = game.dealt.deal.outcome
        transaction.add(
            "REPLACE INTO dailies VALUES (?, ?, ?, ?, ?)",
            table.people[0].key,
            table.kind.day,
            None if outcome is None else location.guild_id,
            table.id,
            None if outcome is None else daily_score(outcome),
        )


def _named(table: Table) -> list[tuple[Person, bool, bool]]:
    """Each person whom the table names, whether they have a seat, and whether they have ever moved."""
    named = [
        (p.person, p.holds_seat, not p.beginner)
        for p in table.seats
        if p is not None and p.person is not None
    ]
    by = table.phase.by if isinstance(table.phase, Over) else None
    for other in (by, *(table.guests or ())):
        if other is not None and other.key and all(other.key != each.key for each, _, _ in named):
            named.append((other, False, False))
    return named


def _name_people(
    transaction: Transaction, table: Table, named: list[tuple[Person, bool, bool]], known: set[Person]
) -> None:
    transaction.add("DELETE FROM players WHERE table_id = ?", table.id)
    for person, seated, has_played in named:
        transaction.add("INSERT INTO players VALUES (?, ?, ?, ?)", table.id, person.key, seated, has_played)
        if person not in known and person.id:
            identities.remember(transaction, person, table.location.scope)


def copy_record(transaction: Transaction, from_id: int, to_id: int) -> None:
    for sql in (
        "INSERT INTO record_lines SELECT ?2, number, line, chosen FROM record_lines WHERE table_id = ?1",
        "INSERT INTO deals SELECT ?2, number, first_line, gains, 0 FROM deals WHERE table_id = ?1",
    ):
        transaction.add(sql, from_id, to_id)
