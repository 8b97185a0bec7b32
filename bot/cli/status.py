"""`crazy8 status`."""

import argparse
import json

from msgspec import to_builtins

from bot.cli.wording import duration, made
from bot.runtime.health import Pulse, read_pulse
from bot.runtime.settings import load_settings
from bot.store.backups import Backups
from bot.store.soundness import count_tables, glance, refuse_if_lost, refuse_if_noted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    parser.epilog = "It exits with 0 if the bot is connected to Discord."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    path, backups = settings.database, Backups(settings)
    refuse_if_noted(path)
    refuse_if_lost(path, backups)
    glance(path)
    pulse, tables = read_pulse(path), count_tables(path)
    live, parked = tables.get("lobby", 0) + tables.get("playing", 0), tables.get("parked", 0)
    slow = tables.get("slow", 0)
    if arguments.json:
        last = next(iter(backups.restorable()), None)
        backup = last and {"path": str(last.path), "made_at": last.made_at}
        stored = {"live_tables": live, "parked_tables": parked, "slow_games": slow, "last_backup": backup}
        print(json.dumps({"bot": to_builtins(pulse), **stored}))
    else:
        rows = {
            "Bot": _state(pulse),
            "Tables": f"{live:,} live, {parked:,} parked, {slow:,} slow",
            **(_activity(pulse) if pulse else {}),
            "Last backup": _last_backup(backups, pulse),
        }
        for name, value in rows.items():
            print(f"{name:<15} {value}")
    return 0 if pulse and pulse.connected else 1


def _state(pulse: Pulse | None) -> str:
    if pulse is None:
        return "not running"
    if pulse.login_in is not None:
        return f"logs in after {duration(pulse.login_in)}, because few of today's gateway logins are left"
    return f"{'connected' if pulse.connected else 'not connected'}, started {duration(pulse.running_for)} ago"


def _activity(pulse: Pulse) -> dict[str, str]:
    reading, answers = pulse.reading, "none in the last minute"
    if reading.median_answer is not None and reading.slowest_hundredth is not None:
        median, slowest = 1000 * reading.median_answer, 1000 * reading.slowest_hundredth
        answers = f"median {median:,.0f} ms, 99% within {slowest:,.0f} ms"
    return {
        "Servers": f"{pulse.servers:,}",
        "Turns a minute": f"{reading.turns_a_minute:,}",
        "Answer times": answers,
        "Refused": f"{reading.clicks_dropped:,} dropped clicks, {reading.tables_turned_away:,} new tables, "
        f"{reading.answers_refused:,} answers that Discord did not take",
    }


def _last_backup(backups: Backups, pulse: Pulse | None) -> str:
    text = "none yet" if backups.days else "turned off by CRAZY8_BACKUP_DAYS"
    if last := next(iter(backups.restorable()), None):
        age = f" ({duration(pulse.now - last.made_at)} ago)" if pulse and pulse.now and last.made_at else ""
        text = f"{made(last)}{age}, in {backups.folder}"
    return f"{text}. FAILING: {pulse.backup_problem}" if pulse and pulse.backup_problem else text
