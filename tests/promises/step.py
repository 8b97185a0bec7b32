"""All that one step was seen to do."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tests.promises.cast import BY_ID, Person, Place
from tests.promises.fake_discord import Write
from tests.promises.screens import Control, Seen
from tests.promises.tables import Table
from tests.promises.tournaments import Tournament

SHARING = ("sharestats", "shareranking", "shareseason")
CHALLENGING = ("/crazy8 challenge", "/Challenge")
TYPING = "crazy8 start rules:"
SHOWING_STATS = ("/crazy8 stats", "sharestats")


class Trouble(Enum):
    # Nothing new can be posted in public, and no thread made.
    POSTS_FAIL = auto()
    # The same, except that a thread can be made.
    MESSAGES_FAIL = auto()
    DATABASE_LOCKED = auto()
    # As during a backup: the journal cannot be emptied.
    LONG_READ = auto()


@dataclass(eq=False)
class Request:
    """A command, a press, a form sent back, or typing into a command."""

    person: Person
    place: Place
    interaction: object
    command: str | None = None
    # A command's options, or a form's texts by label.
    options: dict = field(default_factory=dict)
    control: Control | None = None
    # The screen that the control was on.
    on: Seen | None = None
    in_private: bool = False
    # A client may still show a message that has been deleted.
    on_deleted: bool = False
    # The table that the control names, as it stood when it was pressed.
    found: Table | None = None
    # The last thing that its token showed to the person who made it, or what they shared.
    answer: Write | None = None
    # The events of its own task, and of the tasks and timers that it started.
    caused: list = field(default_factory=list)

    def __post_init__(self):
        self.action = f"/{self.command}" if self.command else self.control.action

    @property
    def told(self):
        return "" if self.answer is None else self.answer.seen.text

    @property
    def about(self):
        """The people whom it names: typed, picked, or carried by its button."""
        if self.control is None:
            return [self.options["player"]] if "player" in self.options else []
        carried = (BY_ID.get(int(each)) for each in self.control.arguments if each.isdecimal())
        return [*self.control.picked_people, *filter(None, carried)]

    def pressed(self, *labels):
        return self.control is not None and self.control.label.startswith(labels)

    def __str__(self):
        if self.command:
            return f"{self.person} types {self.action} {self.options or ''} in {self.place}"
        control = self.control
        sent = control.value or self.options or ""
        return f"{self.person} presses '{control.label}' ({control.custom_id}) {sent} in {self.place}"


class Change(NamedTuple):
    """One commit to a table."""

    at: float
    before: Table | None
    after: Table
    # None when a deadline or a message's fate made it.
    request: Request | None

    def by(self, *actions):
        return self.request is not None and self.request.action in actions

    @property
    def new_events(self):
        """What it made public in a deal that was already under way."""
        before, after = self.before and self.before.match, self.after.match
        if before is None or before.deal_number != after.deal_number:
            return ()
        return after.deal.history[len(before.deal.history) :]

    @property
    def is_reaction(self):
        return self.by("react") and self.before.reactions != self.after.reactions


class TournamentChange(NamedTuple):
    at: float
    before: Tournament | None
    after: Tournament
    request: Request | None

    by = Change.by


class Downtime(NamedTuple):
    since: float
    at: float
    # Whether the bot had no chance to note when it began.
    sudden: bool = True


class Step(NamedTuple):
    what: str
    ended: float
    requests: tuple[Request, ...]
    # Changes, writes, threads, bot-token requests and downtime, in the order that they happened.
    events: list
    errors: list[str]
    trouble: Trouble | None

    def __str__(self):
        what = self.what or " & ".join(map(str, self.requests))
        return f"{what} [{self.trouble.name}]" if self.trouble else what

    @property
    def changes(self):
        return [event for event in self.events if isinstance(event, Change)]

    def public_posts(self, request):
        """The new messages that a request's token showed to everyone, mentions aside."""
        return [
            event
            for event in self.events
            if isinstance(event, Write)
            and event.token is request.interaction
            and event.new
            and event.message.viewer is None
            and not event.pinged
        ]
