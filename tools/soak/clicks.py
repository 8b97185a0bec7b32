"""Every wrong way to click, while some of Discord's replies fail."""

import asyncio
from collections import Counter, deque
from functools import partial

from bot.model.player import Reaction
from tests.wire import StandIn
from tests.wire.crowd import Crowd, cards_in, is_more, move_on, shouts_in, shows, tables_in
from tests.wire.forked import ForkedBot
from tools.soak import stored
from tools.soak.audit import audit
from tools.soak.figure import Figure, at_least, clean_run, none_of
from tools.soak.house_rules import Tinkering
from tools.soak.scene import fill, save_sets
from tools.soak.variety import AI_CATCHES, MOST_EXTRA_CLICKS, USUAL, has_variety, variety
from tools.soak.waiting import left_behind, stalled
from tools.soak.witness import Witness

FULL = {"clicks": 100_000, "tables": 80}
SHORT = {"clicks": 600, "tables": 16}
SHARE_FAILING = 0.05
SHARE_OF_MISCHIEF = 0.4
OLD_HANDS_KEPT = 12
NEEDED = (*USUAL, AI_CATCHES)
KINDS = ("double", "simultaneous", "stale", "out_of_turn", "other_peoples", "reactions", "more", "details")
# For when a hand offers Last card or Catch.
SHOUTING = ("racing_shouts", "stale_shouts")
SHARE_OF_LATE_CALLS = 0.2
# The AI catches after five seconds.
LATE_BY = (4.8, 5.4)
# Leave and Join would change who plays a seat, and the audit could no longer tell whose move was whose.
_NEVER = ("Leave", "Join", "Rules", "Options", "Review", "Practice")


class Unruly(Tinkering):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._stranger = self.crowd.wire.person("Stranger")
        self._old_hands = deque(maxlen=OLD_HANDS_KEPT)
        self._old_shouts = deque(maxlen=OLD_HANDS_KEPT)
        self._more = self._result = None
        self._reactions = set()
        self.mischief = Counter()

    def saw(self, message):
        super().saw(message)
        if is_more(message):
            self._more = message
        if shows(message, "Details"):
            self._result = message.copy()

    async def replied_to(self, interaction):
        # A reaction that is taken gets no reply of its own.
        if interaction.id not in self._reactions:
            await super().replied_to(interaction)

    async def step(self):
        dealt = len(self.hands) == len(self.people) and not any(shows(h, "Deal") for h in self.hands.values())
        shouts = [(each, button) for each, hand in self.hands.items() for button in shouts_in(hand)]
        self._old_shouts.extend(shout for shout in shouts if shout not in self._old_shouts)
        if (forgetful := self._forgetful()) and self.chance.random() < SHARE_OF_LATE_CALLS:
            await self._call_late(forgetful)
        elif dealt and self.chance.random() < SHARE_OF_MISCHIEF:
            person, hand = self.chance.choice(list(self.hands.items()))
            self._old_hands.append(hand.copy())
            kind = self.chance.choice(SHOUTING if shouts and self.chance.random() < 0.5 else KINDS)
            sent = [interaction for interaction in getattr(self, kind)(person, hand) if interaction]
            self.mischief[kind] += len(sent)
            await self.answers(*sent)
        else:
            await super().step()

    def _forgetful(self):
        """Someone who is down to one card, and has not called."""
        for person, hand in self.hands.items():
            if len(cards_in(hand)) == 1 and any(button.label == "Last card" for button in shouts_in(hand)):
                return person
        return None

    async def _call_late(self, person):
        hand = self.hands[person].copy()
        await asyncio.sleep(self.chance.uniform(*LATE_BY))
        self.mischief["late_calls"] += 1
        await self.answers(person.click(hand, "Last card"))

    def racing_shouts(self, *_):
        """Every call and catch on offer, twice each, and the next move, in any order."""
        presses = [
            partial(each.click, hand, custom_id=button.custom_id)
            for each, hand in self.hands.items()
            for button in shouts_in(hand) * 2
        ]
        presses += [partial(move_on, each, hand, self.chance) for each, hand in self.hands.items()]
        return [press() for press in self.chance.sample(presses, len(presses))]

    def stale_shouts(self, *_):
        """Those of earlier last cards, while another is there to be called or caught."""
        return [each.click(self.hands[each], custom_id=button.custom_id) for each, button in self._old_shouts]

    def double(self, *_):
        state = self.chance.getstate()
        first = self.act()
        self.chance.setstate(state)
        return first, self.act()

    def simultaneous(self, person, _):
        moves = [move_on(each, hand, self.chance) for each, hand in self.hands.items() for _ in range(2)]
        return *moves, self._press_any(person, tables_in(self.channel)[-1])

    def stale(self, *_):
        old = self.chance.choice(self._old_hands)
        return [self._press_any(old.viewer, old)]

    def out_of_turn(self, *_):
        return [
            self._press_any(each, hand) for each, hand in self.hands.items() if "Your turn" not in hand.text
        ]

    def other_peoples(self, person, hand):
        other = self.chance.choice([self._stranger, *(each for each in self.people if each is not person)])
        table = tables_in(self.channel)[-1]
        return [self._press_any(other, self.chance.choice([hand, table]), through=table)]

    def reactions(self, *_):
        """Everyone at once, on the table or behind More, whether or not the buttons are there."""
        screens = [(each, tables_in(self.channel)[-1]) for each in (*self.people, self._stranger)]
        screens += [(self._more.viewer, self._more)] if self._more else []
        reaction = f"c8:react:{self.table_id}:{self.chance.choice(list(Reaction))}"
        return [self._click(each, screen, reaction) for each, screen in screens]

    def more(self, person, hand):
        """More, while a button of the last one is pressed. Its My hand makes a second hand."""
        return (
            self._press_any(person, hand, only="c8:more"),
            self._more and self._press_any(self._more.viewer, self._more),
        )

    def details(self, person, _):
        """For the last result, and for any deal, be it over, in play or still to come."""
        table, deal = tables_in(self.channel)[-1], self.chance.randint(1, 3)
        asking = self.chance.choice([person, self._stranger])
        forged = asking.click(table, custom_id=f"c8:details:{self.table_id}:{deal}")
        return forged, self._result and self._press_any(asking, self._result, table, only="c8:details")

    def _click(self, person, message, custom_id):
        sent = person.click(message, custom_id=custom_id)
        if custom_id.startswith("c8:react"):
            self._reactions.add(sent.id)
        return sent

    def _press_any(self, person, message, through=None, only=""):
        """Use any button or menu, even a disabled one, as a client that is behind or tampered with could."""
        buttons = [button for button in message.buttons if not button.label.startswith(_NEVER)]
        parts = [part for part in (*buttons, *message.selects) if part.custom_id.startswith(only)]
        if not parts:
            return None
        if (part := self.chance.choice(parts)) in buttons:
            return self._click(person, through or message, part.custom_id)
        value = self.chance.choice(list(part.options.values()))
        return person.pick(through or message, value, custom_id=part.custom_id)


