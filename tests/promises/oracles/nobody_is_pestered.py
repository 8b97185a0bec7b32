"""2. One mention a turn, only at a table that the person chose to share, and limits on what one person causes.

A slow turn may have two, a challenge has one, and so has the call to a tournament's table.
A reaction disturbs nobody: it makes no message, spends no bot-token request and leaves the hand on turn alone.
"""

from collections import Counter, defaultdict

from tests.promises.acts import acts_in
from tests.promises.cast import PEOPLE
from tests.promises.fake_discord import BotRequest, Write
from tests.promises.ledger import DAY, MINUTE, OPENING
from tests.promises.oracles.challenges import Challenges
from tests.promises.oracles.oracle import Oracle
from tests.promises.oracles.standings import FEWEST_AT_A_TABLE
from tests.promises.step import CHALLENGING, SHARING

WINDOW, MOST_OPENED, MOST_THREADS, MOST_SHARED = 10 * MINUTE, 12, 3, 3
MOST_ACTS, MOST_TOURNAMENTS_A_DAY = 30, 5
REACTION_WINDOW = 5
REPOST_WINDOW = 30
# One for being buried, and one that a dying token or an old message may call for at the same time.
MOST_REPOSTS = 2


def _moves_on(change):
    before, after = change.before, change.after
    moved = (before.clocks, before.turn, before.presence) != (after.clocks, after.turn, after.presence)
    return moved or bool(change.new_events)


