"""A table as plain values: its options, seats, people and clocks."""
