"""What is asked before leaving a rated slow game, where the three turns can pass in seconds."""

from bot.model.table import Table
from bot.ui.components import Screen
from bot.ui.custom_ids import Action
from bot.ui.formatter import Formatter
from bot.ui.questions import _about, _yes_or_no
from engine.view import PublicView


def leave_question(table: Table, public: PublicView | None, stage: int, fmt: Formatter) -> Screen:
    say = fmt.say
    question = say("Leave this rated match? The AI plays your turns at once, and each counts as missed.")
    cost = f"**{say('Missing three turns in a row puts you out, below those who stay.')}**"
    return (
        _about(table, public, fmt, question, cost),
        *_yes_or_no(say("Yes, leave"), table, Action.LEAVE, stage, fmt),
    )
