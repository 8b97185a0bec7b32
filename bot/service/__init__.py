"""Whatever needs the store or the clock. `Tables` and `Tournaments` are the only writers of theirs."""
