"""Mutation testing: how many small faults in the engine, the model and the service the tests notice."""
