"""Keeps the application's emoji the same as our deck. Until that is done, cards are text."""

import asyncio
import hashlib
import logging

import discord

from bot.pictures import deck
from bot.publish.error_codes import DISCORD_ERRORS, describe
from engine.cards import ACE, JACK, JOKER, KING, PACK, QUEEN, SUITS

log = logging.getLogger(__name__)

_OURS = "c8_"
_COURT = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}
_SPOKEN = {card.code: f"{_COURT.get(card.rank, card.rank)}_of_{card.suit.name}" for card in PACK}
_SPOKEN |= {suit.letter: suit.name for suit in SUITS} | {JOKER.code: JOKER.label}


def _spoken(key: str) -> str:
    """A screen reader says an emoji's name."""
    return _SPOKEN.get(key, key).lower()


async def upload_deck(client: discord.Client) -> dict[str, discord.PartialEmoji]:
    """The whole deck as emoji, or nothing. What was uploaded before a failure counts at the next try."""
    images = await asyncio.to_thread(lambda: {key: deck.draw(key) for key in deck.KEYS})
    # A name ends in a digest of its picture, so a changed picture is simply a missing name.
    names = {
        key: f"{_OURS}{_spoken(key)}_{hashlib.sha256(image).hexdigest()[:4]}" for key, image in images.items()
    }
    try:
        present = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        # One at a time, so that discord.py keeps to the rate limit and no move queues behind them.
        for key, name in names.items():
            if name not in present:
                present[name] = await client.create_application_emoji(name=name, image=images[key])
        for name in present.keys() - names.values():
            if name.startswith(_OURS):
                await present[name].delete()
    except DISCORD_ERRORS as error:
        log.warning("Card pictures were not uploaded (%s), so cards are shown as text", describe(error))
        return {}
    return {key: discord.PartialEmoji(name=name, id=present[name].id) for key, name in names.items()}
