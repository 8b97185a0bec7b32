"""Rule sets with names: the presets, and those that a server has saved."""

import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from bot.i18n import CATALOGUES, ENGLISH, Language, language, mark
from bot.model.option import Meaning, Value
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_choices import differences, is_editable
from engine.presets import PRESETS
from engine.rule_code import read_code
from engine.rules import Rules

CLASSIC_KEY = "classic"
PRESET_WORDS: dict[Value, Meaning] = {
    CLASSIC_KEY: Meaning(mark("Classic"), mark("Draw one card, then play or pass")),
    "bicycle": Meaning(mark("Bicycle"), mark("Draw until a card fits. Hands can grow large")),
    "countdown": Meaning(
        mark("Countdown"), mark("As commonly played: go out eight times, and your number is wild")
    ),
    "mau-mau": Meaning(mark("Mau-Mau"), mark("As commonly played in Germany: 32 cards, and jacks are wild")),
    "pesten": Meaning(
        mark("Pesten"), mark("As commonly played in the Netherlands: jokers, and draws that stack")
    ),
    "switch": Meaning(
        mark("Switch"), mark("As commonly played in Britain: several of a rank, and black jacks draw five")
    ),
    "huit-americain": Meaning(
        mark("Huit américain"), mark("As commonly played in France: eight cards each, and tens play again")
    ),
}
# With the presets, they fill the 25 choices of one of Discord's menus.
MOST_SAVED_SETS = 18
LONGEST_SET_NAME = 32
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


class SavedSet(Struct, frozen=True):
    id: int
    name: str
    rules: Rules

    @property
    def key(self) -> str:
        """What stands for it wherever a preset's name can."""
        return str(self.id)


def folded(name: str) -> str:
    """The same for names that differ only in case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(char for char in letters if unicodedata.category(char)[0] in "LNS") or name.strip()


def preset_named(text: str, *languages: Language) -> str | None:
    for key, meant in PRESET_WORDS.items():
        if folded(text) in {folded(name) for name in (str(key), *(say(meant.word) for say in languages))}:
            return str(key)
    return None


def find_rule_set(text: str, saved: Iterable[SavedSet], say: Language) -> str | SavedSet:
    """By key, or by name, since Discord lets a person send what they typed without picking a choice."""
    for each in sorted(saved, key=lambda each: each.key != text):
        if text == each.key or folded(text) == folded(each.name):
            return each
    if (key := preset_named(text, say)) is not None:
        return key
    rules_from_code(text, otherwise=Refusal.NO_SUCH_RULE_SET)
    raise RefusedError(Refusal.CODE_FOR_A_NAME)


def checked_name(text: str, others: Iterable[SavedSet]) -> str:
    name = " ".join(text.split())
    visible = any(unicodedata.category(char)[0] in "LNSP" and char not in _BLANK_LETTERS for char in name)
    if not visible or len(name) > LONGEST_SET_NAME:
        raise RefusedError(Refusal.BAD_SET_NAME, limit=LONGEST_SET_NAME)
    built_in = preset_named(name, *map(language, (ENGLISH, *CATALOGUES)))
    if built_in or any(folded(name) == folded(other.name) for other in others):
        raise RefusedError(Refusal.SET_NAME_TAKEN)
    return name


def rules_from_code(text: str, otherwise: Refusal = Refusal.BAD_SET_CODE) -> Rules:
    try:
        return read_code(text)
    except ValueError:
        raise RefusedError(otherwise) from None


def nearest_preset(rules: Rules) -> str:
    """The one from which a saved set is most quickly explained."""
    changeable = [key for key, preset in PRESETS.items() if is_editable(preset)]
    return min(changeable, key=lambda key: len(differences(rules, PRESETS[key])))
