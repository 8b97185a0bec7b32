"""Thin: read an interaction, call the service, answer."""
