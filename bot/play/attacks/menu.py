"""The private menu behind an Attack button: a weapon and a target, for one press."""

from bot.play import access, scenes, tickets
from bot.play.attacks import attack_context, attacking, turn_end
from bot.play.damage import targeting
from bot.play.fights import fights
from bot.rules.attacks import toggles, weapon_selection
from bot.rules.attacks.attack_options import AttackOptions, Victim, as_monster, id_of
from bot.rules.attacks.attack_view import (
    AttackApprovalView,
    AttackMenuEntry,
    AttackMenuView,
    AttackView,
    EndTurnOffer,
)
from bot.rules.bestiary.monster import condition_word
from bot.rules.chases.foot.state import FootChase
from bot.rules.chases.high.state import HighChase
from bot.rules.checks.check_request import Edge
from bot.rules.errors import Refusal
from bot.rules.fights.fight import Fight
from bot.rules.scene import Scene
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.rules.things import TaggedModel
from bot.store.transaction import Tx


class AttackMenuState(TaggedModel):
    """What a menu shows. Each press uses its ticket up, so a double press counts once."""

    TAG = "Picked"

    scene_id: int = 0
    attacker_id: int
    choices: list[int] = []  # who else may be made the attacker
    spent: list[int] = []  # those of them who have attacked from this menu
    weapon: str = ""
    weapons: list[str] = []
    edge: Edge | None = None
    toggles: list[str] = []


def for_character(tx: Tx, character_id: int) -> AttackMenuView:
    scene = fights.fight_with(tx, character_id) or _chase_with(tx, character_id)
    return _menu(tx, AttackMenuState(scene_id=scene.id if scene else 0, attacker_id=character_id))


def for_scene(tx: Tx, scene_id: int, character_id: int) -> AttackMenuView:
    """A named attacker's menu also offers those who share its turn."""
    scene = scenes.pressed(tx, Scene, scene_id, None)
    able = [each.character for each in _attackers(tx, scene)]
    if character_id:
        band = _ids_sharing_turn(scene, character_id)
        able = [each for each in able if each.id in band]
    elif not able:
        raise Refusal(
            f"Nobody of yours in this {scene.FAMILY} can attack. Join it with a character, "
            "or use `/attack`."
        )
    choices = [each.id for each in able]
    first = character_id or choices[0]
    return _menu(tx, AttackMenuState(scene_id=scene_id, attacker_id=first, choices=choices))


def change(tx: Tx, ticket_id: int, what: str, value: str) -> AttackMenuView:
    picked = tickets.redeem(tx, ticket_id, AttackMenuState)
    if what == "attacker":
        picked.attacker_id, picked.weapon = int(value), ""
    elif what == "weapon":
        picked.weapon = picked.weapons[int(value)]
    elif what == "toggle":
        picked.toggles = toggles.flip(picked.toggles, value)
    else:
        wanted: Edge = "advantage" if value == "advantage" else "disadvantage"
        picked.edge = None if picked.edge == wanted else wanted
    return _menu(tx, picked)


def attack_from_menu(
    tx: Tx, ticket_id: int, target_ids: list[int]
) -> tuple[AttackView | AttackApprovalView, AttackMenuView | EndTurnOffer | None]:
    """Attack. Also return the next monster's menu, or what an End turn button needs."""
    picked = tickets.redeem(tx, ticket_id, AttackMenuState)
    scene = scenes.pressed(tx, Scene, picked.scene_id, None) if picked.scene_id else None
    attacker = access.sheet_to_act_as(tx, picked.attacker_id)
    struck = [targeting.find_target(tx, number) for number in target_ids if number]
    for victim in struck:
        if scene and id_of(victim) not in scene.within_reach(picked.attacker_id):
            raise Refusal(f"{bold(victim.name)} is out of reach now. Press **Attack** again.")
    order = toggles.apply(AttackOptions(weapon=picked.weapon, edge=picked.edge), picked.toggles)
    made = attacking.start_attack(tx, attacker, struck, order)
    if scene is None:
        return made, None
    is_own_turn = picked.attacker_id in _ids_to_act(scene) and access.plays(tx, attacker.character)
    if is_own_turn and struck and isinstance(scene, Fight) and isinstance(made, AttackView):
        return turn_end.end_when_decided(tx, scene, made), None
    spent = [*picked.spent, picked.attacker_id]
    if following := _next_monster(tx, scene, attacker, set(picked.choices) - set(spent)):
        onward = AttackMenuState(
            scene_id=scene.id, attacker_id=following, choices=picked.choices, spent=spent
        )
        return made, _menu(tx, onward)
    return made, _turn_end(tx, scene, attacker)


def _chase_with(tx: Tx, character_id: int) -> Scene | None:
    chase = scenes.open_here(tx, "chase")
    return chase if chase and character_id in chase.member_ids() else None


def _members(tx: Tx, numbers: set[int]) -> list[Victim]:
    return [found for number in sorted(numbers) if (found := targeting.look_up(tx, number))]


def _ids_to_act(scene: Scene) -> set[int]:
    return {each.thing_id for each in scene.up()} if isinstance(scene, Fight) else set()


def _hidden_ids(scene: Scene) -> set[int]:
    combatants = scene.combatants if isinstance(scene, Fight) else []
    return {each.thing_id for each in combatants if each.hidden}


