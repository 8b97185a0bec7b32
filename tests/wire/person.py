"""Someone at a Discord client. Each action is sent at once and returns its Interaction, to await or not."""

from collections import defaultdict, deque

from discord import Permissions

from tests.wire import forms, payloads
from tests.wire.interaction import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, TOKEN_SECONDS, Interaction
from tests.wire.message import BUTTON, CHANNEL_SELECT, MENTIONABLE_SELECT, STRING_SELECT, USER_SELECT, Message
from tests.wire.state import Channel

PRIVATE_MESSAGES_KEPT = 10
_OPTION_TYPES = {3: str, 4: int, 5: bool, 10: float}
_SUBCOMMANDS = (1, 2)
_SLASH, _ON_A_USER = 1, 2
_LONGEST_OPTION = 6000


class Person:
    def __init__(self, wire, name, locale, permissions, user_id=None):
        self._wire = wire
        self._private = defaultdict(lambda: deque(maxlen=PRIVATE_MESSAGES_KEPT))
        self.id = user_id or next(wire.user_ids)
        self.is_bot = False
        # The servers that they are not a member of.
        self.left = set()
        self.name = name
        self.locale = locale
        self.permissions = Permissions(
            view_channel=True,
            send_messages=True,
            create_public_threads=True,
            use_application_commands=True,
            use_external_apps=True,
        )
        self.permissions.update(**permissions)

    def __repr__(self):
        return self.name

    def receive(self, message):
        self._private[message.channel.id].append(message)

    def private_messages(self, channel):
        """The latest ephemeral messages this person has in the channel, oldest first."""
        return [message for message in self._private.get(channel.id, ()) if not message.deleted]

    def sees(self, channel):
        return sorted(channel.messages + self.private_messages(channel), key=lambda message: message.id)

    def reload(self):
        """Restart the client, which loses every ephemeral message without telling the bot."""
        for messages in self._private.values():
            for message in messages:
                message.dismissed = True
        self._private.clear()

    def say(self, channel, text="hello"):
        message = Message(self._wire.new_id(), channel, self._wire.now(), author=self, content=text)
        channel.public[message.id] = message
        channel.last_message_id = message.id
        if not channel.locked:
            self._wire.note_activity(channel)
        return message

    def command(self, channel, name, /, **options):
        """Run a synced command, such as ``"crazy8 start"``. What a client would not send raises an error."""
        data, inner, declared = self._invocation(channel, name, options)
        inner["options"] = _filled_options(declared, options)
        return self._send(COMMAND, channel, data)

    def use_app(self, channel, name, target):
        """Choose an entry in the Apps menu of a person."""
        data, _ = self._offered(channel, name, _ON_A_USER)
        data |= {"target_id": str(target.id), "resolved": payloads.resolved([target], channel)}
        return self._send(COMMAND, channel, data)

    def type_into(self, channel, name, option, text, /, **filled):
        """Ask for an option's suggestions. Required options may still be missing from those `filled` so far."""
        data, inner, declared = self._invocation(channel, name, filled)
        focused = _named(declared, option)
        if not focused.get("autocomplete"):
            raise LookupError(f"{option!r} has no autocomplete")
        inner["options"] = [_filled_option(_named(declared, key), value) for key, value in filled.items()]
        inner["options"].append({"name": option, "type": focused["type"], "value": text, "focused": True})
        return self._send(AUTOCOMPLETE, channel, data, focused=focused)

    def _offered(self, channel, top, kind):
        """A command's bare data, and its declaration."""
        synced = self._wire.commands
        local = synced.get(channel.guild.id, []) if channel.guild else []
        declared = _named([c for c in (*local, *synced.get(None, ())) if c.get("type", _SLASH) == kind], top)
        contexts, installs = (
            declared.get("contexts") or (0, 1, 2),
            declared.get("integration_types") or (0, 1),
        )
        if payloads.context(channel) not in contexts or channel.install not in installs:
            raise LookupError(f"/{top} is not offered in this kind of channel")
        data = {"id": declared["id"], "name": top, "type": kind}
        if declared in local:
            data["guild_id"] = str(channel.guild.id)
        return data, declared

    def _invocation(self, channel, name, options):
        """A command's data, the part of it that takes the options, and the options that it declares."""
        top, *path = name.split()
        data, declared = self._offered(channel, top, _SLASH)
        inner = data
        for word in path:
            declared = _named(declared.get("options", ()), word)
            inner["options"] = [{"name": word, "type": declared["type"]}]
            inner = inner["options"][0]
        if people := [value for value in options.values() if isinstance(value, Person)]:
            data["resolved"] = payloads.resolved(people, channel)
        return data, inner, declared.get("options", ())

    def click(self, message, label=None, *, custom_id=None):
        """Press an enabled button by the start of its label, or send any custom_id, even a forged one."""
        if custom_id is None:
            button = message.button(label)
            if button.disabled:
                raise LookupError(f"{button.label!r} is disabled in {message.text!r}")
            custom_id = button.custom_id
        return self._use(message, {"component_type": BUTTON, "custom_id": custom_id})

    def pick(self, message, *choices, custom_id=None):
        """Choose people, channels, or options by value or the start of their label, from their select.

        With a custom_id, the choices are sent as they are, even if forged.
        """
        kind, values = STRING_SELECT, list(choices)
        if custom_id is None:
            usable = (s for s in message.selects if not s.disabled and s.least <= len(choices) <= s.most)
            offers = ((s, [_value(s, c) for c in choices]) for s in usable)
            select, values = next(((s, v) for s, v in offers if None not in v), (None, None))
            if select is None:
                raise LookupError(f"no select offers {choices} among {message.selects}")
            kind, custom_id = select.type, select.custom_id
        data = {"component_type": kind, "custom_id": custom_id, "values": values}
        if kind == CHANNEL_SELECT:
            data["resolved"] = payloads.resolved_channels(choices, self)
        elif kind != STRING_SELECT:
            data["resolved"] = payloads.resolved(choices, message.channel)
        return self._use(message, data)

    def submit(self, opened, values=None, *, custom_id=None, forged=False):
        """Send back the modal that answered `opened`, with values by custom_id or the start of a label.

        Text that a client would not send raises an error, unless it is `forged`.
        """
        if opened.modal is None or opened.person is not self:
            raise LookupError(f"{self} was shown no modal by {opened}")
        data = forms.filled_in(opened.modal, values or {}, forged=forged)
        data["custom_id"] = custom_id or data["custom_id"]
        return self._send(MODAL_SUBMIT, opened.channel, data, opened.clicked)

    def _use(self, message, data):
        if message.viewer not in (None, self):
            raise LookupError(f"{self} cannot see {message.viewer}'s ephemeral message")
        return self._send(COMPONENT, message.channel, data, message.live)

    def _send(self, kind, channel, data, clicked=None, focused=None):
        wire = self._wire
        now, known = wire.now(), wire.interactions
        while known and now - next(iter(known.values())).created > TOKEN_SECONDS:
            known.popitem(last=False)
        interaction = Interaction(
            wire.new_id(), kind, self, channel, now, clicked, focused=focused, slack=wire.slack
        )
        known[interaction.token] = interaction
        if clicked and _is_lost(wire, clicked):
            return interaction
        for hook in wire.on_send:
            hook(interaction, data)
        wire.gateway.dispatch("INTERACTION_CREATE", payloads.interaction(interaction, data), channel.guild)
        return interaction


