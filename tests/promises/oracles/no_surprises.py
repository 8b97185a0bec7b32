"""6. A request touches only the table in front of the person, what is costly is confirmed, and options stay set."""

from collections import defaultdict

from msgspec.structs import asdict

from bot.i18n import ENGLISH
from bot.model.options import TYPED_OPTIONS, Options
from tests.promises.ledger import FIXED_DEALS, erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.step import SHARING

_AT_THE_TABLE = ("/crazy8 end", "/crazy8 leave", "/hint")
_COSTS = ("for good", "rating", "cannot come back", "for everyone in it")
_FOR_PRACTICE = {"practice": "True", "seats": "3", "length": "single", "ai": "easy"}


def _words(options):
    return {name: str(value) for name, value in asdict(options).items()}


class NoSurprises(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._defaults = defaultdict(lambda: _words(Options()))

    def on_change(self, change):
        before, after, request = change.before, change.after, change.request
        if before is None:
            self._check_opening(after, request)
            return
        if before.options != after.options or change.by("choose", "react"):
            due = _words(before.options)
            if change.by("react") and self._defaults[after.place.guild_id]["reactions"] == "False":
                due["reactions"] = "False"
            if change.by("choose") and request.person == before.host and before.phase == "Lobby":
                due[request.control.arguments[0]] = request.control.value
            self.require(_words(after.options) == due, "an option changed by itself", after, request)
        if change.is_reaction:
            self.require(after.options.reactions, "a reaction where they are off", after)
        if before.match is None and after.match is not None:
            self._check_terms(change)
        if request is not None and request.action != "forget" and not self.ledger.ends_practice(change):
            self._check_aim(after, request)
            if self._is_costly(change):
                self._check_confirmed(before, request)

    def _check_opening(self, table, request):
        defaults = self._defaults[table.place.guild_id]
        if request.action in ("rematch", "playon", "practice"):
            source = request.control.table_id
            due = _words(self.ledger.histories[source].table.options) if source else defaults
            if request.action == "rematch":
                due = (
                    due | {name: defaults[name] for name in ("language", "reactions")} | {"practice": "False"}
                )
            elif request.action == "practice":
                due = due | _FOR_PRACTICE
                self.require(table.private, "a practice deal in public", table)
        elif request.action == "/crazy8 daily":
            return
        else:
            typed = request.options.items()
            if request.control is not None:
                typed = zip(TYPED_OPTIONS, request.control.arguments[0].split(","), strict=True)
            due = defaults | {name: str(v) for name, v in typed if v != "-"}
        self.require(_words(table.options) == due, "a table opened with other options", table, request)

    def _check_terms(self, change):
        options, terms = change.after.options, change.after.match.terms
        self.require(change.request.on.table.options == options, "dealt on terms not on show", change.after)
        kept = (
            terms.practice == options.practice
            and terms.seats >= options.seats
            and (
                terms.target is not None and options.target in (None, terms.target)
                if options.length == "match"
                else (terms.target, terms.deals) == (None, FIXED_DEALS[options.length])
            )
            and (options.rules != "classic" or terms.rules.power_cards == options.power_cards)
            and (options.rated or not change.after.rated)
        )
        self.require(kept, "the match ignores an option", change.after, options, terms)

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
            if request.action == "default" and "Server defaults" in request.told:
                self._defaults[request.place.guild_id][request.control.arguments[0]] = request.control.value
            elif request.action in SHARING and len(step.requests) == 1:
                due = self._defaults[request.place.guild_id]["language"].replace("None", ENGLISH)
                for post in step.public_posts(request):
                    self.require(post.seen.language == due, "a share in another language", request, due)
            elif request.action in _AT_THE_TABLE and len(step.requests) == 1:
                touched = {change.after.id for change in step.changes if change.request is request}
                touched |= {request.answer and request.answer.seen.table_id} - {None}
                # The step may have outlasted a table's stay.
                stored = self.world.stored.table_ids() | touched
                in_front = {table.id for table in self.ledger.in_front_of(request, stored)}
                self.require(touched <= in_front, "a command fell back to another table", request, touched)
