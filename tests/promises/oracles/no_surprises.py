"""6. A request touches only the table in front of the person, what is costly is confirmed, and options stay set.

A match keeps the rules that it began with, and a shout leaves the buttons of the seat on turn valid.
"""

import re

from bot.i18n import ENGLISH
from bot.model.options import TYPED_OPTIONS
from tests.promises.cast import BOT
from tests.promises.ledger import FIXED_DEALS, MINUTE, erased_in
from tests.promises.oracles.admission import Admission
from tests.promises.oracles.oracle import Oracle
from tests.promises.rule_words import as_played, with_choice
from tests.promises.servers import reported_done, rules_in
from tests.promises.step import CHALLENGING, SHARING

_AT_THE_TABLE = ("/crazy8 end", "/crazy8 leave", "/hint")
_COSTS = ("for good", "rating", "cannot come back", "for everyone in it", "puts you out")
_FOR_PRACTICE = {"practice": "True", "seats": "3", "length": "single", "ai": "easy", "pace": "live"}
_FOR_A_TOURNAMENT = {"seats": "2", "rated": "False", "practice": "False", "turn_seconds": "120"}
_BANK = re.compile(r"time bank of (\d+) minute")
SHORTEST_RATED_COUNTDOWN = 5


def _own_position(table):
    deal = table.match.deal
    return table.turn, deal.run, deal.hands[deal.turn]


def _as_typed(server, typed):
    due = server.defaults
    if typed.get("pace") == "slow":
        due = due.having(length="single", practice="False")
    for name in TYPED_OPTIONS:
        if typed.get(name, "-") != "-":
            due = due and due.choosing(name, str(typed[name]), server.sets)
    return due


class NoSurprises(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._admission = Admission(self.require, self.ledger)
        # By tournament, as its sign-up gave it.
        self._banks = {}

    def on_tournament(self, change):
        before, after, request = change.before, change.after, change.request
        self._admission.on_tournament(change)
        if before is None:
            self._admission.check_place(after)
            self.require(request.person.moderator, "a tournament opened by no organiser", request)
            due = _as_typed(self.ledger.servers[after.place.guild_id], {"length": "three"} | request.options)
            due = due and due.having(**_FOR_A_TOURNAMENT)
        else:
            due = before.agreed
        self.require(after.agreed == due, "a tournament has other options", after, after.agreed, due)
        if before and request and not change.by("forget"):
            if change.by("bar"):
                meant = after.place.guild_id == request.place.guild_id
            else:
                meant = request.control is not None and request.control.arguments[:1] == [str(after.id)]
            self.require(
                meant or request.interaction.id == after.id, "a request changed another tournament", request
            )

    def on_change(self, change):
        self._admission.on_change(change)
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
            # A bar is confirmed as an act, once for all the lobbies that it empties.
            if self._is_costly(change) and not change.by("bar"):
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
        if table.tournament:
            due = self.ledger.tournaments[table.tournament].agreed
            promised = self._banks.get(table.tournament, table.bank)
            self.require(table.bank == promised, "a time bank is not the sign-up's", table, promised)
        elif request.action in CHALLENGING:
            due = _as_typed(server, request.options)
            due = due and due.having(seats="2", **({"ai": "expert"} if request.about == [BOT] else {}))
        elif request.action in ("rematch", "playon", "practice"):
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
            due = _as_typed(server, typed)
        self.require(table.place.parent or not table.slow, "a slow game outside a thread", table)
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
        elif request.action == "mytable":
            meant = table.tournament == int(request.control.arguments[0]) and request.person in table.seats
        elif request.action == "void":
            meant = table.id == int(request.control.arguments[1])
        elif request.action == "bar":
            meant = table.place.guild_id == request.place.guild_id
        elif request.control is not None:
            named = request.control.table_id or int(request.control.value or 0)
            meant = table.id == named or (request.action == "rematch" and table.rematch_of == named)
        else:
            # Another request may have carried a daily deal off in the same moment. /hint follows a hand.
            follows = table.day is not None or (
                request.action == "/hint" and table.place.guild_id == request.place.guild_id
            )
            meant = table.place == request.place or (follows and request.person in table.seats)
        self.require(meant, "a request changed another table", table, request)

    def _is_costly(self, change):
        before, after, person = change.before, change.after, change.request.person
        for gone in after.exits.keys() - before.exits.keys():
            # In a slow game a move brings on the turns of someone who has left, and those put them out.
            by_missing_turns = after.exits[gone] == "ABSENT" and gone in before.who("Away")
            if not (after.slow and (by_missing_turns or after.exits[gone] == "LEFT")):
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
        if seen.tournament_id and (bank := _BANK.search(seen.text)):
            self._banks[seen.tournament_id] = int(bank[1]) * MINUTE
        if table := table or self.ledger.tournaments.get(seen.tournament_id):
            # Everyone here has Discord in English, and what is private follows its reader.
            due = (write.message.viewer is None and table.options.language) or ENGLISH
            self.require(seen.language == due, "a screen in another language", table, seen.language, due)

    def after_step(self, step):
        self._admission.after_step(step)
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
