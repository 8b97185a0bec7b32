"""What every oracle is told: each event of a step in order, after the ledger has noted it, and then the step."""


class Oracle:
    def __init__(self, world, ledger):
        self.world, self.ledger = world, ledger
        self.broken = []

    def require(self, holds, otherwise, *about):
        if not holds:
            self.broken.append(f"{otherwise}: {', '.join(map(str, about))}")

    def on_change(self, change):
        pass

    def on_tournament(self, change):
        pass

    def on_write(self, write):
        pass

    def on_thread(self, made):
        pass

    def on_downtime(self, downtime):
        pass

    def after_step(self, step):
        pass