def _mischief(crowd, witness):
    mischief = sum((party.mischief for party in crowd.parties.values()), Counter())
    pictures = [picture for seen in witness.pictures.values() for picture in seen if picture.cards]
    return [
        *(
            at_least(f"  {kind.replace('_', ' ')}", mischief[kind], 1)
            for kind in (*KINDS, *SHOUTING, "late_calls")
        ),
        at_least("different pictures of More", sum(each.hand_sizes is not None for each in pictures), 1),
        at_least("different pictures of Details", sum(each.details_of is not None for each in pictures), 1),
    ]


async def run(database, seed, *, clicks, tables):
    async with StandIn(rate_limits=False, seed=seed) as wire, ForkedBot(wire, database) as process:
        await save_sets(crowd := Crowd(wire, seed=seed))
        witness, varied = Witness(wire), has_variety(database, crowd, NEEDED)
        fill(crowd, tables, Unruly)
        wire.faults.randomly(SHARE_FAILING, seed=seed)
        stuck = stalled(lambda: crowd.clicks - crowd.unanswered)

        def enough():
            # A short run may not have come to every kind of click yet.
            if crowd.clicks < clicks or crowd.clicks >= clicks + MOST_EXTRA_CLICKS:
                return crowd.clicks >= clicks
            return not any(figure.failure for figure in _mischief(crowd, witness)) and varied()

        await crowd.play(until=lambda: enough() or stuck())
        behind = await left_behind(database, wire)
        await process.terminate()
    found = stored.tables(database)
    in_use = {table.body.get(name) for table in found for name in ("message_id", "nudge_id")}
    return [
        at_least("clicks", crowd.clicks, clicks),
        *_mischief(crowd, witness),
        *variety(found, NEEDED),
        Figure("requests", wire.traffic.bot_requests + wire.traffic.token_requests),
        at_least("  made to fail", wire.faults.struck, 1),
        Figure("clicks not acknowledged in three seconds", crowd.unanswered),
        *audit(found, witness),
        none_of("tables whose message does not match their state", behind),
        Figure(
            "spare copies left by lost replies", sum(len(c.public.keys() - in_use) for c in crowd.parties)
        ),
        *clean_run(wire, process),
    ]