class NobodyIsPestered(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._chose = set()
        self._once = set()
        self._parkings = Counter()
        self._times = defaultdict(list)
        self._challenges = Challenges(self.require, self.ledger)

    def _only_once(self, *what):
        self.require(what not in self._once, "it happened twice", *what)
        self._once.add(what)

    def _limit(self, most, window, now, *what):
        times = self._times[what] = [*(at for at in self._times[what] if at > now - window + 1), now]
        self.require(len(times) <= most, f"more than {most} in {window} s", *what)

    def on_change(self, change):
        before, after, request = change.before, change.after, change.request
        self._challenges.on_change(change)
        if change.by("join", "accept", *OPENING):
            self._chose.add((after.id, request.person))
        if before is None:
            self._chose.update((after.id, p) for p in after.seats if (after.tournament, p) in self._chose)
            if change.by("/crazy8 start", "solo", "practice", "thread", *CHALLENGING) or (
                change.by("rematch") and not self._played_out(after)
            ):
                self._limit(MOST_OPENED, WINDOW, change.at, "tables opened", request.person, after.place)
            return
        if change.is_reaction:
            self.require(len(after.present) > 1, "a reaction with nobody to see it", after)
            self._limit(1, REACTION_WINDOW, change.at, "reactions", after.id, request.person)
        # Parking that one person can bring about at will earns no further mention.
        self._parkings[after.id] += before.phase != after.phase and (
            after.phase == "Parked" or (after.phase == "Recalling" and request is None)
        )
        # Nobody is ever alone in a tournament, and its tables take no newcomers.
        if after.tournament:
            self.require(after.seats.keys() <= before.seats.keys(), "a newcomer in a tournament", after)
        elif before.match is not None and before.presence != after.presence:
            self._check_newcomers(before, after, request)

    def _check_newcomers(self, before, after, request):
        asking = "a request to join", after.id, after.stage[0], self._parkings[after.id]
        for person in set(after.who("Asking")) - set(before.who("Asking")):
            self._only_once(*asking, person)
        for person in after.who("Joining"):
            # Someone who was accepted and left may ask again, since that took the other's consent.
            self._once.discard((*asking, person))
        holders = [
            p for p in before.seats if p not in before.who("Asking") and before.exits.get(p, "LEFT") == "LEFT"
        ]
        for person in set(after.present) - set(holders):
            accepted = request is not None and request.pressed("Accept") and request.person in holders
            self.require(len(holders) > 1 or accepted, "a person alone was not asked", after, person)

    def on_tournament(self, change):
        before, after, request = change.before, change.after, change.request
        if before is None:
            self._limit(MOST_TOURNAMENTS_A_DAY, DAY, change.at, "tournaments", request.person)
            here = [each for each in self.ledger.tournaments.values() if each.place == after.place]
            self.require(sum(not each.ending for each in here) == 1, "two tournaments in a channel", after)
        for person in after.playing - (before.playing if before else set()):
            self.require(change.by("enter") and request.person == person, "entered unasked", after, person)
            self._chose.add((after.id, person))

    def _played_out(self, rematch):
        return self.ledger.histories[rematch.rematch_of].table.ending == "PLAYED_OUT"

    def on_write(self, write):
        table = write.seen.table
        for person in write.pinged:
            if table is not None and write.seen.offering("accept"):
                self._challenges.check_mention(table, person)
                continue
            chose = table is not None and (table.id, person) in self._chose and not table.private
            self.require(chose, "a mention at a table that they did not choose", table, person)
            if not chose:
                continue
            if table.phase == "Recalling":
                self._only_once("a recall", table.id, self._parkings[table.id], person)
                continue
            if table.tournament and "your table is ready" in write.seen.text:
                self._only_once("a call to a table", table.id, person)
                continue
            self.require(person == table.on_turn, "a mention out of turn", table, person)
            went_on_without_them = table.presence[person] == "Expected" and self._parkings[table.id]
            mention = "a turn's mention", table.id, table.turn, person, went_on_without_them
            self._only_once(*mention, *["its reminder"] * (table.slow and mention in self._once))

    def on_thread(self, made):
        if made.person is not None:
            self._limit(MOST_THREADS, WINDOW, made.at, "threads", made.person)
            return
        here = [each for each in self.ledger.tournaments.values() if each.place == made.thread.parent]
        self.require(here, "a thread that nobody asked for", made.thread)
        for tournament in here[-1:]:
            threads = self._times["threads of a tournament", tournament.id]
            threads.append(made.thread.id)
            self._only_once("a tournament's thread", tournament.id, made.name)
            standing = sum(thread_id in self.world.discord.places for thread_id in threads)
            self.require(standing <= len(PEOPLE) // FEWEST_AT_A_TABLE, "a thread too many", tournament)

    def on_downtime(self, downtime):
        # That limit alone is kept in memory, and nobody can bring about a restart.
        for what in [what for what in self._times if what[0] == "posts of a table"]:
            del self._times[what]

    def _check_reaction(self, step, request):
        reacted = [change.after for change in step.changes if change.is_reaction]
        # A deadline's timer may have been set by the reaction's commit, but what falls due is not its doing.
        if not reacted or any(_moves_on(change) for change in step.changes):
            return
        # Any press on a table's deleted message brings the table back.
        if request.on_deleted and not request.in_private:
            return
        [table] = reacted
        self.require(
            BotRequest not in map(type, request.caused), "a reaction cost a bot-token request", table
        )
        for event in request.caused:
            if type(event) is Write:
                self.require(not event.new, "a reaction made a message", table, event.seen.text)
                on_turn = event.seen.is_hand and event.message.viewer == table.on_turn
                self.require(not on_turn, "a reaction edited the hand on turn", table)

    def after_step(self, step):
        if len(step.requests) == 1 and step.requests[0].action == "react":
            self._check_reaction(step, step.requests[0])
        for act in acts_in(step):
            self._limit(MOST_ACTS, WINDOW, act.request.interaction.made_at, "acts", act.request.person)
        for request in step.requests:
            if request.action in SHARING:
                for post in step.public_posts(request):
                    self._limit(MOST_SHARED, WINDOW, post.at, "records shared", request.person)
            elif request.action in ("/crazy8 start", "share"):
                for post in step.public_posts(request):
                    if request.action == "share":
                        self._only_once("a shared result", request.control.table_id)
                    elif post.seen.table_id is None:
                        self._only_once("a link to a slow game", request.interaction.id)
                        self.require(
                            request.interaction.id in self.world.tables, "a post for no table", request
                        )
                    elif post.seen.table_id != request.interaction.id:
                        self._limit(
                            MOST_REPOSTS, REPOST_WINDOW, post.at, "posts of a table", post.seen.table_id
                        )
