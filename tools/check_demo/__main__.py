import argparse
import asyncio
import re
import sys
from collections import Counter
from contextlib import asynccontextmanager, suppress
from functools import partial

from playwright.async_api import Error, async_playwright

from tools import check_demo
from tools.check_demo.scenes import game_night, own_rules, play_together, try_menus, visit_a_thread
from tools.check_demo.tab import FAULTS, Tab
from tools.chromium import launch_options

PEOPLE = ("Player", "Friend", "Guest")
WINDOW = {"width": 1100, "height": 760}


@asynccontextmanager
async def demo(browser, tally, people):
    """A new `crazy8 demo`, and a tab for each person."""
    program = "import sys, bot.cli; sys.exit(bot.cli.main())"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, "demo", "--no-browser", stdout=asyncio.subprocess.PIPE
    )
    tabs = []
    try:
        url = re.search(r"http://\S+", (await process.stdout.readuntil(b"Ctrl-C")).decode())[0]
        for name in people:
            tabs.append(Tab(await browser.new_page(viewport=WINDOW), url, name, tally))
            await tabs[-1].open()
        yield tabs
    finally:
        for tab in tabs:
            await tab.page.close()
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def check(options, clicks):
    faults = 0
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**options)
        for title, people, scene in (
            ("Menus", 1, try_menus),
            ("Your own rules", 1, own_rules),
            ("A thread", 2, visit_a_thread),
            ("Game night", 1, game_night),
            ("Three tabs at one table", 3, partial(play_together, clicks=clicks)),
        ):
            print(title, flush=True)
            async with demo(browser, tally := Counter(), PEOPLE[:people]) as opened:
                try:
                    await scene(*opened)
                except Error as error:
                    opened[0].fault("steps that failed", error)
                for what, number in sorted((+tally).items()):
                    print(f"  {number:4} {what}", flush=True)
            faults += sum(tally[kind] for kind in FAULTS)
    return faults


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.check_demo", description=check_demo.__doc__)
    parser.add_argument(
        "clicks", type=int, nargs="?", default=200, help="at the table of three (default: 200)"
    )
    clicks = parser.parse_args().clicks
    if faults := asyncio.run(check(launch_options(), clicks)):
        sys.exit(f"{faults} faults")
    print("No faults")


if __name__ == "__main__":
    main()
