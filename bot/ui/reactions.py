"""Reactions: their buttons, and whose are on show. The AI's follow from public events alone."""

from bot.model.player import Reaction
from bot.model.table import Table
from bot.ui.components import Button
from bot.ui.custom_ids import Action, custom_id
from engine.events import Penalised, Played, Skipped
from engine.view import PublicView

FACES = {Reaction.CLAP: "👏", Reaction.LAUGH: "😂", Reaction.GASP: "😮", Reaction.GLOAT: "😈"}
AI_REACTS_ONE_TIME_IN = 3


def reaction_buttons(table: Table) -> list[Button]:
    if not table.options.reactions or table.present < 2:
        return []
    return [Button(face, custom_id(Action.REACT, table.id, reaction)) for reaction, face in FACES.items()]


def on_show(table: Table, public: PublicView) -> dict[int, str]:
    """By seat. Each stays for a round of turns, so that it needs no edit of its own to take it away."""
    if not table.options.reactions or not table.live:
        return {}
    shown = {
        seat: FACES[reaction]
        for seat, reaction, occasion in _occasions(public)
        # The id's lowest bits hardly vary.
        if table.seats[seat] is None
        and ((table.id >> 22) + public.deal_number + occasion) % AI_REACTS_ONE_TIME_IN == 0
    }
    for seat, player in table.players:
        made = player.reacted
        if made and made.deal == public.deal_number and public.turn_count - made.turn < len(table.seats):
            shown[seat] = FACES[made.reaction]
    return shown


def _occasions(public: PublicView) -> list[tuple[int, Reaction, int]]:
    """Who might react and how, each with a number that stays the same while the occasion lasts."""
    if (outcome := public.outcome) is not None:
        seats = range(len(outcome.hands))
        return [
            (seat, Reaction.GLOAT if seat in outcome.winners else Reaction.CLAP, seat)
            for seat in seats
            if outcome.winners
        ]
    found, start = [], max(0, len(public.history) - len(public.hand_sizes))
    for place, event in enumerate(public.history[start:], start):
        if isinstance(event, Penalised | Skipped):
            found.append((event.seat, Reaction.GASP, place))
        elif isinstance(event, Played) and (event.call is not None or public.hand_sizes[event.seat] == 1):
            found.append((event.seat, Reaction.GLOAT, place))
    return found
