"""The score of a match, deal by deal."""

from bot.model.table import Status, Table
from bot.ui.blocks import Divider, Screen, Tone, dotted, lines, panel, small
from bot.ui.look import Look
from bot.ui.position import heading, who
from bot.ui.result import match_verdict
from engine.view import PublicView

# What a message's 4,000 characters leave for the list of deals beside eight long names.
ROOM_FOR_DEALS = 2400


def standings(table: Table, public: PublicView, look: Look) -> str:
    ranked = sorted(range(len(public.scores)), key=lambda number: -public.scores[number])
    return lines(*(dotted(who(table, number, look), look.points(public.scores[number])) for number in ranked))


def score_screen(table: Table, public: PublicView, look: Look) -> Screen:
    say = look.say
    title = say("Final score") if table.status in (Status.FINISHED, Status.ENDED) else say("Score")
    return (
        panel(
            Tone.RESULT,
            lines(heading(table, public, look), f"## {match_verdict(table, public, look) or title}"),
            standings(table, public, look),
            Divider(),
            _deals(table, public, look) or say("No deal has been scored yet."),
        ),
    )


def _deals(table: Table, public: PublicView, look: Look) -> str:
    say = look.say
    newest_first: list[str] = []
    room = ROOM_FOR_DEALS
    for number in range(len(public.gains), 0, -1):
        gains = enumerate(public.gains[number - 1])
        scored = ", ".join(f"{look.name(table, seat)} +{gain}" for seat, gain in gains if gain)
        line = say("Deal {number}: {scored}", number=number, scored=scored or say("nobody scored"))
        if (room := room - len(line) - 1) < 0:
            earlier = say.plural("{count} earlier deal", "{count} earlier deals", number)
            return lines(small(earlier), *reversed(newest_first))
        newest_first.append(line)
    return lines(*reversed(newest_first))
