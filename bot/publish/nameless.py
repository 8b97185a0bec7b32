"""Names are the only words of a public message that people choose, so they are what AutoMod objects to."""

from bot.model.person import Person
from bot.model.table import Table
from bot.model.typed_replace import replace


def without_names(table: Table) -> Table:
    for seat, person in table.people.items():
        table = table.with_seat(seat, replace(table.player(seat), person=Person(person.key, person.id)))
    return table
