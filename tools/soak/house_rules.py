"""Rule sets for the crowd: a manager who saves some, and hosts who change them in the lobby."""

import asyncio
import contextlib
from itertools import repeat
from typing import NamedTuple

from bot.service.table_limits import MOST_OPENED
from engine import match as matches
from engine.ai.players import PLAYERS
from engine.cards import shuffler
from engine.random_rules import random_rules
from engine.rule_code import write_code
from engine.rules import Terms
from engine.view import seat_view
from tests.wire.crowd import Party, shows
from tools.soak.waiting import STUCK_AFTER

MOST_MOVES_A_DEAL = 120
ANSWER_WITHIN = 5
_PICKERS = ("Change what a card does", "Change another rule")


class Plan(NamedTuple):
    """What a host does in a lobby: start from a preset's key or a saved set's name, and change so many rules."""

    rule_set: str
    changes: int = 0


def brisk_rules(chance):
    """Random rules, but none of those whose deals go on for thousands of moves."""
    while True:
        rules = random_rules(chance).in_effect
        if not rules.countdown and all(_ends_soon(rules, seats, chance) for seats in (2, 2, 3, 4, 6)):
            return rules


def _ends_soon(rules, seats, chance):
    shuffle = shuffler(chance)
    match = matches.new_match(Terms(rules, seats, None), 0, shuffle)
    while match.deal.outcome is None and match.deal.move_count < MOST_MOVES_A_DEAL:
        match, _ = matches.apply(match, PLAYERS["easy"](seat_view(match, match.deal.turn), chance), shuffle)
    return match.deal.outcome is not None


def _retried(act):
    """On a busy machine an answer can miss Discord's three seconds, and a person would just start again."""

    async def retrying(*arguments):
        for _ in range(STUCK_AFTER // ANSWER_WITHIN):
            with contextlib.suppress(TimeoutError):
                return await act(*arguments)
        return await act(*arguments)

    return retrying


class Manager:
    def __init__(self, wire):
        self._wire = wire
        self._person, self._channel = wire.person("Manager", manage_guild=True), wire.channel()

    async def _answer(self, sent):
        return await sent.private_reply(ANSWER_WITHIN)

    async def _list(self):
        settings = await self._answer(self._person.command(self._channel, "crazy8 settings"))
        return await self._answer(self._person.click(settings, "Saved rule sets"))

    @_retried
    async def save(self, name, rules):
        opened = self._person.click(await self._list(), "Paste a code")
        await self._wire.until(lambda: opened.modal, ANSWER_WITHIN)
        await self._answer(self._person.submit(opened, {"Name": name, "Code": write_code(rules)}))

    @_retried
    async def delete(self, name):
        screen = await self._list()
        # A try whose answer was lost may have deleted it.
        if any(name in menu.options for menu in screen.selects):
            screen = await self._answer(self._person.pick(screen, name))
            for label in ("Delete", "Yes"):
                screen = await self._answer(self._person.click(screen, label))


class Tinkering(Party):
    """In each lobby, the host carries out the next of `plans` before dealing."""

    plans = repeat(None)
    _planned_for = 0

    async def step(self):
        in_lobby = all(person in self.hands and shows(self.hands[person], "Deal") for person in self.people)
        if not in_lobby or self._planned_for == self.table_id:
            return await super().step()
        # After a refusal or a lost answer, the next step tries again. This keeps that from spinning.
        await asyncio.sleep(0.01)
        with contextlib.suppress(LookupError, TimeoutError):
            if plan := next(self.plans):
                await self._carry_out(plan, self.host)
            self._planned_for = self.table_id

    async def _carry_out(self, plan, host):
        page = await self._screen(host.click(self.hands[host], "Options"))
        page = await self._screen(host.pick(page, plan.rule_set))
        if shows(page, "Undo changes"):
            page = await self._screen(host.click(page, "Undo changes"))
        for _ in range(plan.changes):
            picker = self.chance.choice([menu for menu in page.selects if menu.placeholder in _PICKERS])
            # Countdown would make every game a long one.
            rule = self.chance.choice([name for name in picker.options.values() if name != "countdown"])
            page = await self._screen(host.pick(page, rule, custom_id=picker.custom_id))
            for menu in page.selects:
                if menu.custom_id.endswith(f":{rule}"):
                    value = self.chance.choice(list(menu.options.values()))
                    page = await self._screen(host.pick(page, value, custom_id=menu.custom_id))

    async def _screen(self, sent):
        await self.answers(sent)
        if not sent.acknowledged or "Table options" not in (page := await sent.private_reply()).text:
            raise LookupError("no page of options came")
        return page


class Restless(Tinkering):
    """A person alone, who opens a new table for each game, since their Rematch would deal with no lobby."""

    _opened = 0

    def act(self):
        if not self.over:
            return super().act()
        self.hands.clear()
        self._opened += 1
        # The bot limits how many tables one person opens.
        if self._opened % (MOST_OPENED - 1) == 0:
            self.people = [self.crowd.wire.person(self.people[0].name)]
        return self.start()
