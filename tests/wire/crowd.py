"""Simulated players, who know only what their screens show.

crowd = Crowd(wire, seed=1)
for _ in range(50):
    crowd.seat(3, length="single")
await crowd.play(until=lambda: crowd.games >= 1000)
"""

import asyncio
import contextlib
import re
from random import Random

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]|Joker")
_NO_HAND = re.compile("Table options|already has a table")
_OTHER_MOVES = ("Draw", "Pass", "Next deal")
_SHOUTS = ("Last card", "Catch")
# The rest go unused, so that people forget to call and the AI has someone to catch.
SHARE_SHOUTED = 0.5


def shows(message, label):
    return any(button.label.startswith(label) for button in message.buttons)


def is_nudge(message):
    return "<@" in message.text


def tables_in(channel):
    """The bot's public messages other than nudges, oldest first."""
    return [message for message in channel.messages if not message.author and not is_nudge(message)]


def table_id(message):
    """Which table a message's buttons belong to, or 0."""
    return max((int(button.custom_id.split(":")[2]) for button in message.buttons), default=0)


def is_more(message):
    """The private copy of the table that More brings."""
    return message.ephemeral and "stock: " in message.text


def is_hand(message):
    return (
        message.ephemeral and table_id(message) and not is_more(message) and not _NO_HAND.search(message.text)
    )


def card_buttons(hand):
    """The buttons of the cards that can be played. A label may go on to say what its card does."""
    return [button for button in hand.buttons if not button.disabled and CARD.match(button.label)]


def suit_menu(hand):
    """The menu that plays a wild card, which a hand has whenever one can be played."""
    return next((menu for menu in hand.selects if CARD.match(menu.placeholder) and not menu.disabled), None)


def card_menus(hand):
    """They take the place of the buttons when too many cards fit."""
    return [menu for menu in hand.selects if menu.placeholder.startswith("Play a card")]


def cards_in(hand):
    return set(
        CARD.findall(" ".join([b.label for b in hand.buttons] + [m.placeholder for m in hand.selects]))
    )


async def can_draw(person, hand):
    """Press Draw, and tell whether it brought a card. The words differ with what is drawn, so count the cards."""
    before = cards_in(hand)
    return before < cards_in(await person.click(hand, "Draw").private_reply())


def _lit(hand, labels):
    return [button for button in hand.buttons if not button.disabled and button.label.startswith(labels)]


def move_on(person, hand, chance):
    """Send a move that a hand offers: Done or any card that fits, each as likely as another. Or None."""
    suits = suit_menu(hand)
    wild = [suits] * len(CARD.findall(suits.placeholder)) if suits else []
    listed = [menu for menu in card_menus(hand) for _ in menu.options]
    offered = card_buttons(hand) + listed + wild + _lit(hand, "Done") or _lit(hand, _OTHER_MOVES)
    if not offered:
        return None
    if (chosen := chance.choice(offered)) in hand.selects:
        return person.pick(hand, chance.choice(list(chosen.options.values())))
    return person.click(hand, custom_id=chosen.custom_id)


def shouts_in(hand):
    return _lit(hand, _SHOUTS)


def shout_on(person, hand):
    """Press Last card, or else Catch, if a hand offers it. Or None."""
    return next((person.click(hand, custom_id=button.custom_id) for button in shouts_in(hand)), None)