def _attackers(tx: Tx, scene: Scene) -> list[Sheet]:
    """Those whom the caller may attack with: whoever is up first, then their own, then monsters."""
    up, active = _ids_to_act(scene), access.active_character(tx, tx.caller.user_id)
    hidden = _hidden_ids(scene)
    sheets = [each for each in _members(tx, scene.member_ids()) if isinstance(each, Sheet)]
    able = [s for s in sheets if access.may_change(tx, s.character) and attacking.may_act(tx, s)]

    def rank(sheet: Sheet) -> tuple[bool, ...]:
        character = sheet.character
        is_theirs = access.plays(tx, character) or character.monster is not None
        return (
            not is_theirs,
            character.id in hidden,
            character.id not in up,
            character is not active,
        )

    return sorted(able, key=rank)


def _ids_sharing_turn(scene: Scene, number: int) -> set[int]:
    """Those who attack in the same turn as this one."""
    if isinstance(scene, FootChase):
        groups = (set(each.character_ids) for each in scene.participants)
        return next((group for group in groups if number in group), set())
    if isinstance(scene, Fight):
        return up if number in (up := _ids_to_act(scene)) else set()
    return scene.member_ids()


def _next_monster(tx: Tx, scene: Scene, attacker: Sheet, left: set[int]) -> int | None:
    """The next monster of the same turn, so that a GM runs a band with one press each."""
    if not attacker.character.monster:
        return None
    waiting = left & _ids_sharing_turn(scene, attacker.character.id)
    able = {each.character.id for each in _attackers(tx, scene) if each.character.monster}
    return min(waiting & able, default=None)


def _turn_end(tx: Tx, scene: Scene, attacker: Sheet) -> EndTurnOffer | None:
    """Offered only where Next would end the turn of nobody but the caller's own."""
    if not isinstance(scene, Fight) or attacker.character.id not in _ids_to_act(scene):
        return None
    is_all_monsters = not any(each.user_id for each in scene.up())
    if access.plays(tx, attacker.character) or (is_all_monsters and scenes.is_scene_gm(tx, scene)):
        return EndTurnOffer(scene.id, scenes.phase_of(tx, scene), len(scene.done))
    return None


def _targets(tx: Tx, scene: Scene | None, attacker: Sheet) -> list[AttackMenuEntry]:
    number = attacker.character.id
    near = _members(tx, scene.within_reach(number) - {number}) if scene else []
    standing = [each for each in near if _is_standing(each)]
    foes = [each for each in standing if _is_foe(tx, scene, attacker, each)]
    return [_entry(each) for each in foes or _fallback_targets(scene, standing)]


def _fallback_targets(scene: Scene | None, standing: list[Victim]) -> list[Victim]:
    """A race may be between characters alone. Where they are one party, none is offered."""
    return [] if isinstance(scene, Fight | HighChase) else standing


def _is_standing(victim: Victim) -> bool:
    return not victim.character.body.dead if isinstance(victim, Sheet) else victim.hull > 0


def _is_foe(tx: Tx, scene: Scene | None, attacker: Sheet, other: Victim) -> bool:
    is_monster = attacker.character.monster is not None
    if not isinstance(other, Sheet):
        # A vehicle is on its crew's side, and an empty one on nobody's.
        crew = _members(tx, set(other.crew))
        return all(_is_foe(tx, scene, attacker, each) for each in crew)
    if isinstance(scene, Fight):
        own, theirs = scene.combatant(attacker.character.id), scene.combatant(other.character.id)
        if own and theirs:
            return own.side != theirs.side
    return is_monster != (other.character.monster is not None)


def _entry(victim: Victim) -> AttackMenuEntry:
    health = condition_word(monster.character) if (monster := as_monster(victim)) else ""
    return AttackMenuEntry(id_of(victim), victim.name, health)


def _menu(tx: Tx, picked: AttackMenuState) -> AttackMenuView:
    attacker = access.sheet_to_act_as(tx, picked.attacker_id)
    attacking.require_able(tx, attacker)
    scene = scenes.pressed(tx, Scene, picked.scene_id, None) if picked.scene_id else None
    weapons = weapon_selection.carried(attacker)
    if not attacker.character.monster and weapons[0].on_sheet:
        weapons.append(weapon_selection.unarmed(attacker))
    picked.weapons = [weapon.name for weapon in weapons]
    if not picked.weapon and isinstance(scene, Fight):
        last = attack_context.last_attack(tx, scene, picked.attacker_id)
        picked.weapon = last.weapon if last else ""
    chosen = picked.weapons.index(picked.weapon) if picked.weapon in picked.weapons else 0
    picked.weapon = picked.weapons[chosen]
    offered = toggles.offered(attacker, weapons[chosen])
    picked.toggles = [key for key in picked.toggles if key in offered]
    able = _attackers(tx, scene) if scene and picked.choices else []
    return AttackMenuView(
        ticket_id=tickets.issue(tx, picked),
        attacker=AttackMenuEntry(picked.attacker_id, attacker.name),
        attackers=[_entry(each) for each in able if each.character.id in picked.choices],
        weapons=weapons,
        weapon=chosen,
        targets=_targets(tx, scene, attacker),
        edge=picked.edge,
        toggles={key: key in picked.toggles for key in offered},
    )
