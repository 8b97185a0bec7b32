"""A server's own rule sets: saving, naming, sharing and deleting them."""

import asyncio

import pytest

from engine.rule_code import read_code
from tests.scenarios.reading import cards, enabled, house_rules, labels, rule_code, text
from tests.scenarios.rule_sets import JACKS_SKIP, PESTEN, Manager

NOT_ALLOWED = "by someone with Manage Server"


@pytest.fixture
def manager(club):
    return Manager(club)


async def code_at(table):
    return rule_code(await table.press(table.people[0], "Rules"))


async def test_a_set_is_drafted_and_named_and_after_a_restart_any_host_can_pick_it(club, manager):
    draft = await manager.open("New set", "Rules: Mau-Mau", "Aces: again")
    assert await manager.saved() == {}
    opened = await manager.form("Save", draft)
    await club.restart()
    saved = await manager.fill_in(opened, Name="  Oma's   rules ")
    assert "Oma's rules\nLike Mau-Mau, except: Aces → again" in text(saved)
    await club.restart()
    table = await club.lobby(2, "Oma's rules")
    assert "Like Mau-Mau, except: Aces → again" in table.text
    await table.press(club.ann, "Deal")
    assert "Oma's rules" in table.text
    assert (await table.game()).match.terms.rules == read_code(rule_code(saved))


async def test_a_lobbys_changes_can_be_saved_only_by_a_host_with_manage_server(club, manager):
    plain = await club.lobby(1, "Jacks: skip")
    assert "Save as a set" not in labels(await plain.press(club.ann, "Options"))
    table = await club.lobby([club.moderator], "Jacks: skip")
    opened = await manager.form("Save as a set", await table.press(club.moderator, "Options"))
    assert "Saved as Ours" in text(await manager.fill_in(opened, Name="Ours"))
    assert rule_code(await manager.open("Ours")) == JACKS_SKIP


async def test_eighteen_sets_fill_discords_choices_and_a_nineteenth_waits_for_a_deletion(club, manager):
    screen = await manager.open()
    forms = [await manager.form("Paste a code", screen) for _ in range(19)]
    for number, opened in enumerate(forms):
        answer = await manager.fill_in(opened, Name=f"{number} ".ljust(32, "*"), Code=JACKS_SKIP)
    assert "18 saved rule sets, which is the limit" in text(answer)
    assert "which is the limit" in text(await manager.open("Paste a code"))
    assert len(await manager.suggested()) == 25
    table = await club.lobby(1)
    assert len((await table.press(club.ann, "Options")).selects[0].options) == 25
    assert "Yours" in text(await manager.rename("3 ", "Yours"))
    await manager.delete("Yours")
    assert "18 of 18" in text(await manager.paste("Last"))


async def test_a_set_is_addressed_by_id_through_a_rename_and_a_namesake_does_not_inherit_it(club, manager):
    await manager.paste("Ours")
    [key] = (await manager.saved()).values()
    shown, question = await manager.open("Ours"), await manager.open("Ours", "Delete")
    await manager.rename("Ours", "Theirs")
    assert await manager.saved() == {"Theirs": key}
    assert await code_at(await club.lobby(1, rules=key)) == JACKS_SKIP

    await manager.delete("Theirs")
    await manager.paste("Ours", PESTEN)
    for label, on in (("Rename", shown), ("Edit", shown), ("Delete", shown), ("Yes", question)):
        assert "has been deleted" in text(await manager.place.press(club.moderator, label, on.copy()))
    assert "has been deleted" in text(await manager.place.press(club.moderator, "Make default", shown))
    assert "no such rules" in await club.at().told(club.ann, "crazy8 start", rules=key)
    assert list(await manager.saved()) == ["Ours"]


async def test_a_name_that_is_another_sets_id_does_not_take_its_place(club, manager):
    await manager.paste("First")
    await manager.paste("Second", PESTEN)
    key = (await manager.saved())["Second"]
    await manager.rename("First", key)
    assert await code_at(await club.lobby(1, rules=key)) == PESTEN


async def test_the_default_set_follows_its_name_and_rules_and_gives_way_to_classic_when_deleted(
    club, manager
):
    await manager.paste("Ours")
    await manager.open("Ours", "Make default")
    assert "Make default" not in enabled(await manager.open("Ours"))
    assert "\nOurs · " in (await club.lobby(1)).text
    assert "\nPesten · " in (await club.lobby(1, rules="pesten")).text
    await manager.rename("Ours", "Ours too")
    await manager.edit("Ours too", "Kings: reverse")
    await club.restart()
    table = await club.lobby(1)
    assert "\nOurs too · " in table.text
    assert "except: Jacks → skip, Kings → reverse" in table.text

    question = await manager.open("Ours too", "Delete")
    assert "go back to Classic" in text(question)
    await manager.place.press(club.moderator, "Cancel", question)
    assert list(await manager.saved()) == ["Ours too"]
    await manager.delete("Ours too")
    assert "\nClassic · " in (await club.lobby(1)).text


