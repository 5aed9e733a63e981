"""Resolve a `target` to characters and vehicles, and check who may harm them."""

from collections.abc import Collection, Iterable

from bot.play import access, scenes
from bot.play.rulesets import sheet_of
from bot.play.vehicles import vehicles
from bot.rules import names, slots
from bot.rules import patterns as re
from bot.rules.attacks.attack_options import Victim, as_monster, id_of
from bot.rules.bestiary.monster_lookup import singulars
from bot.rules.errors import Refusal, require_within
from bot.rules.fights.fight import Fight
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import fold
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.summaries import Summary
from bot.store.transaction import Tx

MOST_KILOBYTES = 2000
_SELF = ("me", "myself", "self")
_PARTY = ("party", "us")
_FOES = ("foes", "enemies", "monsters")
_NUMBERED = re.compile(r"(.*?[^0-9 #]) ?#?([0-9]+)")


def _titles(tx: Tx) -> dict[int, str]:
    return access.known_titles(tx) | tx.titles(Vehicle)


def look_up(tx: Tx, number: int) -> Victim | None:
    if character := tx.get(Character, number):
        is_unknown = character.monster and number in access.hidden_from_caller(tx)
        return None if is_unknown else sheet_of(tx, character)
    return tx.get(Vehicle, number)


def find_target(tx: Tx, who: access.CharacterRef) -> Victim:
    if isinstance(who := access.resolve_mention(tx, who), str):
        who = _resolve_name(tx, who, _titles(tx))
    if who is None:
        return sheet_of(tx, access.find_character(tx, None))
    if victim := look_up(tx, who):
        return victim
    raise Refusal("That target is no longer here. `/party` shows who is.")


def find_targets(tx: Tx, typed: str, most: int) -> list[Victim]:
    """Names or groups, between commas or `and`, each once. A whole name is never split."""
    names_now = _titles(tx)
    titles = list(map(fold, names_now.values()))
    parts = [typed] if fold(typed) in titles else typed.split(",")
    split = (
        [part] if any(fold(part) in title for title in titles) else re.split(r"(?i) and ", part)
        for part in parts
    )
    parts = [part for some in split for part in some if part.strip()]
    if not 1 <= len(parts) <= most:
        raise Refusal(f"Name from 1 to {most} targets, with commas between them.")
    found: list[int] = []
    for part in parts:
        group = [] if fold(part) in titles else group_here(tx, part)
        # Narrowed here, so that each name is folded once and not once a target.
        wanted, pairs = fold(part), zip(names_now.items(), titles, strict=True)
        alike = dict(pair for pair, title in pairs if wanted in title) or names_now
        found += [each.id for each in group if not each.dead] or [_resolve_id(tx, part, alike)]
    once = list(dict.fromkeys(found))
    require_within(most, len(once), "targets at once")
    require_small_enough(tx, once)
    return [find_target(tx, number) for number in once]


def targets_or_self(tx: Tx, typed: str | None, most: int) -> list[Victim]:
    return find_targets(tx, typed, most) if typed else [find_target(tx, None)]


def players_of(victims: Iterable[Victim]) -> list[int]:
    """The users who play or own them, each once."""
    users = (v.character.player_id if isinstance(v, Sheet) else v.owner_id for v in victims)
    return [user for user in dict.fromkeys(users) if user]


def require_small_enough(tx: Tx, ids: Collection[int]) -> None:
    """What one roll does can't be split into steps, so the sheets that it changes are limited."""
    if len(ids) > 1 and sum(each.kilobytes for each in _summaries(tx, ids)) > MOST_KILOBYTES:
        raise Refusal(
            f"The limit is {MOST_KILOBYTES // 1000} MB of sheets for one command, and those are "
            "very long. Name fewer targets at a time."
        )


def _resolve_id(tx: Tx, typed: str, titles: dict[int, str]) -> int:
    who = access.resolve_mention(tx, typed)
    number = _resolve_name(tx, who, titles) if isinstance(who, str) else who
    return access.find_character(tx, None).id if number is None else number


