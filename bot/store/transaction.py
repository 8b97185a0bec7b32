"""Statements that are committed together or not at all."""

from collections import defaultdict

from msgspec import json

from bot.model.person import Person

Statement = tuple[str, tuple[object, ...]]


def _as_key(person: Person) -> int:
    return person.key


to_json = json.Encoder(enc_hook=_as_key).encode


class Transaction:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.rows: list[tuple[str, tuple[object, ...]]] = []

    def add(self, sql: str, *values: object) -> None:
        self.statements.append((sql, values))

    def add_row(self, sql: str, *row: object) -> None:
        """For a statement whose one parameter is a JSON array of rows. It runs after the others.

        Each statement waits for the interpreter's lock, so a busy bot's moves must share theirs.
        """
        self.rows.append((sql, row))


def merged(transactions: list[Transaction]) -> list[Statement]:
    rows = defaultdict(list)
    for transaction in transactions:
        for sql, row in transaction.rows:
            rows[sql].append(row)
    statements = [statement for transaction in transactions for statement in transaction.statements]
    return statements + [(sql, (to_json(batch).decode(),)) for sql, batch in rows.items()]
