"""Who did what at each table, kept apart from the bot's own account of it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tests.promises.acts import acts_in
from tests.promises.servers import Server, reported_done
from tests.promises.step import CHALLENGING, Trouble

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
OPENING = ("/crazy8 start", "/crazy8 daily", "thread", "solo", "practice", "rematch", "playon", *CHALLENGING)
FIXED_DEALS = {"single": 1, "three": 3, "five": 5}
ERASED = "no longer stores anything"
_QUESTIONS = ("/hint", "/score", "/crazy8 rules")


class Exit(NamedTuple):
    order: tuple
    deals_finished: int
    removed: bool


class History:
    def __init__(self, table, now):
        self.table, self.opened_at = table, now
        # Every seat that a person has held cards in, with that person, forgotten or not.
        self.holders = {}
        self.first_deal = {}
        self.exits = {}
        # By scored deal, the people who sat through it, by seat.
        self.sat = {}
        # By finished deal, the cards that were left in the hands.
        self.left_over = {}
        # Downtime gives the clocks their full time again, at whatever commit comes next.
        self.interrupted = self.just_restored = False
        self.votes = defaultdict(set)
        self.barred = set()
        # The table whose deal it began with.
        self.origin = table.id
        self.phase_since = None
        self.mentioned, self.came = set(), set()
        # Bounds on the seconds that each seat has been on turn. A turn that downtime cuts into may be given again.
        self.spent_at_least, self.spent_at_most = Counter(), Counter()
        self._counted_to = now
        self._exit_count = 0

    @property
    def still_in(self):
        return [person for seat, person in self.holders.items() if seat not in self.exits]

    def behind_by(self, seat):
        """The lower is ahead. A removed person's seat stays in the race, as the AI's."""
        table, gone = self.table, self.exits.get(seat)
        if gone is not None and not gone.removed:
            gained = sum(gains[seat] for gains in table.match.gains[: gone.deals_finished])
            return 1, [-part for part in gone.order], gained if table.own_points else -gained
        return 0, table.behind(seat), seat not in (table.match.winners or ())

    def count_time(self, now):
        if self.table.phase == "InPlay":
            seat, passed = self.table.match.deal.turn, now - self._counted_to
            self.spent_at_most[seat] += passed
            self.spent_at_least[seat] += 0 if self.interrupted else passed
        self._counted_to = now

    def note_downtime(self, downtime):
        self.interrupted = True
        self.count_time(downtime.since)
        self._counted_to = downtime.at

    def note(self, change):
        before, after, request = change.before, change.after, change.request
        self.count_time(change.at)
        self.table = after
        if change.by("hand", "mytable", "move", "call", "next"):
            self.came.add(request.person)
        self.just_restored, self.interrupted = self.interrupted, False
        if before is None or before.phase != after.phase:
            self.phase_since = change.at
        if after.match is None:
            return
        if after.match.deal.outcome is not None:
            self.left_over[after.match.deal_number] = after.match.deal.hands
        if before is None or before.presence != after.presence:
            self._seat(before, after)
        elif before.match is None:
            self._seat(None, after)
        if change.by("vote") and request.on.table.stage == before.stage:
            voters = self.votes[request.control.arguments[0]]
            (voters.add if request.pressed("Vote", "Yes") else voters.discard)(request.person)
        if before is not None and before.stage != after.stage:
            self.votes.clear()
        for deal in range(len(self.sat) + 1, after.scored + 1):
            self.sat[deal] = {
                seat: person
                for seat, person in self.holders.items()
                if deal >= self.first_deal[seat]
                and (seat not in self.exits or deal <= self.exits[seat].deals_finished)
            }

    def _seat(self, before, after):
        under_way = before is not None and before.match is not None
        for person in after.who("Playing", "Expected", "Away", "TimeSpent"):
            if (seat := after.seats[person]) not in self.holders:
                self.holders[seat] = person
                self.first_deal[seat] = before.match.deal_number + 1 if under_way else 1
            self.exits.pop(seat, None)
        self._exit_count += 1
        for seat, person in self.holders.items():
            gone = after.seats.get(person) != seat or person in after.exits
            if gone and seat not in self.exits and under_way and before.ending is None:
                removed = after.exits.get(person) == "REMOVED"
                turn, finished = 0, before.scored
                if after.slow and after.exits.get(person) in ("ABSENT", "LEFT"):
                    # One commit plays many turns, so within it only the bot knows the moment.
                    turn, finished = after.went_out(seat)
                    finished = min(max(finished, before.scored), after.scored)
                self.exits[seat] = Exit((self._exit_count, turn), finished, removed)

    def go_on_from(self, settled):
        self.origin, self.sat = settled.origin, dict(settled.sat)
        self.holders, self.first_deal = dict(settled.holders), dict(settled.first_deal)
        self.exits, self.left_over = dict(settled.exits), dict(settled.left_over)


class Ledger:
    def __init__(self):
        self.histories, self.tournaments = {}, {}
        self.takes_no_challenges = set()
        # Whether a bar, a channel or a switch is being changed at the same moment as something else is done.
        self.in_flux = False
        self.servers = defaultdict(Server)
        # The ids of tables, with the one that was last opened, played at or called back last.
        self._by_activity = {}
        # By person and place, when they last pressed a button there of each table in another channel.
        self._visits = defaultdict(dict)

    def __getitem__(self, table):
        return self.histories[table.id]

    def note(self, change):
        table = change.after
        if change.before is None:
            history = self.histories[table.id] = History(table, change.at)
            if change.by("playon"):
                history.go_on_from(self.histories[change.request.control.table_id])
            if change.by("playon", "rematch"):
                history.barred = set(self.histories[change.request.control.table_id].barred)
        history = self[table]
        history.note(change)
        before = change.before
        if before is None or before.live or table.live or table.phase == "Recalling" != before.phase:
            self._by_activity.pop(table.id, None)
            self._by_activity[table.id] = None
        if change.by("remove", "putout") and change.request.pressed("Yes") and change.before.live:
            named = change.request.control.arguments[0]
            lost_seat = (p for p in change.before.seats if p in table.exits or p not in table.seats)
            history.barred.update(person for person in lost_seat if str(person.id) == named)

    def note_requests(self, step):
        changing = any(request.action in ("bar", "confine", "challenges") for request in step.requests)
        self.in_flux = changing and len(step.requests) > 1
        for request in step.requests:
            table, here = request.found, request.place
            if table and table.place != here and table.place.guild_id == here.guild_id:
                self._visits[request.person, here][table.id] = request.interaction.made_at

    def note_answers(self, step):
        for act in acts_in(step):
            self.servers[act.guild_id].note_act(act)
        for request in step.requests:
            if request.action == "challenges" and request.told.startswith("Nobody can challenge you"):
                self.takes_no_challenges.add(request.person)
            elif request.action == "challenges" and request.told.startswith("People can challenge you"):
                self.takes_no_challenges.discard(request.person)
        for request in filter(reported_done, step.requests):
            self.servers[request.place.guild_id].note(request)

    def note_downtime(self, downtime):
        for history in self.histories.values():
            history.note_downtime(downtime)

    def ends_practice(self, change):
        """Whether a private practice deal gives way to its person's real table, just dealt in the same place."""
        if not change.by("deal") or not change.after.private or change.after.ending != "ABANDONED":
            return False
        practice, dealt = change.after, self.histories[change.request.control.table_id].table
        unscored = practice.match.deal_number == 0 and practice.dealt_once
        theirs = dealt.place == practice.place and practice.seats.keys() <= dealt.seats.keys()
        return unscored and theirs and dealt.match is not None

    def in_front_of(self, request, stored_ids):
        """The tables that a command could mean: the channel's newest, and the person's private ones there."""
        tables = (self.histories[table_id].table for table_id in self._by_activity if table_id in stored_ids)
        here = [table for table in tables if table.place == request.place]
        public = sorted((table for table in here if not table.private), key=lambda table: table.live)
        own = [table for table in here if table.private and request.person in table.seats]
        return public[-1:] + own + self._played_from_here(request, stored_ids)

    def _played_from_here(self, request, stored_ids):
        """A question also follows a hand that was lately played from this channel."""
        if request.action not in _QUESTIONS:
            return []
        return [
            self.histories[table_id].table
            for table_id, at in self._visits[request.person, request.place].items()
            if table_id in stored_ids and request.interaction.made_at - at <= 15 * MINUTE + 1
        ]


def erased_in(step):
    """Those whose rows the step should have deleted, whether or not the journal could be emptied too."""
    return [
        request.person
        for request in step.requests
        if request.action == "forget"
        and step.trouble is not Trouble.DATABASE_LOCKED
        and not (request.answer and request.answer.seen.find("Yes"))
    ]
