"""`crazy8 doctor`."""

import argparse
import asyncio
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import discord

from bot.cli.application import Finding, Verdict, findings_about
from bot.cli.login import login_explained
from bot.cli.login_guard import SCARCE
from bot.cli.signals import until_stopped
from bot.cli.wording import garbled, made
from bot.publish.permissions import invite_link
from bot.publish.voice import silence_voice_warnings
from bot.runtime.settings import Settings, load_settings
from bot.runtime.setup_error import SetupError
from bot.store import soundness
from bot.store.backups import Backups
from bot.store.connections import check_sqlite
from bot.store.migrations import SCHEMA_VERSION


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes no data, opens no gateway connection, and is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    verdicts = []

    def report(finding: Finding) -> None:
        verdicts.append(finding.verdict)
        print(f"{finding.verdict:<8} {finding.subject}: {finding.text}")

    def check(subject: str, work: Callable[[], str]) -> None:
        try:
            report(Finding(Verdict.OK, subject, work()))
        except (SetupError, OSError) as error:
            report(Finding(Verdict.PROBLEM, subject, str(error)))

    check("SQLite", check_sqlite)
    check("database", lambda: _check_database(settings))
    check("backups", lambda: _check_backups(Backups(settings)))
    for finding in _warnings(settings):
        report(finding)
    try:
        application_id = asyncio.run(until_stopped(_ask_discord(settings, report)))
    except SetupError as error:
        report(Finding(Verdict.PROBLEM, "token", str(error)))
    if Verdict.PROBLEM in verdicts:
        return 1
    print(f"\nInvite the bot with {invite_link(application_id)}")
    return 0


def _warnings(settings: Settings) -> Iterator[Finding]:
    for name, meant in settings.misspellings().items():
        yield Finding(Verdict.WARNING, "settings", f"{name} is ignored. Did you mean {meant}?")
    forgotten = Backups(settings).forgotten
    for path in forgotten.garbled():
        yield Finding(Verdict.WARNING, "forgotten", garbled(path))
    if os.access(forgotten.path, os.F_OK) and not os.access(settings.database, os.F_OK):
        text = (
            f"{forgotten.path} is here without its database. To put a backup back, run: crazy8 restore FILE"
        )
        yield Finding(Verdict.WARNING, "database", text)


def _check_database(settings: Settings) -> str:
    path = settings.database.absolute()
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises for a folder that may not be read
        _check_folder(path.parent, path, "CRAZY8_DATABASE")
    if soundness.is_new(path, Backups(settings)):
        return f"{path} will be created at the first start"
    soundness.check_and_note(path)
    soundness.check_writable(path, version := soundness.schema_of(path))
    counts = ", ".join(f"{count} {status}" for status, count in soundness.count_tables(path).items())
    counts = counts.replace("damaged", "set aside as unreadable")
    upgrade = ". The next start will upgrade it" if version < SCHEMA_VERSION else ""
    return f"{path} is sound; tables: {counts or 'none'}{upgrade}"


def _check_backups(backups: Backups) -> str:
    if not backups.days:
        return "turned off by CRAZY8_BACKUP_DAYS"
    _check_folder(backups.folder.absolute(), backups.folder, "CRAZY8_BACKUP_FOLDER")
    kept = backups.restorable()
    newest = f"{len(kept)} so far, the newest made {made(kept[0])}" if kept else "none yet"
    return f"each is kept in {backups.folder} for {backups.days} days; {newest}"


def _check_folder(wanted: Path, purpose: Path, setting: str) -> None:
    folder = next(path for path in (wanted, *wanted.parents) if os.access(path, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"Cannot write {purpose}: {folder} is not a writable folder. Change {setting}.")


async def _ask_discord(settings: Settings, report: Callable[[Finding], None]) -> int:
    token = settings.require_token()
    silence_voice_warnings()
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        with login_explained():
            await client.login(token)
            limits = await client.fetch_session_start_limits()
        application = client.application
    assert application is not None
    left = f"{limits.remaining} of today's {limits.total} gateway logins are left"
    if limits.remaining > limits.total * SCARCE:
        report(Finding(Verdict.OK, "token", f"it belongs to {client.user}, and {left}"))
    else:
        report(
            Finding(
                Verdict.WARNING, "token", f"only {left}, so a start will wait. Has the bot been crashing?"
            )
        )
    for finding in findings_about(application):
        report(finding)
    return application.id
