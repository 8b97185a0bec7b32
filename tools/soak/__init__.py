"""Long runs of the real bot process against the stand-in: `python -m tools.soak --help`."""
