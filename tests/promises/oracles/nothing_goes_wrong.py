"""Not a promise, but a bot that failed every request would keep most of them."""

from tests.promises.oracles.oracle import Oracle
from tests.promises.step import Trouble


class NothingGoesWrong(Oracle):
    def after_step(self, step):
        if step.trouble is not Trouble.DATABASE_LOCKED:
            self.require(not step.errors, "an error is logged", *step.errors)
        for request in step.requests:
            self.require(request.interaction.acknowledged or step.trouble, "no answer", request)
