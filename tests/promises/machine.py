"""The state machine. A rule takes one step or a run of them, and the oracles see every step as it is taken."""

from collections import Counter
from functools import partial, wraps

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.promises import (
    competing,
    disturbing,
    inviting,
    moderating,
    oracles,
    own_rules,
    playing,
    slow_games,
)
from tests.promises.cast import CHANNELS, PEOPLE, PLAYERS
from tests.promises.ledger import DAY, MINUTE
from tests.promises.step import Trouble
from tests.promises.trial import Trial

# From 100 up, hypothesis mixes in constants from whatever modules are imported, and a run would not repeat.
_LUCK = st.integers(0, 99)


def steps(take):
    """A rule with one draw, which seeds all its choices. A draw for each would cost more than the steps."""

    @wraps(take, assigned=("__name__", "__qualname__"))
    def seeded(self, luck):
        self.reached["rules"] += 1
        self.people.chance.seed(self.people.chance.getrandbits(64) + luck)
        self.trial.run(partial(take, self))

    del seeded.__wrapped__
    return rule(luck=_LUCK)(seeded)


def kept(promise):
    def check(self):
        self.trial.check(promise)

    check.__name__ = promise.__name__
    return invariant()(check)


class Promises(RuleBasedStateMachine):
    def __init__(self, seed, reached=None, heeded=oracles.ALL):
        super().__init__()
        self.reached = Counter() if reached is None else reached
        self._seed, self._heeded, self.trial = seed, heeded, None

    @initialize(luck=_LUCK)
    def start(self, luck):
        # Hypothesis begins with its simplest example, which is one rule over and over.
        assume(luck)
        self.trial = Trial(self._seed, self.reached, self._heeded)
        self.people, self.world = self.trial.people, self.trial.people.world

    def teardown(self):
        if self.trial is not None:
            self.trial.close()

    nobody_stalls = kept(oracles.NobodyStalls)
    nobody_is_pestered = kept(oracles.NobodyIsPestered)
    one_story = kept(oracles.OneStory)
    only_cards_decide = kept(oracles.OnlyCardsDecide)
    credit_is_true = kept(oracles.CreditIsTrue)
    no_surprises = kept(oracles.NoSurprises)
    one_hand_a_deal = kept(oracles.OneHandADeal)
    said_means_done = kept(oracles.SaidMeansDone)
    forgotten_means_gone = kept(oracles.ForgottenMeansGone)
    places_stay_apart = kept(oracles.PlacesStayApart)
    nothing_goes_wrong = kept(oracles.NothingGoesWrong)

    def _table(self, suits=lambda table: table.live, counts=(1, 2, 3, 3), rated=None):
        people = self.people
        return people.table(suits) or playing.gather(people, people.pick(counts), rated=rated)

    def _rated_table(self):
        return self._table(lambda table: table.rated and not table.ending, (2, 3, 3, 4), rated=True)

    def _any_request(self):
        people = self.people
        table = people.table(lambda table: table.ending is None or people.odds(0.3))
        person = people.someone_at(table) if table else people.pick(PEOPLE)
        if people.odds(0.04) and (form := people.any_form()):
            return form
        if people.odds(0.65) and (press := people.any_press(person, table if people.odds(0.5) else None)):
            return press
        return people.any_command(
            person, table.place if table and people.odds(0.8) else people.somewhere(person)
        )

    @steps
    def gather(self, people):
        if people.odds(0.15):
            disturbing.try_every_option(people, people.pick(PLAYERS))
        else:
            playing.gather(people, people.pick((1, 1, 2, 3, 3, 4)), rated=people.pick((None, None, False)))

    @steps
    def play(self, people):
        if people.odds(0.2):
            playing.play_a_fixed_number_of_deals(people)
        elif table := self._table(lambda table: table.ending is None):
            playing.play(people, table, people.pick((3, 10, 30, 120)))

    @steps
    def play_by_house_rules(self, people):
        stop = people.pick(
            (disturbing.stop, disturbing.moderate, disturbing.vote, disturbing.outlast_and_play_on)
        )
        countdown = partial(own_rules.stop_a_rated_countdown, stop=stop)
        people.pick((own_rules.play_a_preset, own_rules.race_for_last_cards, own_rules.play_runs, countdown))(
            people
        )

    @steps
    def keep_rule_sets(self, people):
        rare = own_rules.fill_the_list, own_rules.change_a_set_in_use, own_rules.save_from_a_lobby
        usual = (
            own_rules.save,
            own_rules.edit,
            own_rules.rename,
            own_rules.make_default,
            own_rules.delete,
            own_rules.paste,
        )
        place = people.pick(own_rules.SERVERS)
        people.pick(rare if people.odds(0.25) else usual)(people, place)
        own_rules.start_by_typing(people, people.pick(own_rules.SERVERS))

    @steps
    def play_the_daily(self, people):
        playing.play_the_daily(people, people.pick(PEOPLE))

    @steps
    def learn_or_look_around(self, people):
        if people.odds(0.4):
            playing.learn(people, people.pick(PEOPLE))
        elif table := self._table():
            disturbing.look_around(people, table)

    @steps
    def react(self, people):
        if table := self._table(lambda table: table.live and table.match and len(table.present) > 1, (2, 3)):
            ways = disturbing.react_in_a_slow_game, disturbing.react_against_the_settings
            people.pick((*ways, *[disturbing.react] * 3))(people, table)

    @steps
    def do_anything(self, people):
        for _ in range(12):
            people.follow_through(people.take(self.world.send(self._any_request())).requests[0])

    @steps
    def do_anything_during_play(self, people):
        for _ in range(8):
            if table := self._table():
                playing.play(people, table, 2)
                disturbing.wait(people, 1, 1, 10, 25)
            people.follow_through(people.take(self.world.send(self._any_request())).requests[0])

    @steps
    def do_two_things_at_once(self, people):
        for _ in range(6):
            people.take(self.world.send(self._any_request(), self._any_request()))

    @steps
    def do_anything_in_trouble(self, people):
        for _ in range(3):
            with self.world.troubled_by(people.pick(Trouble)):
                people.take(self.world.send(self._any_request()))
            disturbing.wait(people, 12)

    @steps
    def wait(self, people):
        longest = people.pick((MINUTE, MINUTE, 6 * MINUTE, 6 * MINUTE, 40 * MINUTE, 2 * DAY, 40 * DAY))
        disturbing.wait(people, people.chance.uniform(0, longest))

    @steps
    def restart_or_change_the_clock(self, people):
        world, seconds = self.world, people.pick((1, 1, 30, 20 * MINUTE, 9 * DAY))
        if people.odds(0.6):
            people.take(world.restart(seconds, crash=people.odds(0.5)))
        elif people.odds(0.5):
            world.suspend(seconds + 10)
            people.command(people.pick(PEOPLE), people.pick(CHANNELS), "crazy8 leaderboard")
        else:
            people.take(world.set_host_clock(people.pick((-1, 1)) * people.pick((MINUTE, DAY, 3650 * DAY))))

    @steps
    def forget(self, people):
        if people.odds(0.7) and (table := people.table()):
            disturbing.forget_and_return(people, table)
        else:
            disturbing.forget(people, people.pick(PEOPLE))

    @steps
    def leave_or_pause(self, people):
        if table := self._table():
            people.pick((*[disturbing.leave_for_a_while] * 2, disturbing.pause_again_and_again))(
                people, table
            )

    @steps
    def stop(self, people):
        if table := self._rated_table() if people.odds(0.6) else self._table():
            playing.play(people, table, people.pick((0, 35)))
            ways = disturbing.stop, disturbing.moderate, disturbing.vote, disturbing.outlast_and_play_on
            people.pick(ways if table.rated else ways[:1])(people, table)

    @steps
    def park_and_recall(self, people):
        if people.odds(0.25):
            disturbing.park_two_and_choose(people, people.pick(PEOPLE))
        elif table := self._rated_table() if people.odds(0.6) else self._table():
            disturbing.park_and_recall(people, table)

    @steps
    def change_the_company(self, people):
        way = people.pick((disturbing.join_late, disturbing.remove_and_return, disturbing.forget_and_return))
        counts = (2, 3) if way is disturbing.remove_and_return else (1, 2, 3)
        if table := self._table(
            lambda table: table.kind == "Casual" and table.live and len(table.seats) >= counts[0],
            counts,
            rated=False,
        ):
            way(people, table)

    @steps
    def push_a_limit(self, people):
        if people.odds(0.25):
            disturbing.share_again_and_again(people, people.pick(PLAYERS))
        else:
            people.pick((disturbing.flood, disturbing.trade_resignations))(people, people.pick(CHANNELS))

    @steps
    def fail_and_retry(self, people):
        disturbing.fail_and_retry(people, people.pick(PEOPLE))

    @steps
    def play_slowly(self, people):
        table = people.table(lambda table: table.slow and table.live and table.match)
        if table := table or playing.gather(people, people.pick((2, 2, 3)), pace="slow"):
            for way in people.chance.sample(slow_games.WAYS, 3):
                playing.play(people, table, 3)
                way(people, table)
            playing.play(people, table, people.pick((0, 60)))

    @steps
    def challenge_or_invite(self, people):
        rare = inviting.pester, inviting.switch_challenges, inviting.hold_a_private_party
        (people.pick(rare) if people.odds(0.6) else inviting.challenge_and_answer)(people)

    @steps
    def hold_a_tournament(self, people):
        competing.hold(people)

    @steps
    def moderate(self, people):
        people.pick(moderating.WAYS)(people, people.pick(CHANNELS))

    @steps
    def tend_the_server(self, people):
        discord = self.world.discord
        if people.odds(0.6):
            disturbing.set_a_default(people, people.pick(CHANNELS))
        people.pick((disturbing.turn_a_page, slow_games.turn_a_page))(people, people.pick(PEOPLE))
        if table := people.table(lambda table: table.place.parent and table.ending is None):
            people.take(self.world.delete_thread(table.place))
        elif message := people.pick(m for m in list(discord.messages.values())[-20:] if m.viewer is None):
            discord.delete(message.id)
