"""Each server's defaults, saved rule sets, bars and channels, from what the bot told its staff that it had done."""

from collections import defaultdict

from bot.model.options import Options
from engine.rule_code import read_code
from tests.promises.agreed import Agreed, Saved
from tests.promises.rule_words import words_of

CHANGING = ("default", "saveset", "deleteset")
_DONE = ("### Server defaults", "### Saved rule sets", "Saved as ")


def reported_done(request):
    return request.action in CHANGING and request.told.startswith(_DONE)


def rules_in(code):
    """None if it is not a code."""
    try:
        return words_of(read_code(code))
    except ValueError:
        return None


class Server:
    def __init__(self):
        self.defaults = Agreed.read(Options())
        self.sets = {}
        # By key, every name that a set has had.
        self.names = defaultdict(list)
        self.barred = set()
        # When the bars changed, and who was barred from then on.
        self._bars_since = [(0, frozenset())]
        # The ids of those that tables are kept to, if any.
        self.channels = set()

    def takes_tables_in(self, place):
        return not self.channels or (place.parent or place).id in self.channels

    def barred_at(self, moment):
        return next(barred for since, barred in reversed(self._bars_since) if since <= moment)

    def note_act(self, act):
        match act.deed:
            case "bar":
                self.barred.update(act.request.about)
            case "lift":
                self.barred.difference_update(act.request.about)
            case "add":
                self.channels.add(act.named_id)
            case "drop":
                self.channels.discard(act.named_id)
            case "everywhere":
                self.channels.clear()
        self._bars_since.append((act.request.interaction.made_at, frozenset(self.barred)))

    def note(self, request):
        arguments = request.control.arguments
        if request.action == "default":
            chosen = self.defaults.choosing(arguments[0], request.control.value or arguments[1], self.sets)
            self.defaults = chosen or self.defaults
        elif request.action == "saveset":
            self._save(request, *arguments)
        else:
            self.sets.pop(arguments[0], None)
            if self.defaults.key == arguments[0]:
                self.defaults = self.defaults.choosing("rules", "classic", self.sets)

    def _save(self, request, key, code):
        key = str(request.interaction.id) if key == "0" else key
        old, name = self.sets.get(key), " ".join(request.options["Name"].split())
        rules = old and old.rules if code == "same" else rules_in(request.options.get("Code", code))
        self.sets[key] = Saved(name, rules)
        self.names[key].append(name)
        if self.defaults.key == key:
            self.defaults = self.defaults.choosing("rules", key, self.sets)
            if rules != old.rules:
                self.defaults = self.defaults.choosing("undo", None, self.sets)
