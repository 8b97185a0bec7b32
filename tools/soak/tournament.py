"""One tournament from its sign-up to its winner, under Discord's rate limits, with SIGKILLs in every round."""

import asyncio
import os
import signal
from collections import defaultdict

from tests.wire import StandIn
from tests.wire.crowd import Crowd, table_id
from tests.wire.forked import ForkedBot
from tools.soak import stored
from tools.soak.audit import audit
from tools.soak.figure import Figure, clean_run, none_of
from tools.soak.game_night import FINAL, Field, is_call, names_a_winner, round_of
from tools.soak.requests import Requests, most_in_a_second
from tools.soak.standings import audit_tournament, tables_for
from tools.soak.waiting import stalled
from tools.soak.witness import Witness

FULL = {"people": 200, "rounds": 4, "pause": 0.4, "rest": 10}
SHORT = {"people": 8, "rounds": 1, "pause": 0, "rest": 0}
NEW_THREAD = "POST /channels/*/threads"


class Posts:
    """Every public post of the tournament. Each is a snapshot, with the time at which it was made."""

    def __init__(self, wire):
        self.winners = []
        # Each by round.
        self.tables, self.calls, self.boards = defaultdict(list), defaultdict(list), defaultdict(list)
        wire.on_write.append(self._note)

    def _note(self, write):
        if write.kind != "post" or (message := write.message).ephemeral:
            return
        if names_a_winner(message):
            self.winners.append(message.copy())
        else:
            kind = self.calls if is_call(message) else self.tables if table_id(message) else self.boards
            kind[round_of(message)].append(message.copy())


class Killer:
    """It strikes just as a request has taken effect, so that the bot never learns that it has."""

    def __init__(self, wire, process, requests, moments):
        self._wire, self._process = wire, process
        # By name, what must hold and for how long the bot then stays down.
        self.waiting, self.kills = moments, []
        self._struck = asyncio.Event()
        requests.hooks.append(self._look)

    def _look(self, request):
        name = next((name for name, (come, _) in self.waiting.items() if come(request)), None)
        if name and not self._struck.is_set():
            os.kill(self._process.pid, signal.SIGKILL)
            self.kills.append((self._wire.now(), self.waiting.pop(name)[1]))
            self._struck.set()

    async def revive(self, database):
        """Until the last kill. It gives what was wrong with the database after each."""
        damage = []
        while self.waiting or self._struck.is_set():
            await self._struck.wait()
            await self._process.exited()
            damage += stored.damage(database)
            self._wire.advance(self.kills[-1][1])
            await self._process.start()
            self._struck.clear()
        return damage


def _moments(field, posts, witness, sizes):
    """Every other round opens undisturbed, so that it can be timed."""
    wire, threads = field.crowd.wire, sizes[1]

    def thread(number):
        return lambda request: request.route == NEW_THREAD and len(field.channel.threads) >= number

    def posted(messages, count):
        return lambda request: len(messages) >= count

    def under_way(calls, count):
        return lambda request: len(calls) >= count and len(witness.acknowledged[table_id(calls[-1])]) > 2

    moments = {f"thread {number}": (thread(number), 0) for number in (1, threads // 2)}
    moments["the limit on threads"] = (
        lambda request: (request.route, request.status) == (NEW_THREAD, 429),
        wire.rates.new_threads.seconds,
    )
    for place, (name, count) in enumerate(sizes.items()):
        if place % 2 == 0:
            kind = posts.calls if place % 4 else posts.tables
            moments[f"opening {name}"] = posted(kind[name], (count + 1) // 2), 0
        else:
            moments[f"standings before {name}"] = posted(posts.boards[name], 1), 0
        moments[f"playing {name}"] = under_way(posts.calls[name], count), 0
    return moments | {"the winner": (posted(posts.winners, 1), 0)}


async def run(database, seed, *, people, rounds, pause, rest):
    sizes = dict.fromkeys(range(1, rounds + 1), tables_for(people)) | {FINAL: 1}
    async with StandIn(seed=seed) as wire, ForkedBot(wire, database) as process:
        crowd = Crowd(wire, seed=seed, pause=pause, patience=2)
        requests, witness, posts = Requests(wire), Witness(wire), Posts(wire)
        field = crowd.seat(people, kind=Field, length="single", rounds=rounds)
        field.rest = rest
        # The server has just made other threads, so the tournament's last is one too many.
        for _ in range(wire.rates.new_threads.requests - sizes[1] + 1):
            wire.rates.spend_thread(wire.home)
        killer = Killer(wire, process, requests, _moments(field, posts, witness, sizes))
        reviving = asyncio.create_task(killer.revive(database))
        stuck = stalled(lambda: (witness.moves_acknowledged, len(field.channel.threads), len(field.tables)))
        await crowd.play(until=stuck)
        if not field.done or killer.waiting:
            reviving.cancel()
            failure = f"no kill at {list(killer.waiting)}, and it shows {field.board and field.board.text!r}"
            return [Figure("tournaments played to their end", 0, failure), *clean_run(wire, process)]
        damage = await reviving
        await wire.until(lambda: not stored.tournaments_with_work(database) or stuck(), float("inf"))
        places = {person.id: await field.place_of(person) for person in field.people}
        await process.terminate()
    found = stored.tables(database)
    return [
        Figure("entrants", people),
        Figure("SIGKILLs", len(killer.kills)),
        Figure("clicks", crowd.clicks),
        Figure("  not acknowledged, mostly with the bot dead", crowd.unanswered),
        none_of("integrity check findings, after every kill", damage),
        *audit_tournament(found, stored.titles(database), field, posts, places, sizes),
        *audit(found, witness, least_shouts=0),
        *_openings(posts, requests, killer, sizes),
        Figure("bot-token requests", len(requests.by_bot_token())),
        Figure("  most in a second", most_in_a_second(requests.by_bot_token())),
        Figure("429s", requests.rate_limited().total()),
        *(Figure(f"  {route}", count) for route, count in requests.rate_limited().items()),
        *clean_run(wire, process),
    ]


def _openings(posts, requests, killer, sizes):
    """From a round's first table to its last mention, by when the first tables are playing."""
    for name in sizes:
        began, ended = posts.tables[name][0].created, posts.calls[name][-1].created
        killed = any(began <= at <= ended for at, _ in killer.kills)
        made = requests.by_bot_token(began, ended + 0.001)
        yield Figure(f"round {name}: ms to open{', with a kill' * killed}", round(1000 * (ended - began)))
        yield Figure("  bot-token requests meanwhile", len(made))
        yield Figure("    posts", sum(each.route.startswith("POST") for each in made))
