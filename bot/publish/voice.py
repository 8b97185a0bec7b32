"""The bot never joins a voice channel."""

import discord


def silence_voice_warnings() -> None:
    """Every new client would otherwise warn that the libraries for voice are missing."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
