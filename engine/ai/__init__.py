"""Computer players. Each decides from a seat's view alone."""