class Party:
    """The people of one channel. They open a table, play it, and press Rematch while the crowd goes on."""

    def __init__(self, crowd, channel, people, options):
        self.crowd, self.channel, self.people, self.options = crowd, channel, people, options
        self.chance = Random(crowd.chance.random())
        # The private message that the bot last wrote to each person.
        self.hands = {}
        self.table_id = 0
        self.over = False
        self._rematch_pressed = False
        self._refused = set()
        self._written = asyncio.Event()

    def saw(self, message):
        found = table_id(message)
        if found > self.table_id:
            self.table_id, self.over, self._rematch_pressed = found, False, False
            self._refused.clear()
        if message.viewer and not message.buttons:
            self._refused.add(message.viewer)
        if message.viewer in self.people and is_hand(message):
            self.hands[message.viewer] = message
            if found == self.table_id and not self.over and shows(message, "Rematch"):
                self.over = True
                self.crowd.games += 1
        self._written.set()

    def saw_deleted(self, message):
        """Of two hands that were written together, the last written may be the one that is removed."""
        if self.hands.get(person := message.viewer) is message:
            left = list(filter(is_hand, person.private_messages(self.channel)))
            self.saw(left[-1] if left else message)

    @property
    def host(self):
        """In a lobby. Whoever pressed Rematch first is its host."""
        hosts = (each for each, hand in self.hands.items() if f"**{each.name}** (host)" in hand.text)
        return next(hosts, self.people[0])

    @property
    def done(self):
        return self.over and not self._rematch_pressed and not self.crowd.rematches

    async def play(self):
        while not self.done:
            await self.step()
            if self.crowd.pause:
                await asyncio.sleep(self.crowd.pause)

    async def step(self):
        """Send the next click and wait for its answer. With nothing to press, wait for the screens to change."""
        if sent := self.act():
            return await self.answers(sent)
        self._written.clear()
        try:
            async with asyncio.timeout(self.crowd.patience):
                await self._written.wait()
        except TimeoutError:
            # A hand that the bot can no longer edit stays as it was until its owner asks.
            await self.answers(*filter(None, map(self._ask_for_hand, self.hands)))

    def _ask_for_hand(self, person):
        hand = self.hands[person]
        # A table that is over has no My hand, and More then brings the result.
        for message, label in (hand, "My hand"), (tables_in(self.channel)[-1], "My hand"), (hand, "More"):
            if shows(message, label):
                return person.click(message, label)
        return None

    async def answers(self, *sent):
        self.crowd.clicks += len(sent)
        for interaction in sent:
            if (await interaction).acknowledged:
                await self.replied_to(interaction)
            else:
                self.crowd.unanswered += 1

    async def replied_to(self, interaction):
        with contextlib.suppress(TimeoutError):
            await interaction.reply()

    def start(self):
        return self.people[0].command(self.channel, "crazy8 start", **self.options)

    def act(self):
        """Send what someone would press now, if anything."""
        hands = self.hands
        if not self.table_id:
            return self.start()
        for person in self.people:
            if person not in hands:
                # A lobby whose post came too late is not on show.
                tables = [each for each in tables_in(self.channel) if table_id(each) == self.table_id]
                return person.click(tables[-1], "Join") if tables else self.start()
            if shows(hands[person], "Rematch"):
                # Rematch leads only to that match's own lobby, and an old button may have opened another.
                if person in self._refused and shows(table := tables_in(self.channel)[-1], "Deal"):
                    return person.click(table, "Join")
                self._rematch_pressed |= self.over
                return person.click(hands[person], "Rematch")
        if all(shows(hand, "Deal") for hand in hands.values()):
            return self.host.click(hands[self.host], "Deal")
        for person in self.people:
            if shouts_in(hands[person]) and self.chance.random() < SHARE_SHOUTED:
                return shout_on(person, hands[person])
        return next(
            filter(None, (move_on(person, hands[person], self.chance) for person in self.people)), None
        )


class Crowd:
    """`pause` is the seconds between a party's clicks, and `patience` how long it waits before My hand."""

    def __init__(self, wire, *, seed=0, pause=0, patience=3):
        self.wire, self.chance, self.pause, self.patience = wire, Random(seed), pause, patience
        self.parties = {}
        self.rematches = True
        self.clicks = self.unanswered = self.games = 0
        wire.on_write.append(self._saw)

    def seat(self, people, *, kind=Party, channel=None, **options):
        """Add a party of so many people, who start with these options of `/crazy8 start`."""
        channel = channel or self.wire.channel()
        # Short enough that no screen cuts them, even among ten thousand parties.
        named = [self.wire.person(f"User{len(self.parties)}x{number}") for number in range(people)]
        party = self.parties[channel] = kind(self, channel, named, options)
        return party

    def _saw(self, write):
        if party := self.parties.get(write.message.channel):
            (party.saw_deleted if write.kind == "delete" else party.saw)(write.message)

    async def play(self, until=lambda: False):
        """Play until the condition holds or every party is done. A later call goes on from there."""
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(party.play()) for party in self.parties.values()]
            while not until() and not all(task.done() for task in playing):
                await asyncio.sleep(0.02)
            for task in playing:
                task.cancel()
