"""No surprises: the table in front of you, a question before any loss, and options that stay."""

import asyncio

import pytest

from tests.scenarios.club import DAY, MINUTE, TO_500, UNRATED
from tests.scenarios.reading import cards, labels, places, text


@pytest.mark.parametrize("newer", ["expired", "was left", "was ended", "was won"])
@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_no_command_falls_back_from_a_stopped_table_to_an_older_parked_one(club, choices, newer):
    old = await club.dealt(2, TO_500, *choices)
    await old.leave(club.bob, club.ann)
    parked = old.message
    before = parked.text
    table = await club.lobby(1, channel=old.channel)
    if newer == "expired":
        await asyncio.sleep(11 * MINUTE)
    elif newer == "was left":
        await table.leave(club.ann)
    else:
        await table.deal()
        await (table.finish_deal() if newer == "was won" else table.follow(club.ann, "crazy8 end", "Yes"))
    for person in club.ann, club.bob, club.moderator:
        for command in "crazy8 end", "crazy8 leave", "hint", "score", "crazy8 rules":
            answer = await table.type(person, command)
            assert not [label for label in labels(answer) if label.startswith(("Yes", "Resign", "Call"))]
            assert "to 500" not in text(answer)
    assert parked.text == before
    assert "match to 500" in text(await table.press(club.ann, "End", parked))


@pytest.mark.parametrize("changed", ["Rated: off", "Points to win: 500", "Rules: Bicycle"])
async def test_rematch_joins_the_rematch_whatever_its_options_have_become(club, changed):
    table = await club.finished(3)
    result = table.message
    await table.press(club.bob, "Rematch", result)
    await table.choose(club.bob, changed, await table.press(club.bob, "Options"))
    assert "You are seated" in text(await table.press(club.cat, "Rematch", result))
    assert "1. Bob (host)\n2. Cat" in table.text
    assert places(await table.type(club.ann, "score")) == places(result) != {}


@pytest.mark.parametrize("dealt", [False, True], ids=["a lobby", "a running match"])
async def test_an_old_rematch_button_seats_nobody_at_strangers_table_with_equal_options(club, dealt):
    result = (old := await club.finished(2, UNRATED, seats=3)).message
    table = await club.lobby([club.cat, club.dan], UNRATED, seats=3, channel=old.channel)
    if dealt:
        await table.deal()
    assert "Another table" in text(await table.press(club.ann, "Rematch", result))
    assert "Ann" not in table.text


@pytest.mark.parametrize("forgotten", [False, True], ids=["remembered", "forgotten"])
@pytest.mark.parametrize("by", ["the host", "a moderator"])
async def test_a_removed_player_cannot_join_the_rematch(club, by, forgotten):
    table = await club.dealt(3, *[UNRATED] * (by == "the host"))
    if by == "the host":
        await table.remove(club.ann, club.cat)
    else:
        await table.follow(club.moderator, "crazy8 end", "Cat", "Yes")
    await table.finish_deal()
    if forgotten:
        await table.forget(club.cat)
    result = table.message
    assert "removed you" in text(await table.press(club.cat, "Rematch", result))
    await table.press(club.ann, "Rematch", result)
    for label, on in ("Rematch", result), ("Join", table.message):
        assert "removed you" in text(await table.press(club.cat, label, on))
    assert "Cat" not in table.text


async def test_options_opened_in_the_lobby_change_nothing_after_the_deal_without_asking(club):
    table = await club.lobby(2, UNRATED)
    menus = await table.press(club.ann, "Options")
    rules, players = [(await table.press(club.ann, page, menus)).copy() for page in ("Cards", "Players")]
    await table.deal()
    before = table.text
    assert "rules stay as they are" in text(await table.pick(club.ann, "Rules: Bicycle", rules))
    asked = await table.pick(club.ann, "Bob", players)
    assert "Remove Bob?" in text(asked)
    assert "The AI takes over their seat" in text(asked)
    await table.press(club.ann, "Cancel", asked)
    assert (table.text, bool(cards(table.hand(club.bob)))) == (before, True)


