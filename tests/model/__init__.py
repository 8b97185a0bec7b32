"""Properties of the pure parts: settling a match, ratings and names."""
