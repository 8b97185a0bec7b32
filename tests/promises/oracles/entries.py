"""Part of 4. Nobody loses their place in a tournament without cause, and no organiser wins by removing a rival."""

from collections import defaultdict

from tests.promises.oracles.nobody_stalls import SLACK
from tests.promises.oracles.timetable import WAIT_FOR_THREADS, sign_up_length

FEWEST_ENTRANTS = 4


class Entries:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        self._sign_up_ends_at, self._stage_since = {}, {}
        # By tournament, who has removed anyone since its start.
        self._removers = defaultdict(set)

    def on_tournament(self, change):
        before, after = change.before, change.after
        if before is None:
            self._sign_up_ends_at[after.id] = change.at + sign_up_length(change.request)
            return
        for person in before.playing - after.playing:
            self._require(
                self._may_go(change, person), "dropped without cause", after, person, change.request
            )
        if change.by("expel", "bar") and before.phase != "SignUp":
            by = change.request.person
            lifted = (
                before.playing - after.playing and by in after.people and after.absence_of(by) != "REMOVED"
            )
            self._require(not lifted, "an organiser removes a rival and plays on", after, by)
            self._removers[after.id].add(by)
        lifted = (after.playing - before.playing) & self._removers[after.id]
        self._require(not lifted, "an organiser removes a player and then joins", after, lifted)
        if before.stage != after.stage:
            self._require(
                self._may_go_on(change), "a stage ends without cause", after, before.stage, after.ending
            )
            self._stage_since[after.id] = change.at

    def _may_go(self, change, person):
        request = change.request
        if change.by("withdraw", "forget"):
            return request.person == person
        if change.by("expel", "bar"):
            return request.person.moderator and person in (*request.about, request.person)
        histories = (self._ledger.histories[table_id] for table_id in change.before.seatings)
        return any(person in history.table.exits and person in history.mentioned for history in histories)

    def _may_go_on(self, change):
        before, after = change.before, change.after
        by_an_organiser = change.request is not None and change.request.person.moderator
        on_time = change.at > self._sign_up_ends_at[after.id] - SLACK
        match before.phase, after.ending:
            case _, "CALLED_OFF":
                return change.by("canceltournament") and by_an_organiser
            case "SignUp", None:
                return len(after.still_in) >= FEWEST_ENTRANTS and (
                    on_time or (change.by("begin") and by_an_organiser)
                )
            case "SignUp", "NEVER_SHOWN":
                return change.by("/crazy8 tournament") and not after.people
            case "SignUp", "LAPSED":
                return on_time
            case "SignUp", "TOO_FEW":
                return on_time and len(after.still_in) < FEWEST_ENTRANTS
            case _, "TOO_FEW":
                return len(after.still_in) < 2
            case _, "NO_THREADS":
                return change.at - self._stage_since[after.id] > WAIT_FOR_THREADS - SLACK
            case _, "PLAYED_OUT":
                return before.final
        return after.ending is None
