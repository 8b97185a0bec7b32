"""Part of 3. A tournament's points are those of its tables, each counted once, and its screens and title follow."""

import re
from collections import Counter, defaultdict

FOR_FIRST, FEWEST_AT_A_TABLE, MOST_AT_A_TABLE, FINALISTS = 24, 3, 5, 4
_LINE = re.compile(r"^(?:[🥇🥈🥉]|`\d+`) \*\*(.+?)\*\* · (\d+) point", re.MULTILINE)
_AFTER = re.compile(r"Standings after round (\d+)")
_TROPHY = re.compile(r"🏆 (.+) wins the tournament")
_EARNED = re.compile(r"For the standings: (.+)")


def points_at(history):
    """By seat: the share of the others that it beat, with half for being level. Whoever is out earns nothing."""
    keys = [history.behind_by(seat) for seat in range(history.table.match.terms.seats)]
    beaten = [sum(own < other for other in keys) + (keys.count(own) - 1) / 2 for own in keys]
    return [
        FOR_FIRST * count / (len(keys) - 1) * (seat not in history.exits) for seat, count in enumerate(beaten)
    ]


class Standings:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        # By tournament, its entrants' points before the first round and after each.
        self._points = defaultdict(lambda: [Counter()])
        # By person and server.
        self.titles = Counter()

    def on_change(self, change):
        table = change.after
        if change.before is None and table.tournament:
            tournament = self._ledger.tournaments[table.tournament]
            due = [tournament.people[number] for number in tournament.seatings.get(table.id, ())]
            seated = [table.at(seat) for seat in range(table.match.terms.seats)]
            self._require(seated == due, "a table is not its round's", table, seated, due)

    def on_tournament(self, change):
        before, after = change.before, change.after
        if before is None:
            return
        rounds = self._points[after.id]
        if before.final and (after.phase == "Break" or after.ending == "PLAYED_OUT"):
            [final] = (self._ledger.histories[table_id].table for table_id in before.seatings)
            lost = final.ending == "CHANNEL_GONE" and not final.scored
            self._require(
                lost == (after.phase == "Break"), "a final is played again, or is won unplayed", after
            )
        elif before.phase == "Round" and after.phase == "Break":
            rounds.append(rounds[-1] + self._earned_in(before))
        due = [rounds[-1][number] for number in range(len(after.points))]
        self._require(after.points == due, "the points are not the tables'", after, after.points, due)
        if after.phase == "Round" and before.stage != after.stage:
            self._check_seating(after, due)
        elif after.ending and not before.ending:
            self._check_winner(before, after, due)

    def _earned_in(self, tournament):
        earned = Counter()
        for table_id, numbers in tournament.seatings.items():
            history = self._ledger.histories[table_id]
            self._require(history.table.ending, "a round is scored before its end", history.table)
            earned.update(dict(zip(numbers, points_at(history), strict=True)))
        return earned

    def _check_seating(self, tournament, points):
        tables = tournament.seatings.values()
        seated = sorted(number for numbers in tables for number in numbers)
        if tournament.final:
            best = sorted((points[number] for number in tournament.still_in), reverse=True)[:FINALISTS]
            fair = len(tables) == 1 and sorted((points[number] for number in seated), reverse=True) == best
            fair &= set(seated) <= set(tournament.still_in)
        else:
            fair = all(FEWEST_AT_A_TABLE <= len(numbers) <= MOST_AT_A_TABLE for numbers in tables)
            fair &= seated == tournament.still_in
        self._require(fair, "a round seats other people", tournament, tournament.seatings, points)

    def _check_winner(self, before, after, points):
        possible = [None]
        if after.ending == "PLAYED_OUT":
            [(table_id, numbers)] = before.seatings.items()
            history = self._ledger.histories[table_id]
            keys = {
                number: (history.behind_by(seat), -points[number])
                for seat, number in enumerate(numbers)
                if seat not in history.exits
            }
            possible = [number for number, key in keys.items() if key == min(keys.values())] or possible
        elif after.ending == "TOO_FEW" and len(after.still_in) == 1 and after.rounds_played:
            possible += after.still_in
        self._require(
            after.winner in possible, "the winner is not the final's", after, after.winner, possible
        )
        if after.winner is not None:
            self.titles[after.people[after.winner], after.place.guild_id] += 1

    def on_write(self, write):
        seen = write.seen
        if seen.table is not None and seen.table.tournament and (earned := _EARNED.search(seen.text)):
            shown = sorted(int(points) for points in re.findall(r"\+(\d+)", earned[1]))
            due = sorted(points_at(self._ledger[seen.table]))
            self._require(shown == due, "a table shows other points", seen.table, shown, due)
        elif seen.tournament_id:
            self._check_screen(self._ledger.tournaments[seen.tournament_id], seen.text)

    def _check_screen(self, tournament, text):
        after = _AFTER.search(text)
        points = self._points[tournament.id][int(after[1]) if after else -1]
        names = [person and person.name_in(tournament.place.guild_id) for person in tournament.people]
        lines = [(name, int(shown)) for name, shown in _LINE.findall(text)]
        for name, shown in lines:
            right = name not in names or shown == points[names.index(name)]
            self._require(right, "the standings show other points", tournament, name, shown)
        figures = [shown for _, shown in lines]
        self._require(
            not after or figures == sorted(figures, reverse=True), "the standings are out of order", text
        )
        for name in _TROPHY.findall(text):
            right = tournament.winner is not None and names[tournament.winner] in (name, None)
            self._require(right, "the trophy is not the winner's", tournament, name)
