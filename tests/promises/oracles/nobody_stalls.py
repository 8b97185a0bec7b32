"""1. Every wait between people ends in time, no press moves its deadline, and nobody is parked on.

Downtime gives a live clock its full time again, and adds only its own length to a slow one.
"""

from dataclasses import dataclass

from tests.promises.ledger import DAY, HOUR, MINUTE
from tests.promises.oracles.oracle import Oracle
from tests.promises.oracles.timetable import Timetable

PAUSE, PRACTICE_TURN, IDLE, NEXT_DEAL, RECALL = 5 * MINUTE, 3 * MINUTE, 10 * MINUTE, 20, 7 * DAY
TIME_TO_NOTICE = 20
CHALLENGE, SLOW_CHALLENGE = 10 * MINUTE, 3 * DAY
# How much too long downtime may be reckoned: when it was sudden, and by the rounding of Discord's time.
UNNOTED, ROUNDING = 10 * MINUTE, 2
RESUMING = ("resume", "unpark", "/crazy8 resume")
# A deadline that meets a locked database is tried again ten seconds later.
SLACK = 15


def turn_length(table):
    if table.slow:
        return table.options.turn_hours * HOUR
    practice = table.match.deal_number == 0
    return max(table.options.turn_seconds, PRACTICE_TURN * practice)


@dataclass
class Wait:
    table: object
    counted_to: float
    seconds: float = 0
    someone_is_ready: bool = False
    mentioned: bool = False
    # Downtime gives a clock its full time again, once.
    interrupted: bool = False
    # In a slow game: the downtime since the last commit, and by how much all of it may have been overrated.
    owed: float = 0
    leeway: float = 0

    @property
    def allowed(self):
        table = self.table
        if table.phase == "Recalling":
            return RECALL
        if table.phase == "Lobby":
            return SLOW_CHALLENGE if table.slow else CHALLENGE
        if table.paused:
            return turn_length(table) if table.slow else PAUSE
        if table.phase == "InPlay":
            return turn_length(table)
        return NEXT_DEAL if self.someone_is_ready or table.slow or table.tournament else IDLE


class NobodyStalls(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._waits = {}
        self._pauses = set()
        self._timetable = Timetable(self.require, self.ledger)

    def _count(self, wait, now):
        table = wait.table
        # At a tournament's table, the other tables are waiting too.
        if table.phase in ("Recalling", "Lobby") or table.tournament or len(table.present) > 1:
            wait.seconds += now - wait.counted_to
            self.require(
                wait.seconds <= wait.allowed + wait.leeway + SLACK,
                "a wait outlasts its deadline",
                table,
                wait.seconds,
            )
        wait.counted_to = now

    def on_change(self, change):
        before, after = change.before, change.after
        if change.by("react") and not self.ledger[after].just_restored:
            self.require(
                before.clocks == after.clocks,
                "a reaction moved a deadline",
                after,
                before.clocks,
                after.clocks,
            )
        if (after.match is None and not after.challenged and after.id not in self._waits) or after.private:
            return
        if after.tournament:
            self._check_tournament_table(change)
        if after.slow and after.on_turn:
            self.require(after.has_a_choice, "a slow game waits on a turn with no choice", after)
        wait = self._waits.pop(after.id, None)
        if wait is not None:
            self._count(wait, change.at)
            self._check_pause(change)
            if before.live and after.parked:
                self._check_parking(change, wait)
            if (before.turn, before.phase) != (after.turn, after.phase):
                pause = wait if before.paused and after.paused else Wait(after, change.at)
                wait = Wait(after, change.at, pause.seconds, leeway=pause.leeway)
                wait.mentioned = before.live and after.phase == "Recalling"
            elif after.phase == "Recalling" and not wait.mentioned and change.by(*RESUMING):
                # A recall whose mention was never posted binds nobody, and is made again.
                wait = Wait(after, change.at)
            elif before.paused != after.paused or (wait.interrupted and not after.paused):
                wait = Wait(after, change.at, someone_is_ready=wait.someone_is_ready)
            elif len(before.present) < 2 <= len(after.present) and not after.tournament:
                notice = turn_length(after) / 4 if after.slow else TIME_TO_NOTICE
                wait.seconds = min(wait.seconds, wait.allowed - notice)
            elif before.deadline and after.deadline:
                moved = after.deadline - before.deadline - wait.owed
                least, most = (-ROUNDING, wait.leeway + 1) if wait.owed else (-1, 1)
                self.require(least < moved < most, "a deadline moved", after, change.request, moved)
            wait.owed = 0
        if after.live or after.phase == "Recalling":
            wait = self._waits[after.id] = wait or Wait(after, change.at)
            wait.table = after
            if self._asks_for_the_next_deal(change) and not wait.someone_is_ready:
                wait.someone_is_ready, wait.seconds = True, wait.seconds if after.paused else 0

    def _check_tournament_table(self, change):
        table = change.after
        self.require(not table.parked and not table.paused, "a tournament's table stands still", table)
        for seat, spent in self.ledger[table].spent_at_least.items():
            self.require(spent <= table.bank + SLACK, "a time bank is overdrawn", table, seat, spent)

    def on_tournament(self, change):
        self._timetable.on_tournament(change)

    def _asks_for_the_next_deal(self, change):
        after, request = change.after, change.request
        if after.phase != "BetweenDeals" or not change.by("next"):
            return False
        return request.on.table.stage == after.stage and request.person in after.who("Playing")

    def _check_pause(self, change):
        if change.after.paused and not change.before.paused:
            pause = change.after.id, change.before.period, change.request and change.request.person
            self.require(change.by("pause") and pause not in self._pauses, "one pause too many", *pause)
            self._pauses.add(pause)

    def _check_parking(self, change, wait):
        before, history = change.before, self.ledger[change.after]
        if change.by("vote"):
            against = set(history.still_in) - history.votes["later"]
            self.require(not against, "parked without everyone's vote", before, against)
        elif change.request is not None:
            waiting = [person for person in change.after.present if person != change.request.person]
            self.require(not waiting, "one person parked a table on others", before, waiting)
        elif before.rated and before.phase == "InPlay" and not wait.mentioned:
            # A turn that could not be told of is not lost, but it does get its time.
            self.require(
                wait.seconds > wait.allowed - SLACK or len(before.present) < 2, "parked early", before
            )
        elif before.on_turn not in before.who("Expected"):
            waited_for = before.phase == "InPlay" or wait.someone_is_ready
            self.require(len(change.after.present) < 2 or not waited_for, "parked on someone waiting", before)

    def on_write(self, write):
        if write.pinged and (wait := self._waits.get(write.seen.table_id)):
            wait.mentioned = True

    def on_downtime(self, downtime):
        for wait in self._waits.values():
            self._count(wait, downtime.since)
            wait.counted_to = downtime.at
            if wait.table.slow and wait.table.live:
                wait.owed += downtime.at - downtime.since
                wait.leeway += ROUNDING + UNNOTED * downtime.sudden
            else:
                wait.seconds, wait.interrupted = 0, True
        self._timetable.on_downtime(downtime)

    def after_step(self, step):
        self._timetable.check(step.ended)
        for wait in self._waits.values():
            self._count(wait, step.ended)
