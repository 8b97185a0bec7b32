"""A committed table in the promises' own words. No other file here reads the bot's model of one."""

from bot.model.phases import Countdown, Recalling, Timed
from tests.promises.cast import BY_ID

LIVE = ("Lobby", "InPlay", "BetweenDeals")
PARKED = ("Parked", "Recalling")


class Table:
    def __init__(self, game, places):
        table = self._table = game.table
        self.id, self.match, self.options = table.id, game.match, table.options
        self.place = places[table.location.channel_id]
        self.kind, self.phase = type(table.kind).__name__, type(table.phase).__name__
        self.ending = table.ending and table.ending.name
        self.live, self.parked, self.private = self.phase in LIVE, self.phase in PARKED, table.private
        self.rated = self.kind == "Rated"
        self.paused = table.pause is not None
        self.day, self.shared = getattr(table.kind, "day", None), getattr(table.kind, "shared", False)
        self.rematch_of = table.rematch_of
        # The phase with every deadline that it holds, whether or not anyone is waiting on it.
        self.clocks = table.phase
        self.seats, self.presence, self.exits = {}, {}, {}
        for seat, player in table.players:
            if player.person is not None:
                person = BY_ID[player.person.id]
                self.seats[person], self.presence[person] = seat, type(player.presence).__name__
                if player.exit is not None:
                    self.exits[person] = player.exit.name
        self.present = self.who("Playing", "Expected", "Joining")
        self.host = self.at(table.host)
        match = game.match
        self.scored = 0 if match is None else len(match.gains)
        self.is_match = match is not None and (match.terms.target is not None or match.terms.deals > 1)
        self.stage = match and (match.deal_number, match.deal.outcome is not None)
        self.turn = match and (*self.stage, match.deal.turn_count)
        self.on_turn = self.at(match.deal.turn) if self.phase == "InPlay" else None

    def who(self, *presences):
        return [person for person, presence in self.presence.items() if presence in presences]

    def at(self, seat):
        return next((person for person, own in self.seats.items() if own == seat), None)

    @property
    def reactions(self):
        return [player.reacted for _, player in self._table.players]

    def signs_of_life(self, person):
        player = self._table.player(self.seats[person])
        return player.presence, player.seen_at, player.missed_turns, player.nudged_in

    def seconds_away(self, person):
        return self._table.player(self.seats[person]).seconds_away

    @property
    def deadline(self):
        """The one that people are waiting on, if it is running."""
        match getattr(self._table.phase, "clock", self._table.phase):
            case Timed(ends_at=at) | Countdown(deals_at=at) | Recalling(ends_at=at):
                return at
        return None

    def __repr__(self):
        return f"the {self.kind} table {self.id} in {self.place}"
