"""The real bot between a fake Discord and a real SQLite file. Its methods take one step and say what happened."""

import asyncio
import logging
from contextlib import ExitStack, closing, contextmanager, nullcontext
from contextvars import ContextVar
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import discord

from bot.app import CrazyEights
from bot.model.duration import _lengths
from bot.runtime.settings import Settings
from bot.store.database import Database
from engine.presets import CLASSIC
from tests.promises.cast import NORTH, SOUTH
from tests.promises.fake_discord import FakeDiscord, Write
from tests.promises.interaction import Interaction, user
from tests.promises.languages import marked_language
from tests.promises.screens import Control
from tests.promises.step import SHARING, TYPING, Change, Downtime, Request, Step, TournamentChange, Trouble
from tests.promises.stored import Stored
from tests.promises.tables import Table
from tests.promises.tournaments import Tournament
from tests.promises.virtual_time import VirtualLoop
from tests.scratch import scratch_folder

_SERVING = ContextVar("request")
# Long enough for the messages that wait their turn to be written.
SECONDS_TO_CATCH_UP = 1.3


async def _nothing(*_):
    pass


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


class World:
    def __init__(self, seed):
        self._chance, self._loop, self._errors = Random(seed), VirtualLoop(), _Errors()
        self.now = self._loop.now
        self.discord = FakeDiscord(self.now, self._note)
        # By id, each as last committed.
        self.tables, self.tournaments = {}, {}
        self._events, self._requests, self._trouble = [], {}, None
        with ExitStack() as stack:
            self._path = stack.enter_context(scratch_folder()) / "crazy8.db"
            for context in (
                closing(self._loop),
                self._loop.installed(),
                patch.object(logging.root, "handlers", [self._errors]),
                patch("bot.app.sync_commands", _nothing),
                patch.object(CrazyEights, "guilds", [SimpleNamespace(id=NORTH), SimpleNamespace(id=SOUTH)]),
                patch("bot.store.database.SECONDS_TO_WAIT_FOR_A_LOCK", 0),
                patch("bot.store.connections.SECONDS_TO_WAIT_FOR_A_LOCK", 0),
                patch("discord.ext.commands.AutoShardedBot.close", _nothing),
                # Screens arrive as values: building discord.py's views and pictures would cost more than the rest.
                patch("bot.publish.delivery.Layout", lambda screen: screen),
                patch("discord.InteractionResponse", lambda interaction: interaction.response),
                patch("bot.publish.delivery.picture_in", lambda screen: None),
                patch("bot.publish.publisher.language", marked_language),
                # No promise is about a lobby's "about 10 minutes", for which deals are played under each new rule.
                patch("bot.model.duration._lengths", lambda rules, seats: _lengths(CLASSIC, seats)),
            ):
                stack.enter_context(context)
            self._loop.run_until_complete(self._create(secret=str(seed)))
            self._loop.run_until_complete(self._start())
            self.stored = stack.enter_context(closing(Stored(self._path, self._bot.database.keyring)))
            stack.callback(lambda: self._loop.run_until_complete(self._stop(crash=True)))
            self.close = stack.pop_all().close

    async def _create(self, secret):
        await (database := Database(self._path)).open()
        await database.write("UPDATE metadata SET value = ? WHERE name = 'secret'", secret)
        await database.close()

    async def _start(self):
        self._bot = bot = CrazyEights(Settings(self._path, pictures=False), self._chance)
        bot.get_partial_messageable = self.discord.get_partial_messageable
        bot.fetch_channel = self.discord.fetch_channel
        bot.get_channel, bot.get_guild = self.discord.get_channel, self.discord.get_guild
        bot.services.tables.listeners.insert(0, self._committed)
        bot.services.tournaments.listeners.insert(0, self._tournament_committed)
        # What the Date header of the login's reply would say.
        bot.services.clock.observe(int(self.now()))
        await bot.setup_hook()
        await bot.on_shard_connect(0)
        await bot.on_ready()
        self.commands = {c.qualified_name: c for c in bot.tree.walk_commands() if hasattr(c, "callback")}
        self.commands |= {c.name: c for c in bot.tree.get_commands(type=discord.AppCommandType.user)}

    async def _stop(self, *, crash):
        if not crash:
            await self._bot.close()
        self._loop.drop_timers()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)
            self._loop.drop_timers()
        await self._bot.database.close()

    def _being_served(self):
        task = asyncio.current_task()
        # Forgetting has a task for each table. Timers inherit a request's context too, but are not its doing.
        return _SERVING.get(None) if task.get_coro().__name__ == "_forget_at" else self._requests.get(task)

    def _committed(self, _, game):
        after = Table(game, self.discord.every_place)
        self._note(Change(self.now(), self.tables.get(after.id), after, self._being_served()))
        self.tables[after.id] = after

    def _tournament_committed(self, tournament):
        after = Tournament(tournament, self.discord.every_place)
        self._note(TournamentChange(self.now(), self.tournaments.get(after.id), after, self._being_served()))
        self.tournaments[after.id] = after

    def _note(self, event):
        self._events.append(event)
        if cause := _SERVING.get(None):
            cause.caused.append(event)
        if isinstance(event, Write):
            event.seen.table = self.tables.get(event.seen.table_id)
            for request in self._requests.values():
                for_them = request.person == event.message.viewer or request.action in SHARING
                if request.interaction is event.token and for_them:
                    request.answer = event

    def _step(self, what, work, requests=(), then=SECONDS_TO_CATCH_UP):
        async def run():
            await work
            self._requests.clear()
            await asyncio.sleep(then)

        self._loop.run_until_complete(run())
        step = Step(what, self.now(), requests, self._events, self._errors.found, self._trouble)
        self._events, self._errors.found = [], []
        return step

    def command(self, person, place, name, **options):
        """A command or an entry of the Apps menu, ready to send."""
        interaction, command = Interaction(self.discord, person, place), self.commands[name]
        given = {key: user(value, place) if key == "player" else value for key, value in options.items()}
        request = Request(person, place, interaction, command=name, options=options)
        if isinstance(command, discord.app_commands.ContextMenu):
            return request, lambda: command.callback(interaction, given["player"])
        return request, lambda: command.callback(command.binding, interaction, **given)

    def press(self, person, message, seen, control):
        """A press, ready to send. `seen` is what the person's client shows, which may be out of date."""
        interaction = Interaction(self.discord, person, message.place, message, control)
        request = Request(
            person, message.place, interaction, control=control, on=seen, in_private=bool(message.viewer)
        )
        request.on_deleted = message.id not in self.discord.messages
        request.found = self.tables.get(control.table_id)
        return request, lambda: self._bot.get_cog("Clicks").on_interaction(interaction)

    def submit(self, opened, texts):
        """The form that a request opened, filled in and ready to send."""
        interaction = opened.interaction.submit(texts)
        control = Control("Submit", interaction.data["custom_id"])
        request = Request(
            opened.person, opened.place, interaction, None, texts, control, opened.on, in_private=True
        )
        return request, lambda: self._bot.get_cog("Clicks").on_interaction(interaction)

    def type_rules(self, person, place, text):
        """Typing into `/crazy8 start rules:`, ready to send."""
        interaction = Interaction(self.discord, person, place)
        request = Request(person, place, interaction, command=TYPING, options={"rules": text})
        return request, lambda: interaction.type_into(self.commands["crazy8 start"], "rules", text)

    def send(self, *prepared, then=SECONDS_TO_CATCH_UP):
        """Deliver some commands and presses at the same moment."""

        async def serve(request, handle):
            self._requests[asyncio.current_task()] = request
            _SERVING.set(request)
            await handle()

        async def serve_all():
            await asyncio.gather(*(serve(*each) for each in prepared))

        work = serve_all() if len(prepared) > 1 else serve(*prepared[0])
        return self._step("", work, tuple(request for request, _ in prepared), then)

    def wait(self, seconds):
        return self._step(f"{seconds:.0f} s pass", _nothing(), then=seconds)

    def restart(self, seconds, *, crash):
        async def again():
            since = self.now()
            await self._stop(crash=crash)
            await asyncio.sleep(seconds)
            self._note(Downtime(since, self.now(), crash))
            await self._start()

        return self._step(f"the bot {'crashes' if crash else 'stops'} for {seconds:.0f} s", again())

    def suspend(self, seconds):
        """The bot learns of it only from the next interaction."""
        self._loop.slept += seconds
        self._note(Downtime(self.now() - seconds, self.now()))

    def set_host_clock(self, error):
        self._loop.host_clock_error = error
        return self._step(f"the host's clock jumps to {error:+.0f} s out", _nothing())

    def delete_thread(self, thread):
        self.discord.delete_place(thread)
        told = self._bot.get_cog("Deletions").on_raw_thread_delete(SimpleNamespace(thread_id=thread.id))
        return self._step(f"{thread} is deleted", told)

    @contextmanager
    def troubled_by(self, trouble):
        held = {Trouble.DATABASE_LOCKED: self.stored.locked, Trouble.LONG_READ: self.stored.being_read}
        self._trouble, self.discord.threads_fail = trouble, trouble is Trouble.POSTS_FAIL
        self.discord.posts_fail = trouble not in held
        try:
            with held.get(trouble, nullcontext)():
                yield
        finally:
            self._trouble, self.discord.posts_fail, self.discord.threads_fail = None, False, False
