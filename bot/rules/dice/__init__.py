"""Dice notation: text → tree → result → words."""

from bot.rules.dice.errors import DiceError
from bot.rules.dice.parser import parse
from bot.rules.dice.roller import Rolled, formula, kept_and_total, roll, roll_one
from bot.rules.dice.words import readings, work

__all__ = [
    "DiceError",
    "Rolled",
    "formula",
    "kept_and_total",
    "parse",
    "readings",
    "roll",
    "roll_one",
    "work",
]
