"""The acts that the bot has told a moderator it has done."""

import re
from typing import NamedTuple

from tests.promises.step import Request, Trouble

ACTING = ("bar", "void", "erase", "confine")
DEEDS = {
    "bar": r"barred \*\*",
    "lift": "lifted the bar",
    "void": "voided the rating changes",
    "erase": "erased this server's records",
    "add": "added <#",
    "drop": "stopped new tables in <#",
    "everywhere": "allowed tables in every channel",
}


class Act(NamedTuple):
    deed: str
    request: Request

    @property
    def guild_id(self):
        return self.request.place.guild_id

    @property
    def named_id(self):
        """Of the match that is voided, or else of the channel."""
        return int(self.request.control.arguments[self.deed == "void"])


def deed_in(text):
    return next((deed for deed, words in DEEDS.items() if re.match(rf"\*\*\w+\*\* {words}", text)), None)


def acts_in(step):
    told = ((deed_in(request.told), request) for request in step.requests if request.action in ACTING)
    return [Act(deed, request) for deed, request in told if deed]


def servers_erased_in(step):
    """Those whose records the step should have deleted, whether or not the journal could be emptied too."""
    return [
        request.place.guild_id
        for request in step.requests
        if request.action == "erase"
        and (
            deed_in(request.told)
            or (step.trouble is Trouble.LONG_READ and request.pressed("Yes") and "limit" not in request.told)
        )
    ]
