"""The 2d6 reaction roll."""

from typing import Literal

from bot.rules.chance import Rng
from bot.rules.events import Event
from bot.rules.rulesets.encounter_rules import EncounterRules
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, signed

Attitude = Literal["attack", "unfriendly", "talk", "friendly"]
VERDICTS: dict[Attitude, str] = {
    "attack": "They attack",
    "unfriendly": "They are unfriendly",
    "talk": "They will talk",
    "friendly": "They are friendly",
}


class ReactionRolled(Event):
    TAG = "ReactionRolled"

    leader: str
    faces: list[int]
    modifier: int
    attitude: Attitude

    def work(self) -> str:
        faces, total = ", ".join(map(str, self.faces)), sum(self.faces) + self.modifier
        return f"2d6 ({faces}) {signed(self.modifier)} CHA = **{total}**"

    def line(self) -> str:
        return f"Reaction to {bold(self.leader)}: {self.work()}. {VERDICTS[self.attitude]}."


def roll_reaction(leader: Sheet, rules: EncounterRules, rng: Rng) -> ReactionRolled:
    faces, modifier = list(rng.dice(2, 6)), leader.modifier("cha")
    steps = (rules.unfriendly_from, rules.talks_from, rules.friendly_from)
    attitude = list(VERDICTS)[sum(sum(faces) + modifier >= step for step in steps)]
    return ReactionRolled(leader=leader.name, faces=faces, modifier=modifier, attitude=attitude)
