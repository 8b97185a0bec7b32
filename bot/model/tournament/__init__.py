"""A tournament as plain values. It is stored as JSON, like a table."""
