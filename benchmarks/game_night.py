"""The tour goes on through challenges, slow games, a tournament, seasons and moderation."""

from benchmarks.tour import Tour
from tests.wire.crowd import move_on, shows, tables_in
from tools.soak.game_night import is_call


class NightTour(Tour):
    async def _shown(self, channel, label):
        return await self._wire.until(
            lambda: next((each for each in reversed(channel.messages) if shows(each, label)), None), 30
        )

    async def challenging(self):
        wire = self._wire
        host, rival, other = map(wire.person, ("Hal", "Ida", "Jo"))
        await self.type("crazy8 challenge", host, channel := wire.channel(), player=rival)
        await self._answer(rival.click(await self._shown(channel, "Accept"), "Accept"))
        await self._answer(host.use_app(channel := wire.channel(), "Challenge", other))
        await self.press(mention := await self._shown(channel, "Turn challenges"), "Turn challenges", other)
        await self.press(mention, "Decline", other)
        sent = other.command(wire.channel(), "crazy8 challenge", player=wire.bot_user)
        await self._answer(sent, name="/crazy8 challenge, of the bot")

    async def inviting(self):
        host = self._wire.person("Kay")
        lobby = await self.type("crazy8 start", host, self._wire.channel(), timed=False)
        page = await self.press(
            await self.press(lobby, "Options", host, timed=False), "Players", host, timed=False
        )
        page = await self.press(page, "Make it invitation-only", host)
        await self._answer(host.pick(page, *(self._wire.person(f"Guest {number}") for number in range(25))))

    async def slow_games(self, count):
        """Others open them, since one person may ask for only a few threads."""
        wire = self._wire
        guest, channel = wire.person("Lou"), wire.channel()
        for number in range(count):
            host = wire.person(f"Host {number}")
            sent = host.command(channel, "crazy8 start", pace="slow", seats=2, length="match")
            await self._answer(sent, name="/crazy8 start, slow")
            lobby = tables_in(channel.threads[-1])[-1]
            await self.press(lobby, "Join", guest, timed=False)
            hand = await self.press(
                await self.press(lobby, "Join", host, timed=False), "Deal", host, timed=False
            )
            if sent := move_on(host, hand, self._chance):
                await self._answer(sent, name="move in a slow game")
        games = await self.type("crazy8 games", guest, channel)
        await self._answer(
            guest.click(await self.press(games, "Next page", guest), "My hand"), name="hand, slow"
        )
        await self._confirmed(self.type("crazy8 leave", guest, channel.threads[-1], timed=False), guest)

    async def tournament(self, entrants):
        wire = self._wire
        boss, channel = wire.person("Max", manage_events=True), wire.channel(wire.guild())
        people = [wire.person(f"Entrant {number}") for number in range(entrants)]
        board = await self.type("crazy8 tournament", boss, channel, length="single")
        await self.press(board, "Rules", boss)
        for person in people[:-1]:
            await person.click(board, "Join").reply()
        for label in ("Join", "Leave", "Join"):
            await self.press(board, label, people[-1])
        await wire.until(lambda: len(channel.threads) == entrants // 4, 30)
        await self.press(board, "Start", boss)
        await wire.until(lambda: all(any(map(is_call, each.messages)) for each in channel.threads), 30)
        await self.press(board := await self._shown(channel, "My hand"), "My hand", people[0])
        await self.press(board, "My place", people[0])
        question = await self.pick(await self.press(board, "Organise", boss), people[1], boss)
        await self.press(question, "Yes", boss)
        question = await self.press(await self.press(board, "Organise", boss), "Call it off", boss)
        await self.press(question, "Yes", boss)
        # Its tables end a few at a time, which would slow what is timed next.
        await wire.until(lambda: not any(any(map(is_call, each.messages)) for each in channel.threads), 30)

    async def seasons(self):
        board = await self.type("crazy8 leaderboard", self.bob, timed=False)
        await self.press(await self.press(board, "This month", self.bob), "Share", self.bob)

    async def _confirmed(self, question, who):
        await self.press(await question, "Yes", who)

    async def sanctions(self):
        mod = self._wire.person("Ned", manage_guild=True)
        dossier = await self.pick(await self.type("crazy8 moderate", mod), self.bob, mod)
        await self._confirmed(self.pick(dossier, next(iter(dossier.selects[0].options.values())), mod), mod)
        for label in ("Bar", "Lift the bar"):
            dossier = await self.type("crazy8 moderate", mod, player=self.bob)
            await self._confirmed(self.press(dossier, label, mod), mod)
        await self._confirmed(self.pick(await self.type("crazy8 moderate", mod), self.channel, mod), mod)
        await self._confirmed(self.press(await self.type("crazy8 moderate", mod), "Allow every", mod), mod)

    async def erasing(self):
        question = await self.press(await self.type("crazy8 moderate", timed=False), "Erase records")
        await self.press(question, "Yes")

    async def game_night(self, entrants, slow_games):
        await self.challenging()
        await self.inviting()
        await self.slow_games(slow_games)
        await self.tournament(entrants)
        await self.seasons()
        await self.sanctions()
