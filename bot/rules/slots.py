"""Slot keys: the indexed strings that stored things are looked up by.

They are in every database, so a released key never changes. A prefix is for `Tx.under_slot`.
"""

from bot.rules.text import fold

GAME_TIME = "game-time"
HIDDEN_CLOCK = "hidden-clock"
HIDDEN_NOTE = "hidden-note"
HIDDEN_TABLE = "hidden-table"
MONSTER = "monster"
STASH = "stash"
# Prefixes.
BOARDS = "board:"
ENDED_SCENES = "over:"
HIRELINGS = "hireling:"
OPEN_SCENES = "scene:"
OWNED_CHARACTERS = "owner:"
STAND_INS = "stand-in:"
TICKETS = "ticket:"


def board(scene_id: int) -> str:
    return f"{BOARDS}{scene_id}"


def call(channel_id: int) -> str:
    return f"call:{channel_id}"


def delve(channel_id: int) -> str:
    return f"delve:{channel_id}"


def encounter(channel_id: int) -> str:
    return f"encounter:{channel_id}"


def hirelings_of(employer_id: int) -> str:
    return f"{HIRELINGS}{employer_id}"


def loot(channel_id: int) -> str:
    return f"loot:{channel_id}"


def macros(user_id: int) -> str:
    return f"macros:{user_id}"


def melee(channel_id: int, attacker_id: int) -> str:
    return f"{melees(channel_id)}{attacker_id}"


def melees(channel_id: int) -> str:
    """A prefix."""
    return f"melee:{channel_id}:"


def open_scenes(family: str) -> str:
    """A prefix."""
    return f"{OPEN_SCENES}{family}:"


def owned_by(user_id: int) -> str:
    return f"{OWNED_CHARACTERS}{user_id}"


def player(user_id: int) -> str:
    return f"player:{user_id}"


def scene(family: str, channel_id: int, ended: bool = False) -> str:
    return f"{ENDED_SCENES if ended else OPEN_SCENES}{family}:{channel_id}"


def school(name: str) -> str:
    return f"school:{fold(name)}"


def settled_attacks(character_id: int) -> str:
    """A prefix, which the attack's id follows."""
    return f"attack:settled:{character_id}:"


def stand_in(table_key: str) -> str:
    return f"{STAND_INS}{table_key}"


def ticket(issued: float) -> str:
    """Sorts by age, so that old tickets can be swept through the index."""
    return f"{TICKETS}{int(issued):012d}"


def waiting_attacks(channel_id: int) -> str:
    """A prefix, which the attack's id follows."""
    return f"attack:waiting:{channel_id}:"
