"""Turn an encounter into a fight or a chase, with its monsters and the party in it."""

from dataclasses import dataclass

from bot.play import access, scenes
from bot.play.adventuring import encounters
from bot.play.bestiary import bestiary, monster_cleanup, monsters
from bot.play.bestiary.monsters import SpawnedGroup
from bot.play.chases.high import high_chase, sides
from bot.play.fights import fight_roster, fights
from bot.play.sheets import roster
from bot.rules.adventuring.encounter import Encounter
from bot.rules.bestiary.monster_lookup import MonsterRequest
from bot.rules.errors import Refusal
from bot.rules.fights import fight_order
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.scene import Scene
from bot.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class OpenedScene:
    scene: Scene
    left_out: str  # who of the party couldn't come, and why


def fight(tx: Tx, key: int) -> OpenedScene:
    """A party that fled may still fight, once the chase is over and unless it got away."""
    encounter = encounters.unfought(tx, key)
    chase = tx.get(Scene, encounter.chase_id)
    if chase and not chase.ended:
        raise Refusal("The party is fleeing from that. Finish the chase, or use `/chase end`.")
    if chase and chase.party_won():
        raise Refusal("The party got away from that.")
    gm_id = _scene_gm(tx, encounter)
    opened, _ = fight_roster.start(tx, None, None)
    opened.gm_id, encounter.fight_id = gm_id, opened.id
    for group in _spawn(tx, encounter, opened):
        tx.log(fight_order.join(opened, group.monsters, "foes"))
    fights.sync_combatants(tx, opened)
    return OpenedScene(opened, scenes.enter_party(tx, opened, fight_roster.bring))


def flee(tx: Tx, key: int) -> OpenedScene:
    encounter = encounters.undecided(tx, key)
    gm_id = _scene_gm(tx, encounter)
    chase = high_chase.start(tx)
    chase.gm_id, encounter.chase_id = gm_id, chase.id
    for group in _spawn(tx, encounter, chase):
        sides.add_foes(tx, chase, group.monsters)
    high_chase.advance_chase(tx, chase)
    return OpenedScene(chase, scenes.enter_party(tx, chase, high_chase.add_by_name))


def _scene_gm(tx: Tx, encounter: Encounter) -> int:
    """Whoever runs a scene sees its monsters' numbers, so a player's press leaves it to the GM."""
    if tx.is_gm:
        return tx.caller.user_id
    if not encounter.gm_id:
        if any(bestiary.is_own(tx, each.name) or each.block for each in encounter.sighting.groups):
            access.require_gm(tx, "bring in the campaign's own monsters")
        return tx.caller.user_id
    if not any(each.is_played_by(tx.caller.user_id) for each in roster.party(tx)):
        raise Refusal(
            "Only a GM, or somebody in the party, decides that. "
            "Make a character with `/character create`."
        )
    return encounter.gm_id


def _spawn(tx: Tx, encounter: Encounter, scene: Scene) -> list[SpawnedGroup]:
    groups = encounter.sighting.groups
    if not groups:
        raise Refusal("No monster is known there. A GM can press **Monsters** to say who it is.")
    if (total := sum(each.count for each in groups)) > MOST_COMBATANTS:
        raise Refusal(
            f"That is {total:,} monsters, and the limit is {MOST_COMBATANTS}. "
            "A GM can press **Monsters** to bring fewer."
        )
    monster_cleanup.delete_orphans(tx)
    encounter.is_met = True
    blocks = [each.block or bestiary.block_named(tx, each.name) for each in groups]
    return [
        monsters.spawn_group(tx, MonsterRequest(block, str(group.count)), scene)
        for block, group in zip(blocks, groups, strict=True)
    ]
