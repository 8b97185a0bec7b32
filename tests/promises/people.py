"""What the people have on their screens, and the single things that they do. Each of those is one step."""

import re
from collections import defaultdict, deque
from random import Random

from tests.promises.cast import BOT, CHANNELS, DIRECT, GUEST_CHANNEL, PEOPLE, set_name
from tests.promises.fake_discord import Write
from tests.promises.rule_words import PRESET_NAMES

SCREENS_REMEMBERED, FORMS_REMEMBERED, CODES_REMEMBERED = 40, 4, 8
# Long enough for hands to be redrawn, but not always the table.
QUICKLY = 0.45
_PLAYS = ("move", "call")
_ON_A_HAND = ("more", "catch", "hand", "deal", "review", "resume", "rematch")
_BEHIND_MORE = ("My hand", "Pause", "Resume", "Options")
CODE = re.compile(r"\b\w{7}-\w{7}-\w{7}\b")


class People:
    def __init__(self, world, watch):
        self.world, self._watch = world, watch
        self.chance = Random()
        self._focus = None
        # By viewer, where None is everyone: what each message has shown lately, and each table's newest message.
        self._screens = defaultdict(lambda: deque(maxlen=SCREENS_REMEMBERED))
        self._newest = {}
        # The requests that opened a form, which a client may keep open or send twice.
        self._forms = deque(maxlen=FORMS_REMEMBERED)
        self._codes = deque(["not a code"], maxlen=CODES_REMEMBERED)

    def take(self, step):
        for request in step.requests:
            if request.interaction.modal:
                self._forms.append(request)
            elif request.action in ("sets", "saveset", "deleteset", "rules", "/crazy8 rules"):
                self._codes.extend(CODE.findall(request.told))
        for event in step.events:
            if type(event) is Write and event.seen.controls:
                message, table = event.message, event.seen.table
                screens = self._screens[message.viewer]
                # One game's hands would otherwise push out everything else.
                if screens and screens[-1][0] is message and self.chance.random() < 0.8:
                    screens.pop()
                screens.append((message, event.seen))
                if table and not event.pinged and (message.viewer is None or self._is_hand(event.seen)):
                    self._newest[table.id, message.viewer] = message
                elif message.viewer is None and event.seen.tournament_id:
                    self._newest[event.seen.tournament_id, None] = message
        self._watch(step)
        return step

    def _is_hand(self, seen):
        """Or what stands in for one. More has some of the same buttons, and is the one that counts the stock."""
        return any(control.action in _ON_A_HAND for control in seen.controls) and "stock: " not in seen.text

    def odds(self, share):
        return self.chance.random() < share

    def pick(self, among):
        among = list(among)
        return self.chance.choice(among) if among else None

    def table(self, suits=lambda table: table.ending is None):
        """One that suits, and usually the same as last time, so that things pile up at it."""
        tables = self.world.tables
        focus = tables.get(self._focus)
        if focus is None or not self._open(focus) or not suits(focus) or self.odds(0.2):
            focus = self.pick(
                table for table in list(tables.values())[-8:] if self._open(table) and suits(table)
            )
        return focus and self.focus_on(focus)

    def _open(self, table):
        return table.place.id in self.world.discord.places

    def focus_on(self, table):
        self._focus = table.id
        return table

    def latest(self, table):
        return self.world.tables[table.id]

    def someone_at(self, table):
        return table.place.owner or (self.odds(0.75) and self.pick(table.seats)) or self.pick(PEOPLE)

    def somewhere(self, person):
        threads = [place for place in self.world.discord.places.values() if place.parent]
        return self.pick([*CHANNELS, *threads[-2:], GUEST_CHANNEL, DIRECT[person]])

    def command(self, person, place, name, **options):
        """The request, with its answer."""
        place = place if self._can_be_in(person, place) else DIRECT[person]
        return self.take(self.world.send(self.world.command(person, place, name, **options))).requests[0]

    def press(self, person, message, control, seen=None, **timing):
        if control is None or not self._can_be_in(person, message.place):
            return None
        prepared = self._pressed(person, message, seen or message.seen, control)
        return self.take(self.world.send(prepared, **timing)).requests[0]

    def _pressed(self, person, message, seen, control):
        if (menu := control.picks) and control.value is None:
            channels = [
                each for each in (*CHANNELS, GUEST_CHANNEL) if each.guild_id == message.place.guild_id
            ]
            among = PEOPLE if menu.members else channels
            control = control.picking(*self.chance.sample(among, self.chance.randint(1, min(menu.most, 4))))
        return self.world.press(person, message, seen, control)

    def _can_be_in(self, person, place):
        return place.id in self.world.discord.places and place.owner in (None, person)

    def on_show(self, person, table):
        """The person's hand and the table's message, or a tournament's."""
        found = self._newest.get((table.id, person)), self._newest.get((table.id, None))
        return [message for message in found if message and self._can_be_in(person, message.place)]

    def press_at(self, person, table, label, **timing):
        for message in self.on_show(person, table):
            if control := message.seen.find(label):
                return self.press(person, message, control, **timing)
        if label in _BEHIND_MORE:
            return self.answer(self.press_at(person, table, "More", **timing), label)
        return None

    def answer(self, request, label=None, *picked):
        """Press something on the answer to a request: by default, anything. `picked` is for Discord's own menus."""
        if request is None or request.answer is None:
            return None
        seen = request.answer.seen
        control = self.pick(seen.controls) if label is None else seen.find(label)
        control = control.picking(*picked) if control and picked else control
        return self.press(request.person, request.answer.message, control, seen)

    def fill_in(self, opened, **texts):
        """Send back the form that a request opened, with any text where none is given."""
        prepared = self._filled_in(opened, texts)
        return prepared and self.take(self.world.send(prepared)).requests[0]

    def _filled_in(self, opened, texts):
        if opened is None or not opened.interaction.modal or not self._can_be_in(opened.person, opened.place):
            return None
        name = set_name(self.chance.randrange(9), opened.place.guild_id)
        typed = {"Name": self.pick((*[name] * 6, f" {name} ", " ", self.pick(PRESET_NAMES.values())))}
        if opened.control.arguments[-1] == "paste":
            code = self.pick(self._codes)
            typed["Code"] = self.pick((code, code, code.lower(), code[1:]))
        return self.world.submit(opened, typed | texts)

    def any_form(self):
        return self._filled_in(self.pick(self._forms), {})

    def type_rules(self, person, place, text):
        """What is suggested, as values by name."""
        request = self.take(self.world.send(self.world.type_rules(person, place, text))).requests[0]
        return request.interaction.suggestions or {}

    def follow_through(self, request):
        """Go on pressing what each answer offers, and mostly say yes."""
        while request is not None and (request.answer or request.interaction.modal) and self.odds(0.8):
            if request.interaction.modal:
                request = self.fill_in(request)
                continue
            seen = request.answer.seen
            if seen.is_hand:
                return
            request = self.answer(request, "Yes" if seen.find("Yes") and self.odds(0.7) else None)

    def any_press(self, person, table=None):
        """Any control on a table's messages, or else on any screen that the person has or once had."""
        if table is not None:
            screens = [(message, message.seen) for message in self.on_show(person, table)]
        else:
            screens = self._screens[person if self.odds(0.7) else None]
        message, seen = self.pick(screens) or (None, None)
        if message is None or not seen.controls or not self._can_be_in(person, message.place):
            return None
        action = self.pick(dict.fromkeys(control.action for control in seen.controls))
        control = self.pick(control for control in seen.controls if control.action == action)
        return self._pressed(person, message, seen, control)

    def any_command(self, person, place):
        name = self.pick(self.world.commands)
        return self.world.command(person, place, name, **self.any_options(name))

    def any_options(self, command):
        if command in ("crazy8 challenge", "Challenge"):
            return {"player": self.pick((*PEOPLE, BOT))}
        if command in ("crazy8 stats", "crazy8 moderate") and self.odds(0.7):
            return {"player": self.pick(PEOPLE)}
        return {}

    def move(self, person, table, calls=0.4):
        """Play a card if one fits, or else do what the hand allows. False if there is no hand to be had."""
        hand = self._newest.get((table.id, person))
        if hand is None or not (moves := hand.seen.offering(*_PLAYS)):
            return bool(self.press_at(person, table, "My hand", then=QUICKLY))
        if (call := hand.seen.find("Last card")) and self.odds(calls):
            self.press(person, hand, call, then=QUICKLY)
            moves = hand.seen.offering(*_PLAYS) or moves
        cards = [move for move in moves if move.label not in ("Draw", "Pass")]
        return bool(self.press(person, hand, self.pick(cards or moves), then=QUICKLY))
