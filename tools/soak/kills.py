"""SIGKILL at random moments while every table is busy."""

import asyncio
from random import Random

from tests.wire import StandIn
from tests.wire.crowd import Crowd
from tests.wire.forked import ForkedBot
from tools.soak import stored
from tools.soak.audit import audit
from tools.soak.figure import Figure, at_least, clean_run, none_of
from tools.soak.scene import TABLES, add_game_night, fill, save_sets
from tools.soak.variety import game_night_variety, has_variety, variety
from tools.soak.waiting import stalled
from tools.soak.witness import Witness

FULL = {"kills": 500, "tables": 50, "night": {"each": 4, "entrants": 12, "rounds": 6}}
SHORT = {
    "kills": 6,
    "tables": len(TABLES),
    "night": {"each": 1, "entrants": 4, "rounds": 1},
    "length": "single",
}
SHARE_DURING_START_UP = 0.1
# The bot redraws its stored tables a few seconds after it connects, and some kills should meet that.
SHARE_OF_LONG_LIVES = 0.03
# Only then does it move a tournament on, too.
SHARE_BETWEEN_ROUNDS = 0.3


async def run(database, seed, *, kills, tables, night, **options):
    chance, damage, killed = Random(seed), [], 0
    async with StandIn(rate_limits=False, seed=seed) as wire, ForkedBot(wire, database) as process:
        await save_sets(crowd := Crowd(wire, seed=seed, patience=0.3))
        witness = Witness(wire)
        fill(crowd, tables, **options)
        field = add_game_night(crowd, **night)
        # From here on only a challenge is typed: every table goes on from the buttons on screen.
        await crowd.play(
            until=lambda: field.tables and all(each.hands or each is field for each in crowd.parties.values())
        )
        varied, stuck = has_variety(database, crowd), stalled(lambda: witness.moves_acknowledged)
        while not damage:
            if killed >= kills:
                # The bot must be the first to open the database after a crash.
                await process.ready()
                if varied() or stuck():
                    break
            if killed and chance.random() < SHARE_DURING_START_UP:
                await asyncio.sleep(chance.uniform(0, 0.1))
                await process.kill()
            else:
                await process.ready()
                share = SHARE_BETWEEN_ROUNDS if field.between_rounds else SHARE_OF_LONG_LIVES
                life = chance.uniform(0.05, 4 if chance.random() < share else 1)
                await _play_and_kill(crowd, process, life)
            killed += 1
            damage += stored.damage(database)
            await process.start(wait=False)
        if damage:
            return [none_of("integrity check findings", damage)]
        await process.ready()
        crowd.rematches, crowd.patience = False, 1
        await crowd.play(until=stalled(lambda: witness.moves_acknowledged))
        await process.terminate()
    found = stored.tables(database)
    return [
        at_least("SIGKILLs", killed, kills),
        Figure("busy channels", len(crowd.parties)),
        Figure("clicks", crowd.clicks),
        none_of("integrity check findings, after every kill", stored.damage(database)),
        *variety(found),
        *game_night_variety(found, witness),
        *audit(found, witness),
        none_of(
            "tables not played to their end", [table.id for table in found if table.status != "finished"]
        ),
        *clean_run(wire, process),
    ]


async def _play_and_kill(crowd, process, life):
    dead = asyncio.Event()
    playing = asyncio.create_task(crowd.play(until=dead.is_set))
    await asyncio.sleep(life)
    await process.kill()
    dead.set()
    await playing
