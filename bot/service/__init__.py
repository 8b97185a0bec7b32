"""What a request does to a table. `Tables` runs the changes; the other modules are pure."""
