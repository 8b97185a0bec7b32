"""Requests to open, enter, follow and organise a tournament."""

from bot.model.pace import HOUR
from bot.model.refusal import Refusal, RefusedError
from bot.model.tournament import schedule
from bot.model.tournament.state import Close, SignUp, Tournament
from bot.model.transitions import entering, rounds
from bot.publish.permissions import ORGANISING, holds_server_wide
from bot.service.tournaments import Step
from bot.ui import entrant, organiser
from bot.ui.components import Screen
from bot.ui.custom_ids import Press
from bot.ui.names import shown
from bot.ui.notices import notice
from bot.ui.rules_screen import rules_screen
from cogs import playing
from cogs.opening import require_room_for_a_table, typed_options
from cogs.request import Request
from cogs.threads import require_threads


def _is_organiser(request: Request) -> bool:
    return holds_server_wide(request.interaction, ORGANISING)


def _require_organiser(request: Request) -> None:
    if not _is_organiser(request):
        raise RefusedError(Refusal.NOT_ORGANISER)


async def open_sign_up(
    request: Request, typed: dict[str, str], hours: int | None, round_count: int | None
) -> None:
    services, person = request.services, request.person
    if (current := await services.tournaments.in_channel(request.channel_id)) is not None:
        services.announcer.look_for(current)
        return await _show_place(request, current, request.fmt.say("This channel already has a tournament."))
    require_threads(request, Refusal.NO_TOURNAMENT_HERE)
    _require_organiser(request)
    await require_room_for_a_table(request)
    await services.stores.moderation.require_not_barred(request.location.scope, person)
    options = schedule.for_tournament(await typed_options(request, typed), length_given="length" in typed)
    lasts = schedule.LONGEST_SIGN_UP if hours is None else hours * HOUR
    tournament = Tournament(
        id=request.interaction.id,
        location=request.location,
        options=options,
        phase=SignUp(services.clock.now() + lasts, starts_itself=hours is not None),
        rounds=round_count,
    )
    await services.tournaments.add(tournament, person)
    if not await services.announcer.show(request.reply, tournament):
        # A sign-up that nobody can see must not hold its channel.
        await services.tournaments.change(
            tournament.id, lambda current, now: rounds.close(current, Close.NEVER_SHOWN, now)
        )
        await request.tell(request.fmt.say("Discord did not let me post the sign-up. Try the command again."))
    return None


async def _aim_at(request: Request, press: Press) -> Tournament:
    tournament = await request.services.tournaments.get(press.number(0))
    if tournament.location.guild_id != request.interaction.guild_id:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return tournament


async def _change(request: Request, press: Press, step: Step) -> Tournament:
    return await request.services.tournaments.change((await _aim_at(request, press)).id, step)


async def _show(request: Request, tournament: Tournament, screen: Screen) -> None:
    await request.reply.in_place(screen)
    await _catch_up(request, tournament.id)


async def _catch_up(request: Request, tournament_id: int) -> None:
    """It is read again, since it may have been announced while the answer was on its way."""
    async with request.services.tournaments.held(tournament_id) as tournament:
        request.services.announcer.heard(request.reply, tournament)


async def _show_place(request: Request, tournament: Tournament, note: str | None = None) -> None:
    screen = entrant.place_screen(tournament, request.person, request.fmt, organiser=_is_organiser(request))
    await _show(request, tournament, (*filter(None, [note]), *screen))


async def my_place(request: Request, press: Press) -> None:
    """From a table's result too, which it must not replace."""
    tournament = await _aim_at(request, press)
    await request.reply.private(entrant.place_screen(tournament, request.person, request.fmt))
    await _catch_up(request, tournament.id)


async def my_table(request: Request, press: Press) -> None:
    seating = (await _aim_at(request, press)).seating_of(request.person)
    if seating is None or await request.tables.readable(seating.table_id) is None:
        raise RefusedError(Refusal.NO_TABLE_THIS_ROUND)
    await request.aim_at(seating.table_id)
    await playing.my_hand(request, press)


async def rules(request: Request, press: Press) -> None:
    options = (await _aim_at(request, press)).options
    await request.reply.private(rules_screen(options, schedule.usual_terms(options), request.fmt, None))


async def enter(request: Request, press: Press) -> None:
    person, chance = request.person, request.tables.chance
    async with request.services.moderating.unbarred(request.location.scope, person):
        tournament = await _change(request, press, lambda current, _: entering.enter(current, person, chance))
    await _show_place(request, tournament)


async def withdraw(request: Request, press: Press) -> None:
    await _show_place(
        request, await _change(request, press, lambda current, _: entering.withdraw(current, request.person))
    )


async def begin(request: Request, press: Press) -> None:
    _require_organiser(request)
    await _show_place(request, await _change(request, press, rounds.start))


async def organise(request: Request, press: Press) -> None:
    _require_organiser(request)
    entering.require_unfinished(tournament := await _aim_at(request, press))
    await _show(request, tournament, organiser.organiser_screen(tournament, request.fmt))


async def expel(request: Request, press: Press) -> None:
    _require_organiser(request)
    by, person, rivals = request.person, request.person_with(press.number(1)), False

    def remove_if_agreed(current: Tournament, now: float) -> Tournament:
        nonlocal person, rivals
        person = current.entrants[entering.require_entered(current, person)].person or person
        rivals = entering.is_rival(current, by, person)
        return entering.remove(current, by, person) if press.confirmed_stage == rivals else current

    tournament, say = await _change(request, press, remove_if_agreed), request.fmt.say
    screen = notice(say("{by} removed {name}.", by=shown(by, say), name=shown(person, say)))
    if press.confirmed_stage != rivals:
        screen = organiser.removal_question(tournament, by, person, request.fmt, rivals=rivals)
    await _show(request, tournament, screen)


async def call_off(request: Request, press: Press) -> None:
    _require_organiser(request)

    def close_if_agreed(current: Tournament, now: float) -> Tournament:
        entering.require_unfinished(current)
        agreed = press.confirmed_stage == current.edition
        return rounds.close(current, Close.CALLED_OFF, now, request.person) if agreed else current

    tournament = await _change(request, press, close_if_agreed)
    done = notice(request.fmt.say("You have called the tournament off."))
    await _show(
        request,
        tournament,
        done if tournament.closed else organiser.call_off_question(tournament, request.fmt),
    )
