"""The rules of Chinese Ten, in plain Python. The names listed here are the public ones."""

from tracker.engine.captures import Play
from tracker.engine.cards import DECK, Card, cards
from tracker.engine.deals import Deal
from tracker.engine.errors import AgainstTheRules, Unreadable
from tracker.engine.rules import Rules
from tracker.engine.scoring import Result, check_scores, settle
from tracker.engine.state import State, new_game
from tracker.engine.view import View

__all__ = [
    "DECK",
    "AgainstTheRules",
    "Card",
    "Deal",
    "Play",
    "Result",
    "Rules",
    "State",
    "Unreadable",
    "View",
    "cards",
    "check_scores",
    "new_game",
    "settle",
]
