"""A fault in how the bot is set up."""


class SetupError(Exception):
    """Its message tells the operator what to do, and is shown with no traceback."""
