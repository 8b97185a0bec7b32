"""People at a simulated Discord, who know only what their screen shows."""

import json
import re
from collections import Counter
from itertools import product
from random import Random

import discord

from bot.model.person import Person
from engine.cards import parse_cards
from engine.rules import Rules

CARD = re.compile(r"(?<![0-9A-Za-z])(?:10|[2-9AJQK])[♣♦♥♠]")
# A button's label may go on to say what its card does.
CARD_LABEL = re.compile(rf"({CARD.pattern}|Joker)(?: .+)?")
TABS = ("Length", "Cards", "Players", "Server")
_UNSHUFFLED = {
    Rules(short_pack=short, jokers=jokers).pack * packs
    for short, jokers, packs in product((False, True), (False, True), (1, 2, 3))
}


def cards_named(labels):
    return [found[1] for found in map(CARD_LABEL.fullmatch, labels) if found]


class Croupier(Random):
    """Seeded chance that can be told what to deal next. Seat 0 moves first in a first deal."""

    stacked = None

    def stack(self, hands, starter, stock="", dealer=-1):
        """`hands` are in seat order, and `stock` lists the next draws. The rest of any pack lies under them."""
        held, first = list(map(parse_cards, hands)), (dealer + 1) % len(hands)
        dealt = [card for lap in zip(*held[first:], *held[:first], strict=True) for card in lap]
        self.stacked = [*dealt, *parse_cards(f"{starter} {stock}")]

    def sample(self, cards, count):
        if self.stacked and tuple(cards) in _UNSHUFFLED:
            named, self.stacked = self.stacked, None
            if extra := Counter(named) - Counter(cards):
                raise ValueError(f"the pack has too few of {list(extra)}")
            return [*named, *(Counter(cards) - Counter(named)).elements()]
        return super().sample(cards, count)

    def randrange(self, seats):
        return seats - 1


async def game_in(bot, channel_id):
    """The channel's live table, or else its newest."""
    table = await bot.services.finder.in_front_of(Person(key=-1), channel_id)
    return await bot.services.tables.get(table.id)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["accessory"]] if "accessory" in component else ())


class Seen:
    """One message as it stood when it was read."""

    def __init__(self, message):
        self.message = message
        self.id = message.id
        self.private = message.flags.ephemeral
        self.parts = list(walk(self._as_read([component.to_dict() for component in message.components])))
        texts = [message.content, *(part.get("content") for part in self.parts)]
        self.text = "\n".join(filter(None, texts)).replace("`", "")
        self.buttons = [part for part in self.parts if part["type"] == discord.ComponentType.button.value]
        self.menus = [part for part in self.parts if "options" in part]
        self.labels = [button["label"] for button in self.buttons]
        self.enabled = [button["label"] for button in self.buttons if not button.get("disabled")]
        self.cards, self.playable = cards_named(self.labels), cards_named(self.enabled)
        self.wild = [card for menu in self.menus for card in CARD.findall(menu["placeholder"])]

    @staticmethod
    def _as_read(components):
        """Without the marks that only choose how a character is drawn."""
        return json.loads(json.dumps(components).replace("\\ufe0e", "").replace("\\u00a0", " "))

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text}\n{self.labels}"

    def offers(self, label):
        """Each menu and choice whose label begins so."""
        return [(m, o) for m in self.menus for o in m["options"] if o["label"].startswith(label)]

    def shows_values_of(self, rule):
        return len(self.offers(rule)) > 1

    def button(self, label):
        found = [button for button in self.buttons if button["label"].startswith(label)]
        assert found, f"no {label!r} on {self}"
        return found[0]


