"""What Discord holds: servers, channels, the application, and the time."""

from collections import OrderedDict, deque
from dataclasses import dataclass, field

from discord import Permissions

DISCORD_EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 800_000_000_000_000_008
TEXT_CHANNEL, DM, GROUP_DM, THREAD = 0, 1, 3, 11
MOST_KEPT = 1000


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    locale: str
    # False where the app is there only because a member installed it on their account.
    has_bot: bool
    channels: dict = field(default_factory=dict, repr=False)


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
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    last_message_id: int | None = None
    public: dict = field(default_factory=dict, repr=False)
    nonces: dict = field(default_factory=dict, repr=False)
    windows: dict = field(default_factory=dict, repr=False)

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else not self.user_install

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
        self.guilds = {}
        self.channels = {}
        # By token, oldest first, until the token expires.
        self.interactions = OrderedDict()
        # By guild id, with the global ones under None.
        self.commands = {}
        self.emojis = {}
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
