"""A table as plain values, and the pure transitions between them.

The structs that make up a `Table`, and `Options`, are stored as JSON without their defaults. So renaming a
field or a tagged class, or changing a default, needs a migration.
"""
