"""Simulated players of slow games, challenges and tournaments. They too know only their screens."""

import asyncio
import contextlib
import re

from tests.wire.crowd import Party, is_hand, shows, table_id, tables_in

FINAL = "final"
_ROUND = re.compile(r"Tournament(?:, round (\d+)| final)")
_STARTS = re.compile(r"It starts <t:(\d+)")
JOINING_AT_ONCE = 10
TYPES_AGAIN_AFTER = 20


def round_of(message):
    """The round that a message names: its number, FINAL or None."""
    found = _ROUND.search(message.text)
    return found and (int(found[1]) if found[1] else FINAL)


def is_call(message):
    return bool(message.mentions) and "table is ready" in message.text


def names_a_winner(message):
    return "wins the tournament" in message.text


def is_last_result(message):
    """Of a tournament's table, which has no Rematch."""
    return bool(table_id(message)) and shows(message, "My place")


class SlowParty(Party):
    """They follow their slow game into its thread, and stay there for its rematches."""

    def __init__(self, crowd, channel, people, options):
        super().__init__(crowd, channel, people, options | {"pace": "slow"})
        self._parent = channel
        crowd.wire.on_write.append(self._saw_in_thread)

    def _saw_in_thread(self, write):
        if write.message.channel.parent is self._parent:
            self.channel = write.message.channel
            (self.saw_deleted if write.kind == "delete" else self.saw)(write.message)

    async def step(self):
        opening = not self.table_id
        await super().step()
        # A command whose answer is late may still open its game, and a second would open another.
        if opening:
            with contextlib.suppress(TimeoutError):
                await self.crowd.wire.until(lambda: self.table_id, TYPES_AGAIN_AFTER)

    def start(self):
        return self.people[0].command(self._parent, "crazy8 start", **self.options)


class Duel(Party):
    """Two people, who begin every game with a challenge."""

    _last_played = 0

    def saw(self, message):
        if not 0 < table_id(message) <= self._last_played:
            super().saw(message)

    async def step(self):
        if self._refused and self.table_id == self._last_played and not self.over:
            with contextlib.suppress(TimeoutError):
                await self._look_for_it()
        else:
            await super().step()

    async def _look_for_it(self):
        """A challenge is refused if a crash has hidden the one before, or has used up the day's one."""
        host = self.people[0]
        games = await host.command(self.channel, "crazy8 games").private_reply()
        self._refused.clear()
        if shows(games, "My hand"):
            await self.answers(host.click(games, "My hand"))
        else:
            self.people = [self.crowd.wire.person(each.name) for each in self.people]

    def act(self):
        if self.over:
            self._last_played, self.over, self._rematch_pressed = self.table_id, False, True
            self.hands.clear()
        host, rival = self.people
        offers = [each for each in tables_in(self.channel) if table_id(each) > self._last_played]
        if not offers:
            if self.table_id > self._last_played:
                return None
            return host.command(self.channel, "crazy8 challenge", player=rival, **self.options)
        if rival not in self.hands:
            return rival.click(offers[-1], "Accept" if shows(offers[-1], "Accept") else "My hand")
        if host in self.hands:
            return super().act()
        return host.click(offers[-1], "My hand") if shows(offers[-1], "My hand") else None


class Called(Party):
    """Those whom one mention has called to a tournament's table."""

    def __init__(self, crowd, call, people):
        super().__init__(crowd, call.channel, people, {})
        self.call, self.table_id = call, table_id(call)

    @property
    def done(self):
        return self.over

    def saw(self, message):
        self.over |= bool(is_hand(message)) and is_last_result(message)
        super().saw(message)

    def act(self):
        late = [person for person in self.people if person not in self.hands]
        return late[0].click(self.call, "My hand") if late else super().act()


class Field(Party):
    """A tournament's entrants. Nobody comes to a table unless they are mentioned there.

    After `rest` seconds of a break between rounds, the stand-in's clock skips the remainder.
    """

    rest = 0

    def __init__(self, crowd, channel, people, options):
        super().__init__(crowd, channel, people, options)
        self.organiser = crowd.wire.person("Organiser", manage_events=True)
        # Each Called, by table id.
        self.tables = {}
        self._to_join = list(people)
        self._began = False
        crowd.wire.on_write.append(self._saw_in_thread)

    @property
    def board(self):
        """The newest of the tournament's own messages."""
        return next(reversed(tables_in(self.channel)), None)

    @property
    def done(self):
        return self.board is not None and not shows(self.board, "Organise")

    @property
    def between_rounds(self):
        return not self.done and all(table.over for table in self.tables.values())

    def _saw_in_thread(self, write):
        message = write.message
        if message.channel.parent is not self.channel:
            return
        if table := self.tables.get(table_id(message)):
            (table.saw_deleted if write.kind == "delete" else table.saw)(message)
        elif is_call(message):
            called = [person for person in self.people if person.id in message.mentions]
            self.tables[table_id(message)] = Called(self.crowd, message, called)

    async def play(self):
        async with asyncio.TaskGroup() as group:
            playing = {}
            while not self.done:
                for key in self.tables.keys() - playing.keys():
                    playing[key] = group.create_task(self.tables[key].play())
                await self.step()
                await asyncio.sleep(0.02)
            for task in playing.values():
                task.cancel()

    async def step(self):
        wire, board = self.crowd.wire, self.board
        if board is None:
            await self.answers(self.organiser.command(self.channel, "crazy8 tournament", **self.options))
        elif self._to_join:
            await asyncio.gather(*map(self._join, self._to_join[:JOINING_AT_ONCE]))
        elif not self._began:
            self._began = await self._told(self.organiser, "Start", "Tournament, round 1")
        elif (starts := _STARTS.search(board.text)) and (at := int(starts[1]) + 1) > wire.now() + 1:
            await asyncio.sleep(self.rest)
            wire.advance(max(0, at - wire.now()))
            # Only an interaction tells the bot Discord's time.
            await self.place_of(self.people[0])

    async def _join(self, person):
        if await self._told(person, "Join", "You are in"):
            self._to_join.remove(person)

    async def _told(self, person, label, words):
        """Whether a press is answered with these words, or is no longer on offer."""
        if not shows(self.board, label):
            return True
        await self.answers(sent := person.click(self.board, label))
        return sent.private is not None and words in sent.private.text

    async def place_of(self, person):
        """The text that My place brings them."""
        while True:
            with contextlib.suppress(TimeoutError):
                return (await person.click(self.board, "My place").private_reply()).text