class Player:
    def __init__(self, room, actor, channel):
        self.room, self.actor, self.channel = room, actor, channel
        self.id = actor.id
        self._last_id = None

    def at(self, channel):
        return Player(self.room, self.actor, channel)

    @property
    def screen(self):
        """The private message that last answered this person, as it is now."""
        return self.reread(self._last_id)

    def reread(self, message_id):
        return Seen(next(m for m in self.channel.history(viewer=self.actor) if m.id == message_id))

    async def type(self, command, **options):
        return await self._answer(await self.actor.slash(self.channel, command, **options))

    async def press(self, label, on=None):
        on = on or self.screen
        return await self._answer(await self.actor.click(on.message, custom_id=on.button(label)["custom_id"]))

    async def press_table(self, label):
        return await self.press(label, self.room.table(self.channel))

    async def pick(self, label, on=None):
        """From a menu, turning the pages of options if it is not on this one, and opening a rule's values."""
        on = on or self.screen
        pages, rule = [tab for tab in TABS if tab in on.labels], label.partition(": ")[0] + ": "
        while not (found := on.offers(label)):
            if on.offers(rule) and not on.shows_values_of(rule):
                on = await self.pick(rule, on)
                continue
            assert pages, f"no {label!r} on {on}"
            on = await self.press(pages.pop(), on)
        menu, option = found[0]
        return await self._answer(
            await self.actor.select(on.message, [option["value"]], custom_id=menu["custom_id"])
        )

    async def end(self):
        """End the table in front of this person as its host or a moderator, or resign if it is rated."""
        asked = await self.type("crazy8 end")
        for label in ("Resign", "Call the match off", "Yes"):
            if any(shown.startswith(label) for shown in asked.labels):
                asked = await self.press(label, asked)
        return asked

    async def move(self):
        """Make the plainest move on offer, or go on to the next deal. False if there is nothing to do."""
        hand = self.screen
        offered = [
            *hand.playable,
            *(label for label in ("Draw", "Pass", "Done", "Next deal") if label in hand.enabled),
        ]
        if hand.wild and not hand.playable:
            await self.pick("♥")
        elif offered:
            await self.press(offered[0], hand)
        return bool(offered or hand.wild)

    async def _answer(self, result):
        assert result.acknowledged
        answers = [message for message in (result.response, *result.followups) if message]
        answer = next((message for message in answers if message.ephemeral), answers[0])
        if answer.ephemeral:
            self._last_id = answer.id
        return Seen(answer.message)


class Room:
    faults_expected = False

    def __init__(self, world, croupier):
        self.world, self.env, self.croupier = world, world.env, croupier
        self.players = [Player(self, actor, world.channel) for actor in world.people]

    def arrive(self, name, **member):
        actor = self.world.guild.add_member(self.env.create_user(name), **member)
        return Player(self, actor, self.world.channel)

    def public(self, channel=None):
        messages = (channel or self.world.channel).history()
        return [Seen(m) for m in messages if m.author.bot and not m.flags.ephemeral and m.components]

    def table(self, channel=None):
        return [seen for seen in self.public(channel) if "<@" not in seen][-1]

    def nudges(self):
        return [seen for seen in self.public() if "<@" in seen]

    async def game(self, channel=None):
        """The truth behind the screens."""
        return await game_in(self.world.bot, (channel or self.world.channel).id)

    def person(self, player):
        return self.world.bot.database.keyring.person(player.id)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def deal(self, people=1, hands=None, starter=None, stock="", choose=(), **options):
        """Start a table with the first few players and deal, these cards if any are given."""
        host, *guests = self.players[:people]
        if hands:
            options["seats"] = len(hands)
            self.croupier.stack(hands, starter, stock)
        await host.type("crazy8 start", **options)
        for guest in guests:
            await guest.press_table("Join")
        if choose:
            await host.press_table("Options")
        for label in choose:
            await host.pick(label)
        await host.press_table("Deal")
        return host if people == 1 else (host, *guests)

    async def play_out(self, *players, until="Rematch", after_each=None):
        for _ in range(3000):
            if any(until in player.screen.labels for player in players):
                return
            moved = False
            for player in players:
                if until not in player.screen.labels and await player.move():
                    moved = True
                    if after_each:
                        await after_each()
            assert moved, f"nobody can move: {[player.screen for player in players]}"
        raise AssertionError("the match never ends")
