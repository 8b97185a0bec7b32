"""The browser for the tools that drive simcord's preview."""

import shutil
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def launch_options():
    """For Playwright's `launch`."""
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        sys.exit("This needs Chromium on the PATH, and a colour emoji font.")
    return {"executable_path": path, "args": _OFFLINE}
