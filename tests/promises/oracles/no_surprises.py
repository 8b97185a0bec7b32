"""6. A request touches only the table in front of the person, what is costly is confirmed, and options stay set.

A match keeps the rules that it began with, and a shout leaves the buttons of the seat on turn valid.
"""

from bot.i18n import ENGLISH
from bot.model.options import TYPED_OPTIONS
from tests.promises.ledger import FIXED_DEALS, erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.rule_words import as_played, with_choice
from tests.promises.servers import reported_done, rules_in
from tests.promises.step import SHARING

_AT_THE_TABLE = ("/crazy8 end", "/crazy8 leave", "/hint")
_COSTS = ("for good", "rating", "cannot come back", "for everyone in it")
_FOR_PRACTICE = {"practice": "True", "seats": "3", "length": "single", "ai": "easy"}
SHORTEST_RATED_COUNTDOWN = 5


def _own_position(table):
    deal = table.match.deal
    return table.turn, deal.run, deal.hands[deal.turn]


class NoSurprises(Oracle):
    def on_change(self, change):
        before, after, request = change.before, change.after, change.request
        if before is None:
            self._check_opening(after, request)
        elif before.options != after.options or change.by("choose", "react"):
            self._check_options(change)
        if after.match is not None:
            self._check_terms(change)
        if before is None:
            return
        if change.is_reaction:
            self.require(after.options.reactions, "a reaction where they are off", after)
        if before.match is None and after.match is not None:
            self.require(request.on.table.options == after.options, "dealt on terms not on show", after)
            self._check_rating(before, after)
        if request is not None and request.action != "forget" and not self.ledger.ends_practice(change):
            self._check_aim(after, request)
            if self._is_costly(change):
                self._check_confirmed(before, request)

    def _check_options(self, change):
        before, after, request = change.before, change.after, change.request
        due, server = before.agreed, self.ledger.servers[after.place.guild_id]
        if change.by("react") and server.defaults.options["reactions"] == "False":
            due = due.having(reactions="False")
        if change.by("choose") and request.person == before.host and before.phase == "Lobby":
            due = due.choosing(request.control.arguments[0], request.control.value, server.sets)
        self.require(after.agreed == due, "an option changed by itself", after, request, after.agreed, due)

    def _check_opening(self, table, request):
        server = self.ledger.servers[table.place.guild_id]
        due = server.defaults
        if request.action in ("rematch", "playon", "practice"):
            if source := request.control.table_id:
                due = self.ledger.histories[source].table.agreed
            if request.action == "rematch":
                settings = {name: server.defaults.options[name] for name in ("language", "reactions")}
                due = due.having(**settings, practice="False")
            elif request.action == "practice":
                due = due.having(**_FOR_PRACTICE)
                self.require(table.private, "a practice deal in public", table)
        elif request.action == "/crazy8 daily":
            return
        else:
            typed = request.options
            if request.control is not None:
                typed = dict(zip(TYPED_OPTIONS, request.control.arguments[0].split(","), strict=True))
            for name in TYPED_OPTIONS:
                if typed.get(name, "-") != "-":
                    due = due and due.choosing(name, str(typed[name]), server.sets)
        self.require(
            table.agreed == due, "a table opened with other options", table, request, table.agreed, due
        )

    def _check_terms(self, change):
        before, table = change.before, change.after
        options, terms = table.options, table.match.terms
        self.require(table.match.deal.rules == terms.rules, "a deal has other rules than its match", table)
        if before is not None and before.match is not None:
            self.require(before.match.terms == terms, "a match changed its rules", table, terms)
            return
        if table.countdown:
            as_long = table.dealt_once
        elif options.length == "match":
            as_long = terms.target is not None and options.target in (None, terms.target)
            as_long &= bool(options.target) or not table.own_points or terms.target == 100
        else:
            as_long = (terms.target, terms.deals) == (None, FIXED_DEALS[options.length])
        kept = as_long and terms.practice == options.practice and terms.seats >= options.seats
        same_rules = as_played(table.rules) == as_played(table.agreed.rules)
        self.require(kept and same_rules, "the match ignores an option", table, options, terms)

    def _check_rating(self, lobby, table):
        long_enough = table.countdown >= SHORTEST_RATED_COUNTDOWN if table.countdown else table.is_match
        wanted = table.options.rated and len(table.seats) > 1 and not lobby.rating_capped
        self.require(
            table.rated == (wanted and long_enough), "rated against the policy", table, table.options
        )

    def _check_aim(self, table, request):
        if table.id == request.interaction.id:
            return
        if request.action == "thread":
            meant = table.place.parent == request.place and table.match is None
        elif request.control is not None:
            named = request.control.table_id or int(request.control.value or 0)
            meant = table.id == named or (request.action == "rematch" and table.rematch_of == named)
        else:
            # Another request may have carried a daily deal off in the same moment.
            meant = table.place == request.place or (table.day is not None and request.person in table.seats)
        self.require(meant, "a request changed another table", table, request)

    def _is_costly(self, change):
        before, after, person = change.before, change.after, change.request.person
        if after.exits.keys() - before.exits.keys():
            return True
        if set(before.seats) - set(after.seats) - set(before.who("Asking")) - {person}:
            return True
        has_a_cost = before.match is not None or list(before.seats) != [person]
        return after.ending == "CALLED_OFF" != before.ending and has_a_cost

    def _check_confirmed(self, table, request):
        confirmed = request.pressed("Yes") and any(cost in request.on.text for cost in _COSTS)
        self.require(confirmed, "not confirmed with its cost", table, request)
        if confirmed:
            asked_about = request.on.table
            holders = [person for person in asked_about.seats if asked_about.presence[person] == "Playing"]
            named = all(person.name in request.on.text for person in holders)
            self.require(named, "the question does not name the table", request.on.text)
            self.require(
                asked_about.stage == table.stage, "the question was about another deal", table, request
            )

    def on_write(self, write):
        seen, table = write.seen, write.seen.table
        if table is not None:
            # Everyone here has Discord in English, and what is private follows its reader.
            due = (write.message.viewer is None and table.options.language) or ENGLISH
            self.require(seen.language == due, "a screen in another language", table, seen.language, due)

    def after_step(self, step):
        for person in erased_in(step):
            asked = any(request.pressed("Yes") for request in step.requests if request.person == person)
            self.require(asked, "erased unasked", person)
        for request in step.requests:
            server = self.ledger.servers[request.place.guild_id]
            if reported_done(request):
                self._check_server_change(server, request)
            elif request.action == "draft" and request.answer and request.answer.seen.offering("nameset"):
                self._check_draft(server, request)
            elif request.action == "move" and len(step.requests) == 1 and step.trouble is None:
                self._check_lit_button(step, request)
            elif request.action in SHARING and len(step.requests) == 1:
                due = server.defaults.options["language"].replace("None", ENGLISH)
                for post in step.public_posts(request):
                    self.require(post.seen.language == due, "a share in another language", request, due)
            elif request.action in _AT_THE_TABLE and len(step.requests) == 1:
                touched = {change.after.id for change in step.changes if change.request is request}
                touched |= {request.answer and request.answer.seen.table_id} - {None}
                # The step may have outlasted a table's stay.
                stored = self.world.stored.table_ids() | touched
                in_front = {table.id for table in self.ledger.in_front_of(request, stored)}
                self.require(touched <= in_front, "a command fell back to another table", request, touched)

    def _check_server_change(self, server, request):
        self.require(
            request.person.moderator, "a server was changed by someone who does not manage it", request
        )
        if request.action == "deleteset":
            named = any(
                f"**{name}**?" in request.on.text for name in server.names[request.control.arguments[0]]
            )
            self.require(request.pressed("Yes") and named, "a set was deleted unasked", request)

    def _check_draft(self, server, request):
        (_, code, *step), value = request.control.arguments, request.control.value
        due = rules_in(code)
        if step == ["start"]:
            start = server.defaults.choosing("rules", value, server.sets)
            due = start and start.base
        elif step[:1] == ["choose"]:
            due = with_choice(due, step[1], value)
        [save] = request.answer.seen.offering("nameset")
        self.require(rules_in(save.arguments[1]) == due, "a draft holds other rules", request, due)

    def _check_lit_button(self, step, request):
        """A lit card is played, whatever has been called or caught since the hand was drawn."""
        shown, table = request.on.table, request.found
        if request.control.disabled or request.pressed("Draw", "Pass") or request.person != table.on_turn:
            return
        if _own_position(shown) == _own_position(table) and request.person in table.who("Playing"):
            played = any(c.request is request and c.before.match != c.after.match for c in step.changes)
            self.require(played, "a lit button of the seat on turn is refused", request, request.told)
