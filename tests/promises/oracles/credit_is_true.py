"""5. A record holds exactly the scored deals that its person sat through, and `/score` and Details name who won."""

import re

from tests.promises.cast import PEOPLE
from tests.promises.ledger import erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.step import SHOWING_STATS

_DEALS = re.compile(r"Deals won: \*\*(\d+)\*\* of (\d+)\n-# (\d+) point")
_SCORED = re.compile(r"^Deal (\d+): (.+)$", re.MULTILINE)
_SUMMED = re.compile(r"^Points for (.+): .*\*\*(\d+)\*\*$", re.MULTILINE)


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
                gain, key = after.match.gains[deal - 1][seat], (person, after.place.guild_id)
                deals, won, points = self._records.get(key, (0, 0, 0))
                self._records[key] = deals + 1, won + (gain > 0), points + gain

    def after_step(self, step):
        for person in erased_in(step):
            self._records = {key: record for key, record in self._records.items() if key[0] != person}
            self._to_compare = True
        if self._to_compare:
            self._to_compare = False
            wrong = self.world.stored.deal_records().items() ^ self._records.items()
            self.require(not wrong, "a record is not the deals sat through", wrong)
        if len(step.requests) == 1 and not step.changes:
            self._check_answer(step.requests[0])

    def _check_answer(self, request):
        if request.action in SHOWING_STATS and (found := _DEALS.search(request.told)):
            won, deals, points = map(int, found.groups())
            due = self._records.get((request.options.get("player", request.person), request.place.guild_id))
            self.require((deals, won, points) == (due or (0, 0, 0)), "stats show other deals", request, due)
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
