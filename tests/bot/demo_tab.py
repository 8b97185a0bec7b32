"""A browser tab of the demo, as the requests that its page makes."""

from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp

from tests.bot.harness import walk


class Tab:
    """Like the page, it acts on the state that it last read."""

    def __init__(self, http):
        self.http, self.state, self.sequence = http, None, 0

    async def open(self, player):
        async with self.http.post("/api/pages", json={"viewer_id": player.id}) as response:
            self.state = await response.json()
        self.headers = {"X-Simcord-Context": self.state["context"]["id"]}
        return self

    async def get(self, path):
        async with self.http.get(path, headers=self.headers) as response:
            await response.read()
            return response

    async def read(self):
        self.state = await (await self.get("/api/state")).json()

    async def act(self, kind, **details):
        action = {
            "protocol_version": 3,
            "sequence": self.sequence + 1,
            "request_id": str(uuid4()),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
            "kind": kind,
        }
        async with self.http.post("/api/action", json=action | details, headers=self.headers) as response:
            receipt = await response.json()
        self.sequence = receipt["expectedSequence"]
        await self.read()
        return receipt

    async def type(self, command, kind="run_command", **details):
        entries = (await (await self.get("/api/commands")).json())["entries"]
        entry = next(entry for entry in entries if entry["invocation"] == command)
        return await self.act(
            kind,
            command_id=entry["commandId"],
            path=command.split(),
            schema_fingerprint=entry["schemaFingerprint"],
            **{"options": {}} | details,
        )

    def control(self, name):
        """The newest with this label or placeholder."""
        parts = [part for message in self.state["messages"].values() for part in walk(message["components"])]
        return next(part for part in reversed(parts) if name in (part.get("label"), part.get("placeholder")))

    async def use(self, kind, name, **details):
        key = self.control(name)["control_key"]
        return await self.act(kind, control_key=key, target_id=key.split(":")[1], **details)

    async def press(self, label):
        return await self.use("click", label)

    @property
    def focused(self):
        return self.state["messages"][self.state["targetId"]]


@asynccontextmanager
async def browsing(room, count=1):
    async with room.world.preview() as preview:
        address, key = preview.url.split("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}) as http:
            yield preview, *[await Tab(http).open(player) for player in room.players[:count]]


def candidates(tab, picker):
    """By name, the id of each member or channel that a picker offers."""
    entries = tab.state["candidates"][tab.control(picker)["control_key"]]["entries"]
    return {entry["label"]: entry["id"] for entry in entries}
