"""Damage, injuries and death."""

from bot.rules.damage.dying import NO_FAREWELL
from bot.rules.rulesets.combat_rules import DeathMode
from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic, ruling

_AT_ZERO: dict[DeathMode, list[str]] = {
    "brutal": ["**Brutal:** you die at 0 HP."],
    "ruthless": ["**Ruthless:** at 0 HP, the next hit kills you."],
    "perilous": [
        "**Perilous:** at 0 HP, each further hit kills you on a d20 at or under its damage.",
        ruling("Perilous is the default."),
    ],
    "mangling": [
        "**Mangling:** dropping to 0 HP injures you, and so does every later hit. "
        "You die of an injury to a part that is already lost.",
    ],
    "tragic": [
        "**Tragic:** dropping to 0 HP, and every later hit, costs one of three marks: prone, "
        "disadvantage (both at 0) or a lasting injury. A critical costs two. Past three, you die.",
        "Healing clears one mark.",
        ruling("They are marked in that order, and a button trades a fresh mark for another."),
    ],
    "bleeding": [
        "At 0 HP you have a hit die of rounds to live. As each begins, "
        "a 20 on a d20 brings you round, healed by a hit die.",
        "A single blow of at least double your max HP is instant death.",
        ruling("While down you neither act nor run. Any healing stops the count."),
    ],
    "down": [ruling("At 0 HP you are down, and neither act nor run. The GM decides the rest.")],
    "fatal": [
        "**Fatal wounds:** each hit that leaves you below 0 HP rolls X: 1d12 + the HP below 0 + "
        "the injuries you carry. A d6 places it: 1 arm, 2 leg, 3–4 torso, 5–6 head.",
        "The place is hurt for X days. At 11 or more, add a fatal wound and a lasting injury. "
        "At 16 or more, add X − 15 more fatal wounds.",
        "With a fatal wound you are down, and die unless all are gone in three rounds. Each round "
        "you shed one on a 1 on a d6, and two allies can each spend a turn on **Tend wounds**, "
        "which removes one on a d20 at or under half their INT.",
        ruling("Every injury on the sheet counts towards X. A night's rest is a day."),
        ruling("New wounds don't restart the three rounds. Healing to above 0 HP closes them all."),
    ],
}
_INJURIES = [
    ruling(
        "An injury's place is a d4 (arm, leg, torso, head), or the soul for magic. "
        "Its row is the damage, 8 at most. Row 8 of the torso, head or soul is death."
    ),
    ruling("Losing the same part twice kills, as does any injury to a limb that is gone."),
]


def _lines(rules: Ruleset) -> list[str]:
    mode = rules.combat.death
    floor = "" if mode == "fatal" else ", and HP stops at 0"
    lines = [ruling(f"Damage is never below 0{floor}."), *_AT_ZERO[mode]]
    if mode not in (*NO_FAREWELL, "brutal"):
        lines.append(ruling("At 0 HP you carry on until you are dead."))
    if mode == "fatal" and rules.time.enabled:
        lines.append(ruling("In game time an injury loses a day each morning, rested or not."))
    if mode == "fatal" and any(rest.only_to_zero for rest in rules.rests.values()):
        lines.append("Below 0 HP, a rest heals only to 0.")
    if mode in ("mangling", "tragic") or rules.combat.desperate_block:
        lines += _INJURIES
    if mode not in NO_FAREWELL:
        lines.append(
            "As you die, pick: a final act that can't fail, or a minute to drag yourself away."
        )
    return [
        *lines,
        "A monster dies at 0. The dead keep their sheets, and a GM can `/character revive` them.",
    ]


TOPIC = Topic(
    "death",
    "Damage and death",
    _lines,
    ("damage", "heal", "character injure", "character cure", "character kill", "character revive"),
)
