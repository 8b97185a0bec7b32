"""4. Nobody goes out, loses a turn or has a match stopped without cause, and places follow from cards and exits."""

from dataclasses import dataclass

from tests.promises.acts import acts_in
from tests.promises.ledger import DAY, FIXED_DEALS, MINUTE, erased_in
from tests.promises.oracles.entries import Entries
from tests.promises.oracles.last_cards import LastCards
from tests.promises.oracles.nobody_stalls import RECALL, RESUMING, SLACK, turn_length
from tests.promises.oracles.oracle import Oracle
from tests.promises.oracles.slow_turns import SlowTurns
from tests.promises.step import Trouble

OUT_AFTER, KEPT = 5 * MINUTE, 30 * DAY


@dataclass
class Absence:
    """Bounds on a person's seconds away since their last move. The policy leaves room between them."""

    at_most: float = 0
    at_least: float = 0
    maybe_away: bool = False
    left: bool = False


class Watch:
    def __init__(self, table, now):
        self.table, self.counted_to, self.turn_since = table, now, now
        self.moved_at = now
        # The latest turn in which nothing could be posted for a while.
        self.unposted_in = None
        self.absences = {}
        self.recalled_at, self.came_back = None, set()

    def of(self, person):
        return self.absences.setdefault(person, Absence())

    def count(self, now):
        table, passed, self.counted_to = self.table, now - self.counted_to, now
        # A slow game counts turns instead.
        if table.live and not table.paused and not table.slow and self.absences:
            someone_is_there = any(not self.of(person).maybe_away for person in table.who("Playing"))
            for absence in self.absences.values():
                absence.at_most += passed * absence.maybe_away
                absence.at_least += passed * (absence.left and someone_is_there)


