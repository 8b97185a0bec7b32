"""Training for the expert's network."""
