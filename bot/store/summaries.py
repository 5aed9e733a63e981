"""What is known of a character or a vehicle without loading it. Triggers keep the table true."""

from typing import NamedTuple

from bot.rules import slots
from bot.rules.adventuring.game_time import DAY
from bot.rules.sheets.character import Character
from bot.rules.vehicles.vehicle import Vehicle

BY_KIND = """
    SELECT id, title, slot, summaries.owner_id, lent_to, ruleset, revision, dead, needs_rest,
           kept_low_scores, for_scene, may_be_down, has_conditions, kilobytes
    FROM things INDEXED BY things_by_kind CROSS JOIN summaries USING (campaign_id, id)
    WHERE campaign_id = ? AND kind = ?
"""
BY_IDS = f"{BY_KIND} AND id IN (SELECT value FROM json_each(?))"
# The hidden combatants of a campaign's open fights, each with its fight's GM.
HIDDEN = f"""
    SELECT json_extract(value, '$.thing_id'), json_extract(body, '$.gm_id')
    FROM things, json_each(body, '$.combatants')
    WHERE campaign_id = ? AND slot >= '{slots.open_scenes("fight")}'
      AND slot < '{slots.open_scenes("fight")}~' AND json_extract(value, '$.hidden')
"""
# Everyone in a campaign's open fights, with the fight's slot and whether it has begun.
FIGHTING = f"""
    SELECT json_extract(value, '$.thing_id'), slot, json_extract(body, '$.round') > 0
    FROM things, json_each(body, '$.combatants')
    WHERE campaign_id = ? AND slot >= '{slots.open_scenes("fight")}'
      AND slot < '{slots.open_scenes("fight")}~'
"""
# Of these characters, those whose sheets list hirelings by name.
NAMING_HIRELINGS = """
    SELECT id FROM things
    WHERE campaign_id = ? AND id IN (SELECT value FROM json_each(?))
      AND instr(body, '"hirelings":[{')
"""
# Rows of `SheetTimers`, for the living.
TIMERS = f"""
    SELECT id, slot = '{slots.MONSTER}', kilobytes, (
        SELECT min(at) FROM (
            SELECT condition_end AS at UNION ALL SELECT injury_end
            UNION ALL SELECT :last_morning + {DAY} * new_injury_days)
    ), has_rounds, new_injury_days NOT NULL
    FROM things INDEXED BY things_by_kind CROSS JOIN sheet_timers USING (campaign_id, id)
    CROSS JOIN summaries USING (campaign_id, id)
    WHERE campaign_id = :campaign AND kind = 'character' AND NOT dead
"""


class SheetTimers(NamedTuple):
    """When a sheet's conditions and injuries end."""

    id: int
    is_monster: bool
    kilobytes: int
    first_end: int | None
    has_rounds: bool
    has_new_injury: bool  # whose end is not yet fixed


class Summary(NamedTuple):
    id: int
    name: str
    slot: str
    owner_id: int
    lent_to: int
    ruleset: str
    revision: int
    dead: bool = False
    needs_rest: bool = False  # short of HP, magic dice or uses, or with an injury that heals
    kept_low_scores: bool = False
    for_scene: bool = False
    may_be_down: bool = False  # at 0 HP, or dying
    has_conditions: bool = False
    kilobytes: int = 0  # as stored, rounded down

    @property
    def is_monster(self) -> bool:
        return self.slot == slots.MONSTER

    @property
    def player_id(self) -> int:
        return self.lent_to or self.owner_id

    def is_played_by(self, user_id: int) -> bool:
        return bool(user_id) and user_id in (self.owner_id, self.lent_to)


def summarise(thing: Character | Vehicle, stored_body: str) -> Summary:
    keys = (thing.id, thing.title(), thing.slot(), thing.owner())
    kilobytes = len(stored_body.encode()) // 1000
    summary = Summary(*keys, 0, thing.ruleset, thing.revision, kilobytes=kilobytes)
    if isinstance(thing, Vehicle):
        return summary
    return summary._replace(
        lent_to=thing.lent_to,
        dead=thing.body.dead,
        needs_rest=thing.hp < thing.max_hp
        or thing.magic_dice < thing.max_magic_dice
        or any(each.used for each in thing.features)
        or any(each.days for each in thing.body.injuries),
        kept_low_scores=thing.kept_low_scores,
        for_scene=bool(thing.monster and thing.monster.for_scene),
        may_be_down=thing.hp == 0 or thing.body.dying_rounds is not None,
        has_conditions=bool(thing.conditions),
    )
