"""The permissions that the bot needs and a channel may withhold, and those that give a person powers."""

import discord

LEAST_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)
# Any one of these is enough.
MODERATING = ("manage_guild", "moderate_members", "manage_messages", "manage_channels")
ORGANISING = ("manage_guild", "manage_events")
_NEVER_BY_OVERWRITE = ("manage_guild", "moderate_members")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=LEAST_PERMISSIONS)


def has_bot(interaction: discord.Interaction) -> bool:
    """Who installed the app does not tell: a server can install its commands alone."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    # The gateway lists the bot's servers, unavailable ones too, before it sends any interaction.
    return interaction.client.get_guild(interaction.guild_id) is not None


def posts_are_private(interaction: discord.Interaction) -> bool:
    """Discord hides the answers of an app that a server has not added, from those it does not trust with one."""
    return (
        interaction.guild_id is not None
        and not has_bot(interaction)
        and not interaction.is_guild_integration()
        and not interaction.permissions.use_external_apps
    )


def missing_permissions(interaction: discord.Interaction, *also: str) -> tuple[str, ...]:
    if interaction.guild_id is None or not has_bot(interaction):
        return ()
    granted = interaction.app_permissions
    send = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    return tuple(name for name in ("view_channel", send, *also) if not getattr(granted, name))


def holds_here(interaction: discord.Interaction, any_of: tuple[str, ...]) -> bool:
    return any(getattr(interaction.permissions, name) for name in any_of)


def holds_server_wide(interaction: discord.Interaction, any_of: tuple[str, ...]) -> bool:
    """An interaction's permissions include its channel's overwrites, so the person's roles decide.

    What a role grants is known only in a server that has the bot. Elsewhere no role counts.
    """
    member = interaction.user
    return isinstance(member, discord.Member) and any(
        getattr(interaction.permissions if name in _NEVER_BY_OVERWRITE else member.guild_permissions, name)
        for name in any_of
    )
