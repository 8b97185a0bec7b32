"""One table's change, in the shape that save.sql stores."""

from msgspec import Struct, json

from bot.model.career import NO_SERVER
from bot.model.daily import daily_score
from bot.model.game import Game
from bot.model.table import Table
from engine import record


class Change(Struct, array_like=True):
    id: int
    body: Table
    position: str | None
    first_line: int
    lines: tuple[str, ...]
    chosen_line: int | None
    # These are None unless they have changed, so an ordinary move touches two rows and no index.
    filing: dict[str, object] | None
    sitters: list[tuple[int, bool, bool]] | None
    results: list[dict[str, object]] | None
    daily: dict[str, object] | None


def _insert(view: str, columns: int) -> str:
    fields = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(columns))
    return f"INSERT INTO {view} SELECT {fields} FROM json_each(CAST(? AS TEXT))"


_SAVE_CHANGES = _insert("changes", len(Change.__struct_fields__))
_SAVE_MOVES = _insert("moves", Change.__struct_fields__.index("filing"))


def saving(changes: list[Change]) -> tuple[str, bytes]:
    """The one statement that saves these changes, and its value."""
    only_moves = all(c.filing is None and c.sitters is None and c.results is None for c in changes)
    return _SAVE_MOVES if only_moves else _SAVE_CHANGES, json.encode(changes)


def change_from(before: Game | None, game: Game) -> Change:
    table = game.table
    refiled = before is None or before.table.status is not table.status
    sitters = _sitters(table)
    return Change(
        table.id,
        table,
        None if game.match is None else record.position(game.match),
        game.saved_lines,
        game.unsaved_lines,
        game.chosen_line,
        _filing(game) if refiled else None,
        sitters if before is None or _sitters(before.table) != sitters else None,
        _results(game) if game.results else None,
        _daily(game) if refiled and table.day is not None else None,
    )


def _filing(game: Game) -> dict[str, object]:
    table = game.table
    return {
        "guild_id": table.place.guild_id,
        "channel_id": table.place.channel_id if table.day is None else None,
        "owner": table.owner or 0,
        "seed": game.seed,
        "status": table.status,
        "since": table.saved_at,
    }


def _sitters(table: Table) -> list[tuple[int, bool, bool]]:
    """Each person named in the table, whether they have a seat, and whether they have ever moved."""
    seated = [
        (seat.user_id, True, not seat.newcomer)
        for seat in table.seats
        if seat.user_id is not None and seat.user_id not in table.barred
    ]
    return seated + [(user_id, False, False) for user_id in table.barred]


def _results(game: Game) -> list[dict[str, object]]:
    return [
        {
            "user_id": result.user_id,
            "guild_id": game.table.place.guild_id or NO_SERVER,
            "at": game.table.saved_at,
            "place": result.place,
            "rating": result.career.rating if result.rated else None,
            "career": result.career,
        }
        for result in game.results
    ]


def _daily(game: Game) -> dict[str, object]:
    outcome = game.dealt.deal.outcome
    return {"day": game.table.day, "score": None if outcome is None else daily_score(outcome)}
