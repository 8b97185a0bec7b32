"""5. A record holds exactly the scored deals that its person sat through, and `/score` and Details name who won.

Points that cannot be compared are kept apart, under the name of their rules.
"""

import re
from collections import defaultdict

from tests.promises.acts import servers_erased_in
from tests.promises.cast import PEOPLE
from tests.promises.ledger import erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.rule_words import STANDARD_POINTS, points_filed_under
from tests.promises.step import SHOWING_STATS

_DEALS = re.compile(r"Deals won: \*\*(\d+)\*\* of (\d+)((?:\n-# .*)*)")
_SCORED = re.compile(r"^Deal (\d+): (.+)$", re.MULTILINE)
_SUMMED = re.compile(r"^Points for (.+): .*\*\*(\d+)\*\*$", re.MULTILINE)


class Record:
    def __init__(self):
        self.deals = self.won = 0
        # By the name of the rules and their way of scoring, the points of each deal.
        self.points = defaultdict(list)

    @property
    def totals(self):
        return self.deals, self.won, sum(self.points.get((STANDARD_POINTS, "collect"), ()))

    def lines(self):
        """Each as its name and its figures. Own points are an average, since a total would only grow with play."""
        for (name, scoring), points in self.points.items():
            if scoring is None:
                yield name, []
            elif scoring == "own":
                yield name, [round(sum(points) / len(points))]
            elif name != STANDARD_POINTS or any(points):
                yield name, [sum(points), max(points)]


def _points_shown(text):
    for line in text.split("\n-# ")[1:]:
        name, _, figures = line.partition(" · ")
        yield name, [int(figure) for figure in re.findall(r"\d+", figures)]


class CreditIsTrue(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._records = {}
        self._to_compare = False

    def on_change(self, change):
        before, after = change.before, change.after
        if change.by("playon") and before is None:
            before = self.ledger.histories[change.request.control.table_id].table
        self._to_compare |= before is None or (before.stage, before.phase) != (after.stage, after.phase)
        for deal in range(before.scored + 1 if before else 1, after.scored + 1):
            for seat, person in self.ledger[after].sat[deal].items():
                record = self._records.setdefault((person, after.place.guild_id), Record())
                record.deals, record.won = record.deals + 1, record.won + after.won(deal, seat)
                record.points[points_filed_under(after.rules)].append(after.match.gains[deal - 1][seat])

    def after_step(self, step):
        for person in erased_in(step):
            self._records = {key: record for key, record in self._records.items() if key[0] != person}
            self._to_compare = True
        for guild_id in servers_erased_in(step):
            self._records = {key: record for key, record in self._records.items() if key[1] != guild_id}
            self._to_compare = True
        if self._to_compare:
            self._to_compare = False
            due = {key: record.totals for key, record in self._records.items()}
            wrong = self.world.stored.deal_records().items() ^ due.items()
            self.require(not wrong, "a record is not the deals sat through", wrong)
        if len(step.requests) == 1 and not step.changes:
            self._check_answer(step.requests[0])

    def _check_answer(self, request):
        if request.action in SHOWING_STATS and (found := _DEALS.search(request.told)):
            whose = request.options.get("player", request.person), request.place.guild_id
            record = self._records.get(whose) or Record()
            shown = int(found[1]), int(found[2]), sorted(_points_shown(found[3]))
            due = record.won, record.deals, sorted(record.lines())
            self.require(shown == due, "stats show other deals", request, shown, due)
        elif request.action == "/score" and (scored := _SCORED.findall(request.told)):
            tables = self.ledger.in_front_of(request, self.world.stored.table_ids())
            if len(tables) == 1 and tables[0].match is not None:
                for deal, names in scored:
                    self._check_winners(tables[0], int(deal), names)
        elif request.action == "details" and (summed := _SUMMED.search(request.told)):
            table, deal = self.world.tables[request.control.table_id], int(request.control.arguments[0])
            due = max(table.match.gains[deal - 1])
            self.require(int(summed[2]) == due, "Details show other points", table, deal, due)
            if due:
                self._check_winners(table, deal, re.sub(",? and ", ", ", summed[1]))

    def _check_winners(self, table, deal, names):
        sat = self.ledger[table].sat.get(deal, {})
        due = {
            p for seat, p in sat.items() if table.match.gains[deal - 1][seat] and table.seats.get(p) == seat
        }
        named = {p for p in PEOPLE for part in names.split(", ") if part.startswith(p.name)}
        self.require(named == due, "a deal is put down to someone else", table, deal, names, due)
