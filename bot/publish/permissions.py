"""The permissions that the bot needs, and which of them a channel withholds."""

import discord

LEAST_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=LEAST_PERMISSIONS)


def has_bot(interaction: discord.Interaction) -> bool:
    """False where the app is present only because a person installed it."""
    only_a_person = interaction.is_user_integration() and not interaction.is_guild_integration()
    return not only_a_person or interaction.context.dm_channel


def missing_permissions(interaction: discord.Interaction, *also: str) -> tuple[str, ...]:
    if interaction.guild_id is None or not has_bot(interaction):
        return ()
    granted = interaction.app_permissions
    send = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    return tuple(name for name in ("view_channel", send, *also) if not getattr(granted, name))
