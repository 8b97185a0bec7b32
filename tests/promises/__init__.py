"""The ten promises of a table, as invariants of one state machine over the real bot and a real database."""
