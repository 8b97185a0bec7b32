from random import Random
from string import ascii_uppercase, digits

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.presets import PRESETS
from engine.random_rules import random_rules
from engine.rule_code import read_code, write_code
from tests.engine.arrange import house

EVERY_EFFECT = (
    "A=wild 2=skip 3=reverse 4=again 5=cancel 6=draw1 7=draw2 8=draw3 9=draw4 10=draw5 "
    "QS=skip blackJ=again redJ=nothing"
)
# People keep codes for years, so none of these may ever change. Bicycle is not Classic with choices, and has none.
KEPT = {
    "YNM3NLI-44U32ST-6SNMV5C": PRESETS["classic"],
    "INM3NDI-44WD2SD-YSNLWPK": PRESETS["countdown"],
    "YNM3NNI-44432SA-X2NNJUY": PRESETS["mau-mau"],
    "I5M3NOA-44432SG-P2NNXFO": PRESETS["pesten"],
    "IFM3NPI-44UZ4EG-7UNPP7S": PRESETS["switch"],
    "INM3NLS-M4E32SV-72NPR3K": PRESETS["huit-americain"],
    "6EG4AFN-G4UD3Z3-OGNPOTK": house(EVERY_EFFECT, jokers=True, cards_each=10, draw_limit=3, last_card=5),
    "YNM3NLI-44U2KSS-4TNMTT4": house("K=skip", cards_each=3, draw_limit=None, countdown=2),
}
PESTEN = "I5M3NOA-44432SG-P2NNXFO"
LOOK_ALIKE = {"O": "0", "I": "1"}


@pytest.mark.parametrize("code", KEPT)
def test_a_code_never_changes(code):
    assert (write_code(KEPT[code]), read_code(code)) == (code, KEPT[code])


def test_every_rule_set_comes_back_from_its_code():
    chance = Random(1)
    for _ in range(500):
        rules = random_rules(chance)
        assert read_code(write_code(rules)) == rules


@pytest.mark.parametrize(
    "text",
    [
        PESTEN.lower(),
        f'"{PESTEN}"',
        f"“{PESTEN}”",
        f"`{PESTEN}`",
        f"  {PESTEN}\n",
        PESTEN.replace("-", " "),
        PESTEN.replace("-", ""),
        PESTEN.translate(str.maketrans(LOOK_ALIKE)),
    ],
)
def test_case_quotes_spaces_and_digits_that_look_like_letters_do_not_matter(text):
    assert read_code(text) == PRESETS["pesten"]


def slips(code):
    """The code with one character wrong, missing or doubled, or two neighbours swapped."""
    for place, right in enumerate(code):
        start, end = code[:place], code[place + 1 :]
        wrong = [other for other in f"{ascii_uppercase}{digits}?é٣" if other != LOOK_ALIKE.get(right)]
        yield from (start + other + end for other in (*wrong, "", right * 2))
        yield start + end[:1] + right + end[1:]


@pytest.mark.parametrize("code", [code.replace("-", "") for code in KEPT])
def test_any_one_slip_is_refused(code):
    for text in sorted(set(slips(code)) - {code}):
        with pytest.raises(ValueError):  # noqa: PT011
            read_code(text)


@given(st.text() | st.text(f"{ascii_uppercase}234567", min_size=21, max_size=21))
@example("")
@example("A" * 21)
@example("ß" * 21)
@example(PESTEN * 2)
@example(f"code: {PESTEN}")
def test_any_other_text_raises_a_value_error_and_nothing_else(text):
    with pytest.raises(ValueError):  # noqa: PT011
        read_code(text)
