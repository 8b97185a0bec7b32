"""Whether a table has room for someone new. The Join button and the request both ask this."""

from bot.model.kinds import Casual, Rated
from bot.model.refusal import Refusal
from bot.model.table import Table
from engine.rules import MAX_SEATS
from engine.view import PublicView


def why_no_newcomer(table: Table, public: PublicView | None) -> Refusal | None:
    kind = table.kind
    if isinstance(kind, Rated):
        return Refusal.TABLE_RATED
    if table.in_tournament:
        return Refusal.TOURNAMENT_TABLE
    if table.challenged is not None:
        return Refusal.NOT_INVITED
    if not isinstance(kind, Casual) or kind.closed:
        return Refusal.TABLE_CLOSED
    if public is None:
        return Refusal.TABLE_FULL if len(table.seats) == MAX_SEATS else None
    if public.terms.is_last(public.deal_number):
        return Refusal.NO_DEAL_TO_JOIN
    return None if None in table.seats else Refusal.TABLE_FULL
