"""Each guard of a table gives its own reason, and a request that comes twice changes nothing the second time."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.model.choosing import Choice
from bot.model.kinds import Motion, Solo
from bot.model.options import Length
from bot.model.person import Person
from bot.model.phases import Ending, Recalling
from bot.model.player import Asking, Exit, Joining, Out, Reaction
from bot.model.refusal import Refusal
from bot.model.transitions import (
    challenging,
    ending,
    hints,
    lobby,
    play,
    reacting,
    resuming,
    seating,
    stopping,
)
from engine.moves import Illegal
from tests.model.games import (
    ANN,
    BOB,
    CAT,
    DAN,
    MINUTE,
    NOW,
    PLACE,
    between_deals,
    challenged,
    daily,
    dealt,
    in_tournament,
    moved,
    opened,
    presences,
    rated,
    refusal,
    solo,
)


def joined(game, person):
    return seating.join(game, person, NOW, beginner=False)


def ended(game, how):
    return stopping.finish(game, how, NOW)


def crowded():
    game = opened(1)
    for key in range(20, 27):
        game = joined(game, Person(key))
    return game


TABLES = {
    "a lobby": opened,
    "a full lobby": crowded,
    "a closed lobby": lambda: ended(opened(), Ending.ABANDONED),
    "a challenge": challenged,
    "a challenge with new terms": lambda: lobby.choose(challenged(), ANN, Choice("target", 50)),
    "a lobby with new terms": lambda: lobby.choose(opened(), ANN, Choice("target", 50)),
    "a lobby for guests": lambda: seating.set_guests(opened(), ANN, (DAN,)),
    "a match": dealt,
    "a match with no reactions": lambda: reacting.turn_off(dealt()),
    "a closed match": lambda: seating.set_closed(dealt(seats=3), ANN, closed=True),
    "a single deal": lambda: dealt(seats=3, length=Length.SINGLE),
    "a match that Bob left": lambda: seating.leave(dealt(), BOB, NOW),
    "a match that Cat is joining": lambda: joined(dealt(seats=3), CAT),
    "a match without Cat": lambda: seating.remove(dealt(3, seats=4), ANN, CAT.id, NOW),
    "a match that Ann has paused before": lambda: resuming.unpause(resuming.pause(dealt(), ANN, NOW), NOW),
    "a parked match": lambda: stopping.park(dealt(), NOW),
    "a match between deals": between_deals,
    "a match played out": lambda: ended(dealt(), Ending.PLAYED_OUT),
    "a match called off": lambda: ended(dealt(), Ending.CALLED_OFF),
    "a rated match": rated,
    "a rated match that Ann paused": lambda: resuming.pause(rated(), ANN, NOW),
    "a rated match that Cat resigned": lambda: ending.resign(rated(3), CAT, NOW),
    "a rated match that Cat was put out of": lambda: ending.put_out(
        rated(3), DAN, CAT.id, NOW, moderator=True
    ),
    "a rated match that Bob resigned": lambda: ending.resign(rated(), BOB, NOW),
    "a solo game": solo,
    "a daily deal": daily,
    "a daily deal played out": lambda: ended(daily(), Ending.PLAYED_OUT),
    "a daily deal that expired": lambda: ended(daily(), Ending.ABANDONED),
    "a tournament's table": in_tournament,
}
REQUESTS = {
    "join": joined,
    "leave": lambda game, who: seating.leave(game, who, NOW),
    "deal": lambda game, who: lobby.deal(game, who, 0, NOW, Random(1)),
    "accept": lambda game, who: challenging.accept(game, who, 0, NOW, Random(1), beginner=False),
    "decline": lambda game, who: challenging.decline(game, who, NOW),
    "choose": lambda game, who: lobby.choose(game, who, Choice("target", 50)),
    "choose for the server": lambda game, who: lobby.choose(game, who, Choice("reactions", False)),
    "invite": lambda game, who: seating.set_guests(game, who, (CAT,)),
    "close": lambda game, who: seating.set_closed(game, who, closed=True),
    "remove Ann": lambda game, who: seating.remove(game, who, ANN.id, NOW),
    "remove Cat": lambda game, who: seating.remove(game, who, CAT.id, NOW),
    "move": play.own_turn,
    "move from an old hand": lambda game, who: play.own_turn(game, who, "old"),
    "call": lambda game, who: play.shout(game, who, 0, "old", NOW, Random(1)),
    "catch a third seat": lambda game, who: play.shout(game, who, 2, "old", NOW, Random(1)),
    "be ready": lambda game, who: play.ready(game, who, 1),
    "be ready for a past deal": lambda game, who: play.ready(game, who, 0),
    "hint": hints.take_hint,
    "review": lambda game, who: hints.seat_to_review(game, who, 1),
    "react": lambda game, who: reacting.react(game, who, Reaction.CLAP, NOW),
    "pause": lambda game, who: resuming.pause(game, who, NOW),
    "resume": lambda game, who: resuming.resume(game, who, NOW),
    "resign": lambda game, who: ending.resign(game, who, NOW),
    "vote": lambda game, who: ending.vote(game, who, Motion.CONTINUE_LATER, game.stage, NOW, in_favour=True),
    "vote late": lambda game, who: ending.vote(
        game, who, Motion.CALL_OFF, game.stage - 1, NOW, in_favour=True
    ),
    "end": lambda game, who: ending.call_off(game, who, NOW, moderator=False),
    "end as a moderator": lambda game, who: ending.call_off(game, who, NOW, moderator=True),
    "put Bob out": lambda game, who: ending.put_out(game, who, BOB.id, NOW, moderator=True),
    "play on": lambda game, who: ending.play_on(game, who, 2, PLACE, NOW),
}
REFUSED = [
    ("a lobby", BOB, "deal", (Refusal.HOST_DEALS, {"when": NOW + 2 * MINUTE})),
    ("a lobby", CAT, "deal", Refusal.NOT_SEATED),
    ("a lobby", BOB, "choose", Refusal.NOT_HOST),
    ("a lobby", ANN, "choose for the server", Refusal.UNKNOWN_BUTTON),
    ("a lobby", BOB, "invite", Refusal.NOT_HOST),
    ("a lobby", BOB, "accept", Refusal.NOT_YOUR_CHALLENGE),
    ("a lobby", ANN, "move", Refusal.NOT_DEALT),
    ("a lobby", ANN, "remove Ann", Refusal.ALREADY_GONE),
    ("a lobby", ANN, "remove Cat", Refusal.ALREADY_GONE),
    ("a full lobby", BOB, "join", Refusal.TABLE_FULL),
    ("a closed lobby", CAT, "join", Refusal.LOBBY_CLOSED),
    ("a lobby with new terms", ANN, "deal", Refusal.OPTIONS_CHANGED),
    ("a lobby for guests", CAT, "join", Refusal.NOT_INVITED),
    ("a challenge", ANN, "deal", Refusal.CHALLENGE_WAITS),
    ("a challenge", ANN, "invite", Refusal.CHALLENGE_WAITS),
    ("a challenge", ANN, "accept", Refusal.NOT_YOUR_CHALLENGE),
    ("a challenge", CAT, "decline", Refusal.NOT_YOUR_CHALLENGE),
    ("a challenge", CAT, "join", Refusal.NOT_INVITED),
    ("a challenge with new terms", BOB, "accept", Refusal.CHALLENGE_CHANGED),
    ("a match", ANN, "choose", Refusal.OPTIONS_FIXED),
    ("a match", ANN, "invite", Refusal.OPTIONS_FIXED),
    ("a match", CAT, "join", Refusal.TABLE_FULL),
    ("a match", CAT, "leave", Refusal.NOT_SEATED),
    ("a match", CAT, "review", Refusal.NOT_SEATED),
    ("a match", ANN, "review", Refusal.NOTHING_TO_REVIEW),
    ("a match", BOB, "move", Refusal.NOT_YOUR_TURN),
    ("a match", ANN, "move from an old hand", Refusal.STALE),
    ("a match", ANN, "call", Illegal.NOTHING_TO_CALL),
    ("a match", BOB, "call", Illegal.NOBODY_TO_CATCH),
    ("a match", ANN, "catch a third seat", Refusal.UNKNOWN_BUTTON),
    ("a match", ANN, "be ready", Illegal.DEAL_NOT_OVER),
    ("a match", ANN, "be ready for a past deal", Refusal.ALREADY_DEALT),
    ("a match", BOB, "close", Refusal.NOT_HOST),
    ("a match", BOB, "end", Refusal.NOT_HOST_OR_MODERATOR),
    ("a match", BOB, "resign", Refusal.UNKNOWN_BUTTON),
    ("a match", DAN, "put Bob out", Refusal.UNKNOWN_BUTTON),
    ("a match with no reactions", ANN, "react", Refusal.REACTIONS_OFF),
    ("a closed match", CAT, "join", Refusal.TABLE_CLOSED),
    ("a single deal", CAT, "join", Refusal.NO_DEAL_TO_JOIN),
    ("a match that Bob left", BOB, "move", Refusal.AI_HAS_SEAT),
    ("a match that Bob left", ANN, "react", Refusal.NOBODY_TO_REACT_TO),
    ("a match that Bob left", ANN, "pause", Refusal.NOTHING_TO_PAUSE),
    ("a match that Cat is joining", CAT, "move", Refusal.NOT_SEATED_YET),
    ("a match without Cat", CAT, "join", Refusal.REMOVED),
    ("a match without Cat", ANN, "remove Cat", Refusal.ALREADY_GONE),
    ("a match that Ann has paused before", ANN, "pause", Refusal.PAUSE_USED),
    ("a parked match", ANN, "move", Refusal.RESUME_FIRST),
    ("a parked match", CAT, "join", Refusal.TABLE_PARKED),
    ("a match between deals", ANN, "move", Illegal.DEAL_OVER),
    ("a match played out", ANN, "leave", Refusal.MATCH_OVER),
    ("a match called off", ANN, "resume", Refusal.TABLE_ENDED),
    ("a rated match", CAT, "join", Refusal.TABLE_RATED),
    ("a rated match", ANN, "close", Refusal.TABLE_RATED),
    ("a rated match", ANN, "remove Cat", Refusal.NO_REMOVING_IN_RATED),
    ("a rated match", CAT, "end", Refusal.NOT_MODERATOR),
    ("a rated match", ANN, "end as a moderator", Refusal.NOT_MODERATOR),
    ("a rated match", ANN, "vote late", Refusal.VOTE_LAPSED),
    ("a rated match", ANN, "play on", Refusal.UNKNOWN_BUTTON),
    ("a rated match that Ann paused", BOB, "resume", (Refusal.NOT_YOUR_PAUSE, {"when": NOW + 5 * MINUTE})),
    ("a rated match that Cat resigned", CAT, "resume", Refusal.OUT),
    ("a rated match that Cat resigned", CAT, "end as a moderator", Refusal.OUT),
    ("a rated match that Cat was put out of", CAT, "move", Refusal.PUT_OUT),
    ("a rated match that Bob resigned", ANN, "resign", Refusal.MATCH_OVER),
    ("a rated match that Bob resigned", BOB, "play on", Refusal.OUT),
    ("a solo game", BOB, "join", Refusal.TABLE_CLOSED),
    ("a solo game", ANN, "close", Refusal.TABLE_CLOSED),
    ("a daily deal", ANN, "hint", Refusal.NO_HINTS_IN_DAILY),
    ("a daily deal", ANN, "end", Refusal.DAILY_CANNOT_END),
    ("a daily deal", ANN, "close", Refusal.NOT_HOST),
    ("a daily deal played out", ANN, "move", Refusal.DAILY_PLAYED),
    ("a daily deal that expired", ANN, "move", Refusal.DAILY_EXPIRED),
    ("a tournament's table", CAT, "join", Refusal.TOURNAMENT_TABLE),
    ("a tournament's table", ANN, "pause", Refusal.TOURNAMENT_TABLE),
    ("a tournament's table", DAN, "end as a moderator", Refusal.TOURNAMENT_TABLE),
]


@pytest.mark.parametrize(
    ("table", "person", "asked", "reason"), REFUSED, ids=lambda value: getattr(value, "name", None)
)
def test_a_request_is_refused_for_its_own_reason(table, person, asked, reason):
    assert refusal(REQUESTS[asked], TABLES[table](), person) == reason


@pytest.mark.parametrize(
    ("table", "person", "asked"),
    [
        ("a lobby", CAT, "join"),
        ("a lobby", ANN, "choose"),
        ("a lobby", ANN, "deal"),
        ("a challenge", BOB, "accept"),
        ("a match", BOB, "leave"),
        ("a match", BOB, "pause"),
        ("a match", BOB, "react"),
        ("a match between deals", BOB, "be ready"),
        ("a rated match", ANN, "hint"),
        ("a rated match", ANN, "vote"),
        ("a rated match that Ann paused", ANN, "resume"),
    ],
)
def test_a_second_click_changes_nothing_more(table, person, asked):
    before = TABLES[table]()
    once = REQUESTS[asked](before, person)
    assert before != once == REQUESTS[asked](once, person)


def test_a_vote_to_continue_later_leaves_a_parked_match_alone():
    parked = stopping.park(rated(), NOW)
    assert REQUESTS["vote"](parked, ANN) == parked


def test_anyone_seated_may_deal_once_two_minutes_have_passed():
    assert lobby.deal(opened(), BOB, 0, NOW + 2 * MINUTE, Random(1)).match is not None


def test_a_person_may_react_again_after_five_seconds():
    clapped = REQUESTS["react"](dealt(), BOB)
    assert reacting.react(clapped, BOB, Reaction.GASP, NOW + 4.9) == clapped
    gasped = reacting.react(clapped, BOB, Reaction.GASP, NOW + 5).table.player(1).reacted
    assert (gasped.reaction, gasped.at, gasped.deal, gasped.turn) == (Reaction.GASP, NOW + 5, 1, 0)


def test_a_reaction_is_told_apart_from_any_change_that_comes_with_it():
    before = dealt()
    clapped = REQUESTS["react"](before, BOB)
    assert clapped.only_reacted_since(before)
    for other in (
        before,
        resuming.pause(clapped, ANN, NOW),
        replace(clapped, match=moved(before, ANN, "2H").match),
    ):
        assert not other.only_reacted_since(before)


def test_the_stage_in_old_buttons_rises_as_each_deal_starts_and_ends():
    games = (
        opened(),
        dealt(practice=True),
        dealt(),
        between_deals(),
        play.next_deal(between_deals(), NOW, Random(1)),
    )
    assert [game.stage for game in games] == [0, 1, 3, 4, 5]


def test_a_rated_match_allows_three_hints():
    game = rated(hands=("2H 3H 4H 5H 2S", "6H 7H 9H 10H 3S"))
    for hers, his in (("2H", "6H"), ("3H", "7H"), ("4H", "9H")):
        game = moved(moved(hints.take_hint(game, ANN), ANN, hers), BOB, his)
    assert refusal(hints.take_hint, game, ANN) == (Refusal.NO_HINTS_LEFT, {"limit": 3})


def test_a_guest_list_holds_twenty_five():
    guests = tuple(Person(key) for key in range(20, 46))
    assert seating.set_guests(opened(), ANN, guests).table.guests == guests[:25]


def test_someone_alone_is_asked_about_each_newcomer_and_once_a_deal_about_the_same():
    asked = joined(joined(dealt(1, seats=3), BOB), CAT)
    assert presences(asked)[1:] == [Asking(NOW + 2 * MINUTE)] * 2
    answered = seating.answer_newcomer(asked, ANN, BOB.id, accept=False)
    assert refusal(joined, answered, BOB) is Refusal.TURNED_AWAY
    assert presences(seating.answer_newcomer(answered, ANN, CAT.id, accept=True))[1:] == [None, Joining()]


def test_someone_whose_company_was_removed_is_alone_again():
    alone = seating.remove(dealt(seats=3), ANN, BOB.id, NOW)
    assert presences(joined(alone, CAT))[2] == Asking(NOW + 2 * MINUTE)


def test_removing_someone_who_has_gone_out_by_absence_does_not_spare_them_the_loss():
    left = stopping.go_out(dealt(3), [2], Exit.LEFT, NOW)
    assert presences(seating.remove(left, ANN, CAT.id, NOW))[2] == Out(Exit.ABSENT, 1, 0)


def test_a_table_cannot_be_in_a_phase_that_its_kind_lacks():
    with pytest.raises(ValueError, match=r"^only a casual table has a lobby$"):
        replace(opened().table, kind=Solo())
    with pytest.raises(ValueError, match=r"^only a rated match recalls its players$"):
        replace(dealt().table, phase=Recalling(NOW))


def test_a_parked_rated_match_tells_its_host_to_resume_before_changing_anything():
    assert refusal(REQUESTS["close"], stopping.park(rated(), NOW), ANN) is Refusal.RESUME_FIRST
