"""The catalogues, and who is spoken to in which language."""

import re
import string
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from bot.i18n import CATALOGUES, ENGLISH, language
from bot.model.options import OPTIONS
from bot.model.rule_sets import PRESET_WORDS, find_rule_set
from bot.ui.components import Menu, Row
from bot.ui.effects import effect_mark
from bot.ui.formatter import Formatter
from bot.ui.terms import effect_of, setting, word_for
from engine.effects import Effect
from engine.presets import PRESETS
from tests.wire.crowd import tables_in
from tools import catalogue
from tools.gallery import gallery

TEXTS = {message.id for message in catalogue.source_texts() if message.id}
each_language = pytest.mark.parametrize("code", sorted(CATALOGUES))
LETTERS_IN_A_MENU, LETTERS_AFTER_A_CARD, LETTERS_IN_A_DESCRIPTION = 30, 9, 100
BOLD = re.compile(r"\*\*(.+?)\*\*")


def marks(text):
    """What a translation must keep: placeholders, typed commands and bold."""
    placeholders = {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}
    return placeholders, sorted(re.findall("`[^`]*`", text)), text.count("**")


@cache
def translations(code):
    """Each English text with each form of its translation."""
    return [
        (message.id[-1] if message.pluralizable else message.id, form)
        for message in catalogue.read(CATALOGUES[code])
        for form in (message.string if message.pluralizable else [message.string])
        if message.id
    ]


def guide_table(heading, code):
    """A language's column of a table in the guide, by the English one."""
    section = Path("docs/languages.md").read_text("utf-8").split(f"## {heading}")[1].split("\n## ")[0]
    header, _, *rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:1] == "|"]
    column = 0 if code == ENGLISH else header.index(code)
    return {row[0]: row[column] for row in rows}


@cache
def glossary(code):
    """The stems, by English term."""
    return {BOLD.findall(term)[0]: BOLD.findall(cell) for term, cell in guide_table("Glossary", code).items()}


def prose(text):
    return re.sub(r"\{\w+\}|`[^`]*`", " ", text)


def mentions(english, term):
    words = "|".join(glossary(ENGLISH)[term])
    return re.search(rf"\b({words})(s|es|ed|ped|ing|n)?\b", prose(english), re.IGNORECASE) is not None


def uses(translated, term, code, before=""):
    return (
        re.search(f"{before}({'|'.join(glossary(code)[term])})", prose(translated), re.IGNORECASE) is not None
    )


@cache
def english_labels():
    """Of the buttons and menus on every screen, and of every option."""
    found = {option.title for option in OPTIONS.values()}
    for _, screen, _ in gallery(Formatter(language(ENGLISH), {})):
        for block in screen:
            if isinstance(block, Row):
                found.update(button.label for button in block.buttons)
            elif isinstance(block, Menu):
                found.add(block.prompt)
    assert found >= {"Draw", "Next deal", "Remove a player", "Draws stack", "Last card", "Catch", "Done"}
    return found & TEXTS


def labels(code):
    return {english: language(code)(english) for english in english_labels()}


def test_six_languages_ship():
    assert CATALOGUES.keys() >= {"de", "es-ES", "fr", "nl", "pt-BR", "ru"}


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


@each_language
def test_no_word_in_the_glossary_serves_two_terms(code):
    stems = [stem.casefold() for stems in glossary(code).values() for stem in stems]
    assert all(glossary(code).values())
    assert [stem for stem in stems if stems.count(stem) > 1] == []


@each_language
def test_labels_use_the_glossarys_words(code):
    unlike = {
        # Shortened to fit a phone.
        "Players": ["table"],
        "Practice deal": [],
        "Blocked deal": [],
        # To put someone out is to disqualify them.
        "Put a player out": ["player"],
        "Yes, put them out": [],
        # Not a player's turn.
        "Turn challenges on": ["challenge"],
        "Turn challenges off": ["challenge"],
    }
    astray = [
        (label, term)
        for english, label in labels(code).items()
        for term in unlike.get(english, [term for term in glossary(code) if mentions(english, term)])
        if term != "call" or "off" not in english
        if not uses(label, term, code)
    ]
    assert astray == []


