"""Every way a table changes. Each is a pure function of a game, a request and the time, or raises a refusal."""