async def test_a_draft_changes_nothing_until_it_is_saved_and_refuses_what_cannot_be_played(club, manager):
    await manager.paste("Ours")
    await manager.open("Ours", "Edit", "Kings: reverse", "Cancel")
    refusal = await manager.open("Ours", "Edit", "Countdown: from 8", "Pack: 32")
    assert "Countdown needs the pack of 52" in text(refusal)
    assert rule_code(await manager.open("Ours")) == JACKS_SKIP


@pytest.mark.parametrize("change", ["edit", "delete"])
async def test_a_lobby_and_a_match_keep_the_rules_that_they_began_with(club, manager, change):
    await manager.paste("Ours")
    lobby, playing = await club.lobby(rules="Ours"), await club.lobby(rules="Ours")
    await playing.deal_these(["JC 3C 4H 5H 6H 7H 9H", "KS QS 9S 6S 5S 4S 3S"], "QC")
    await (manager.edit("Ours", "Jacks: draw 5") if change == "edit" else manager.delete("Ours"))
    await club.restart()
    await lobby.press(club.ann, "Deal")
    assert await code_at(lobby) == await code_at(playing) == JACKS_SKIP
    assert "Your turn" in (await playing.play(club.ann, "J♣ skip")).text
    assert await playing.hand_sizes() == [6, 7]
    assert "Ours" in playing.text


async def test_a_host_changes_a_saved_set_for_one_table_only(club, manager):
    await manager.paste("Ours")
    table = await club.lobby(1, "Kings: again", rules="Ours")
    assert house_rules(table.message) == ["Kings: again"]
    assert await code_at(await club.lobby(1, rules="Ours")) == JACKS_SKIP


async def test_a_code_carries_the_rules_to_another_server_and_nothing_else_does(club, manager):
    table = await club.lobby(1, "Red jacks: draw 3", "Jokers: on", "Draw limit: none", rules="switch")
    code = await code_at(table)
    await manager.paste("Ours", code)
    key = (await manager.saved())["Ours"]
    abroad = Manager(club, club.wire.channel(club.wire.guild()))
    for typed in ("Ours", key):
        assert "no such rules" in await abroad.place.told(club.bob, "crazy8 start", rules=typed)
    forged = club.moderator.click(await abroad.open(), custom_id=f"c8:deleteset:0:{key}:yes:0")
    assert "has been deleted" in text(await forged.private_reply())
    assert await manager.saved() == {"Ours": key}

    await abroad.paste("Theirs", f" `{code.lower().replace('-', ' ')}` ")
    theirs = await club.lobby([club.bob], channel=abroad.place.channel, rules="Theirs")
    for each in (table, theirs):
        await each.press(each.people[0], "Deal")
    assert (await theirs.game()).match.terms.rules == (await table.game()).match.terms.rules


async def test_a_bad_code_is_refused_and_nothing_is_saved(manager):
    mistyped = [JACKS_SKIP[:at] + "Z" + JACKS_SKIP[at + 1 :] for at in (0, 9, 22)]
    for code in (
        *mistyped,
        JACKS_SKIP[:-1],
        JACKS_SKIP * 2,
        "A" * 21,
        "pesten",
        "same",
        "é" * 21,
        "🃏",
        " ",
        "",
    ):
        assert "not a rule set's code" in text(await manager.paste("Ours", code, forged=True)), code
    assert await manager.saved() == {}


async def test_a_bad_name_is_refused_and_nothing_is_saved(manager):
    await manager.paste("Ours")
    await manager.paste("Other")
    for name in ("", "   ", "\u200b\u202e", "\u3164", "\u0301", "x" * 33):
        assert "a name needs 1 to 32" in text(await manager.paste(name, forged=True)), name
    for name in ("Ours", "OURS!", "o\u200burs", "Classic", "mau mau", "Klassisch"):
        assert "already has that name" in text(await manager.paste(name)), name
    assert "already has that name" in text(await manager.rename("Other", "ours"))
    await manager.rename("Ours", "OURS")
    assert list(await manager.saved()) == ["OURS", "Other"]