@each_language
def test_a_term_that_needs_naming_is_always_named_by_its_word(code):
    terms = ("Crazy Eights", "discard", "top card", "pass", "wild", "joker", "skip", "hint", "Tips", "host")
    terms += ("catch", "rule set", "challenge", "slow", "tournament", "round", "final", "standings")
    terms += ("time bank", "season", "title", "bar", "void")
    other_senses = re.compile("passed on|Final score")
    astray = [
        (term, text)
        for english, text in translations(code)
        for term in terms
        if mentions(other_senses.sub("", english), term) and not uses(text, term, code)
    ]
    assert astray == []


@each_language
def test_a_word_of_the_game_means_nothing_else(code):
    astray = [
        (term, text)
        for english, text in translations(code)
        for term in ("stock", "discard", "pass", "call", "wild", "joker", "hint", "Tips")
        if uses(text, term, code, before=r"\b") and not mentions(english, term)
    ]
    assert astray == []


@each_language
def test_a_seat_that_acts_is_a_person(code):
    acting = [text for english, text in translations(code) if re.search("(next|every|Each) seat", english)]
    assert acting
    assert [text for text in acting if uses(text, "seat", code)] == []


@each_language
def test_no_label_is_clipped(code):
    assert [label for label in labels(code).values() if re.search("[.…]", label)] == []


@each_language
def test_a_chosen_option_fits_its_menu_on_a_phone(code):
    chosen = {
        setting(name, value, rules, language(code))
        for rules in PRESETS.values()
        for name in OPTIONS
        for value in OPTIONS[name].values
    }
    assert [text for text in chosen if len(text) > LETTERS_IN_A_MENU] == []


@each_language
def test_every_choice_is_described_within_discords_limit(code):
    told = [effect_of(name, value, language(code)) for name in OPTIONS for value in OPTIONS[name].values]
    assert [text for text in told if len(text) > LETTERS_IN_A_DESCRIPTION] == []


@each_language
def test_each_effect_has_its_own_word_that_fits_a_cards_button(code):
    words = [effect_mark(effect, language(code)) for effect in Effect]
    assert len(set(words)) == len(words)
    assert [word for word in words if len(word) > LETTERS_AFTER_A_CARD] == []


@each_language
def test_the_games_have_the_guides_names(code):
    names = {meant.word: word_for("rules", key, language(code)) for key, meant in PRESET_WORDS.items()}
    assert names == guide_table("Names of the games", code)


@each_language
def test_a_games_name_finds_that_game_and_no_other(code):
    say = language(code)
    for key, meant in PRESET_WORDS.items():
        assert find_rule_set(say(meant.word), [], say) == find_rule_set(meant.word, [], say) == key


@each_language
def test_no_two_labels_share_a_translation(code):
    meanings = defaultdict(list)
    for english, label in labels(code).items():
        meanings[label.casefold()].append(english)
    assert {label: english for label, english in meanings.items() if len(english) > 1} == {}


@each_language
def test_a_text_that_names_a_button_names_it_by_its_label(code):
    pressed = re.compile(rf"[Pp]ress(?:es|ed)? ({'|'.join(english_labels())})\b")
    named = [(text, label) for english, text in translations(code) for label in pressed.findall(english)]
    assert named
    assert [text for text, label in named if language(code)(label) not in text] == []


@pytest.mark.parametrize(
    ("locale", "counts", "words"),
    [
        ("ru", (1, 2, 5, 11, 21, 22), "карта карты карт карт карта карты"),
        ("fr", (0, 1, 2), "carte carte cartes"),
        ("de", (0, 1, 2), "Karten Karte Karten"),
        ("nl", (0, 1, 2), "kaarten kaart kaarten"),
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
    [level] = [option for option in start["options"] if option["name"] == "ai"]
    assert level["choices"][0]["name_localizations"]["de"] == "leicht"


async def test_the_games_are_suggested_by_their_names_in_the_typists_language(wire, running):
    channel, ann = wire.channel(wire.guild(locale="fr")), wire.person("Ann", locale="nl")
    typed = await ann.type_into(channel, "crazy8 start", "rules", "aftel")
    assert typed.suggestions == {"Aftellen": "countdown"}