def group_here(tx: Tx, typed: str) -> list[Summary]:
    """Whom `party`, `foes` or a plural like `goblins` means, in this channel's fight and chase."""
    word = fold(typed).removeprefix("all ").removeprefix("the ")
    fight, chase = scenes.open_here(tx, "fight"), scenes.open_here(tx, "chase")
    chased = chase.member_ids() if chase else set()

    def belongs(member: Summary) -> bool:
        fighter = fight.combatant(member.id) if isinstance(fight, Fight) else None
        if fighter and fighter.morale == "fled" and member.id not in chased:
            return False
        is_foe = fighter.side == "foes" if fighter else member.is_monster
        if word in (*_PARTY, *_FOES):
            return is_foe == (word in _FOES)
        character = tx.get(Character, member.id) if member.is_monster else None
        kind = f" {fold(character.monster.kind)}" if character and character.monster else ""
        return any(kind.endswith(f" {one}") for one in singulars(word))

    vehicle_ids = tx.titles(Vehicle)
    return [each for each in _scene_members(tx) if each.id not in vehicle_ids and belongs(each)]


def suggested_names(tx: Tx) -> list[str]:
    """For autocomplete: the monsters here come first, and dead ones are left out."""
    hidden = access.hidden_ids(tx).keys()
    here = sorted(_scene_members(tx, hidden), key=lambda each: not each.is_monster)
    titles = {each.id: each.name for each in here} | tx.titles(Character) | tx.titles(Vehicle)
    left_out = {each.id for each in here if _is_dead_monster(each)} | hidden
    return [title for number, title in titles.items() if number not in left_out]


def _scene_members(tx: Tx, hidden: Collection[int] | None = None) -> list[Summary]:
    """The members of this channel's fight and chase, except the hidden."""
    here = filter(None, (scenes.open_here(tx, "fight"), scenes.open_here(tx, "chase")))
    numbers = {number for scene in here for number in scene.member_ids()}
    if not numbers:
        return []
    return sorted(
        _summaries(tx, numbers.difference(access.hidden_ids(tx) if hidden is None else hidden))
    )


def _summaries(tx: Tx, ids: Collection[int]) -> list[Summary]:
    return [*tx.summaries(Character, ids).values(), *tx.summaries(Vehicle, ids).values()]


def _is_dead_monster(victim: Summary) -> bool:
    return victim.is_monster and victim.dead


def _resolve_name(tx: Tx, typed: str, titles: dict[int, str]) -> int | None:
    """None is the caller's own character."""
    if fold(typed) in _SELF and fold(typed) not in map(fold, titles.values()):
        return None
    found = names.matches(typed, titles, titles.__getitem__) or _by_number(typed, titles)
    if len(found) > 1:
        # In a group, "goblin" can only mean one that is alive in this channel.
        standing = {each.id for each in _scene_members(tx) if not _is_dead_monster(each)}
        monsters = tx.slots_under(slots.MONSTER)
        found = [n for n in found if n in standing or n not in monsters] or found
    if len(found) == 1:
        access.require_revealed(tx, found[0], titles[found[0]])
        return found[0]
    hint = "`/party` and `/combat show` list who is."
    return names.find(typed, found or titles, titles.__getitem__, "target", hint)


def _by_number(typed: str, titles: dict[int, str]) -> list[int]:
    """`goblin2` and `gob 2` are goblin 2."""
    if not (parts := _NUMBERED.fullmatch(fold(typed))):
        return []
    pattern = re.compile(rf".*{re.escape(parts[1])}.* {parts[2]}")
    return [number for number, title in titles.items() if pattern.fullmatch(fold(title))]


def may_heal(tx: Tx, victim: Victim) -> bool:
    """Whether the caller may heal it or set its conditions: its players and its GMs."""
    if isinstance(victim, Vehicle):
        return vehicles.may_harm(tx, victim)
    return access.may_harm(tx, victim.character)


def may_attack(tx: Tx, victim: Victim) -> bool:
    """Anybody may harm a monster."""
    return as_monster(victim) is not None or may_heal(tx, victim)


def shares_scene(tx: Tx, victim: Victim) -> bool:
    """Whether a character of the caller's is in a fight or chase with it."""
    shared = tx.scenes_with(Scene, id_of(victim))
    return access.plays_any(tx, {number for scene in shared for number in scene.member_ids()})