def _is_lost(wire, clicked):
    unknowns = wire.unknowns
    if clicked.channel.archived and unknowns.buttons_are_dead_in_archived_threads:
        return True
    return clicked.edited is not None and 0 <= wire.now() - clicked.edited < unknowns.clicks_are_lost_for


def _named(declared, name):
    for each in declared:
        if each["name"] == name:
            return each
    raise LookupError(f"no {name!r} among {[each['name'] for each in declared]}")


def _filled_options(declared, given):
    for option in declared:
        if option["type"] in _SUBCOMMANDS or (option.get("required") and option["name"] not in given):
            raise LookupError(f"the command needs more, such as {option['name']!r}")
    return [_filled_option(_named(declared, name), value) for name, value in given.items()]


def _filled_option(option, value):
    if choices := {choice["name"]: choice["value"] for choice in option.get("choices") or ()}:
        value = choices.get(value, value)
    if (
        not isinstance(value, _OPTION_TYPES.get(option["type"], Person))
        or (choices and value not in choices.values())
        or ("min_value" in option and value < option["min_value"])
        or ("max_value" in option and value > option["max_value"])
        or (isinstance(value, str) and not _fits(option, value))
    ):
        raise ValueError(f"a client would not send {value!r} for {option['name']}")
    value = str(value.id) if isinstance(value, Person) else value
    return {"name": option["name"], "type": option["type"], "value": value}


def _fits(option, text):
    return option.get("min_length", 0) <= len(text) <= option.get("max_length", _LONGEST_OPTION)


def _value(select, choice):
    if isinstance(choice, Person):
        return str(choice.id) if select.type in (USER_SELECT, MENTIONABLE_SELECT) else None
    if isinstance(choice, Channel):
        listed = select.type == CHANNEL_SELECT and choice.type in (select.channel_types or (choice.type,))
        return str(choice.id) if listed else None
    if choice in select.options.values():
        return choice
    return next((value for label, value in select.options.items() if label.startswith(choice)), None)
