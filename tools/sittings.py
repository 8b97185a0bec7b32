"""Tables played by the real transitions, with no Discord, for the tools that draw screens."""

from random import Random

from msgspec.structs import replace

from bot.model.choosing import Choice, chosen
from bot.model.kinds import InTournament
from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.player import Player
from bot.model.position_id import position_id
from bot.model.tournament import schedule
from bot.model.transitions import clocks, lobby, play, seating
from engine.ai.normal import normal_player
from engine.view import seat_view

# The preview's clock starts at this moment.
NOW = 1_767_225_600
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Finn", "Gus", "Hal")
LONG_NAMES = (
    "Alexandra",
    "Bob",
    "Maximilian the Great",
    "xX_DragonSlayer_Xx",
    "Маргарита",
    "Zoë",
    "mum",
    "Christopher",
)


class Sitting:
    def __init__(self, people=1, seed=1, names=NAMES, *, beginners=False, **options):
        self.chance = Random(seed)
        self.people = [Person(number, number, name) for number, name in enumerate(names, start=1)]
        host = Player(person=self.people[0], seen_at=NOW, beginner=beginners)
        agreed = chosen(Options(), *(Choice(name, value) for name, value in options.items()))
        self.game = lobby.new_lobby(seed << 22, Location(1, 1, "en"), agreed, host, NOW)
        for person in self.people[1:people]:
            self.game = seating.join(self.game, person, NOW, beginner=beginners)

    def become(self, game):
        while (stepped := play.automatic_step(game, NOW, self.chance)) is not None:
            game = stepped
        self.game = clocks.set_clocks(game, NOW, lambda person: True)
        return self

    def deal(self):
        return self.become(lobby.deal(self.game, self.people[0], 0, NOW, self.chance))

    def deal_in_tournament(self):
        """As in a first round, to which everyone has come."""
        options = schedule.for_tournament(self.table.options, length_given=False)
        game = self.game.with_table(replace(self.table, options=options))
        kind = InTournament(self.table.id, 1, schedule.bank(options))
        return self.become(lobby.deal_in_tournament(game, kind, self.table.seats, NOW, self.chance))

    @property
    def table(self):
        return self.game.table

    @property
    def public(self):
        return self.game.public

    @property
    def view(self):
        """Of the person on turn."""
        return seat_view(self.game.match, self.game.match.deal.turn)

    def step(self, move=None):
        """The person on turn plays as `normal` would, or the next deal starts."""
        if self.public.outcome is not None:
            return self.become(play.next_deal(self.game, NOW, self.chance))
        view = self.view
        move = move or normal_player(view, self.chance)
        return self.become(
            play.move(self.game, self.people[view.seat], position_id(view), move, NOW, self.chance)
        )

    def until(self, reached):
        while not reached(self):
            self.step()
        return self

    def with_ratings(self, changes):
        return self.become(self.game.with_phase(replace(self.table.phase, ratings=changes)))