async def test_a_refused_name_does_not_cost_the_pasted_code(manager):
    opened = await manager.form("Choose another name", await manager.paste("Classic", PESTEN))
    assert rule_code(await manager.fill_in(opened, Name="Ours")) == PESTEN


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("@everyone <@1> <#2>", ["@everyone", "<@1>", "<#2>"]),
        ("[win](https://a.example)", ["[win](", "https://"]),
        ("# **a** ||b|| `c`", ["\n# ", "**a**", "||b||", "`c`"]),
        ("{name} %s a\u202eb", ["\u202e"]),
    ],
)
async def test_a_name_stays_text_wherever_it_is_shown(club, manager, name, markup):
    screens = [(await manager.paste(name)).copy()]
    [(label, key)] = (await manager.saved()).items()
    assert label == name.replace("\u202e", "")
    table = await club.lobby(rules=key)
    screens += [table.message.copy(), await table.press(club.bob, "Rules")]
    screens += [await manager.open(label, step) for step in ("Edit", "Delete")]
    await table.press(club.ann, "Deal")
    screens += [table.message, await table.type(club.ann, "score")]
    for screen in screens:
        assert label.replace("*", "").replace("`", "") in text(screen)
        assert [each for each in markup if each in screen.text] == []
    assert not club.wire.pings


async def test_whoever_loses_manage_server_midway_changes_nothing(club, manager):
    await manager.paste("Ours")
    shown, question = await manager.open("Ours"), await manager.open("Ours", "Delete")
    draft = await manager.open("Ours", "Edit", "Kings: skip")
    forms = [await manager.form(label, on) for label, on in (("Rename", shown), ("Save", draft))]
    pasting = await manager.form("Paste a code", shown)
    club.moderator.permissions.update(manage_guild=False)
    answers = [await manager.fill_in(opened, Name="Mine") for opened in forms]
    answers.append(await manager.fill_in(pasting, Name="Mine", Code=PESTEN))
    for label, on in (*((label, shown) for label in labels(shown)), ("Yes", question), ("Save", draft)):
        answers.append(await manager.place.press(club.moderator, label, on))
    assert all(NOT_ALLOWED in text(answer) for answer in answers)
    assert list(await manager.saved()) == ["Ours"]
    assert "\nClassic · " in (await club.lobby(1)).text
    assert await code_at(await club.lobby(1, rules="Ours")) == JACKS_SKIP


async def test_forms_that_are_sent_together_lose_no_set_and_save_none_twice(club, manager):
    screen = await manager.open()
    forms = [(await manager.form("Paste a code", screen), name) for name in ("One", "Two", "Two")]
    sent = [club.moderator.submit(opened, {"Name": name, "Code": PESTEN}) for opened, name in forms]
    await asyncio.gather(*(each.reply() for each in sent))
    assert sorted(await manager.saved()) == ["One", "Two"]


async def test_a_form_for_a_set_that_has_since_been_deleted_does_not_bring_it_back(manager):
    await manager.paste("Ours")
    opened = await manager.form("Save", await manager.open("Ours", "Edit"))
    await manager.delete("Ours")
    assert "has been deleted" in text(await manager.fill_in(opened))
    assert await manager.saved() == {}


async def test_no_forged_button_breaks_the_sets(club, manager):
    screen = await manager.paste("Ours")
    before = await manager.saved()
    for forged in (
        "sets:0:x",
        "draft:0:0",
        "draft:0:0:nonsense",
        f"draft:0:0:{PESTEN}:start:bicycle",
        f"draft:0:0:{PESTEN}:choose:seats:3",
        f"draft:0:0:{PESTEN}:choose:rules:{before['Ours']}",
        f"draft:0:0:{PESTEN}:choose:blocked:nobody",
        "nameset:0:7:same",
        f"saveset:0:0:{PESTEN}",
        f"saveset:0:{before['Ours']}:paste",
        "deleteset:0:0:yes:0",
    ):
        answer = await club.moderator.click(screen, custom_id=f"c8:{forged}").private_reply()
        assert answer is not screen, forged
        assert "went wrong" not in answer.text, forged
    assert await manager.saved() == before
    assert rule_code(await manager.open("Ours")) == JACKS_SKIP


async def test_a_practice_deal_from_help_is_by_the_default_set(club, manager):
    await manager.paste("Ours", PESTEN)
    await manager.open("Ours", "Make default")
    hand = await manager.place.follow(club.ann, "crazy8 help", "Practice deal")
    assert cards(hand)
    assert rule_code(await manager.place.type(club.ann, "crazy8 rules")) == PESTEN


async def test_a_code_typed_as_the_rules_is_told_where_it_goes(club):
    typed = club.ann.command(club.wire.channel(), "crazy8 start", rules=PESTEN)
    assert "can save it under /crazy8 settings" in text(await typed.private_reply())
