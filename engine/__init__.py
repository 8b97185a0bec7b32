"""Crazy Eights itself: no I/O, no clock and no Discord."""
