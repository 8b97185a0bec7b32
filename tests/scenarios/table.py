"""One channel, as its people see and use it."""

import asyncio

from tests.bot.harness import TABS, cards_named, game_in
from tests.scenarios import rigging
from tests.scenarios.reading import cards, chosen, enabled, labels, offers, ranking, record, text
from tests.wire.crowd import is_nudge, shows, tables_in

# Long enough for every edit that is due, and too short for a nudge.
A_MOMENT = 3
# Just longer than the time between two edits of a table.
AN_EDIT = 1.3
_ON_A_HAND = ("More", "Catch", "Details", "Resume", "Deal", "Rematch")


class Table:
    def __init__(self, club, channel, people, seats=2):
        self._club, self.channel, self.people, self._seats = club, channel, people, seats
        self._first_to_play = 0
        self._winner = self._presses = None

    @property
    def message(self):
        return tables_in(self.channel)[-1]

    @property
    def text(self):
        return text(self.message)

    @property
    def nudges(self):
        return [message for message in self.channel.messages if is_nudge(message)]

    def hand(self, person):
        """The newest private message that is, or stands in for, their hand."""
        private = reversed(person.private_messages(self.channel))
        return next((each for each in private if {*labels(each)} & {*_ON_A_HAND}), None)

    async def game(self):
        """The truth behind the screens."""
        return await game_in(self._club.bot, self.channel.id)

    async def type(self, person, command, **options):
        return await _answer(person.command(self.channel, command, **options))

    async def told(self, person, command, **options):
        return text(await self.type(person, command, **options))

    async def press(self, person, label, on=None):
        """On the public table, unless another message is given."""
        return await _answer(person.click(on or self.message, label))

    async def pick(self, person, choice, on):
        return await _answer(person.pick(on, choice))

    async def choose(self, person, choice, on):
        """Pick from a screen of options, after turning to the page that has the choice, or opening its rule."""
        rule = choice.partition(": ")[0] + ": "
        for tab in _tabs(on):
            if offers(on, choice) or offers(on, rule):
                break
            on = await self.press(person, tab, on)
        if not offers(on, choice):
            on = await self.pick(person, rule, on)
        return await self.pick(person, choice, on)

    async def chosen(self, person, on):
        """The values that a screen of options shows, on all its pages."""
        pages = [chosen(await self.press(person, tab, on)) for tab in _tabs(on)]
        return [value for page in pages for value in page]

    async def follow(self, person, command, *steps):
        """Type a command, then press or pick each step on the answer to the last."""
        answer = await self.type(person, command)
        for step in steps:
            answer = await (self.press if shows(answer, step) else self.choose)(person, step, answer)
        return answer

    async def resign(self, person):
        return await self.follow(person, "crazy8 end", "Resign", "Yes")

    async def forget(self, person):
        return await self.follow(person, "crazy8 forget", "Yes")

    async def leave(self, *people):
        for person in people:
            await self.type(person, "crazy8 leave")

    async def vote(self, motion, *people):
        for person in people:
            answer = await self.follow(person, "crazy8 end", f"Vote to {motion}")
            if shows(answer, "Yes"):
                await self.press(person, "Yes", answer)

    async def remove(self, host, person):
        asked = await self.choose(host, person.name, await self.press(host, "Options"))
        await self.press(host, "Yes", asked)

    async def record(self, person):
        return record(await self.type(person, "crazy8 stats"))

    async def ranking(self):
        return ranking(await self.type(self._club.moderator, "crazy8 leaderboard"))

    def rig(self, winner=None, points=None):
        """Stack the next deal for a person or a seat's number, by default the first."""
        seat = self.people.index(winner) if winner in self.people else winner or 0
        order = [(self._first_to_play + step) % self._seats for step in range(self._seats)]
        rigged = rigging.walkover(order, seat) if points is None else rigging.worth(order, seat, points)
        hands = [" ".join(rigged.hands[number]) for number in range(self._seats)]
        self._club.croupier.stack(hands, rigged.starter, " ".join(rigged.stock), dealer=order[-1])
        self._first_to_play += 1
        self._winner, self._presses = winner or self.people[0], rigged.presses

    async def deal(self, winner=None, points=None):
        self.rig(winner, points)
        if "Deal" in labels(self.message):
            await self.press(self.people[0], "Deal")
        for person in self._offered("Next deal"):
            await self.press(person, "Next deal", self.hand(person))

    async def deal_these(self, hands, starter, stock=""):
        """A first deal, which the host begins."""
        self._club.croupier.stack(hands, starter, stock)
        await self.press(self.people[0], "Deal")
        return self

    async def play(self, person, *moves):
        """Press each label on their hand, or pick a suit, and wait only for the other screens to follow."""
        for move in moves:
            send = person.pick if move in "♣♦♥♠" else person.click
            await send(self.hand(person), move).reply()
            await asyncio.sleep(AN_EDIT)
        return self.hand(person)

    async def play_plainly(self):
        """The person on turn announces a last card, or plays the first card that fits, or does what is left."""
        hand = self.hand(person := self.on_turn)
        lit = enabled(hand)
        moves = [*({"Last card"} & {*lit}), *cards_named(lit), *["♥"] * bool(hand.selects)]
        await self.play(person, (moves or [each for each in ("Draw", "Pass") if each in lit])[0])

    async def hand_sizes(self):
        return [len(hand) for hand in (await self.game()).match.deal.hands]

    async def win_deal(self, winner, points=None):
        await self.deal(winner, points)
        await self.finish_deal()

    async def finish_deal(self):
        while self.on_turn:
            await self.move()
        await asyncio.sleep(A_MOMENT)

    @property
    def on_turn(self):
        hands = {person: self.hand(person) for person in self.people}
        return next((person for person, hand in hands.items() if hand and "Your turn" in hand.text), None)

    async def move(self):
        """One press by the person on turn, as the deal was rigged."""
        person = self.on_turn
        hand = self.hand(person)
        if "Pass" in enabled(hand):
            label = "Pass"
        elif self._presses:
            label = self._presses.pop(0)
        else:
            label = cards(hand)[0] if person is self._winner else "Draw"
        await person.click(hand, label).reply()
        await asyncio.sleep(0.1)
        for _ in range(10):
            if self.on_turn or "Details" in labels(self.hand(person)):
                break
            await asyncio.sleep(0.2)

    async def play_for(self, seconds, *people):
        """These people take each of their turns before it is nudged, and anyone else does nothing."""
        until = self._club.wire.now() + seconds
        while (left := until - self._club.wire.now()) > 0:
            while self.on_turn in people:
                await self.move()
            await asyncio.sleep(min(left, 10))

    def _offered(self, label):
        return [each for each in self.people if self.hand(each) and label in enabled(self.hand(each))]


def _tabs(message):
    return [label for label in labels(message) if label in TABS]


async def _answer(interaction):
    await interaction.reply()
    await asyncio.sleep(A_MOMENT)
    return interaction.private or interaction.replies[0]
