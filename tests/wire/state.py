"""What Discord holds: servers, channels, the application, and the time."""

from collections import OrderedDict, deque
from dataclasses import dataclass, field
from itertools import count

from discord import Permissions

from tests.wire.unknowns import Unknowns

DISCORD_EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 800_000_000_000_000_008
FIRST_USER_ID = 900_000_000_000_000_001
TEXT_CHANNEL, DM, GROUP_DM, ANNOUNCEMENTS, THREAD, PRIVATE_THREAD = 0, 1, 3, 5, 11, 12
SERVER_INSTALL, USER_INSTALL = 0, 1
MOST_KEPT = 1000


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    locale: str
    has_bot: bool
    # Whether the server installed the app without its bot. With neither, members have it on their accounts.
    commands_only: bool = False
    most_active_threads: int = 1000
    channels: dict = field(default_factory=dict, repr=False)
    windows: dict = field(default_factory=dict, repr=False)


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    type: int
    name: str
    # The bot's, changed in place with ``update(send_messages=False)``. A thread shares its parent's.
    permissions: Permissions
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipients: tuple = ()
    user_install: bool = False
    # A DM whose person takes no messages from the bot.
    closed: bool = False
    slow_mode: int = 0
    owner_id: int = 1
    archive_after: int = 1440
    # When a thread was last made, posted in or unarchived. Edits and clicks do not count.
    active_at: float = 0
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    last_message_id: int | None = None
    public: dict = field(default_factory=dict, repr=False)
    nonces: dict = field(default_factory=dict, repr=False)
    windows: dict = field(default_factory=dict, repr=False)

    @property
    def is_thread(self):
        return self.parent is not None

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else self.type == DM

    @property
    def install(self):
        """The kind of install that brings the app here."""
        by_a_server = self.guild.has_bot or self.guild.commands_only if self.guild else not self.user_install
        return SERVER_INSTALL if by_a_server else USER_INSTALL

    @property
    def messages(self):
        """What everyone sees, oldest first."""
        return list(self.public.values())

    @property
    def threads(self):
        return [other for other in self.guild.channels.values() if other.parent is self]


class State:
    def __init__(self, clock):
        self._clock = clock
        self._ahead = 0.0
        self._last_id = 0
        # Accounts are older than the test, so their ids owe nothing to its clock.
        self.user_ids = count(FIRST_USER_ID)
        self.guilds = {}
        self.channels = {}
        # By token, oldest first, until the token expires.
        self.interactions = OrderedDict()
        # By guild id, with the global ones under None.
        self.commands = {}
        self.commands_created = 0
        # The kinds of install that the application allows.
        self.installs = {SERVER_INSTALL, USER_INSTALL}
        self.emojis = {}
        self.unknowns = Unknowns()
        self.violations = []
        self.pings = deque(maxlen=MOST_KEPT)
        self.on_write = []
        # Called with each interaction and its data, as it is sent.
        self.on_send = []

    def now(self):
        return self._clock() + self._ahead

    def advance(self, seconds):
        """Move the stand-in's clock forward. The bot's own timers do not notice."""
        self._ahead += seconds

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def note_violation(self, problem):
        if len(self.violations) < MOST_KEPT:
            self.violations.append(problem)
