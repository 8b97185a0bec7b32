import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from bot.ui.names import AI_NAMES, told_apart
from tests.model.matches import SEEDED

_PIECES = (
    "Sam",
    "sam",
    "Ｓａｍ",
    "Bolt",
    "Pip",
    " ",
    "#",
    "1",
    "2",
    " #2",
    "🤖",
    "🏆",
    "\u200b",
    "\u200d",
    "x" * 29,
)
names = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=3).map("".join) | st.text(
    min_size=1, max_size=32
)
tables = st.lists(names, min_size=1, max_size=8).map(tuple)


def as_seen(label):
    visible = "".join(char for char in label if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


@SEEDED
@given(tables)
def test_no_two_labels_at_a_table_look_alike_or_like_an_ais(seated):
    seen = [as_seen(label) for label in (*told_apart(seated), *AI_NAMES)]
    assert len(set(seen)) == len(seated) + len(AI_NAMES)


@SEEDED
@given(tables)
def test_no_label_is_empty_or_carries_a_mark_that_the_bot_gives(seated):
    for label in told_apart(seated):
        assert label
        assert not set(label) & set("🤖🏆👉🥇🥈🥉")


@SEEDED
@given(st.lists(st.sampled_from(["Ann", "Bob", "Émile", "李雷", "Ann Lee", ""]), max_size=8))
def test_only_names_that_repeat_gain_their_seats_number_and_an_ais_seat_stays_empty(seated):
    assert told_apart(tuple(seated)) == tuple(
        f"{name} #{seat}" if name and seated.count(name) > 1 else name for seat, name in enumerate(seated, 1)
    )
