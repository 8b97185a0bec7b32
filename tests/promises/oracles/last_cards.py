"""Part of 4. A catch costs its penalty once, and only while the card is forgotten. No stale screen wins the race."""

from engine.events import Caught

# The least that counts as a moment for a person to call in.
MOMENT = 3


class LastCards:
    def __init__(self, require):
        self._require = require
        self._forgotten_at = {}

    def on_change(self, change):
        after = change.after
        for lapse in after.forgotten.values():
            self._forgotten_at.setdefault((after.id, lapse), change.at)
        for event in change.new_events:
            if type(event) is Caught:
                self._check_catch(change, event)

    def _check_catch(self, change, caught):
        table, request = change.before, change.request
        lapse, penalty = table.forgotten.get(caught.seat), int(table.rules["last_card"])
        self._require(lapse and caught.count <= penalty, "caught without cause", table, caught)
        if request is not None:
            meant = request.action == "catch" and table.seats.get(request.person) == caught.by
            seen = meant and request.on.table.forgotten.get(caught.seat) == lapse
            self._require(seen, "a stale screen made a catch", table, request)
        elif lapse:
            self._require(
                table.at(caught.by) not in table.who("Playing"), "a catch was made for a person", table
            )
            waited = change.at - self._forgotten_at[table.id, lapse]
            self._require(waited >= MOMENT, "the AI left no moment to call", table, waited)

    def after_step(self, step):
        if len(step.requests) != 1 or step.trouble or step.requests[0].action not in ("last", "catch"):
            return
        [request] = step.requests
        table, seat = request.found, int(request.control.arguments[0])
        fresh = seat in table.forgotten and table.forgotten[seat] == request.on.table.forgotten.get(seat)
        if fresh and table.live and request.person in table.who("Playing"):
            done = any(c.request is request and c.new_events for c in step.changes)
            self._require(done, "a shout in time did nothing", table, request, request.told)
