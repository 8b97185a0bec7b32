"""The catalogues, and who is spoken to in which language."""

import re
from string import Formatter

import pytest

from bot.i18n import CATALOGUES, language
from tests.wire.crowd import tables_in
from tools import catalogue

TEXTS = {message.id for message in catalogue.source_texts() if message.id}
each_language = pytest.mark.parametrize("code", sorted(CATALOGUES))


def marks(text):
    """What a translation must keep: placeholders, typed commands and bold."""
    placeholders = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    return placeholders, sorted(re.findall("`[^`]*`", text)), text.count("**")


def test_five_languages_ship():
    assert CATALOGUES.keys() >= {"de", "es-ES", "fr", "pt-BR", "ru"}


@each_language
def test_every_text_is_translated_with_its_placeholders(code):
    messages = [message for message in catalogue.read(CATALOGUES[code]) if message.id]
    assert {message.id for message in messages} == TEXTS, "run `make catalogue`"
    for message in messages:
        english, forms = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert all(forms), english
        assert not message.fuzzy, english
        assert [marks(form) for form in forms] == [marks(english)] * len(forms), english


@pytest.mark.parametrize(
    ("locale", "counts", "words"),
    [
        ("ru", (1, 2, 5, 11, 21, 22), "карта карты карт карт карта карты"),
        ("fr", (0, 1, 2), "carte carte cartes"),
        ("de", (0, 1, 2), "Karten Karte Karten"),
        ("es-419", (1, 2), "carta cartas"),
        ("pt-BR", (1, 2), "carta cartas"),
        ("ja", (1, 2), "card cards"),
    ],
)
def test_plurals_follow_the_language_or_its_nearest_kin(locale, counts, words):
    said = [language(locale).plural("{count} card", "{count} cards", count) for count in counts]
    assert said == [f"{count} {word}" for count, word in zip(counts, words.split(), strict=True)]


async def test_the_table_speaks_the_servers_language_and_a_hand_its_owners(wire, running):
    french, german = language("fr"), language("de")
    channel, ann = wire.channel(wire.guild(locale="fr")), wire.person("Ann", locale="de")
    lobby = await ann.command(channel, "crazy8 start").reply()
    hand = await ann.click(lobby, french("Deal")).private_reply()
    await wire.until(lambda: tables_in(channel)[0].buttons[0].label == french("My hand") != "My hand")
    await ann.click(hand, german("Hint")).reply()
    assert german("Hint: {move}", move="") in hand.text
    assert "Hint" not in hand.text


async def test_commands_are_described_in_every_language_under_their_english_names(wire, running):
    [group] = [command for command in wire.commands[None] if command["name"] == "crazy8"]
    [start] = [command for command in group["options"] if command["name"] == "start"]
    for described in (group, *group["options"], *start["options"]):
        assert described["description_localizations"].keys() >= {*CATALOGUES, "es-419"}
        assert not described.get("name_localizations")
    assert start["options"][0]["choices"][0]["name_localizations"]["de"] == language("de")("Classic")
