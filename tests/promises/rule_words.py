"""A rule set as the words that its menus send, and what the published rules say about one."""

from functools import lru_cache

from msgspec.structs import asdict

from engine.groups import Group

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANK_OF = {"QS": "Q", "blackJ": "J", "redJ": "J"}
_NOT_IN_A_SHORT_PACK = _RANKS[1:6]
POWER_CARDS = {"2": "draw2", "Q": "skip", "A": "reverse"}

_PLAIN = (
    dict.fromkeys(_RANKS, "nothing")
    | dict.fromkeys((*_RANK_OF, "cards_each"), "None")
    | dict.fromkeys(("short_pack", "jokers", "stacking", "runs", "must_play"), "False")
    | {"two_seat_hand": "7", "draw_limit": "1", "restock": "True", "blocked": "lowest"}
    | {"last_card": "0", "scoring": "collect", "countdown": "0"}
)


def _preset(differences):
    return _PLAIN | dict(each.split("=") for each in differences.split())


PRESETS = {
    "classic": _preset("8=wild"),
    "bicycle": _preset("8=wild two_seat_hand=5 draw_limit=None must_play=True restock=False blocked=nobody"),
    "countdown": _preset("countdown=8 2=draw2 QS=draw5 stacking=True"),
    "mau-mau": _preset(
        "short_pack=True cards_each=5 J=wild 7=draw2 8=skip stacking=True last_card=2 scoring=own"
    ),
    "pesten": _preset(
        "jokers=True cards_each=7 J=wild 2=draw2 8=skip A=reverse 7=again stacking=True last_card=2 scoring=own"
    ),
    "switch": _preset(
        "cards_each=7 A=wild 2=draw2 blackJ=draw5 redJ=cancel 8=skip K=reverse stacking=True runs=True"
        " last_card=1 scoring=own"
    ),
    "huit-americain": _preset(
        "cards_each=8 8=wild 2=draw2 7=skip J=reverse 10=again last_card=2 scoring=own"
    ),
}
PRESET_NAMES = dict(
    zip(
        PRESETS,
        ("Classic", "Bicycle", "Countdown", "Mau-Mau", "Pesten", "Switch", "Huit américain"),
        strict=True,
    )
)
STANDARD_POINTS = "Classic and Bicycle"


@lru_cache(maxsize=512)
def words_of(rules):
    fields = {name: str(value) for name, value in asdict(rules).items() if name != "effects"}
    return fields | {str(group): str(rules.effect_of(group)) for group in Group}


def with_choice(rules, name, value):
    if name == "J" and "None" not in (rules["blackJ"], rules["redJ"]):
        # A choice for the jacks must change some card.
        return rules | {"J": value, "blackJ": "None", "redJ": "None"}
    if name != "power_cards":
        return rules | {name: value}
    if value == "True":
        return rules | POWER_CARDS
    return rules | {rank: "nothing" for rank, effect in POWER_CARDS.items() if rules[rank] == effect}


def as_played(rules):
    """Equal for two sets that are the same game."""
    cards = {group: rules[group] for group in _RANKS}
    cards |= {group: rules[group].replace("None", rules[rank]) for group, rank in _RANK_OF.items()}
    if rules["short_pack"] == "True":
        cards |= dict.fromkeys(_NOT_IN_A_SHORT_PACK, "nothing")
    if rules["countdown"] != "0":
        cards = {group: effect.replace("wild", "nothing") for group, effect in cards.items()}
        rules = rules | {"cards_each": "None", "scoring": "collect"}
    # The black jacks and the red ones are all the jacks.
    cards["J"] = None
    draws = any(str(effect).startswith("draw") for effect in cards.values())
    return rules | cards | ({} if draws or rules["jokers"] == "True" else {"stacking": "False"})


def points_filed_under(rules):
    """The name that stats give a deal's points, and how they were scored. Countdown has none."""
    if rules["countdown"] != "0":
        return PRESET_NAMES["countdown"], None
    played, classic = as_played(rules), PRESETS["classic"]
    switched = (
        as_played(classic | cards | {name: rules[name] for name in ("draw_limit", "stacking")})
        for cards in ({}, POWER_CARDS)
    )
    if rules["must_play"] == "True" or played in switched:
        return STANDARD_POINTS, "collect"
    names = (PRESET_NAMES[key] for key, preset in PRESETS.items() if as_played(preset) == played)
    house = "House rules (own points)" if rules["scoring"] == "own" else "House rules (winner collects)"
    return next(names, house), rules["scoring"]
