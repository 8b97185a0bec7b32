"""Programs for developers that are not tests."""
