"""Modals, and the suggestions for an option that is being typed."""

import discord
import pytest
from discord import ui
from discord.http import Route

from tests.wire.scene import refused
from tests.wire.token_routes import MODAL, REPLY, SUGGEST, UPDATE
from tests.wire.toy_bot import counter, form, screen


def first_answer(scene, seen, kind, data):
    """Past discord.py's own checks."""
    route = Route("POST", f"/interactions/{seen.id}/{seen.token}/callback")
    return scene.bot.http.request(route, json={"type": kind, "data": data})


async def opened_form(scene):
    await scene.route().send(view=screen("Count 0", ui.Button(label="Set", custom_id="set")))
    return await scene.ann.click(scene.channel.messages[-1], "Set")


async def test_a_button_opens_a_modal_whose_submit_edits_the_buttons_message(scene):
    opened = await opened_form(scene)
    assert (opened.answer, opened.modal["title"], opened.replies) == (MODAL, "Set the count", [])
    sent = await scene.ann.submit(opened, {"New count": "42"})
    assert (sent.answer, [message.text for message in scene.channel.messages]) == (UPDATE, ["Count 42"])


async def test_a_submit_can_be_answered_with_a_new_message(scene):
    sent = await scene.ann.submit(await opened_form(scene), {"count": "ten"})
    assert (sent.answer, sent.private.text) == (REPLY, "Not a number")
    assert scene.channel.messages[0].text == "Count 0"


async def test_a_submit_has_the_documented_shape_and_a_message_only_if_a_button_opened_it(scene):
    by_button = await opened_form(scene)
    by_command, seen = await scene.ask()
    await seen.response.send_modal(form())
    field = {"type": 4, "id": 2, "custom_id": "count", "value": "7"}
    for opened, message_id in (by_button, scene.channel.messages[0].id), (by_command, None):
        scene.ann.submit(opened, {"count": "7"}, custom_id="look")
        seen = await scene.received()
        assert seen.type is discord.InteractionType.modal_submit
        assert seen.data == {"custom_id": "look", "components": [{"type": 18, "id": 1, "component": field}]}
        assert (seen.message and seen.message.id) == message_id
    with refused(50035):
        await first_answer(scene, seen, UPDATE, {"content": "x"})
    assert "callback 7 cannot answer" in scene.wire.violations.pop()


async def test_a_modal_cannot_answer_a_submit_or_follow_a_deferral(scene):
    scene.ann.submit(await opened_form(scene), {"count": "7"}, custom_id="look")
    with refused(50035):
        await (await scene.received()).response.send_modal(form())
    assert "callback 9 cannot answer" in scene.wire.violations.pop()

    sent, seen = await scene.ask()
    await seen.response.defer()
    with refused(40060):
        await first_answer(scene, seen, MODAL, form().to_dict())
    assert sent.modal is None


async def test_only_a_forger_submits_what_the_modal_does_not_allow(scene):
    opened = await opened_form(scene)
    for text in ("", "1234", "1\n2"):
        with pytest.raises(ValueError, match="would not send"):
            scene.ann.submit(opened, {"count": text})
    with pytest.raises(LookupError, match="no field"):
        scene.ann.submit(opened, {"Colour": "red"})
    with pytest.raises(LookupError, match="no modal"):
        scene.bob.submit(opened, {"count": "1"})
    assert (await scene.ann.submit(opened, {"count": "1234"}, forged=True).reply()).text == "Count 1234"


def field(custom_id="f", **more):
    return {"type": 4, "custom_id": custom_id, "style": 1, **more}


def label(component=None, **more):
    return {"type": 18, "label": "L", "component": component or field(), **more}


BUTTON = {"type": 2, "style": 1, "custom_id": "b", "label": "B"}
# Each limit's largest allowed size, and a modal's changes for a given size.
MODAL_LIMITS = {
    "modal title": (45, lambda n: {"title": "x" * n}),
    "custom_id": (100, lambda n: {"custom_id": "x" * n}),
    "modal components": (5, lambda n: {"components": [label(field(str(each))) for each in range(n)]}),
    "modal label": (45, lambda n: {"components": [label(label="x" * n)]}),
    "modal description": (100, lambda n: {"components": [label(description="x" * n)]}),
    "input placeholder": (100, lambda n: {"components": [label(field(placeholder="x" * n))]}),
    "input value": (4000, lambda n: {"components": [label(field(value="x" * n))]}),
    "input value:": (3, lambda n: {"components": [label(field(value="x" * n, max_length=3))]}),
    "lengths": (4000, lambda n: {"components": [label(field(max_length=n))]}),
    "lengths of": (3, lambda n: {"components": [label(field(min_length=n, max_length=3))]}),
    "style": (2, lambda n: {"components": [label(field(style=n))]}),
    "used twice": (1, lambda n: {"components": [label()] * n}),
    "needs a Label": (0, lambda n: {"components": [field() if n else label()]}),
    "cannot hold": (0, lambda n: {"components": [label(BUTTON if n else None)]}),
    "of its own": (0, lambda n: {"components": [label(field(label="x" if n else None))]}),
}


