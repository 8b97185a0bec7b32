"""What decides a network's weights. The command line reads this without the training libraries."""

from msgspec import Struct

from engine.ai.expert import Speciality

BATCHES = {Speciality.DUEL: 16_000, Speciality.GROUP: 20_000}
BATCH_DEALS = 512
PRECISIONS = ("bfloat16", "float32")


class Plan(Struct, frozen=True):
    speciality: Speciality
    seed: int
    batches: int
    batch_deals: int
    precision: str


class CheckpointError(Exception):
    pass