class OnlyCardsDecide(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._watches = {}
        self._settled = []
        self._last_cards = LastCards(self.require)
        self._slow_turns = SlowTurns(self.require)
        self._entries = Entries(self.require, self.ledger)

    def on_tournament(self, change):
        self._entries.on_tournament(change)

    def on_change(self, change):
        before, after = change.before, change.after
        if after.match is None or (before is not None and before.ending):
            return
        watch = self._watches.setdefault(after.id, Watch(after, change.at))
        watch.count(change.at)
        self._last_cards.on_change(change)
        if before is not None and before.match is not None:
            if after.slow:
                self._slow_turns.on_change(change)
            for person in set(after.who("TimeSpent")) - set(before.who("TimeSpent")):
                self.require(self._has_no_time(after, person), "a time bank is spent early", after, person)
            for person in after.exits.keys() - before.exits.keys():
                self._check_exit(change, person, watch)
            self._follow(change, watch)
        watch.table = after
        if after.countdown:
            ended = after.match.deal_number > 0 and after.match.deal.outcome is not None
            on_time = after.scored == after.period[1] + ended and ended == (after.ending == "PLAYED_OUT")
            self.require(on_time, "a going-out is not the end of a deal", after, after.scored, after.ending)
        elif deals := FIXED_DEALS.get(after.options.length):
            on_time = after.scored <= deals and (after.scored == deals) == (after.ending == "PLAYED_OUT")
            self.require(on_time, "not the agreed number of deals", after, after.scored, after.ending)
        if after.ending:
            self._check_ending(change, watch)
            self._settled.append((after, change.request.person if change.by("calloff") else None))
            del self._watches[after.id]
        elif before is None or before.phase != after.phase or before.turn != after.turn:
            watch.turn_since = change.at

    def _has_no_time(self, table, person):
        return table.bank and self.ledger[table].spent_at_most[table.seats[person]] > table.bank - 2

    def _follow(self, change, watch):
        before, after, person = change.before, change.after, change.request and change.request.person
        mover = before.on_turn
        moved = before.match.deal.move_count != after.match.deal.move_count
        if (moved or before.turn != after.turn) and mover in before.who("Playing", "Expected"):
            if person == mover and change.by("move", "call"):
                watch.absences.pop(mover, None)
                watch.moved_at = change.at
            elif person != mover and mover not in after.exits:
                ran_out = change.at - watch.turn_since > turn_length(before) - 2
                missed = change.request is None and (ran_out or self._has_no_time(before, mover))
                self.require(missed, "a turn was taken from its player", after, mover)
                if not watch.of(mover).maybe_away:
                    # Its mention may not have been delivered.
                    watch.of(mover).at_most += turn_length(before)
                    watch.of(mover).maybe_away = True
        if change.by("react"):
            self._check_reaction(before, after)
        elif person in after.seats:
            absence = watch.of(person)
            absence.left = change.by("leave", "/crazy8 leave") and person in after.who("Away")
            absence.maybe_away = absence.left or (absence.maybe_away and not change.by("hand", "mytable"))
        for each, absence in watch.absences.items():
            if not after.live or each in after.exits or each not in after.seats:
                absence.at_least, absence.left = 0, False
        if before.live and after.phase == "Recalling":
            watch.came_back = set(after.who("Playing"))
        if before.phase == "Parked" and after.phase != "Parked":
            watch.recalled_at, watch.came_back = change.at, set()
        if change.by(*RESUMING):
            watch.came_back.add(person)

    def _check_reaction(self, before, after):
        for person in before.seats:
            same = before.signs_of_life(person) == after.signs_of_life(person)
            counted = before.seconds_away(person) <= after.seconds_away(person)
            self.require(same and counted, "a reaction counted as presence", after, person)

    def _check_exit(self, change, person, watch):
        table, request = change.before, change.request
        match change.after.exits[person]:
            case "RESIGNED":
                caused = change.by("resign") and request.person == person
            case "PUT_OUT":
                caused = change.by("putout") and self._is_bystanding_moderator(request.person, table)
            case "REMOVED":
                caused = change.by("remove") and request.person == table.host and not table.rated
            case _ if table.phase == "Recalling":
                caused = change.at - watch.recalled_at > RECALL - SLACK and person not in watch.came_back
            case _ if table.slow:
                caused = self._slow_turns.may_be_out(table, person)
            case _ if table.tournament and person not in self.ledger[table].came:
                caused = change.at - self.ledger[table].opened_at > turn_length(table) - 2
            case _:
                caused = watch.of(person).at_most > OUT_AFTER - SLACK
        self.require(caused, "out without cause", table, person, change.after.exits[person], watch.of(person))

    def _is_bystanding_moderator(self, person, table):
        return person.moderator and person not in self.ledger[table].holders.values()

    def _check_ending(self, change, watch):
        table, history = change.after, self.ledger[change.after]
        match table.ending:
            case "PLAYED_OUT":
                caused = table.match.winners is not None
            case "LAST_ONE_IN":
                caused = len(history.still_in) < 2
            case "CHANNEL_GONE":
                caused = table.place.id not in self.world.discord.places
            case _ if table.tournament:
                caused = self.ledger.tournaments[table.tournament].ending
            case "CALLED_OFF" if change.by("vote"):
                caused = set(history.still_in) <= history.votes["off"]
            case "CALLED_OFF" if table.rated:
                caused = change.request and self._is_bystanding_moderator(change.request.person, table)
            case "CALLED_OFF":
                caused = change.request and (
                    change.request.person.moderator or change.request.person == table.host
                )
            case "ABANDONED" if change.by("deal") and table.private:
                caused = self.ledger.ends_practice(change)
            case _ if table.day is not None:
                caused = change.by("forget") or change.at > (table.day + 1) * DAY - SLACK
            case _ if change.before.phase == "Recalling":
                caused = change.at - watch.recalled_at > RECALL - SLACK
            case _:
                nobody = all(table.exits.get(person, "LEFT") != "LEFT" for person in table.seats)
                idle_since = watch.turn_since if change.before.parked else watch.moved_at
                expires = change.before.parked or table.slow
                caused = nobody or (expires and change.at - idle_since > KEPT - SLACK)
        self.require(caused, "ended without cause", table, table.ending, change.request)

    def on_write(self, write):
        if write.pinged and (watch := self._watches.get(write.seen.table_id)) and watch.table.live:
            watch.count(write.at)
            for person in write.pinged:
                if watch.unposted_in == watch.table.turn and not watch.of(person).maybe_away:
                    # A mention that is held up counts as one that is lost does, from its turn's start.
                    watch.of(person).at_most += min(write.at - watch.turn_since, turn_length(watch.table))
                watch.of(person).maybe_away = True

    def on_downtime(self, downtime):
        for watch in self._watches.values():
            watch.count(downtime.since)
            watch.counted_to = downtime.at
            if watch.table.slow and watch.table.live:
                watch.turn_since += downtime.at - downtime.since
                watch.moved_at += downtime.at - downtime.since
            for absence in watch.absences.values():
                absence.at_least, absence.left = 0, False

    def after_step(self, step):
        self._last_cards.after_step(step)
        for watch in self._watches.values():
            if watch.table.live:
                watch.count(step.ended)
                if step.trouble in (Trouble.POSTS_FAIL, Trouble.MESSAGES_FAIL):
                    watch.unposted_in = watch.table.turn
                for person, absence in watch.absences.items():
                    self.require(
                        absence.at_least < OUT_AFTER + SLACK, "long gone, but not out", watch.table, person
                    )
        for act in acts_in(step):
            if act.deed == "void":
                table = self.world.tables[act.named_id]
                self.require(act.request.person not in table.seats, "a player voids their own match", table)
        erased = erased_in(step)
        for table, ender in self._settled:
            self._check_places(table, ender, erased)
        self._settled = []

    def _check_places(self, table, ender, erased):
        history, match = self.ledger[table], table.match
        exits = {seat: gone for seat, gone in history.exits.items() if not gone.removed}
        behind_by = history.behind_by
        played_out = table.ending == "PLAYED_OUT"
        field = (
            range(match.terms.seats)
            if played_out or table.tournament
            else list(history.holders) * table.rated
        )
        scores_stand = played_out or (table.ending != "CALLED_OFF" and table.scored)
        due = {
            person: 1 + sum(behind_by(other) < behind_by(seat) for other in field)
            for person, seat in table.seats.items()
            if seat in field
            and seat in history.holders
            and (seat in exits or (scores_stand and seat not in history.exits))
            and person not in erased
            and table.kind != "PlayedOn"
        }
        seat = table.seats.get(ender)
        plays = seat in history.holders and (seat in exits or seat not in history.exits)
        if plays and table.kind in ("Casual", "Solo"):
            ahead = sum(behind_by(other) < behind_by(seat) for other in range(match.terms.seats))
            due |= {ender: 1 + ahead} if ahead else {}
        results = self.world.stored.results(table.id)
        places = {person: result.place for person, result in results.items()}
        self.require(places == due, "the places are not the cards'", table, table.ending, places, due)
        for person, result in results.items():
            if table.rated and result.place == len(field):
                self.require((result.rating_change or 0) < 0, "last place costs nothing", table, person)
            if not table.scored or not table.rated:
                self.require((result.rating_change or 0) <= 0, "a rating rose without cards", table, person)
