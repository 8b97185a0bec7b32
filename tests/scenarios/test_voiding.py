"""A moderator voids the rating changes of a match."""

import pytest

from bot.service import moderating
from tests.scenarios.club import DAY
from tests.scenarios.moderating import (
    ask_to_void,
    beats,
    dossier,
    gains,
    season,
    void,
)
from tests.scenarios.reading import Record, changes, labels, text, winner
from tests.scenarios.traces import NAMES, traces


async def chart(club, person):
    """The ratings that the picture in their stats is drawn from."""
    asked = club.bot.database.keyring.person(person.id)
    stats = await club.bot.services.records.stats(club.wire.home.id, asked, asked)
    return [round(rating) for _, rating in stats.history]


@pytest.mark.parametrize("which", [0, 1, 2], ids=["first", "middle", "last"])
async def test_a_voided_match_is_gone_from_every_rating_and_stays_in_the_stats(club, which):
    ann, bob, cat = people = club.people[:3]
    tables = [await beats(club, *pair) for pair in [(ann, bob), (cat, ann), (ann, bob)]]
    shown = [changes(table.message) for table in tables]
    before = [await tables[0].record(person) for person in people]
    asked = await ask_to_void(place := club.at(), club.moderator, ann, back=2 - which)
    assert all(f"{name} {change:+}" in asked.text for name, change in shown[which].items())
    await place.press(club.moderator, "Yes", asked)

    voided, _ = tables[which], shown.pop(which)
    for screen in (voided.message, await voided.type(ann, "score")):
        assert (changes(screen), "voided this match's rating changes" in screen.text) == ({}, True)
        assert winner(screen) == voided.people[0].name
    sums = {name: sum(each.get(name, 0) for each in shown) for name in {*shown[0], *shown[1]}}
    assert gains(await season(place, ann)) == sums
    assert await place.ranking() == {name: f"{1000 + gain}?" for name, gain in sums.items()}
    for person, record in zip(people, before, strict=True):
        moved = [each[person.name] for each in shown if person.name in each]
        assert await chart(club, person) == [1000 + sum(moved[: count + 1]) for count in range(len(moved))]
        assert await place.record(person) == record._replace(rating=1000 + sum(moved) if moved else None)


async def test_voiding_every_match_gives_a_fresh_start(club):
    first = changes((await beats(club, club.ann, club.bob)).message)
    place = await beats(club, club.ann, club.bob)
    for _ in range(2):
        await void(place, club.moderator, club.bob)
    assert "No rated matches to void" in text(await dossier(place, club.moderator, club.ann))
    assert changes((await beats(club, club.ann, club.bob)).message) == first


async def test_a_voided_match_does_not_help_to_end_a_provisional_rating(club):
    for _ in range(5):
        table = await beats(club, club.ann, club.bob)
    assert not (await table.ranking())["Ann"].endswith("?")
    await void(table, club.moderator, club.ann)
    assert (await table.ranking())["Ann"].endswith("?")


async def test_a_voided_match_keeps_nobody_in_the_ranking(club):
    await beats(club, club.ann, club.bob)
    await club.restart(31 * DAY)
    table = await beats(club, club.ann, club.cat)
    assert list(await table.ranking()) == ["Ann", "Cat"]
    await void(table, club.moderator, club.cat)
    assert await table.ranking() == {}


async def test_a_match_is_voided_once_though_two_moderators_were_asked(club):
    kept = changes((await beats(club, club.ann, club.bob)).message)
    place, other = await beats(club, club.ann, club.bob), club.wire.person("Max", manage_messages=True)
    asked = {by: await ask_to_void(place, by, club.ann) for by in (club.moderator, other)}
    answers = [text(await place.press(by, "Yes", each)) for by, each in asked.items()]
    assert ("Mod voided" in answers[0], "no rating changes to void" in answers[1]) == (True, True)
    assert gains(await season(place, club.ann)) == kept


async def test_a_match_can_be_voided_after_its_table_has_been_deleted(club):
    await beats(club, club.ann, club.bob)
    await club.restart(31 * DAY)
    await void(place := club.at(), club.moderator, club.ann)
    assert (await place.record(club.bob)) == Record((0, 1), (0, 1))


@pytest.mark.parametrize("table_kept", [True, False], ids=["lately", "long ago"])
@pytest.mark.parametrize("forgotten", [False, True], ids=["known", "forgotten"])
async def test_a_moderator_cannot_void_a_match_that_they_played_in(club, forgotten, table_kept):
    place = await beats(club, club.ann, club.moderator)
    rating = (await place.record(club.ann)).rating
    if forgotten:
        await place.forget(club.moderator)
    if not table_kept:
        await club.restart(31 * DAY)
    answer = await ask_to_void(place, club.moderator, club.ann)
    assert ("another moderator" in answer.text, labels(answer)) == (True, [])
    assert (await place.record(club.ann)).rating == rating


async def test_a_moderator_who_resigned_by_being_forgotten_cannot_void_that_match(club):
    table = await club.ann_leads([club.ann, club.bob, club.moderator])
    await table.forget(club.moderator)
    await table.resign(club.bob)
    assert "another moderator" in text(await ask_to_void(table, club.moderator, club.ann))


async def test_a_forgotten_moderator_can_void_other_peoples_matches(club):
    place = await beats(club, club.ann, club.bob)
    await place.forget(club.moderator)
    assert "Mod voided" in text(await void(place, club.moderator, club.ann))


async def test_voiding_does_not_bring_back_someone_who_was_forgotten_after_the_question(club):
    person = club.wire.person(NAMES[0])
    place = await beats(club, person, club.bob)
    asked = await ask_to_void(place, club.moderator, person)
    await place.forget(person)
    assert "played by someone" in text(await place.press(club.moderator, "Yes", asked))
    assert (traces(club, person), await place.ranking()) == ([], {})


async def test_only_a_persons_last_matches_are_offered(club, monkeypatch):
    monkeypatch.setattr(moderating, "MATCHES_OFFERED", 2)
    long_match = await club.dealt([club.ann, club.dan])
    for loser in (club.bob, club.cat):
        await beats(club, club.ann, loser)
    await long_match.resign(club.ann)
    offered = str((await dossier(long_match, club.moderator, club.ann)).components)
    assert (offered.count("Ann -"), "Cat -" in offered, "Bob -" in offered) == (1, True, False)