@pytest.mark.parametrize("meanwhile", ["ends", "starts"])
@pytest.mark.parametrize("deed", ["end", "remove", "resign", "call off", "put out"])
async def test_a_question_names_the_table_and_is_asked_again_if_a_deal_starts_or_ends(club, deed, meanwhile):
    table = await club.lobby(2, *[UNRATED] * (deed in ("end", "remove")))
    await table.deal(club.ann, 50)
    in_play = table.message.copy()
    if meanwhile == "starts":
        await table.finish_deal()
    person = club.moderator if deed in ("call off", "put out") else club.ann
    if deed == "remove":
        asked = await table.pick(person, "Bob", await table.press(person, "Options", in_play))
    else:
        steps = {"end": [], "resign": ["Resign"], "call off": ["Call the match off"], "put out": ["Bob"]}
        asked = await table.follow(person, "crazy8 end", *steps[deed])
    assert all(words in text(asked) for words in ("match to 100", "Ann", "Bob"))
    await (table.deal() if meanwhile == "starts" else table.finish_deal())
    before = table.text
    again = await table.press(person, "Yes", asked)
    assert table.text == before
    await table.press(person, "Yes", again)
    assert table.text != before


async def test_forgetting_asks_again_if_it_has_come_to_cost_a_rated_match(club):
    here = club.at()
    asked = await here.type(club.bob, "crazy8 forget")
    table = await club.dealt()
    assert "resigns your 1 unfinished rated match" in text(await here.press(club.bob, "Yes", asked))
    assert "Ann's turn" in table.text


@pytest.mark.parametrize("where", ["a lobby", "server settings"])
@pytest.mark.parametrize(
    ("choices", "away", "back"),
    [
        (["Rated: off", "Points to win: 250"], "Length: single", "Length: match"),
        (["Power cards: on", "Twos stack: on", "Draw limit: 3"], "Rules: Bicycle", "Rules: Classic"),
        (["Power cards: on", "Twos stack: on"], "Power cards: off", "Power cards: on"),
        (["Rules: Bicycle", "Blocked deal: lowest hand wins"], "Rules: Classic", "Rules: Bicycle"),
    ],
)
async def test_an_option_that_is_hidden_for_a_while_keeps_its_value(club, where, choices, away, back):
    table, person = await club.lobby([club.moderator]), club.moderator
    menus = await (
        table.press(person, "Options") if where == "a lobby" else table.type(person, "crazy8 settings")
    )
    for choice in *choices, away:
        await table.choose(person, choice, menus)
    assert choices[-1] not in await table.chosen(person, menus)
    await table.choose(person, back, menus)
    assert set(choices) <= set(await table.chosen(person, menus))
    if where == "server settings":
        new = await club.lobby(1)
        assert set(choices) <= set(await new.chosen(club.ann, await new.press(club.ann, "Options")))


@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_leave_at_your_own_parked_table_says_that_it_is_parked_and_wakes_nothing(club, choices):
    table = await club.dealt(2, *choices)
    await table.leave(*table.people)
    await asyncio.sleep(DAY)
    answer = await table.told(club.ann, "crazy8 leave")
    assert "already parked" in answer
    assert "only its players" not in answer
    assert ("parked" in table.text, list(club.wire.pings)) == (True, [])


@pytest.mark.parametrize("command", ["hint", "crazy8 leave", "crazy8 end"])
async def test_a_command_under_a_finished_match_says_that_it_is_over(club, command):
    table = await club.finished()
    assert "match is over" in await table.told(club.ann, command)


LIKE_SAM = {
    "the same": "Sam",
    "lower case": "sam",
    "a zero-width space": "S\u200bam",
    "full width": "Ｓａｍ",
    "an AI's mark": "Sam 🤖",
    "a blank letter": "Sam\u3164",
    "a Cyrillic letter": "S\u0430m",
}


@pytest.mark.parametrize("name", LIKE_SAM.values(), ids=LIKE_SAM)
async def test_people_whose_names_look_alike_are_told_apart_on_the_table_and_in_menus(club, name):
    club.bob.name, club.cat.name = "Sam", name
    table = await club.lobby(3, UNRATED)
    assert ("#2" in table.text, "#3" in table.text, "Ann #" in table.text) == (True, True, False)
    await table.deal()
    assert ("#2" in table.text, "#3" in table.text) == (True, True)
    menu = await table.press(club.ann, "Options")
    second, third = menu.selects[0].options
    assert (second[-2:], third[-2:]) == ("#2", "#3")
    await table.press(club.ann, "Yes", await table.pick(club.ann, third, menu))
    assert cards(await table.press(club.bob, "My hand"))
    assert "removed you" in text(await table.press(club.cat, "My hand"))


@pytest.mark.parametrize("name", ["Bolt 🤖", "Bolt", "🤖 Bolt", "Bolt 🤖\ufe0f"])
async def test_nobody_can_take_an_ais_name_and_mark(club, name):
    club.ann.name = name
    table = await club.dealt(1)
    [own] = [line for line in table.text.splitlines() if "(host)" in line]
    assert ("🤖" in own, "#1" in own) == (False, True)
    assert "▫️ Bolt 🤖 · 7 cards" in table.text
