"""A committed table in the promises' own words. No other file here reads the bot's model of one."""

from functools import cached_property

from bot.model.phases import Countdown, Lobby, Recalling, Timed
from engine.events import Passed, Penalised, Played, Took
from engine.legality import legal_moves
from tests.promises.agreed import Agreed
from tests.promises.cast import BY_ID
from tests.promises.rule_words import words_of

LIVE = ("Lobby", "InPlay", "BetweenDeals")
PARKED = ("Parked", "Recalling")


def _is_a_move_of(seat, event):
    found_nothing = type(event) is Penalised and not event.count
    return isinstance(event, Played | Passed | Took) and event.seat == seat and not found_nothing


class Table:
    def __init__(self, game, places):
        table = self._table = game.table
        self.id, self.match, self.options = table.id, game.match, table.options
        self.place = places[table.location.channel_id]
        self.kind, self.phase = type(table.kind).__name__, type(table.phase).__name__
        self.ending = table.ending and table.ending.name
        self.live, self.parked, self.private = self.phase in LIVE, self.phase in PARKED, table.private
        self.rated, self.slow = self.kind == "Rated", table.options.pace == "slow"
        self.tournament, self.bank = (
            getattr(table.kind, "tournament", None),
            getattr(table.kind, "bank", None),
        )
        self.paused = table.pause is not None
        self.day, self.shared = getattr(table.kind, "day", None), getattr(table.kind, "shared", False)
        self.rating_capped = getattr(table.phase, "rating_capped", False)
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
        self.challenged = next(iter(self.who("Invited")), None)
        self.host = self.at(table.host)
        match = game.match
        self.scored = 0 if match is None else len(match.gains)
        self.rules = match and words_of(match.terms.rules)
        self.countdown = match and int(self.rules["countdown"])
        self.own_points = match and self.rules["scoring"] == "own" and not self.countdown
        self.dealt_once = match is not None and match.terms.target is None and match.terms.deals == 1
        self.is_match = match is not None and (bool(self.countdown) or not self.dealt_once)
        # In Countdown each going-out counts as the end of a deal.
        self.period = match and (match.deal_number, sum(self.countdown - n for n in match.deal.numbers))
        self.stage = match and (*self.period, match.deal.outcome is not None)
        self.turn = match and (*self.stage, match.deal.turn_count)
        self.on_turn = self.at(match.deal.turn) if self.phase == "InPlay" else None

    def who(self, *presences):
        return [person for person, presence in self.presence.items() if presence in presences]

    def at(self, seat):
        return next((person for person, own in self.seats.items() if own == seat), None)

    @cached_property
    def agreed(self):
        return Agreed.read(self.options)

    def score(self, seat):
        """Points, or in Countdown the seat's number, which is 0 for its winner."""
        deal = self.match.deal
        if not self.countdown:
            return self.match.scores[seat]
        return deal.numbers[seat] - (self.ending == "PLAYED_OUT" and not deal.hands[seat])

    def behind_with(self, score, cards=0):
        """The lower is ahead. Cards held part equal numbers only once Countdown has been played to its end."""
        if self.countdown:
            return score, cards * (self.ending == "PLAYED_OUT")
        return score if self.own_points else -score, 0

    def behind(self, seat):
        return self.behind_with(self.score(seat), len(self.match.deal.hands[seat]))

    def won(self, deal, seat):
        gains = self.match.gains[deal - 1]
        return min(gains) == gains[seat] < max(gains) if self.own_points else gains[seat] > 0

    @cached_property
    def forgotten(self):
        """By seat that can be caught, the deal and the event at which it played down to one card without calling."""
        deal, found = self.match and self.match.deal, {}
        if deal is None or deal.outcome is not None or self.rules["last_card"] == "0":
            return found
        for seat, hand in enumerate(deal.hands):
            if len(hand) == 1 and seat not in deal.last_calls and not (seat == deal.turn and deal.run):
                latest = max(n for n, event in enumerate(deal.history) if _is_a_move_of(seat, event))
                if type(deal.history[latest]) is Played:
                    found[seat] = self.match.deal_number, latest
        return found

    @property
    def reactions(self):
        return [player.reacted for _, player in self._table.players]

    def signs_of_life(self, person):
        player = self._table.player(self.seats[person])
        return player.presence, player.seen_at, player.missed_turns, player.nudged_in

    def went_out(self, seat):
        """Its turn among those who are out, and the deals finished by then."""
        presence = self._table.player(seat).presence
        return presence.order, presence.deals_finished

    @property
    def has_a_choice(self):
        return len(legal_moves(self.match.deal)) > 1

    def seconds_away(self, person):
        return self._table.player(self.seats[person]).seconds_away

    @property
    def deadline(self):
        """The one that people are waiting on, if it is running."""
        match getattr(self._table.phase, "clock", self._table.phase):
            case Timed(ends_at=at) | Countdown(deals_at=at) | Recalling(ends_at=at):
                return at
            case Lobby(closes_at=at) if self.challenged:
                return at
        return None

    def __repr__(self):
        return f"the {'slow ' * self.slow}{self.kind} table {self.id} in {self.place}"
