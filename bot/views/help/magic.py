"""Magic dice."""

from bot.rules.magic.spellbook import returning_faces
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import safe
from bot.views.help import Topic, ruling

_SPELL_COMMANDS = (
    "list library learn add paste remove end returns dooms "
    "school join leave school-add school-remove"
)
_TIMED = (
    "A spell or a mishap that says how long it lasts goes on the sheet, and ends when that much "
    "game time has passed. `/condition clear:True` ends one early."
)


def lines(rules: Ruleset) -> list[str]:
    magic = rules.magic
    if not magic.enabled:
        return [f"There are no magic dice. {safe(magic.instead)}".strip()]
    doom = safe(magic.doom_name)
    perils = (
        f"A mishap is rolled on the school's table, or the general one. Each {doom} is the next "
        "of three, and the sheet counts them."
        if magic.mishaps == "tables"
        else f"A mishap or {doom} is only announced, and the GM says what happens. "
        f"The sheet counts each {doom}."
    )
    return [
        f"A caster has a pool of d{magic.die}s, 10 at most, and chooses how many to roll.",
        ruling(
            f"A die returns to the pool on {returning_faces(magic.returns_on)}. "
            "Any other is spent until a rest restores it."
        ),
        "In a spell's text, `[dice]` is how many were rolled and `[sum]` is their total; "
        "`[highest]` and `[lowest]` work too.",
        f"Doubles are a **mishap**. Triples or more are a **{doom}**.",
        ruling(f"A cast brings one mishap or one {doom} at most, and neither stops the spell."),
        perils,
        "A mishap can change which faces return until the caster sleeps, or take a die for a time.",
        "Extra dice, from a scroll, wand or place, count for the sum and for matches, "
        "but you don't keep them.",
        "Dice stay tied up in a sustained spell while it lasts.",
        ruling("They then return or are spent as they fell. After a rest, they all return."),
        *([_TIMED] if rules.time.enabled else []),
        ruling(
            "A cast's buttons let the caster harm any monster. "
            "Harm or healing for another player's character waits for them, or a GM, to accept it."
        ),
        "`/spell paste` and `/spell school-add` take a blog's text as it is. If I had to guess or "
        "leave a line out, you get a preview first, with **Keep** and **Fix it**.",
    ]


TOPIC = Topic(
    "magic",
    "Magic",
    lines,
    ("cast", "odds cast", *(f"spell {each}" for each in _SPELL_COMMANDS.split())),
    dict.fromkeys(("cast", "odds cast", "spell"), lambda rules: rules.magic.enabled),
)
