"""The options that a table or a server should have, from the choices that people made."""

from typing import NamedTuple

from msgspec.structs import asdict

from tests.promises.rule_words import PRESET_NAMES, PRESETS, with_choice, words_of


class Saved(NamedTuple):
    name: str
    rules: dict


class Agreed(NamedTuple):
    # All but the rules, in words. "rules" is the key of the set to start from.
    options: dict
    saved: Saved | None
    # By key, what each set has been changed to.
    changed: dict

    @classmethod
    def read(cls, options):
        own = {
            name: str(value) for name, value in asdict(options).items() if name not in ("saved", "changed")
        }
        saved = options.saved and Saved(options.saved.name, words_of(options.saved.rules))
        read = cls(own, saved, {key: words_of(rules) for key, rules in options.changed})
        return read._with_rules(read.rules)

    @property
    def key(self):
        return self.options["rules"]

    @property
    def base(self):
        return self.saved.rules if self.saved else PRESETS[self.key]

    @property
    def rules(self):
        return self.changed.get(self.key, self.base)

    def having(self, **options):
        return self._replace(options=self.options | options)

    def choosing(self, name, value, sets):
        """`sets` are the server's own. None if the choice names rules that it does not have."""
        if name == "rules":
            return self._starting_from(value, sets)
        if name == "undo":
            return self._with_rules(self.base)
        if name in self.options:
            return self.having(**{name: value})
        if name == "power_cards" and self.key != "classic":
            return self
        return self._with_rules(with_choice(self.rules, name, value))

    def _starting_from(self, typed, sets):
        names = PRESET_NAMES | {key: saved.name for key, saved in sets.items()}
        for key, name in names.items():
            if typed.casefold() in (key, name.casefold()):
                kept = {each: rules for each, rules in self.changed.items() if each in (key, *PRESETS)}
                chosen = Agreed(self.options | {"rules": key}, sets.get(key), kept)
                return chosen._with_rules(chosen.rules)
        return None

    def _with_rules(self, rules):
        others = {key: each for key, each in self.changed.items() if key != self.key}
        return self._replace(changed=others if rules == self.base else others | {self.key: rules})
