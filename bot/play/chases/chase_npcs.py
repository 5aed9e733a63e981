"""Character sheets for a chase's NPCs and sheetless runners, so that they can fight and be hurt."""

from dataclasses import replace

from bot.play import access, scenes
from bot.play.bestiary import monsters
from bot.play.chases import guest_cleanup
from bot.play.rulesets import rules_for
from bot.play.sheets.characters import MOST_IN_CAMPAIGN
from bot.rules.bestiary import monster_lookup, spawning
from bot.rules.chases.guests import Guest, average_character
from bot.rules.chases.npcs import MOST_IN_GROUP, Npc, SpeedScale, read_npcs
from bot.rules.errors import require_within
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.text import NAME_LENGTH, clip, fold
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx


def create_npcs(
    tx: Tx, chase: Scene, typed: str, speeds: SpeedScale
) -> list[tuple[Npc, list[Character]]]:
    is_known = monster_lookup.name_test(monsters.known_blocks(tx))
    made = []
    for npc in read_npcs(typed, speeds, is_known):
        members = _find_or_spawn(tx, chase, npc, is_known(npc.name))
        require_within(MOST_IN_GROUP, len(members), "NPCs in a group")
        kind = members[0].monster.kind if members[0].monster else ""
        made.append((replace(npc, name=kind) if "," in kind else npc, members))
    return made


def _find_or_spawn(tx: Tx, chase: Scene, npc: Npc, is_known: bool) -> list[Character]:
    """A monster in this channel's fight, or new ones: from the bestiary, a stat line, or 1 HD."""
    fight = scenes.open_here(tx, "fight")
    if fight and not (npc.stats or is_known) and npc.count == 1:
        known = fight.member_ids() - access.hidden_from_caller(tx)
        for each in tx.summaries(Character, known).values():
            if each.is_monster and fold(each.name) == fold(npc.name):
                access.require_revealed(tx, each.id, each.name)
                return [access.sheet_to_act_as(tx, each.id).character]
    if is_known:
        bands = monsters.spawn_groups(tx, f"{npc.name} x{npc.count}, {npc.stats}", chase)
    else:
        line = f"NPC x{npc.count}, {npc.stats or '1 HD'}"
        bands = monsters.spawn_groups(tx, line, chase, name=npc.name)
    return [monster for band in bands for monster in band.monsters]


def sheet_for_guest(tx: Tx, scene: Scene, user_id: int, name: str) -> Character:
    """The average sheet of a player with no character, made the first time that it is asked for.

    The caller puts its id among the scene's members. `guest_cleanup` deletes it afterwards.
    """
    guest_cleanup.delete_unused(tx)
    for guest in tx.all(Guest):
        is_here = guest.character_id in scene.member_ids() or not tx.held[guest.id].stored
        if guest.user_id == user_id and is_here and (own := tx.get(Character, guest.character_id)):
            return own
    taken = tx.titles(Character)
    require_within(MOST_IN_CAMPAIGN, len(taken) + 1, "characters in a campaign")
    wanted = clip(name, NAME_LENGTH) or "Guest"
    [free] = spawning.unused_names(wanted, 1, (taken | tx.titles(Vehicle)).values())
    character = average_character(free, rules_for(tx, scene))
    character.owner_id = user_id
    character.ruleset, character.revision = scene.ruleset, scene.revision
    tx.add(Guest(user_id=user_id, character_id=tx.add(character).id))
    return character
