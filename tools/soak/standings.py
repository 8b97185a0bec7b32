"""Holds a finished tournament against its tables' records, with no help from the bot's own sums."""

import re
from collections import Counter
from fractions import Fraction

from engine import record
from engine.scoring import merit
from engine.view import public_view
from tests.wire.crowd import table_id
from tools.soak.figure import Figure, none_of
from tools.soak.game_night import FINAL

FINALISTS = 4


def tables_for(people):
    """The soak's fields fill tables of four."""
    return people // 4


def _results(table):
    """By user id. The greater is ahead."""
    public = public_view(record.replay(table.lines))
    return {
        person.id: (merit(public.terms.rules, public.scores[seat]), seat in (public.winners or ()))
        for seat, person in enumerate(table.people)
    }


def _points(tables):
    """As the manual has it: 24 times the share of the others beaten, with half for being level."""
    points = Counter()
    for results in map(_results, tables):
        for who, own in results.items():
            others = [result for other, result in results.items() if other != who]
            beaten = sum(own > other for other in others) + Fraction(others.count(own), 2)
            points[who] += 24 * beaten / len(others)
    return points


def _exactly(name, value, expected):
    return Figure(name, value, "" if value == expected else f"not {expected}")


def audit_tournament(tables, titles, field, posts, places, sizes):
    """`places` is what My place tells each entrant at the end, and `sizes` is how many tables each round needs."""
    names = {person.id: person.name for person in field.people}
    by_round = {name: [t for t in tables if (t.body["kind"]["round"] or FINAL) == name] for name in sizes}
    seats = Counter((name, who.id) for name, some in by_round.items() for t in some for who in t.people)
    mentions = Counter((name, who) for name in sizes for call in posts.calls[name] for who in call.mentions)
    final = _results(by_round.pop(FINAL)[0])
    points = _points(table for some in by_round.values() for table in some)
    # Once it is over, a finalist's points are no longer shown.
    texts = places | dict.fromkeys(final, posts.boards[FINAL][-1].text)
    told = {who: int(re.search(rf"{names[who]}\*\*\D+(\d+)\spoint", text)[1]) for who, text in texts.items()}
    best = [who for who, result in final.items() if result == max(final.values())]
    rightful = [names[who] for who in best if points[who] == max(points[each] for each in best)]
    announced = [name for post in posts.winners for name in re.findall(r"(\w+) wins the", post.text)]
    shown = {table_id(post) for some in posts.tables.values() for post in some}
    return [
        _exactly("threads made", len(field.channel.threads), sizes[1]),
        _exactly("tables made", len(shown | {table.id for table in tables}), sum(sizes.values())),
        none_of("tables not played to their end", [t.id for t in tables if t.status != "finished"]),
        none_of(
            "entrants without exactly one seat in a round",
            [(name, names[who]) for name in by_round for who in names if seats[name, who] != 1],
        ),
        none_of("seats not called exactly once", list((mentions - seats) + (seats - mentions))),
        _exactly("points told to entrants", sum(told.values()), sum(points.values())),
        none_of(
            "entrants whose points are not their tables' sum",
            [(names[who], told[who], str(points[who])) for who in names if told[who] != points[who]],
        ),
        _exactly("finalists", len(final), FINALISTS),
        none_of(
            "entrants left out with more points than a finalist",
            [names[who] for who in names.keys() - final if points[who] > min(map(points.get, final))],
        ),
        _exactly("announcements of a winner", len(announced), 1),
        none_of(
            "  of someone who did not win the final", [each for each in announced if each not in rightful]
        ),
        Figure("titles", len(titles), "" if titles == announced[:1] else f"held by {titles}"),
    ]
