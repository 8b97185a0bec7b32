"""Plays `crazy8 demo` in Chromium with three tabs, and counts what goes wrong. It takes a few minutes."""
