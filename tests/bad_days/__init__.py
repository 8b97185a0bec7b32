"""The real bot, in this process, against the stand-in, on a clock that skips every wait."""
