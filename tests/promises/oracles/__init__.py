"""One oracle for each promise. None of them calls the bot's own settlement, deadlines or limits."""

from tests.promises.oracles.credit_is_true import CreditIsTrue
from tests.promises.oracles.forgotten_means_gone import ForgottenMeansGone
from tests.promises.oracles.no_surprises import NoSurprises
from tests.promises.oracles.nobody_is_pestered import NobodyIsPestered
from tests.promises.oracles.nobody_stalls import NobodyStalls
from tests.promises.oracles.nothing_goes_wrong import NothingGoesWrong
from tests.promises.oracles.one_hand_a_deal import OneHandADeal
from tests.promises.oracles.one_story import OneStory
from tests.promises.oracles.only_cards_decide import OnlyCardsDecide
from tests.promises.oracles.places_stay_apart import PlacesStayApart
from tests.promises.oracles.said_means_done import SaidMeansDone

PROMISES = (
    NobodyStalls,
    NobodyIsPestered,
    OneStory,
    OnlyCardsDecide,
    CreditIsTrue,
    NoSurprises,
    OneHandADeal,
    SaidMeansDone,
    ForgottenMeansGone,
    PlacesStayApart,
)
ALL = (*PROMISES, NothingGoesWrong)
