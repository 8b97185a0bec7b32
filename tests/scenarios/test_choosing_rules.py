"""Starting from a rule set, and changing its rules in the lobby."""

import pytest

from bot.i18n import CATALOGUES, language
from engine.presets import PRESETS
from engine.rules import Scoring
from tests.scenarios.reading import house_rules, labels, offers, text
from tests.scenarios.rule_sets import Manager
from tests.wire.crowd import table_id

NAMES = ["Classic", "Bicycle", "Countdown", "Mau-Mau", "Pesten", "Switch", "Huit américain"]


async def rules_dealt(table):
    await table.press(table.people[0], "Deal")
    return (await table.game()).match.terms.rules


async def test_the_presets_and_this_servers_sets_are_offered_as_one_types(club):
    here, elsewhere = Manager(club), Manager(club, club.wire.channel(club.wire.guild()))
    await here.paste("Maud's way")
    await elsewhere.paste("Mauve")
    assert list(await here.suggested()) == [*NAMES, "Maud's way"]
    for typed, names in {
        "MAU": ["Mau-Mau", "Maud's way"],
        "mau m": ["Mau-Mau"],
        "americain": ["Huit américain"],
        " way ": ["Maud's way"],
        "poker": [],
        "*" * 100: [],
    }.items():
        assert list(await here.suggested(typed)) == names, typed
    in_a_dm = await club.ann.type_into(club.wire.dm(club.ann), "crazy8 start", "rules", "")
    assert list(in_a_dm.suggestions) == NAMES


async def test_every_suggestion_opens_a_table_that_is_named_for_it_and_deals_its_rules(club):
    for name, key in (await Manager(club).suggested()).items():
        table = await club.lobby(2, rules=key)
        assert f"\n{name} · " in table.text
        assert house_rules(table.message) == []
        assert await rules_dealt(table) == PRESETS[key]


@pytest.mark.parametrize("code", sorted(CATALOGUES))
async def test_a_game_is_offered_and_understood_by_its_name_in_the_readers_language(club, code):
    reader, say = club.wire.person("Eva", locale=code), language(code)
    offered = (await reader.type_into(club.wire.channel(), "crazy8 start", "rules", "")).suggestions
    assert list(offered) == [say(name) for name in NAMES]
    for name, key in offered.items():
        assert (await (await club.lobby([reader], rules=name)).game()).table.options.rules == key


async def test_a_name_that_is_typed_out_works_and_anything_else_is_refused(club):
    await Manager(club).paste("Chez Zoé")
    for typed, name in {
        "MAU MAU": "Mau-Mau",
        "huit americain": "Huit américain",
        "chez zoe": "Chez Zoé",
    }.items():
        assert f"\n{name} · " in (await club.lobby(1, rules=typed)).text
    place = club.at()
    for typed in ("mau", "poker", "-", " ", "123", "<@1> @everyone", "x" * 6000):
        assert "no such rules" in await place.told(club.ann, "crazy8 start", rules=typed)
    assert place.channel.messages == []


async def test_typed_rules_go_along_to_a_table_in_a_thread(club):
    await Manager(club).paste("Ours, really: yes")
    busy = await club.lobby(1)
    offer = await busy.type(club.bob, "crazy8 start", rules="ours, really: yes", seats=3)
    [to_thread] = [label for label in labels(offer) if "thread" in label]
    await busy.press(club.bob, to_thread, offer)
    [thread] = [each for each in club.wire.channels.values() if each.parent is busy.channel]
    assert "Ours, really: yes · " in club.at(thread).text


@pytest.mark.parametrize(
    ("rule", "value", "difference"),
    [
        ("Kings: ", "Kings: skip", "Kings: skip"),
        ("8: ", "8: nothing", "8: nothing"),
        ("Queen of spades: ", "Queen of spades: draw 5", "Queen of spades: draw 5"),
        ("Jokers: ", "Jokers: on", "jokers"),
        ("Draws stack: ", "Draws stack: off", "draws do not stack"),
        ("Scoring: ", "Scoring: winner", "Scoring: winner collects"),
    ],
)
async def test_three_picks_change_a_rule_of_a_preset_and_everyone_sees_the_difference(
    club, rule, value, difference
):
    table = await club.lobby()
    page = await table.press(club.ann, "Options")
    for pick in ("Rules: Mau-Mau", rule, value):
        page = await table.pick(club.ann, pick, page)
    for screen in (table.message, table.hand(club.bob), page, await table.press(club.cat, "Rules")):
        assert house_rules(screen) == [difference]
    assert "Mau-Mau" in table.text
    assert await rules_dealt(table) != PRESETS["mau-mau"]
    assert house_rules(table.message) == [difference]


async def test_the_lobby_and_the_rules_name_every_difference_and_undo_takes_them_all_back(club):
    changes = ["3: skip", "4: again", "5: cancel", "6: draw 1", "9: wild", "Cards each: 4"]
    table = await club.lobby(2, *changes, rules="pesten")
    assert house_rules(table.message) == house_rules(await table.press(club.bob, "Rules")) == changes
    page = await table.press(club.ann, "Undo changes", await table.press(club.ann, "Options"))
    assert "Undo changes" not in labels(page)
    assert await rules_dealt(table) == PRESETS["pesten"]