@pytest.mark.parametrize("limit", MODAL_LIMITS)
async def test_a_modal_at_a_limit_is_taken_and_one_past_it_is_a_violation(scene, limit):
    (most, changes), plain = MODAL_LIMITS[limit], {"custom_id": "m", "title": "T", "components": [label()]}
    _, seen = await scene.ask()
    with refused(50035):
        await first_answer(scene, seen, MODAL, plain | changes(most + 1))
    assert limit in scene.wire.violations.pop()
    await first_answer(scene, seen, MODAL, plain | changes(most))


async def test_a_message_cannot_hold_a_text_input(scene):
    _, seen = await scene.ask()
    with refused(50035):
        await first_answer(scene, seen, REPLY, {"components": [{"type": 1, "components": [field()]}]})
    assert "only in a modal" in scene.wire.violations.pop()


async def test_typing_brings_suggestions_and_any_text_can_be_sent(scene):
    for text, suggested in ("", {"Red": "r", "Rose": "o", "Blue": "b"}), ("ro", {"Rose": "o"}), ("?", {}):
        typed = await scene.ann.type_into(scene.channel, "toy paint", "colour", text)
        assert (typed.answer, typed.suggestions) == (SUGGEST, suggested)
    assert scene.ann.sees(scene.channel) == []
    sent = scene.ann.command(scene.channel, "toy paint", colour="mauve", coats=2)
    assert (await sent.reply()).text == "2 of mauve"


async def test_the_bot_learns_which_option_is_typed_and_what_the_others_hold(scene):
    scene.ann.type_into(scene.channel, "toy ask", "about", "ca", mood="sad")
    seen = await scene.received()
    assert seen.type is discord.InteractionType.autocomplete
    assert seen.data["options"][0]["options"] == [
        {"name": "mood", "type": 3, "value": "sad"},
        {"name": "about", "type": 3, "value": "ca", "focused": True},
    ]


async def test_a_person_cannot_type_into_a_plain_option_or_past_its_length(scene):
    with pytest.raises(LookupError, match="no autocomplete"):
        scene.ann.type_into(scene.channel, "toy ask", "mood", "s")
    with pytest.raises(ValueError, match="would not send"):
        scene.ann.command(scene.channel, "toy paint", colour="x" * 21, coats=1)


CHOICE_LIMITS = {
    "choices": (25, lambda n: [{"name": "x", "value": str(each)} for each in range(n)]),
    "choice name": (100, lambda n: [{"name": "x" * n, "value": "x"}]),
    "choice name:": (100, lambda n: [{"name": "x", "name_localizations": {"de": "x" * n}, "value": "x"}]),
    "choice value": (100, lambda n: [{"name": "x", "value": "x" * n}]),
    "type of its option": (0, lambda n: [{"name": "x", "value": n or "x"}]),
}


@pytest.mark.parametrize("limit", CHOICE_LIMITS)
async def test_suggestions_at_a_limit_are_taken_and_one_past_it_is_a_violation(scene, limit):
    most, choices = CHOICE_LIMITS[limit]
    typed, seen = scene.ann.type_into(scene.channel, "toy ask", "about", ""), await scene.received()
    with refused(50035):
        await first_answer(scene, seen, SUGGEST, {"choices": choices(most + 1)})
    assert limit in scene.wire.violations.pop()
    await first_answer(scene, seen, SUGGEST, {"choices": choices(most)})
    assert typed.choices == choices(most)


async def test_suggestions_answer_typing_and_nothing_else_does(scene):
    scene.ann.type_into(scene.channel, "toy ask", "about", "")
    typing, (_, command) = await scene.received(), await scene.ask()
    for seen, kind in (typing, REPLY), (typing, 5), (typing, MODAL), (command, SUGGEST):
        with refused(50035):
            await first_answer(scene, seen, kind, {"choices": []})
        assert f"callback {kind} cannot answer" in scene.wire.violations.pop()
    await typing.response.autocomplete([])
    with refused(50035):
        await typing.followup.send(view=counter(0))
    assert "only suggestions" in scene.wire.violations.pop()


@pytest.mark.parametrize("wrong", [{"choices": [{"name": "x", "value": "x"}]}, {"type": 5}])
async def test_autocomplete_goes_with_neither_choices_nor_a_yes_or_no(scene, wrong):
    option = {"type": 3, "name": "o", "description": "O", "autocomplete": True}
    with refused(50035):
        await scene.bot.http.bulk_upsert_global_commands(
            scene.bot.application_id, [{"name": "c", "description": "C", "options": [option | wrong]}]
        )
    assert "autocomplete" in scene.wire.violations.pop()
