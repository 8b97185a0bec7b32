"""8. A thread, share, set, entry, act or erasure is reported only once it has happened. A failure can be retried."""

import re
from collections import defaultdict

from tests.promises.acts import ACTING, acts_in, deed_in
from tests.promises.cast import SET_NAME
from tests.promises.ledger import ERASED
from tests.promises.oracles.nobody_is_pestered import MOST_SHARED, WINDOW
from tests.promises.oracles.oracle import Oracle
from tests.promises.rule_words import PRESET_NAMES
from tests.promises.servers import CHANGING, reported_done, rules_in
from tests.promises.step import CHALLENGING, SHARING, TYPING

_READY = re.compile(r"(?:ready|to play over days,) in <#(\d+)>")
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
            elif request.action in ("thread", "/crazy8 start", *CHALLENGING):
                for text in request.told, *(post.seen.text for post in step.public_posts(request)):
                    self._check_thread(request, text)
            elif request.action in ACTING and len(step.requests) == 1:
                self._check_act(step, request)
            elif request.action in ("enter", "withdraw") and len(step.requests) == 1:
                self._check_entry(request)
            elif (
                request.action in ("/crazy8 games", "games") and len(step.requests) == 1 and not step.changes
            ):
                self._check_agenda(request)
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

    def _check_act(self, step, request):
        guild_id, stored = request.place.guild_id, self.world.stored
        server, kept = self.ledger.servers[guild_id], (stored.barred(guild_id), stored.channels(guild_id))
        self.require(
            kept == (server.barred, server.channels), "bars or channels are not as reported", request, kept
        )
        for act in acts_in(step):
            texts = [request.told, *(post.seen.text for post in step.public_posts(request))]
            signed = [text for text in texts if deed_in(text) and text.startswith(f"**{request.person.name}")]
            in_public = step.trouble is None and request.place.has_bot
            self.require(len(signed) > in_public, "an act is not announced with who did it", request, texts)
            if act.deed == "erase":
                left = stored.records_in(guild_id)
                self.require(not left, "an erasure is reported but not done", request, left)
            elif act.deed == "void":
                left = [each for each in stored.results(act.named_id).values() if each.rating is not None]
                self.require(not left, "a void is reported but not done", request, left)

    def _check_entry(self, request):
        tournament = self.world.tournaments[int(request.control.arguments[0])]
        plays = request.person in tournament.playing
        for words, due in ("You are in.", True), ("You will not be seated", False), ("You are not in", False):
            self.require(words not in request.told or plays == due, "an entry is not as reported", request)

    def _check_agenda(self, request):
        """It lists the person's unfinished tables here, those on their turn first and parked ones last."""
        if not request.answer or not request.answer.seen.is_agenda:
            return
        seen, person = request.answer.seen, request.person
        listed = [self.world.tables[control.table_id] for control in seen.controls if control.table_id]
        due = {
            table.id
            for table in map(self.world.tables.get, self.world.stored.table_ids())
            if table.place.guild_id == request.place.guild_id and not table.ending
            # A daily deal follows its player, and belongs to no server.
            if person in table.seats and person not in table.exits and table.day is None
        }
        complete = seen.offering("games") or due <= {table.id for table in listed}
        self.require(complete, "a table is missing from a person's list", request, listed, due)
        order = [
            table.parked - (table.on_turn == person)
            for table in listed
            if table.on_turn or table.phase == "Parked"
        ]
        self.require(order == sorted(order), "a person's tables are out of order", request, listed)

    def _check_thread(self, request, text):
        if ready := _READY.search(text):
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
