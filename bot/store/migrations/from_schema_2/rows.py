"""Moving every row of the old tables into the new ones, with keys in place of user ids."""

import logging
import sqlite3
from functools import cache

from msgspec import json

from bot.model.career import MatchRecord
from bot.model.deadlines import Due, next_deadline
from bot.model.pace import DAY
from bot.model.person import OWN_DM, Person
from bot.model.rating import STARTING_RATING, Skill
from bot.model.table import Table
from bot.model.typed_replace import replace
from bot.store.careers import ranking_of
from bot.store.identities import pack
from bot.store.keyring import read_keyring
from bot.store.migrations.from_schema_2.old_format import OldCareer, OldOptions, OldTable
from bot.store.migrations.from_schema_2.progress import Progress, read_progress
from bot.store.migrations.from_schema_2.tables import NOT_DEALT, new_table
from bot.store.table_writes import status_of
from bot.store.tables import DAMAGED_KEPT_FOR
from bot.store.transaction import to_json
from engine.record import NewerFormatError

log = logging.getLogger(__name__)

TABLES_PER_REPORT = 10_000
_TABLE = json.Decoder(OldTable)
_CAREER = json.Decoder(OldCareer)
_ADD_TABLE = "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_RESULTS = f"""
    INSERT INTO results
    SELECT key_of(user_id), guild_id, table_id, finished_at, place, rating,
           rating - lag(rating, 1, {STARTING_RATING})
               OVER (PARTITION BY user_id, guild_id, rating IS NULL ORDER BY finished_at, table_id),
           NULL
    FROM old_results"""
_DAILIES = """
    INSERT INTO dailies
    SELECT key_of(user_id), day, iif(score IS NULL, NULL, guild_id), table_id, score FROM old_dailies"""
# A ticket used to be made only as its person was forgotten. Now everyone who starts the deal has one.
_TICKETS = f"""
    INSERT INTO quotas SELECT 'daily', ticket, 0, (day + 1) * {DAY} FROM (
        SELECT day, ticket FROM daily_tickets UNION
        SELECT day, sign_text(day || '/' || user_id) FROM old_dailies
        WHERE day = (SELECT max(day) FROM old_dailies))"""


def convert(connection: sqlite3.Connection) -> None:
    _Conversion(connection).run()


class _Conversion:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        keyring = read_keyring(connection)
        self._key_of = cache(lambda user_id: keyring.person(user_id).key)
        connection.create_function("key_of", 1, self._key_of)
        connection.create_function("sign_text", 1, keyring.sign)
        # By key and scope: the newest name, and when it was stored.
        self._names: dict[tuple[int, int], tuple[float, Person]] = {}

    def run(self) -> None:
        self._tables()
        self._careers()
        self._server_defaults()
        for sql in (_RESULTS, _DAILIES, _TICKETS):
            self._connection.execute(sql)
        self._connection.executemany(
            "INSERT INTO identities (person, scope, packed) VALUES (?, ?, ?)",
            ((key, scope, pack(person)) for (key, scope), (_, person) in self._names.items()),
        )
        for name in ("old_tables", "old_results", "old_careers", "old_dailies", "daily_tickets"):
            self._connection.execute(f"DROP TABLE {name}")

    def _note_name(self, person: Person, scope: int, at: float) -> None:
        known = self._names.get((person.key, scope))
        if known is None or known[0] <= at:
            self._names[person.key, scope] = at, person

    def _tables(self) -> None:
        [(total,)] = self._connection.execute("SELECT count(*) FROM old_tables")
        # Text is read as bytes, so that damage to it fails in a decoder like any other damage.
        rows = self._connection.execute(
            "SELECT id, status = 'damaged', since, CAST(body AS BLOB), CAST(position AS BLOB) FROM old_tables"
        )
        for done, (table_id, set_aside, since, body, position) in enumerate(rows):
            if done % TABLES_PER_REPORT == 0:
                log.info("Upgrading the database: %d of %d tables done", done, total)
            try:
                old, position = _TABLE.decode(body), position and position.decode()
                progress = self._progress(old, position, whole=set_aside or old.nudged)
                if set_aside and old.status in ("lobby", "playing"):
                    # Another table may have its channel by now.
                    old, since = replace(old, status="parked" if position else "ended"), old.saved_at
                table = new_table(old, progress, self._key_of, since)
            # No version that wrote schema 2 had a newer format, so here that is damage too.
            except (ValueError, NewerFormatError) as error:
                log.warning("Table %d is damaged and has been set aside: %s", table_id, error)
                self._add_damaged(table_id)
            else:
                self._add_table(table, old, since, position)
                self._add_deals(table_id, progress)

    def _progress(self, old: OldTable, position: str | None, *, whole: bool) -> Progress:
        if position is None and old.status in ("lobby", "ended"):
            return NOT_DEALT
        progress = read_progress(self._connection, old.id, position or "", whole=whole)
        if len(progress.scores) != len(old.seats) or old.status == "lobby":
            raise ValueError("the table does not match its cards")
        return progress

    def _add_table(self, table: Table, old: OldTable, since: float, position: str | None) -> None:
        location, deadline = table.location, next_deadline(table)
        self._connection.execute(
            _ADD_TABLE,
            (
                *(table.id, location.scope, location.guild_id, location.channel_id),
                *(self._key_of(old.owner) if old.owner else 0, old.day is not None, status_of(table), since),
                *(deadline.due, deadline.at, to_json(table).decode(), position),
            ),
        )
        for seat, person in table.people.items():
            player = table.player(seat)
            self._connection.execute(
                "REPLACE INTO players VALUES (?, ?, ?, ?)",
                (table.id, person.key, player.holds_seat, not player.beginner),
            )
            self._note_name(person, location.scope, old.pressed_at)

    def _add_deals(self, table_id: int, progress: Progress) -> None:
        gains = {number: json.encode(gains).decode() for number, gains in enumerate(progress.gains, start=1)}
        self._connection.executemany(
            "INSERT INTO deals (table_id, number, first_line, gains) VALUES (?, ?, ?, ?)",
            [(table_id, number, line, gains.get(number)) for number, line in progress.first_lines.items()],
        )

    def _add_damaged(self, table_id: int) -> None:
        """Its buttons go on saying why they do nothing. Its body is not kept, because that names people."""
        self._connection.execute(
            "INSERT INTO tables SELECT id, coalesce(guild_id, ?), guild_id, coalesce(channel_id, 0),"
            " iif(owner, key_of(owner), 0), channel_id IS NULL, 'damaged', since, ?, since + ?, '', position"
            " FROM old_tables WHERE id = ?",
            (OWN_DM, Due.DELETE, DAMAGED_KEPT_FOR, table_id),
        )

    def _server_defaults(self) -> None:
        for guild_id, text in self._connection.execute(
            "SELECT guild_id, CAST(options AS BLOB) FROM server_defaults"
        ).fetchall():
            try:
                old = json.decode(text, type=OldOptions)
            except ValueError as error:
                log.warning("The defaults of server %d are damaged and start afresh: %s", guild_id, error)
                old = OldOptions()
            sql = "UPDATE server_defaults SET options = ? WHERE guild_id = ?"
            self._connection.execute(sql, (to_json(old.converted()).decode(), guild_id))

    def _careers(self) -> None:
        rows = self._connection.execute(
            "SELECT user_id, guild_id, played_at, CAST(body AS BLOB), (SELECT max(finished_at) FROM old_results"
            "  WHERE user_id = career.user_id AND guild_id = career.guild_id AND rating IS NOT NULL)"
            " FROM old_careers AS career"
        )
        for user_id, scope, played_at, body, rated_at in rows:
            old = _read_career(body, scope)
            person, record = Person(self._key_of(user_id), user_id, old.name), _match_record(old)
            self._connection.execute(
                "INSERT INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(person.key, scope, played_at),
                    *((rated_at or played_at, ranking_of(record)) if old.rated_matches else (None, None)),
                    to_json(record).decode(),
                    *(old.deals, old.deals_won, old.points, old.best_deal, old.choices, old.good_choices),
                ),
            )
            self._note_name(person, scope, played_at)


def _read_career(body: bytes, scope: int) -> OldCareer:
    try:
        return _CAREER.decode(body)
    except ValueError as error:
        # One bad row must not keep the bot from starting.
        log.warning("A career in server %d is damaged and starts afresh: %s", scope, error)
        return OldCareer()


def _match_record(old: OldCareer) -> MatchRecord:
    return MatchRecord(
        skill=Skill(old.skill, old.uncertainty),
        rated_matches=old.rated_matches,
        # So that no rating goes back to being provisional.
        full_matches=old.rated_matches,
        matches=old.matches,
        matches_won=old.matches_won,
        streak=old.streak,
        best_streak=old.best_streak,
        against_ai=old.against_ai,
    )
