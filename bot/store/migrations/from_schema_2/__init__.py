"""Schema 2 to 3. Nothing outside this package knows the old format."""
