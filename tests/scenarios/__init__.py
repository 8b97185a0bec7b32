"""The promises of a table, each tried through the real bot by people who know only their screens."""
