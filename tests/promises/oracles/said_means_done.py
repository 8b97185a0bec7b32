"""8. A thread, share, saved set or erasure is reported only once it has happened, and a failure can be retried."""

import re
from collections import defaultdict

from tests.promises.cast import SET_NAME
from tests.promises.ledger import ERASED
from tests.promises.oracles.nobody_is_pestered import MOST_SHARED, WINDOW
from tests.promises.oracles.oracle import Oracle
from tests.promises.rule_words import PRESET_NAMES
from tests.promises.servers import CHANGING, reported_done, rules_in
from tests.promises.step import SHARING, TYPING

_READY = re.compile(r"ready in <#(\d+)>")
MOST_SETS = 18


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
            elif request.action in CHANGING:
                self._check_sets(step, request)
            elif request.command == TYPING and len(step.requests) == 1:
                self._check_suggestions(request)
            elif "You have resigned" in request.told:
                table = self.world.tables[request.control.table_id]
                self.require(request.person not in table.present, "still playing after resigning", table)

    def _check_sets(self, step, request):
        guild_id = request.place.guild_id
        sets, stored = self.ledger.servers[guild_id].sets, self.world.stored.rule_sets(guild_id)
        self.require(stored == sets, "the saved sets are not those reported", request, stored, sets)
        names = [
            name.casefold() for name in (*PRESET_NAMES.values(), *(saved.name for saved in sets.values()))
        ]
        told_apart = all(names) and len(set(names)) == len(names)
        self.require(
            told_apart and len(sets) <= MOST_SETS, "a set was saved that should not be", request, names
        )
        if request.action == "saveset" and step.trouble is None and len(step.requests) == 1:
            (key, code), name = request.control.arguments, request.options["Name"]
            has_room = key in sets or (key == "0" and len(sets) < MOST_SETS)
            has_rules = code == "same" or rules_in(request.options.get("Code", code))
            if has_room and has_rules and name.startswith(SET_NAME) and name.casefold() not in names:
                self.require(reported_done(request), "a set cannot be saved", request, request.told)

    def _check_suggestions(self, request):
        sets, typed = self.ledger.servers[request.place.guild_id].sets, request.options["rules"].casefold()
        there = {name: key for key, name in PRESET_NAMES.items()} | {
            saved.name: key for key, saved in sets.items()
        }
        offered = (request.interaction.suggestions or {}).items()
        fitting = {(name, key) for name, key in there.items() if typed in name.casefold()}
        self.require(fitting <= offered <= there.items(), "other rules are suggested", request, offered)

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
