"""A table's options as the options of a slash command."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from discord import app_commands

from bot.model.option import Option
from bot.model.options import OPTIONS

Callback = Callable[..., Any]


def taking(*names: str, without: object = "") -> Callable[[Callback], Callback]:
    """Gives a command these options in place of its `**given`. `without` is a value that it does not offer."""
    return partial(_with_options, names=names, without=without)


def as_typed(given: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in given.items() if value is not None}


def _annotation(option: Option) -> object:
    numbers = [value for value in option.values if isinstance(value, int)]
    if len(numbers) < len(option.values):
        return str
    return bool if isinstance(numbers[0], bool) else app_commands.Range[int, min(numbers), max(numbers)]


def _with_options(callback: Callback, names: tuple[str, ...], without: object) -> Callback:
    """discord.py reads a command's options from its signature, so this writes one from their declarations."""
    options = {name: OPTIONS[name] for name in names}
    *leading, _ = inspect.signature(callback).parameters.values()
    typed = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(option))
        for name, option in options.items()
    ]
    callback.__signature__ = inspect.Signature([*leading, *typed])  # type: ignore[attr-defined]
    choices = {
        name: [
            app_commands.Choice(name=meant.word, value=str(value))
            for value, meant in option.values.items()
            if value != without
        ]
        for name, option in options.items()
        if _annotation(option) is str and name != "rules"
    }
    described = app_commands.describe(**{name: option.description or "" for name, option in options.items()})
    return described(app_commands.choices(**choices)(callback))
