"""Create monsters from the bestiary or from a stat line."""

from dataclasses import dataclass
from itertools import groupby

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup
from bot.play.rulesets import HasRuleset, rules_for
from bot.rules import dice, names, slots
from bot.rules.bestiary import monster_lookup, spawning
from bot.rules.bestiary.monster_lookup import MonsterRequest
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.errors import Refusal, require_within
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.text import NAME_LENGTH, bold, clean_name, clip, fold, plural
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx

MOST_IN_PLAY = 500


@dataclass(frozen=True, slots=True)
class SpawnedGroup:
    """Monsters of one kind that were created together, with the parsed request."""

    wanted: MonsterRequest
    rules: Ruleset
    monsters: list[Character]
    given_names: list[str]  # one for each, with no number and no sign of being hidden


def known_blocks(tx: Tx) -> list[StatBlock]:
    return monster_lookup.merged_with_built_in([entry.block for entry in tx.scan(BestiaryEntry)])


def spawn(tx: Tx, text: str) -> list[Character]:
    """Store the monsters that a bestiary name or a stat line asks for. It logs nothing.

    Those made while the channel has an open scene are deleted once they are in none.
    """
    scene = scenes.open_here(tx, "fight") or scenes.open_here(tx, "chase")
    return [monster for band in spawn_groups(tx, text, scene) for monster in band.monsters]


def spawn_groups(
    tx: Tx,
    text: str,
    scene: Scene | None,
    name: str | None = None,
    crab: bool = False,
    hidden: bool = False,
) -> list[SpawnedGroup]:
    monster_cleanup.delete_orphans(tx)
    asked = _read_requests(tx, text)
    if name is not None and len(asked) > 1:
        raise Refusal("`name:` fits one kind of monster. Add each kind on its own.")
    for wanted in asked:
        if crab:
            wanted.block = monster_lookup.roll_crab(tx.rng_for(0)).of(wanted.block)
    return [spawn_group(tx, wanted, scene, name, hidden) for wanted in asked]


def _given_names(wanted: MonsterRequest, typed: str | None, count: int) -> list[str]:
    """One name renames the kind. Several, between commas, name each monster."""
    if typed and count > 1 and "," in typed:
        given = [clean_name(part) for part in typed.split(",") if part.strip()]
        if len(given) != count:
            raise Refusal(
                f"That is {plural(len(given), 'name')} for {count} monsters. "
                "Give one each, or one name with no comma for them all."
            )
        return given
    if typed is not None:
        wanted.block = wanted.block.model_copy(update={"name": clean_name(typed)})
    return [wanted.block.name] * count


def _read_requests(tx: Tx, text: str) -> list[MonsterRequest]:
    """Whoever runs a scene sees its monsters' stats, so the campaign's own are for its GMs."""
    asked = monster_lookup.read_requests(text, known_blocks(tx))
    if tx.is_gm:
        return asked
    try:
        return monster_lookup.read_requests(text, monster_lookup.built_in())
    except Refusal:
        access.require_gm(tx, "bring in the campaign's own monsters")
        raise


def spawn_group(
    tx: Tx,
    wanted: MonsterRequest,
    scene: Scene | None,
    typed_name: str | None = None,
    hidden: bool = False,
) -> SpawnedGroup:
    """The caller has checked who may."""
    follows: HasRuleset = scene or tx.campaign
    block, rules, rng = wanted.block, rules_for(tx, follows), tx.rng_for(0)
    count = dice.roll_one(wanted.count, rng).total
    if count < 1:
        raise Refusal(f"That comes to no {bold(block.name)} at all. Ask for 1 or more.")
    require_within(MOST_COMBATANTS, count, "monsters at a time")
    require_within(MOST_IN_PLAY, len(tx.slots_under(slots.MONSTER)) + count, "monsters in play")
    given = _given_names(wanted, typed_name, count)
    block, taken = wanted.block, list(tx.titles(Character).values())
    for stem, alike in groupby(given):
        shown = clip(f"hidden {stem}", NAME_LENGTH) if hidden else stem
        taken += spawning.unused_names(shown, len(list(alike)), taken)
    monsters = []
    for name in taken[-count:]:
        character = spawning.create_monster(block, name, rules, spawning.roll_hp(block, rules, rng))
        character.ruleset, character.revision = follows.ruleset, follows.revision
        assert character.monster
        character.monster.for_scene = scene is not None
        monsters.append(tx.add(character))
    return SpawnedGroup(wanted, rules, monsters, given)


def find_existing(tx: Tx, typed: str | int, scene: Scene) -> Character | Vehicle | None:
    """The character or vehicle that a name matches. None if it asks for a new monster.

    A whole name comes first, then the bestiary, then part of a player's or vehicle's name.
    """
    if isinstance(typed, int):
        return access.find_character(tx, typed)
    monster_cleanup.delete_orphans(tx)
    titles = access.known_titles(tx) | tx.titles(Vehicle)
    in_play = tx.slots_under(slots.MONSTER)
    blocks = known_blocks(tx)
    is_known = monster_lookup.is_known(typed, blocks)
    # "goblin" asks for another goblin, even when one of that name exists.
    whole = {n: title for n, title in titles.items() if fold(title) == fold(typed)}
    offered = {n: title for n, title in whole.items() if not (is_known and n in in_play)}
    if is_known and offered.keys() <= scene.member_ids():
        return None
    offered = offered or {n: title for n, title in titles.items() if n not in in_play}
    if not names.matches(typed, offered, offered.__getitem__):
        guess = names.closest(typed, [*offered.values(), *(block.name for block in blocks)])
        if guess in offered.values() and not any(map(str.isdigit, typed)):
            raise Refusal(
                f"Nobody here is called {bold(clip(typed, 80))}. Did you mean {bold(guess or '')}?"
            )
        return None
    number = names.find(typed, offered, offered.__getitem__, "character")
    return tx.get(Character, number) or tx.get(Vehicle, number)
