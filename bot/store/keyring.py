"""Keyed hashes. The secret is made at random and kept in the database, so the source code tells nothing."""

import hmac
import sqlite3

from bot.model.person import Person


class Keyring:
    def __init__(self, secret: str) -> None:
        # Copying this is many times quicker than starting afresh.
        self._keyed = hmac.new(secret.encode(), digestmod="sha256")

    def sign(self, text: str) -> str:
        signature = self._keyed.copy()
        signature.update(text.encode())
        return signature.hexdigest()

    def person(self, user_id: int, name: str = "") -> Person:
        # 60 bits fit SQLite's integers.
        return Person(int(self.sign(f"person/{user_id}")[:15], 16), user_id, name)

    def daily_seed(self, day: int) -> str:
        return self.sign(str(day))


def read_keyring(connection: sqlite3.Connection) -> Keyring:
    [(secret,)] = connection.execute("SELECT value FROM metadata WHERE name = 'secret'")
    return Keyring(secret)
