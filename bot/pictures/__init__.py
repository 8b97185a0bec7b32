"""Pictures drawn in code and returned as PNG bytes: the deck, a match's score and a player's rating."""
