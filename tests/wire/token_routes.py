"""Routes that an interaction's token opens."""

from tests.wire import limits, payloads, writes
from tests.wire.errors import ApiError, ViolationError, require
from tests.wire.interaction import (
    AUTOCOMPLETE,
    FIRST_ANSWER_SECONDS,
    MODAL_SUBMIT,
    TOKEN_PREFIX,
    TOKEN_SECONDS,
)
from tests.wire.message import EPHEMERAL
from tests.wire.state import USER_INSTALL

REPLY, THINK, ACKNOWLEDGE, UPDATE, SUGGEST, MODAL = 4, 5, 6, 7, 8, 9
USER_INSTALL_FOLLOWUPS = 5


def callback(wire, call):
    interaction = wire.interactions.get(call.path["token"])
    if interaction is None or str(interaction.id) != call.path["id"]:
        raise ApiError(10062)
    if interaction.acknowledged:
        raise ApiError(40060)
    if wire.now() - interaction.created > FIRST_ANSWER_SECONDS + wire.slack:
        raise ApiError(10062)
    kind = call.body["type"]
    message = interaction.original = _answer(wire, interaction, kind, call.body.get("data") or {}, call.files)
    interaction.note_answer(kind)
    if call.query.get("with_response") not in ("1", "true", "True"):
        return None
    summary, resource = {"id": str(interaction.id), "type": interaction.type}, {"type": kind}
    if message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
    if kind in (REPLY, UPDATE):
        resource["message"] = payloads.message(message)
    return {"interaction": summary, "resource": resource}


def _answer(wire, interaction, kind, data, files):
    """Carry out a first answer, and return what becomes @original."""
    unfit = f"callback {kind} cannot answer an interaction of type {interaction.type}"
    require((kind == SUGGEST) == (interaction.type == AUTOCOMPLETE), unfit)
    if kind == SUGGEST:
        limits.check_choices(data["choices"], interaction.focused)
        interaction.choices = data["choices"]
        return None
    if kind == REPLY:
        return writes.post(wire, interaction.channel, data, files, interaction)
    if kind == THINK:
        require(not (data.get("flags") or 0) & ~EPHEMERAL, "a deferral takes no flag but ephemeral")
        return writes.post(wire, interaction.channel, data, (), interaction, loading=True)
    if kind == MODAL and interaction.type != MODAL_SUBMIT:
        limits.check_modal(data)
        interaction.modal = data
        return None
    if kind == ACKNOWLEDGE and interaction.clicked:
        return interaction.clicked
    if kind == UPDATE and interaction.clicked:
        return _edit(wire, interaction, interaction.clicked, data, files)
    raise ViolationError(unfit)


def _edit(wire, interaction, message, body, files):
    unknowns = wire.unknowns
    if unknowns.click_on_a_bot_post_gets and message.installer is None:
        raise ApiError(unknowns.click_on_a_bot_post_gets)
    if message.dismissed and unknowns.dismissed_messages_are_gone:
        raise ApiError(10008)
    is_follow_up = message is not interaction.original
    if (
        unknowns.silent_acknowledgement_cannot_edit_follow_ups
        and is_follow_up
        and interaction.answer == ACKNOWLEDGE
    ):
        raise ApiError(10008)
    if unknowns.token_edits_count_in_the_channel:
        wire.rates.spend_channel(message.channel, "edit")
    if unknowns.token_edits_count_as_old:
        wire.rates.spend_edit(message)
    return writes.edit(wire, message, body, files, interaction)


def _interaction(wire, call):
    token = call.path["token"]
    interaction = wire.interactions.get(token)
    if interaction is None:
        # Expired interactions are forgotten, so only the token's form shows that it was once good.
        raise ApiError(50027 if token.startswith(TOKEN_PREFIX) else 10015)
    if not interaction.acknowledged or call.path["app"] != payloads.APP:
        raise ApiError(10015)
    if wire.now() - interaction.created > TOKEN_SECONDS:
        raise ApiError(50027)
    require(interaction.type != AUTOCOMPLETE, "typing gets only suggestions, and no message")
    call.headers.update(wire.rates.spend_token(interaction))
    return interaction


def _message(interaction, call):
    wanted, original = call.path["message"], interaction.original
    is_original = original and wanted in ("@original", str(original.id))
    message = original if is_original else interaction.followups.get(wanted)
    if message is None or message.deleted:
        raise ApiError(10008)
    return message


def follow_up(wire, call):
    interaction = _interaction(wire, call)
    if interaction.answer == THINK and interaction.original.loading and not interaction.original.deleted:
        return payloads.message(writes.edit(wire, interaction.original, call.body, call.files, interaction))
    if interaction.channel.install == USER_INSTALL and len(interaction.followups) >= USER_INSTALL_FOLLOWUPS:
        raise ApiError(40094)
    body, clicked = call.body, interaction.clicked
    if call.files and wire.unknowns.uploads_fail_in_follow_ups:
        raise ApiError(50035)
    if clicked and clicked.ephemeral and wire.unknowns.follow_ups_to_private_clicks_are_private:
        body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
    message = writes.post(wire, interaction.channel, body, call.files, interaction)
    interaction.followups[str(message.id)] = message
    return payloads.message(message)


def get_message(wire, call):
    return payloads.message(_message(_interaction(wire, call), call))


def edit_message(wire, call):
    interaction = _interaction(wire, call)
    message = _message(interaction, call)
    return payloads.message(_edit(wire, interaction, message, call.body, call.files))


def delete_message(wire, call):
    interaction = _interaction(wire, call)
    writes.delete(wire, _message(interaction, call), interaction)


ROUTES = (
    ("POST", "/interactions/{id}/{token}/callback", callback),
    ("POST", "/webhooks/{app}/{token}", follow_up),
    ("GET", "/webhooks/{app}/{token}/messages/{message}", get_message),
    ("PATCH", "/webhooks/{app}/{token}/messages/{message}", edit_message),
    ("DELETE", "/webhooks/{app}/{token}/messages/{message}", delete_message),
)
