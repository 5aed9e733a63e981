"""Read an attack's `target`, choosing among like monsters."""

from bot.play import access, scenes
from bot.play.damage import targeting
from bot.rules import names
from bot.rules.attacks.attack_options import MOST_STRIKES, Victim
from bot.rules.attacks.attack_state import Attack
from bot.rules.fights.fight import Fight
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import fold
from bot.store.transaction import Tx


def find(tx: Tx, attacker: Sheet, typed: str | None) -> list[Victim]:
    if not typed:
        return []
    titles = access.known_titles(tx)
    if fold(typed) not in map(fold, titles.values()) and typed.count(",") < MOST_STRIKES:
        typed = ",".join(_among_like(tx, attacker, part, titles) for part in typed.split(","))
    return targeting.find_targets(tx, typed, MOST_STRIKES)


def _among_like(tx: Tx, attacker: Sheet, typed: str, titles: dict[int, str]) -> str:
    """`goblin` is the goblin last attacked, or the first standing. Other text is left as it is."""
    matched = names.matches(typed, titles, titles.__getitem__) if typed.strip() else []
    if len(matched) < 2 or targeting.group_here(tx, typed):
        return typed
    found = tx.summaries(Character, matched)
    if not all(each.is_monster for each in found.values()):
        return typed
    fight, chase = scenes.open_here(tx, "fight"), scenes.open_here(tx, "chase")
    here = {number for scene in (fight, chase) if scene for number in scene.member_ids()}
    combatants = fight.combatants if isinstance(fight, Fight) else []
    here -= {attacker.character.id, *(each.thing_id for each in combatants if each.hidden)}
    chased = chase.member_ids() if chase else set()
    here -= {each.thing_id for each in combatants if each.has_given_up} - chased
    living = (tx.get(Character, at) for at, each in found.items() if at in here and not each.dead)
    kinds = {each.id: each.monster.kind for each in living if each and each.monster}
    if len(set(kinds.values())) != 1:
        return typed
    last = [each.target_id for each in combatants if each.thing_id == attacker.character.id]
    last = last or _victims_latest_first(tx, attacker.character.id, list(kinds))
    return titles[next(number for number in (*last, *kinds) if number in kinds)]


def _victims_latest_first(tx: Tx, attacker_id: int, among: list[int]) -> list[int]:
    """Outside a fight, no tracker remembers the last target."""
    attacks = sorted(tx.mentioning(Attack, among), key=lambda each: -each.id)
    return [
        s.victim_id for each in attacks if each.attacker_id == attacker_id for s in each.strikes
    ]
