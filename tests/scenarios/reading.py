"""What a reader takes from a screen."""

import re
from typing import NamedTuple

from tests.bot.harness import cards_named

_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}


class Record(NamedTuple):
    """A person's stats. Wins are given as (won, played), and the points are those of Classic and Bicycle."""

    matches: tuple[int, int] = (0, 0)
    deals: tuple[int, int] = (0, 0)
    points: int = 0
    rating: int | None = None


def text(message):
    """Without markup."""
    return re.sub(r"[*`\\\u200b]", "", message.text)


def labels(message):
    return [button.label for button in message.buttons]


def enabled(message):
    return [button.label for button in message.buttons if not button.disabled]


def cards(message):
    return cards_named(labels(message))


def offers(message, choice):
    return any(label.startswith(choice) for menu in message.selects for label in menu.options)


def chosen(message):
    """The values that a screen's menus show."""
    menus = [part for row in message.components for part in row.get("components", ()) if "options" in part]
    # A menu that lists the rules has none picked, and gives each with its value.
    picked = [[each for each in menu["options"] if each.get("default")] or menu["options"] for menu in menus]
    return [option["label"] for options in picked for option in options]


def places(message):
    found = re.findall(r"^(🥇|🥈|🥉|`\d+`) \*\*(.+?)\*\*", message.text, re.MULTILINE)
    return {name: _MEDALS.get(mark) or int(mark.strip("`")) for mark, name in found}


def medals(message):
    """Only a result has any. Until then, places are plain numbers."""
    return [medal for medal in _MEDALS if medal in message.text]


def scores(message):
    return {name: int(score) for name, score in re.findall(r"\*\*(.+?)\*\* · score (\d+)", message.text)}


def changes(message):
    """How far each rating moved."""
    found = re.findall(r"\*\*(.+?)\*\*.*\n-# rating \d+ \(([+-]\d+)\)", message.text)
    return {name: int(change) for name, change in found}


def winner(message):
    found = re.search("🏆 (.+) wins the match", message.text)
    return found and found[1]


def ranking(message):
    """A leaderboard's ratings by name, in its order, each with its `?` if it has one."""
    return dict(re.findall(r"\*\*(.+?)\*\*.* · (\d+\??) · ", message.text))


def record(message):
    shown = text(message)
    if "No finished games" in shown:
        return Record()
    matches, deals = (
        tuple(map(int, re.search(rf"{what} won: (\d+) of (\d+)", shown).groups()))
        for what in ("Matches", "Deals")
    )
    rating = re.search(r"Rating (\d+)", shown)
    points = re.search(r"Classic and Bicycle · (\d+) points? ·", shown)
    return Record(matches, deals, int(points[1]) if points else 0, rating and int(rating[1]))


def house_rules(message):
    """Each as its menu writes it."""
    found = re.search("House rules: (.+)", text(message))
    return found[1].replace(" →", ":").split(", ") if found else []


def rule_code(message):
    return re.search(r"`(\w{7}-\w{7}-\w{7})`", message.text)[1]


def turn_ends(message):
    found = re.search(r"Turn ends <t:(\d+)", message.text)
    return found and int(found[1])
