"""Who sits with whom in a round: by standing, and apart from those they have met."""

from collections.abc import Sequence
from random import Random

USUAL_SEATS = 4

# By entrant, everyone they have sat with.
Met = Sequence[Sequence[int]]


def table_count(people: int) -> int:
    """From three people up, every table then has three to five."""
    return max(1, (people + USUAL_SEATS // 2) // USUAL_SEATS)


def seat_round(ranked: Sequence[int], met: Met, chance: Random) -> list[list[int]]:
    """`ranked` is best first, and so are the tables. Their sizes and the order of seats are drawn."""
    count, waiting, tables = table_count(len(ranked)), list(ranked), []
    sizes = [(len(ranked) + table) // count for table in range(count)]
    chance.shuffle(sizes)
    for size in sizes:
        table: list[int] = []
        while len(table) < size:
            table.append(min(waiting, key=lambda entrant: _repeats(entrant, table, met)))
            waiting.remove(table[-1])
        tables.append(table)
    while any(_swap_away(home, tables, met) for home in reversed(range(count))):
        pass
    return [chance.sample(table, len(table)) for table in tables]


def _repeats(entrant: int, table: Sequence[int], met: Met) -> int:
    return sum(map(met[entrant].count, table))


def _swap_away(home: int, tables: list[list[int]], met: Met) -> bool:
    """Trade someone who meets a rival again with the nearest table at which that leaves fewer repeats."""
    table = tables[home]
    repeating = [entrant for entrant in table if _repeats(entrant, table, met)]
    for away in sorted(range(len(tables)), key=lambda away: abs(away - home))[1:] if repeating else ():
        for entrant in repeating:
            for other in tables[away]:
                here = [each for each in table if each != entrant]
                there = [each for each in tables[away] if each != other]
                before = _repeats(entrant, here, met) + _repeats(other, there, met)
                if _repeats(other, here, met) + _repeats(entrant, there, met) < before:
                    tables[home], tables[away] = [*here, other], [*there, entrant]
                    return True
    return False