async def test_a_rule_that_is_put_back_is_no_longer_a_difference(club):
    table = await club.lobby(1, "Jacks: skip", "Jacks: wild", rules="mau-mau")
    assert house_rules(table.message) == []


async def test_only_the_host_changes_a_rule_and_nobody_deals_on_rules_they_have_not_seen(club):
    table = await club.lobby()
    before = table.message.copy()
    forged = club.bob.click(table.message, custom_id=f"c8:choose:{table_id(table.message)}:J:skip")
    assert "Only the host" in text(await forged.private_reply())
    page = await table.choose(club.ann, "Jacks: skip", await table.press(club.ann, "Options"))
    assert "just changed" in text(await table.press(club.ann, "Deal", before))
    dealt = await rules_dealt(table)
    assert "rules stay" in text(await table.choose(club.ann, "Rules: Pesten", page))
    assert (await table.game()).match.terms.rules == dealt


@pytest.mark.parametrize(
    ("preset", "earlier", "choice", "reason"),
    [
        ("mau-mau", ["Aces: skip", "9: skip", "10: skip", "Queens: skip"], "Kings: again", "must do nothing"),
        ("pesten", ["9: skip", "10: skip", "Queens: skip", "Kings: skip"], "Pack: 32", "must do nothing"),
        ("countdown", [], "Pack: 32", "Countdown needs the pack of 52"),
        ("mau-mau", [], "Countdown: from 5", "Countdown needs the pack of 52"),
        ("countdown", [], "Jacks: wild", "only a seat's own number is wild"),
    ],
)
async def test_rules_that_cannot_be_played_are_refused_when_chosen(club, preset, earlier, choice, reason):
    table = await club.lobby(2, *earlier, rules=preset)
    before = (await table.game()).table.options
    assert reason in text(await table.choose(club.ann, choice, await table.press(club.ann, "Options")))
    assert (await table.game()).table.options == before
    assert await rules_dealt(table)


async def test_options_that_the_typed_rules_have_no_use_for_are_refused(club):
    place = club.at()
    assert "takes no length" in await place.told(club.ann, "crazy8 start", rules="countdown", length="single")
    assert "Only Classic" in await place.told(club.ann, "crazy8 start", rules="switch", power_cards=True)
    assert place.channel.messages == []


async def test_bicycle_never_changes_even_from_a_page_that_was_opened_under_classic(club):
    table = await club.lobby(1)
    page = await table.pick(club.ann, "Jacks: ", await table.press(club.ann, "Options"))
    old = page.copy()
    assert not offers(await table.pick(club.ann, "Rules: Bicycle", page), "Jacks")
    assert "no such choice" in text(await table.pick(club.ann, "Jacks: skip", old))
    assert await rules_dealt(table) == PRESETS["bicycle"]


async def test_no_forged_choice_changes_the_rules(club):
    table = await club.lobby(1, rules="mau-mau")
    at, before = table_id(table.message), (await table.game()).table.options
    for forged in (
        "J:draw9",
        "JK:wild",
        "cards_each:11",
        "must_play:True",
        "countdown:1",
        "rules:poker",
        "saved:1",
        "J",
    ):
        answer = await club.ann.click(table.message, custom_id=f"c8:choose:{at}:{forged}").private_reply()
        assert "does not belong" in answer.text or "no such rules" in answer.text, forged
    assert (await table.game()).table.options == before


async def test_own_points_are_played_to_100_at_every_size_and_more_packs_are_announced(club):
    table = await club.lobby(1, "Cards each: 10", rules="mau-mau", seats=8)
    assert "lowest wins at 100" in table.text
    assert house_rules(table.message) == ["Cards each: 10", "three packs"]
    assert (await rules_dealt(table)).scoring is Scoring.OWN_POINTS


async def test_the_expert_keeps_its_seat_whatever_the_rules(club):
    table = await club.lobby(1, ai="expert", power_cards=True)
    page = await table.press(club.ann, "Options")
    for choice in "Twos stack: on", "Jacks: skip", "Rules: Bicycle", "Rules: Switch":
        page = await table.choose(club.ann, choice, page)
        assert "(AI: expert)" in table.text


async def test_a_win_over_the_expert_and_the_best_moves_count_under_house_rules(club):
    table = await club.lobby(1, "Cards each: 3", rules="switch", ai="expert", length="single")
    await table.deal_these(["5C 5D 5H", "3S 4S 6S"], "9C")
    assert "AI: expert" in table.text
    assert "Review" in labels(await table.play(club.ann, "5♣", "5♦", "5♥"))
    stats = await table.told(club.ann, "crazy8 stats")
    assert "Against expert AI: 1 won" in stats
    assert "Chose one of the best moves: 100%" in stats
