"""3. Every screen that tells a result, a record or a ranking agrees with the stored results, and so with the rest."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from tests.promises.acts import acts_in, servers_erased_in
from tests.promises.cast import PEOPLE
from tests.promises.ledger import DAY, erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.oracles.seasons import Seasons
from tests.promises.oracles.standings import Standings
from tests.promises.step import SHOWING_STATS

_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_MARK = r"^(?:([🥇🥈🥉])|`(\d+)`) \*\*(.+?)\*\*"
_SCORE = r"(?: · (?:score|on) (\d+))?(?: · (\d+) card)?"
_STANDING = re.compile(_MARK + _SCORE + r".*(?:\n-# rating (-?\d+) \(([+-]\d+)\))?", re.MULTILINE)
_RANKED = re.compile(_MARK + r".*? · (-?\d+)(\??) · (\d+) match", re.MULTILINE)
_GAINED = re.compile(_MARK + r".*? · ([+-]\d+) · (\d+) match", re.MULTILINE)
_TROPHY = re.compile(r"🏆 (.+) wins the match")
_MATCHES = re.compile(r"Matches won: \*\*(\d+)\*\* of (\d+)")
_RATING = re.compile(r"Rating \*\*(-?\d+)")
_WHY = re.compile(r"^[A-Z].*\bout\b", re.MULTILINE)
MOST_TITLES_NAMED = 6
RANKED_FOR, PROVISIONAL_MATCHES = 30 * DAY, 5


class Line(NamedTuple):
    place: int
    # Points, or the number in Countdown, which shows the cards held too.
    score: int
    cards: int
    rating: int | None
    change: int | None


def _standings(text):
    for medal, number, name, score, cards, rating, change in _STANDING.findall(text):
        rated = (int(rating), int(change)) if rating else (None, None)
        yield name, Line(_MEDALS.get(medal) or int(number), int(score or 0), int(cards or 0), *rated)


@dataclass
class Career:
    matches: int = 0
    won: int = 0
    # By table, when each rated match that stands was settled.
    rated_at: dict = field(default_factory=dict)
    played_out: int = 0
    rating: float = 1000
    uncertainty: float = 0

    @property
    def rated(self):
        return len(self.rated_at)


class OneStory(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._careers = defaultdict(Career)
        self._results = {}
        # By table and person, the career that a rating change went into, and whether the match was played out.
        self._voidable = defaultdict(dict)
        self._settled, self._shown = [], []
        self._seasons = Seasons(self.require, self.ledger)
        self._standings = Standings(self.require, self.ledger)

    def on_tournament(self, change):
        self._standings.on_tournament(change)

    def on_change(self, change):
        self._standings.on_change(change)
        if change.after.ending and change.after.match and not (change.before and change.before.ending):
            self._settled.append(change)

    def on_write(self, write):
        table = write.seen.table
        self._standings.on_write(write)
        if table is not None and table.ending and write.seen.offering("rematch", "myplace"):
            self._shown.append((table, write.seen.text))
        elif (
            table is not None
            and table.phase == "BetweenDeals"
            and table.scored
            and not self.ledger[table].exits
        ):
            self._check_standings(table, write.seen)

    def _check_standings(self, table, seen):
        """Between deals, with nobody out, a place follows from the scores alone."""
        if any(c.action == "next" and c.arguments == [str(table.match.deal_number)] for c in seen.controls):
            scores = table.match.scores
            shown = sorted((line.place, line.score) for _, line in _standings(seen.text))
            behind = [table.behind(seat) for seat in range(len(scores))]
            due = sorted(
                (1 + sum(other < behind[seat] for other in behind), score)
                for seat, score in enumerate(scores)
            )
            self.require(shown == due, "the standings are not the scores", table, seen.text, due)

    def after_step(self, step):
        for change in self._settled:
            self._add_up(change.after, change.at)
        for act in acts_in(step):
            if act.deed == "void":
                self._void(act.named_id)
        for table, text in self._shown:
            self._check_result(table, text)
        self._settled, self._shown = [], []
        for person in erased_in(step):
            self._seasons.forget(person, step.ended)
            self._drop([key for key in (*self._careers, *self._standings.titles) if key[0] == person])
        for guild_id in servers_erased_in(step):
            self._seasons.erase(guild_id)
            self._drop([(person, guild_id) for person in PEOPLE])
        if len(step.requests) == 1 and not step.changes:
            self._check_answer(step.requests[0], step.ended)

    def _drop(self, keys):
        for key in keys:
            self._careers.pop(key, None)
            self._standings.titles.pop(key, None)

    def _void(self, table_id):
        self.require(self._voidable[table_id], "a match is voided that has no ratings", table_id)
        results = self._results[table_id]
        for person, (career, in_full) in self._voidable.pop(table_id).items():
            result = results[person]
            career.rating -= result.gain
            career.uncertainty -= result.uncertainty_change
            career.played_out -= in_full
            del career.rated_at[table_id]
            if not career.rated:
                career.rating = Career.rating
            results[person] = result._replace(rating=None)
        self._seasons.void(table_id)

    def _add_up(self, table, now):
        results = self._results[table.id] = self.world.stored.results(table.id)
        careers = {person: self._careers[person, table.place.guild_id] for person in results}
        rated = {person: result for person, result in results.items() if result.rating is not None}
        for (one, better), (other, worse) in permutations(rated.items(), 2):
            alike = all(
                getattr(careers[one], n) == getattr(careers[other], n) for n in ("rating", "uncertainty")
            )
            if alike and better.place <= worse.place:
                earns = better.rating_change >= worse.rating_change - 1e-6
                self.require(earns, "a place as good earns less", table, results)
        for person, result in results.items():
            career, won = careers[person], self._won(table, person, result)
            if table.is_match:
                career.matches, career.won = career.matches + 1, career.won + won
            if person in rated:
                follows = abs(career.rating + result.rating_change - result.rating) < 1e-6
                self.require(follows, "a rating is not the last one plus its change", table, person)
                self.require(result.rating_change >= 0 or not won, "the winner loses rating", table, person)
                career.rating, career.rated_at[table.id] = result.rating, now
                career.uncertainty += result.uncertainty_change
                in_full = table.ending == "PLAYED_OUT" and person not in table.exits
                career.played_out += in_full
                self._voidable[table.id][person] = career, in_full
                self._seasons.add(table, person, result.gain, now)

    def _won(self, table, person, result):
        """First alone, and not by being the last to go out."""
        exits, scores = self.ledger[table].exits, table.match.scores
        seats = range(len(scores)) if table.ending == "PLAYED_OUT" else self.ledger[table].holders
        own = table.seats.get(person)
        rivals = [seat for seat in seats if seat != own and (seat not in exits or exits[seat].removed)]
        return (
            result.place == 1
            and own not in exits
            and all(table.behind(seat) != table.behind(own) for seat in rivals)
        )

    def _check_result(self, table, text):
        if not table.is_match or table.kind == "PlayedOn":
            return
        lines, results = dict(_standings(text)), self._results[table.id]
        for person in table.seats:
            line, result = lines.get(person.name_in(table.place.guild_id)), results.get(person)
            if line is None or result is None:
                self.require(line is result, "a place is only shown or only stored", table, person, text)
                continue
            rating = None if result.rating is None else round(result.rating)
            seat, deal = table.seats[person], table.match.deal
            cards = len(deal.hands[seat]) if table.countdown and deal.outcome else 0
            stored = Line(result.place, table.score(seat), cards, rating, rating and result.gain)
            self.require(line == stored, "a screen disagrees with the record", table, person, line, stored)
        explained = _WHY.search(text)
        for one, other in permutations(lines.values(), 2):
            ahead = table.behind_with(one.score, one.cards) < table.behind_with(other.score, other.cards)
            follows = ahead == (one.place < other.place)
            self.require(follows or explained, "a place does not follow from the score", table, text)
        first = [name for name, line in lines.items() if line.place == 1]
        trophy = _TROPHY.findall(text)
        self.require(not trophy or trophy == first, "the trophy is not first place's", table, text)
        for person, result in results.items():
            if person in table.seats:
                named = person.name_in(table.place.guild_id) in trophy
                self.require(
                    named == self._won(table, person, result), "a win and the trophy differ", table, text
                )

    def _check_answer(self, request, now):
        text, guild_id = request.told, request.place.guild_id
        if request.action == "/score" and ("## Final score" in text or "🏆" in text):
            tables = self.ledger.in_front_of(request, self.world.stored.table_ids())
            if len(tables) == 1 and tables[0].ending:
                self._check_result(tables[0], text)
        elif request.action in SHOWING_STATS and (matches := _MATCHES.search(text)):
            person = request.options.get("player", request.person)
            career = self._careers[person, guild_id]
            if text.count("🏆") < MOST_TITLES_NAMED:
                self._seasons.check_titles(person, guild_id, text, request.interaction.made_at)
                won = self._standings.titles[person, guild_id]
                self.require(text.count("Tournament winner") == won, "stats show other titles", request, won)
            shown = *map(int, matches.groups()), [int(rating) for rating in _RATING.findall(text)]
            due = career.won, career.matches, [round(career.rating)] * bool(career.rated)
            self.require(shown == due, "stats disagree with the results", request, shown, due)
        elif "### Leaderboard · " in text:
            shown = {
                name: (_MEDALS.get(medal) or int(number), int(gain), int(count))
                for medal, number, name, gain, count in _GAINED.findall(text)
            }
            due = self._seasons.ranking(guild_id, request.interaction.made_at)
            self.require(shown == due, "the season disagrees with the results", shown, due)
        elif "### Leaderboard" in text:
            shown = {
                name: (_MEDALS.get(medal) or int(number), int(rating), bool(mark), int(count))
                for medal, number, name, rating, mark, count in _RANKED.findall(text)
            }
            due = self._ranking(guild_id, now)
            self.require(shown == due, "the leaderboard disagrees with the results", shown, due)

    def _ranking(self, guild_id, now):
        ranked = set(PEOPLE) - self.ledger.servers[guild_id].barred
        careers = {person.name_in(guild_id): self._careers[person, guild_id] for person in ranked}
        keys = {
            name: (career.played_out < PROVISIONAL_MATCHES, -round(career.rating))
            for name, career in careers.items()
            if career.rated and now - max(career.rated_at.values()) < RANKED_FOR
        }
        return {
            name: (1 + sum(other < key for other in keys.values()), -key[1], key[0], careers[name].rated)
            for name, key in keys.items()
        }
