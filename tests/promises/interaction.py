"""What discord.py hands a cog: one first answer within three seconds, then a token for fifteen minutes."""

from types import SimpleNamespace

import discord

from bot.publish.permissions import LEAST_PERMISSIONS
from tests.promises.cast import BOT
from tests.promises.channels import channel_of
from tests.promises.fake_discord import refused
from tests.wire import forms, limits

FIRST_ANSWER_WITHIN, TOKEN_LIFE = 3, 15 * 60
_TEXT_OPTION = {"type": discord.AppCommandOptionType.string.value}
_MEMBER = discord.Permissions(view_channel=True, send_messages=True, create_public_threads=True)
_MODERATOR = _MEMBER | discord.Permissions(manage_messages=True, manage_guild=True)


class _User:
    id = display_name = bot = None

    def __init__(self, person, place):
        self.id, self.display_name, self.bot = person.id, person.name_in(place.guild_id), person == BOT


class _Member(_User, discord.Member):
    guild_permissions = None

    def __init__(self, person, place):
        super().__init__(person, place)
        self.guild_permissions = _MODERATOR if person.moderator else _MEMBER


def user(person, place):
    return (_User if place.guild_id is None else _Member)(person, place)


def _resolved(control, place):
    """What comes with the members who were picked."""
    picked = {str(person.id): person for person in control.picked_people}
    return {
        "users": {key: {"id": key, "username": person.name.lower()} for key, person in picked.items()},
        "members": {key: {"nick": person.name_in(place.guild_id)} for key, person in picked.items()},
    }


class _Namespace(SimpleNamespace):
    def __getattr__(self, option):
        """One that is not filled in."""


def _as_received(message):
    rows = []
    for control in message.seen.controls[:1]:
        rows.append(row := discord.ActionRow.__new__(discord.ActionRow))
        row.children = [control]
    return SimpleNamespace(id=message.id, flags=message.flags, components=rows)


class Interaction:
    locale = discord.Locale.american_english
    app_permissions = LEAST_PERMISSIONS

    def __init__(self, server, person, place, clicked=None, control=None):
        self._server, self._person, self._place = server, person, place
        self.made_at = server.now()
        self._clicked, self._original = clicked, None
        self._own_messages = set()
        self.acknowledged = False
        # As Discord would get it, if that was the answer.
        self.modal = None
        # Values by name, if those were the answer.
        self.suggestions = None
        self.id = server.snowflake()
        self.client = SimpleNamespace(get_guild=server.get_guild, user=BOT)
        self.user = user(person, place)
        self.guild_id, self.channel_id = place.guild_id, place.id
        self.guild_locale = place.guild_id and self.locale
        self.permissions = _MODERATOR if person.moderator and place.guild_id else _MEMBER
        self.context = SimpleNamespace(dm_channel=place.guild_id is None, guild=place.guild_id is not None)
        self.message = clicked and _as_received(clicked)
        self.type = discord.InteractionType.application_command
        if control is not None:
            self.type = discord.InteractionType.component
            self.data = {"custom_id": control.custom_id}
            if control.value is not None:
                self.data["values"] = control.value.split(",") if control.picks else [control.value]
            if control.picked_people:
                self.data["resolved"] = _resolved(control, place)

    def submit(self, values=None, *, forged=False):
        """The interaction that sends back this one's modal, with values by custom_id or the start of a label."""
        sent = Interaction(self._server, self._person, self._place, self._clicked)
        sent.type = discord.InteractionType.modal_submit
        sent.data = forms.filled_in(self.modal, values or {}, forged=forged)
        return sent

    async def type_into(self, command, option, text, **filled):
        """Be the typing of a command's option, which goes to its autocomplete callback as in discord.py."""
        self.type, self.command = discord.InteractionType.autocomplete, command
        self.namespace = _Namespace(**filled, **{option: text})
        self.data = {"name": command.qualified_name.split()[0]}
        await command._invoke_autocomplete(self, option, self.namespace)

    @property
    def channel(self):
        return channel_of(self._server, self._place, self._person)

    def is_guild_integration(self):
        return self._place.has_bot

    # One object plays the interaction, its response and its follow-up webhook, whose methods do not clash.
    response = followup = property(lambda self: self)

    def is_done(self):
        return self.acknowledged

    def _first_answer(self, *, suggests=False):
        assert suggests == (self.type is discord.InteractionType.autocomplete), "only typing gets suggestions"
        if self.acknowledged:
            raise refused(400, 40060)
        if self._server.now() > self.made_at + FIRST_ANSWER_WITHIN:
            raise refused(404, 10062)

    def _with_token(self):
        if not self.acknowledged:
            raise refused(404, 10015)
        if self._server.now() > self.made_at + TOKEN_LIFE:
            raise refused(401, 50027)

    def _post(self, view, ephemeral, mentions):
        viewer = self._person if ephemeral or not self._place.has_bot else None
        message = self._server.post(self._place, viewer, view, mentions, self)
        self._own_messages.add(message.id)
        return message

    def _answered(self, original):
        self.acknowledged, self._original = True, original
        return SimpleNamespace(message_id=original.id, is_ephemeral=lambda: original.flags.ephemeral)

    async def defer(self, *, ephemeral=False, thinking=False):
        self._first_answer()
        if self._clicked is not None and not thinking:
            return self._answered(self._clicked)
        placeholder = self._post((), ephemeral, None)
        placeholder.loading = True
        return self._answered(placeholder)

    async def send_message(self, *, view, ephemeral=False, allowed_mentions=None, **_):
        self._first_answer()
        return self._answered(self._post(view, ephemeral, allowed_mentions))

    async def send_modal(self, modal):
        self._first_answer()
        assert self.type is not discord.InteractionType.modal_submit, "a modal cannot answer a modal"
        assert modal.is_finished(), "discord.py would keep this modal for good"
        limits.check_modal(shown := modal.to_dict())
        self.acknowledged, self.modal = True, shown
        self._server.show_modal(self)

    async def autocomplete(self, choices):
        self._first_answer(suggests=True)
        limits.check_choices([choice.to_dict() for choice in choices], _TEXT_OPTION)
        self.acknowledged, self.suggestions = True, {choice.name: choice.value for choice in choices}

    async def edit_message(self, message_id=None, *, view, **_):
        if message_id is None:
            self._first_answer()
            return self._answered(self._server.edit(self._clicked.id, view, self))
        return self._server.edit(self._own(message_id), view, self)

    async def send(self, *, view, ephemeral=False, allowed_mentions=None, **_):
        self._with_token()
        if self._original is not None and self._original.loading:
            return self._server.edit(self._original.id, view, self)
        return self._post(view, ephemeral, allowed_mentions)

    async def delete_message(self, message_id):
        self._server.delete(self._own(message_id))

    def _own(self, message_id):
        self._with_token()
        if message_id not in self._own_messages:
            raise refused(404, 10008)
        return message_id

    def _first_message(self):
        self._with_token()
        if self._original is None:
            raise refused(404, 10008)
        return self._original

    async def original_response(self):
        return _as_received(self._first_message())

    async def edit_original_response(self, *, view, **_):
        return self._server.edit(self._first_message().id, view, self)

    async def delete_original_response(self):
        self._server.delete(self._first_message().id)
