"""People's names as text and nothing more: no markup, mention, link or change of writing direction."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from bot.i18n import Language
from bot.model.person import Person

LONGEST_NAME = 32
# Leaves room on a phone's line for what its owner did.
SHORT_NAME = 11
# Leaves room for a count and a score.
LISTED_NAME = 16
# Escaping can double a name, and a screen repeats eight of them within 4,000 characters.
LONGEST_ESCAPED = 40
AI_NAMES = ("Pip", "Bolt", "Cog", "Dot", "Echo", "Gizmo", "Nova", "Zip")
# These say something about a seat, so no name may hold one.
_BOT_MARKS = dict.fromkeys(map(ord, "🤖🏆👉🥇🥈🥉"))
# Cyrillic and Greek letters and digits that pass for Latin ones, and the Hangul letters that draw as blanks.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіѕјαβεζηικμνορτυχ01i", "abekmhopctyxlsjabezhlkmnoptyxoll", "\u115f\u1160"
)
_JOINERS = "\u200c\u200d"
_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# A zero-width space after these keeps a mention, emoji code or link from forming.
_STARTS_SOMETHING = re.compile(r"[<@:.](?=\S)")
_MARKUP = re.compile(r"[\\*_~`|\[\]]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.")


def plain(name: str) -> str:
    """For labels, where Discord reads no markup."""
    kept = (char for char in name if char in _JOINERS or unicodedata.category(char) not in _UNSEEN)
    return " ".join("".join(kept).split())[:LONGEST_NAME] or "?"


def _at_a_table(name: str, longest: int) -> str:
    name = plain(name.translate(_BOT_MARKS))
    while len(name) > longest or len(escaped(name)) > LONGEST_ESCAPED:
        name = f"{name[:-2]}…"
    return name


def _likeness(name: str) -> str:
    folded = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(char for char in folded if char.isalnum()) or name


@lru_cache(maxsize=16_384)
def told_apart(names: tuple[str, ...], longest: int = LONGEST_NAME) -> tuple[str, ...]:
    """The names of a table's seats, as labels. Those that look alike, or like an AI's, gain their seat's number."""
    bare = [_at_a_table(name, longest) if name else "" for name in names]
    counts = Counter(map(_likeness, [*bare, *AI_NAMES]))
    labels = [
        f"{name} #{n}" if name and counts[_likeness(name)] > 1 else name for n, name in enumerate(bare, 1)
    ]
    # A name can itself end in a number, so as to match the label of another.
    if any(label and count > 1 for label, count in Counter(map(_likeness, labels)).items()):
        labels = [name and f"{name} #{number}" for number, name in enumerate(bare, 1)]
    return tuple(labels)


def shown(person: Person | None, say: Language) -> str:
    """Outside a table. Discord can name someone whose name the bot was never told."""
    if person is None or not person.id:
        return say("someone")
    return safe(person.name) if person.name else f"<@{person.id}>"


def safe(name: str) -> str:
    """For message text."""
    return escaped(plain(name.translate(_BOT_MARKS)))


@lru_cache(maxsize=16_384)
def escaped(label: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _STARTS_SOMETHING.sub("\\g<0>\u200b", label))
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        # Isolated, so that a right-to-left name does not reorder the numbers after it.
        return f"\u2068{text}\u2069"
    return text
