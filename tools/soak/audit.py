"""Holds what was sent and shown against what is stored."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from engine import record
from engine.events import Played, Took, Turned
from engine.legality import legal_moves
from engine.moves import DRAW, PASS
from engine.view import public_view
from tests.wire.crowd import shows
from tools.soak.figure import at_least, none_of
from tools.soak.witness import Sent, Shout, hand_sizes_on, picture_of


def audit(stored, witness, *, least_shouts=1):
    unreplayable, lost, twice, unsent, impossible = [], [], [], [], []
    for table in stored:
        try:
            steps = list(record.steps(table.lines))
        except record.RecordError as error:
            unreplayable.append((table.id, error))
            continue
        if (record.position(steps[-1][1]) if steps else None) != table.position:
            unreplayable.append(table.id)
        if _deals(steps) != table.deals:
            unreplayable.append((table.id, "deals"))
        people = [person and person.id for person in table.people]
        made, acknowledged = dict(_moves_of_people(steps, people, table.slow)), witness.acknowledged[table.id]
        lost += [(table.id, move) for move in acknowledged if move not in made]
        twice += [(table.id, chance) for chance in _taken_twice(acknowledged, people)]
        unsent += [
            (table.id, m) for m, forced in made.items() if not forced and m not in witness.sent[table.id]
        ]
        impossible += [(table.id, each) for each in _impossible(witness.pictures[table.id], steps, people)]
    known = {table.id for table in stored}
    lost += [
        (table, move) for table, moves in witness.acknowledged.items() if table not in known for move in moves
    ]
    impossible += [
        (table, each)
        for table, seen in witness.pictures.items()
        if table not in known
        for each in seen
        if each.cards
    ]
    every_acknowledged = [move for moves in witness.acknowledged.values() for move in moves]
    return [
        at_least("stored records", len(stored), 1),
        none_of("records that do not replay to their stored state", unreplayable),
        at_least("acknowledged moves", witness.moves_acknowledged, 1),
        at_least(
            "  calls and catches", sum(isinstance(move, Shout) for move in every_acknowledged), least_shouts
        ),
        none_of("acknowledged moves lost", lost),
        none_of("moves applied twice, or where nobody sent them", twice + unsent),
        at_least("different pictures shown", sum(map(len, witness.pictures.values())), 1),
        none_of("pictures with a hidden card or an unsaved position", impossible),
    ]


def _taken_twice(acknowledged, people):
    """A position has one move, and a last card one catch. To call again is harmless, and is not refused."""
    chances = Counter(
        move.position_id if isinstance(move, Sent) else (move.about, move.last_card_id)
        for move in acknowledged
        if isinstance(move, Sent) or people[move.about] != move.user_id
    )
    return [chance for chance, count in chances.items() if count > 1]


def _deals(steps):
    """The bot loads a table from these, without the deals before its last."""
    gains = dict(enumerate(map(list, steps[-1][1].gains), start=1)) if steps else {}
    return [
        (match.deal_number, line, gains.get(match.deal_number))
        for line, (move, match) in enumerate(steps)
        if move is None
    ]


def _position_id(match, seat):
    deal = match.deal
    return f"{match.deal_number}.{deal.turn_count}.{deal.drawn + len(deal.run) if seat == deal.turn else 0}"


def _last_card_id(match, shout):
    deal = match.deal
    taken = sum(
        event.count for event in deal.history if isinstance(event, Took) and event.seat == shout.about
    )
    return f"{match.deal_number}.{taken + (deal.drawn if shout.by == shout.about == deal.turn else 0)}"


def _moves_of_people(steps, people, slow):
    """Each as the click that asks for it, and whether the bot makes it unasked."""
    for (_, before), (move, _) in pairwise(steps):
        deal = before.deal
        if move is None:
            continue
        if move.by is not None:
            if people[move.by] is not None:
                yield (
                    Shout(people[move.by], move.about, _last_card_id(before, move)),
                    slow and move.by == move.about,
                )
        elif people[deal.turn] is not None:
            legal = legal_moves(deal)
            forced = (legal == (DRAW,) and deal.drawn) or (legal == (PASS,) and not deal.stock)
            forced = forced or (slow and len(legal) == 1)
            yield Sent(people[deal.turn], _position_id(before, deal.turn), move.code), forced


def _laid_down(deal):
    """The cards that everyone has seen, the top one last. Those of an open run are not yet among them."""
    return [event.card.code for event in deal.history if isinstance(event, Played | Turned)]


def _impossible(pictures, steps, people):
    """The pictures that fit no position of the record, given what their reader may know in it."""
    by_top, by_sizes, revealed = defaultdict(list), defaultdict(list), {}
    for _, match in steps:
        deal, laid = match.deal, _laid_down(match.deal)
        face_up = set(laid)
        by_top[None if deal.outcome else laid[-1]].append((match, face_up, None))
        if run := [card.code for card in deal.run]:
            by_top[run[-1]].append((match, face_up.union(run), people[deal.turn] or "the AI"))
        by_sizes[public_view(match).hand_sizes].append(face_up)
        if deal.outcome:
            revealed[match.deal_number] = {card.code for hand in deal.outcome.hands for card in hand}

    def fits(picture, match, face_up, only_for):
        if only_for not in (None, picture.viewer_id):
            return False
        if picture.deal_over or picture.viewer_id is None or picture.viewer_id not in people:
            return picture.position_id is None and picture.cards <= face_up
        seat = people.index(picture.viewer_id)
        held = {card.code for card in match.deal.hands[seat]}
        return (
            picture.position_id in (None, _position_id(match, seat))
            and held <= picture.cards <= face_up | held
        )

    def possible(picture):
        if picture.details_of is not None:
            return picture.cards == revealed.get(picture.details_of)
        if picture.hand_sizes is not None:
            return any(picture.cards <= face_up for face_up in by_sizes[picture.hand_sizes])
        return bool(picture.top) != picture.deal_over and any(
            fits(picture, *each) for each in by_top[picture.top]
        )

    return [picture for picture in pictures if picture.cards and not possible(picture)]


def out_of_step(stored, wire):
    """The tables whose public message is missing, or does not show what is stored."""
    return [table for table in stored if not _in_step(table, wire)]


def _shows_scores(message, public):
    if not public.numbers:
        return sorted(map(int, re.findall(r" · score (\d+)", message.text))) == sorted(public.scores)
    # Whoever has won Countdown is on no number.
    numbers = [number for number, held in zip(public.numbers, public.hand_sizes, strict=True) if held]
    return sorted(map(int, re.findall(r" · on\s(\d+)", message.text))) == sorted(numbers)


def _in_step(table, wire):
    message = wire.channels[table.body["location"]["channel_id"]].public.get(table.body.get("message_id"))
    if message is None:
        return False
    if not table.lines:
        return shows(message, "Deal") and all(person.name in message.text for person in table.people)
    public = public_view(record.replay(table.lines))
    if public.outcome is not None:
        onward = "Rematch" if table.status == "finished" else "Next deal"
        return (
            shows(message, onward)
            and message.button("Details").custom_id.endswith(f":{public.deal_number}")
            and _shows_scores(message, public)
        )
    return (
        picture_of(message).top == public.top.code
        and f"👉 **{table.people[public.turn].name}**" in message.text
        and hand_sizes_on(message) == public.hand_sizes
        and message.text.count("📣") == len(public.last_calls)
        and re.findall(r"(\d+) to draw", message.text) == [str(public.owed)] * bool(public.owed)
        and (not public.numbers or _shows_scores(message, public))
        and re.search(rf"stock: {public.stock_size}\b", message.text)
    )
