"""Shows every step to the ledger and the oracles, and counts what the steps have reached."""

from collections import deque

from tests.promises import oracles
from tests.promises.coverage import reached_by
from tests.promises.fake_discord import ThreadMade, Write
from tests.promises.ledger import Ledger
from tests.promises.step import Change, Downtime, TournamentChange

STEPS_TOLD = 40
_HOOKS = {
    Change: "on_change",
    TournamentChange: "on_tournament",
    Write: "on_write",
    ThreadMade: "on_thread",
    Downtime: "on_downtime",
}


class Referee:
    def __init__(self, world, reached):
        self._ledger, self._reached = Ledger(), reached
        self.oracles = {kind: kind(world, self._ledger) for kind in oracles.ALL}
        self._listeners = {
            event: [getattr(oracle, hook) for kind, oracle in self.oracles.items() if hook in vars(kind)]
            for event, hook in _HOOKS.items()
        }
        self._latest = deque(maxlen=STEPS_TOLD)

    def watch(self, step):
        self._latest.append(step)
        self._reached.update(reached_by(step, self._ledger.servers))
        self._ledger.note_requests(step)
        for event in step.events:
            if type(event) is Change:
                self._ledger.note(event)
            elif type(event) is Downtime:
                self._ledger.note_downtime(event)
            elif type(event) is TournamentChange:
                self._ledger.tournaments[event.after.id] = event.after
            elif type(event) is Write and event.pinged and event.seen.table:
                self._ledger[event.seen.table].mentioned.update(event.pinged)
            for listener in self._listeners.get(type(event), ()):
                listener(event)
        self._ledger.note_answers(step)
        for oracle in self.oracles.values():
            oracle.after_step(step)

    def story(self):
        """The latest steps, each with the states that it left tables in."""
        lines = []
        for step in self._latest:
            lines.append(f"{step.ended % 100_000:8.1f} {step}")
            for change in step.changes:
                after = change.after
                state = after.ending or after.phase, after.turn, after.presence
                lines.append(f"{change.at % 100_000:12.1f} {after}: {' '.join(map(str, state))}")
            for change in step.events:
                if type(change) is TournamentChange:
                    after = change.after
                    state = after.ending or after.stage, after.people, after.points, after.absences
                    lines.append(f"{change.at % 100_000:12.1f} {after}: {' '.join(map(str, state))}")
        return "\n".join(lines)
