"""8. A thread, a share or an erasure is reported only once it has happened, and one that failed can be retried."""

import re
from collections import defaultdict

from tests.promises.ledger import ERASED
from tests.promises.oracles.nobody_is_pestered import MOST_SHARED, WINDOW
from tests.promises.oracles.oracle import Oracle
from tests.promises.step import SHARING

_READY = re.compile(r"ready in <#(\d+)>")


class SaidMeansDone(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._shared = set()
        self._tries = defaultdict(list)

    def after_step(self, step):
        for request in step.requests:
            if request.action == "share" and step.public_posts(request):
                self._shared.add(request.control.table_id)
        for request in step.requests:
            if request.action == "share":
                self._check_share(step, request)
            elif request.action in SHARING:
                self._check_shared_record(step, request)
            elif request.action == "thread":
                self._check_thread(request)
            elif request.action == "forget":
                self._check_erasure(step, request)
            elif "You have resigned" in request.told:
                table = self.world.tables[request.control.table_id]
                self.require(request.person not in table.present, "still playing after resigning", table)

    def _check_share(self, step, request):
        table = self.world.tables[request.control.table_id]
        posted = table.id in self._shared
        self.require(posted or not table.shared, "marked as shared, but never posted", table)
        possible = step.trouble is None and request.place.has_bot and request.person in table.seats
        if possible and table.id in self.world.stored.table_ids():
            self.require(posted, "a result cannot be shared", table, request.told)

    def _check_shared_record(self, step, request):
        """A try that failed counts against the limit, since its post may have arrived unseen."""
        tries = [at for at in self._tries[request.person] if at > step.ended - WINDOW - 2]
        posted = bool(step.public_posts(request))
        self.require(posted or request.told, "a share fails in silence", request)
        if len(tries) < MOST_SHARED and step.trouble is None and len(step.requests) == 1:
            self.require(
                posted or not request.place.has_bot, "a record cannot be shared", request, request.told
            )
        self._tries[request.person] = tries + [step.ended] * ("which is the limit" not in request.told)

    def _check_thread(self, request):
        if ready := _READY.search(request.told):
            messages = self.world.discord.messages.values()
            shown = [
                m for m in messages if m.place.id == int(ready[1]) and m.viewer is None and m.seen.controls
            ]
            self.require(shown and int(ready[1]) in self.world.discord.places, "no table is there", request)

    def _check_erasure(self, step, request):
        stored, person = self.world.stored, request.person
        if ERASED in request.told and len(step.requests) == 1:
            left = stored.tables_naming(person) + stored.files_naming(person)
            self.require(not left, "an erasure is reported but not done", person, left)
        elif step.trouble is None and ERASED not in request.told:
            self.require(request.answer.seen.find("Yes"), "an erasure cannot be retried", request.told)
