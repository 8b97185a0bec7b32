"""Everything that can serve a request."""

from msgspec import Struct

from bot.publish.announcer import Announcer
from bot.publish.lateness import Lateness
from bot.publish.publisher import Publisher
from bot.publish.threads import Threads
from bot.runtime.admission import Admission
from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.meters import Meters
from bot.runtime.settings import Settings
from bot.service.challenges import Challenges
from bot.service.coaching import Coaching
from bot.service.dailies import Dailies
from bot.service.finder import Finder
from bot.service.forgetting import Forgetting
from bot.service.housekeeping import Housekeeping
from bot.service.lobbies import Lobbies
from bot.service.moderating import Moderating
from bot.service.records import Records
from bot.service.tables import Tables
from bot.service.tournaments import Tournaments
from bot.store.stores import Stores


class Services(Struct, frozen=True, kw_only=True):
    settings: Settings
    clock: Clock
    background: Background
    meters: Meters
    admission: Admission
    lateness: Lateness
    stores: Stores
    tables: Tables
    lobbies: Lobbies
    finder: Finder
    coaching: Coaching
    records: Records
    dailies: Dailies
    forgetting: Forgetting
    housekeeping: Housekeeping
    publisher: Publisher
    threads: Threads
    tournaments: Tournaments
    announcer: Announcer
    challenges: Challenges
    moderating: Moderating
