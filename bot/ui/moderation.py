"""The moderators' screens, their questions, and each act in words."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.i18n import mark
from bot.model.moderation import Act, Deed, Dossier, RatedMatch
from bot.model.person import Person
from bot.ui.components import (
    Accent,
    Block,
    Button,
    Choice,
    Menu,
    Picker,
    Screen,
    countdown,
    dotted,
    lines,
    panel,
    row,
    small,
)
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.limits import cut_for_menu
from bot.ui.names import plain, shown
from bot.ui.notices import utc_time
from bot.ui.organiser import rivals_cost
from bot.ui.questions import confirmation

EVERY_CHANNEL = 0
_DEEDS = {
    Deed.BAR: mark("{by} barred {name} from this server's tables and rankings."),
    Deed.LIFT_BAR: mark("{by} lifted the bar on {name}."),
    Deed.VOID: mark("{by} voided the rating changes of a match played by {name}."),
    Deed.ERASE: mark("{by} erased this server's records."),
    Deed.ALLOW_CHANNEL: mark("{by} added {channel} to the channels where tables can open."),
    Deed.DROP_CHANNEL: mark("{by} stopped new tables in {channel}."),
    Deed.ALLOW_EVERYWHERE: mark("{by} allowed tables in every channel."),
}


def act_text(act: Act, fmt: Formatter) -> str:
    say = fmt.say
    names = {"by": f"**{shown(act.by, say)}**", "name": f"**{shown(act.about, say)}**"}
    return say(_DEEDS[act.deed], channel=f"<#{act.channel_id}>", **names)


def _listed(channels: Sequence[int], fmt: Formatter) -> str:
    return fmt.say.listing([f"<#{each}>" for each in channels])


def _where(channels: Sequence[int], fmt: Formatter) -> str:
    if not channels:
        return fmt.say("Tables can open in every channel.")
    return fmt.say("This server keeps its tables to {channels}.", channels=_listed(channels, fmt))


def moderation_screen(
    acts: Sequence[Act], channels: Sequence[int], fmt: Formatter, *, manager: bool
) -> Screen:
    say = fmt.say
    log = lines(*(small(f"{countdown(act.at)} {act_text(act, fmt)}") for act in acts))
    everywhere = Button(say("Allow every channel"), custom_id(Action.CONFINE, NO_TABLE, EVERY_CHANNEL))
    managing: tuple[Block, ...] = (
        Picker(custom_id(Action.CONFINE, NO_TABLE), say("Add or drop a channel for tables"), members=False),
        row(
            everywhere if channels else None,
            Button(say("Erase records"), custom_id(Action.ERASE, NO_TABLE), ButtonStyle.danger),
        ),
    )
    return (
        panel(Accent.NOTICE, lines(f"### {say('Moderation')}", _where(channels, fmt)), log),
        Picker(custom_id(Action.MODERATE, NO_TABLE), say("Bar someone, or void a match")),
        *(managing if manager else ()),
    )


def dossier_screen(dossier: Dossier, fmt: Formatter) -> Screen:
    say, person = fmt.say, dossier.person
    choices = tuple(
        Choice(
            utc_time(match.finished_at),
            str(match.table_id),
            description=cut_for_menu(
                ", ".join(f"{plain(each.name)} {gain:+}" for each, gain in match.changes)
            ),
        )
        for match in dossier.matches
    )
    bar = Button(
        say("Lift the bar") if dossier.barred else say("Bar"),
        custom_id(Action.BAR, NO_TABLE, person.id, int(not dossier.barred)),
    )
    return (
        panel(
            Accent.NOTICE,
            lines(
                f"### {shown(person, say)}",
                say("Barred from this server's tables and rankings.")
                if dossier.barred
                else say("Can play here, and be ranked."),
                None if choices else small(say("No rated matches to void.")),
            ),
        ),
        *(
            [Menu(custom_id(Action.VOID, NO_TABLE, person.id), say("Void a match's ratings"), choices)]
            if choices
            else ()
        ),
        row(bar, Button(say("Back"), custom_id(Action.MODERATE, NO_TABLE))),
    )


def _announced(text: str, fmt: Formatter) -> str:
    return lines(text, small(fmt.say("It will be announced in this channel, with your name.")))


def bar_question(
    person: Person, fmt: Formatter, *, barring: bool, rivals: bool, costs_entry: bool = False
) -> Screen:
    say, name = fmt.say, shown(person, fmt.say)
    text, yes = say("Let {name} play here and be ranked again?", name=name), say("Yes, lift the bar")
    if barring:
        yes = say("Yes, bar them")
        text = say(
            "Bar {name}? They cannot open or join a table here, and they leave the rankings, lobbies and tournaments. "
            "Matches that they are playing go on, and their record is kept.",
            name=name,
        )
    entry = say("They are in a tournament, which you cannot join afterwards.") if costs_entry else None
    text = _announced(lines(text, rivals_cost(fmt) if rivals else None, entry), fmt)
    return confirmation(text, yes, Action.BAR, fmt, person.id, int(barring), stage=int(rivals))


def void_question(person: Person, match: RatedMatch, fmt: Formatter) -> Screen:
    say = fmt.say
    changes = dotted(
        utc_time(match.finished_at), *(f"{shown(each, say)} {gain:+}" for each, gain in match.changes)
    )
    text = say("Take back these rating changes for good? The match and its deals stay in the stats.")
    return confirmation(
        _announced(lines(text, changes), fmt),
        say("Yes, void them"),
        Action.VOID,
        fmt,
        person.id,
        match.table_id,
    )


def erase_question(fmt: Formatter) -> Screen:
    text = fmt.say(
        "Erase everyone's ratings, stats, titles and finished games in this server? This cannot be undone. "
        "It keeps settings, bars and unfinished games."
    )
    return confirmation(_announced(text, fmt), fmt.say("Yes, erase them"), Action.ERASE, fmt)


def confine_question(channel_id: int, after: Sequence[int], fmt: Formatter) -> Screen:
    text = fmt.say("Let tables open in every channel?")
    if after:
        text = fmt.say(
            "From now on, open new tables only in {channels}? Those that are open go on.",
            channels=_listed(after, fmt),
        )
    return confirmation(
        _announced(text, fmt),
        fmt.say("Yes, change it"),
        Action.CONFINE,
        fmt,
        channel_id,
        stage=int(channel_id in after),
    )
