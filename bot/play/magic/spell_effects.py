"""A cast's Harm and Heal buttons. Each works once on each target.

The caster may harm any monster. Anybody else's character is only asked: their player, or a GM,
accepts it.
"""

from collections.abc import Sequence

from bot.play import access, tickets
from bot.play.damage import harm, targeting
from bot.play.vehicles import vehicles
from bot.rules import dice, slots
from bot.rules.attacks.attack_options import Victim, id_of
from bot.rules.bestiary.monster import condition_word
from bot.rules.damage.harm import is_natural_one
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.magic.casting import AppliedSpell, SpellTarget
from bot.rules.scene import Scene
from bot.rules.sheets.character import MOST_HP, Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.rules.things import TaggedModel
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx

MOST_OFFERED = 125


class SpellEffect(TaggedModel):
    TAG = "Effect"

    caster_id: int
    spell: str
    amounts: dict[str, str]  # "harm" and "heal": a number or dice
    backlash: int = 0  # the damage of a mishap
    aimed_at: list[int] = []
    applied: dict[str, list[int]] = {}
    asked: dict[str, list[int]] = {}  # those whose players have been asked to accept it


def _is_caster(tx: Tx, effect: SpellEffect) -> bool:
    caster = tx.get(Character, effect.caster_id)
    return caster is not None and access.may_change(tx, caster)


def _may_apply(tx: Tx, effect: SpellEffect, kind: str, victim: Victim) -> bool:
    if kind == "harm" and _is_caster(tx, effect):
        return targeting.may_attack(tx, victim)
    return _can_take(kind, victim) and targeting.may_heal(tx, victim)


def _may_ask(tx: Tx, effect: SpellEffect, kind: str, victim: Victim) -> bool:
    is_new = id_of(victim) not in effect.asked.get(kind, [])
    return is_new and _can_take(kind, victim) and _is_caster(tx, effect)


def _can_take(kind: str, victim: Victim) -> bool:
    """Hull is repaired, not healed."""
    return kind == "harm" or isinstance(victim, Sheet)


def _is_dead(victim: Victim) -> bool:
    return isinstance(victim, Sheet) and victim.character.body.dead


def target_options(tx: Tx, ticket_id: int, kind: str) -> tuple[str, list[SpellTarget]]:
    """The amount, and whom the caller may still apply it to, likeliest first."""
    _, effect = tickets.look_up(tx, ticket_id, SpellEffect)
    done, offered = effect.applied.get(kind, []), list[SpellTarget]()
    for number in _candidates(tx, effect, kind):
        victim = None if number in done else targeting.look_up(tx, number)
        if victim and (_may_apply(tx, effect, kind, victim) or _may_ask(tx, effect, kind, victim)):
            offered.append(_target_option(victim))
        if number != effect.caster_id:
            tx.release(number)
        if len(offered) == MOST_OFFERED:
            break
    if not offered:
        raise Refusal(
            f"There is nobody left here for you to {kind} with that cast. "
            "Each player can press it for their own character, and a GM for anyone."
        )
    return effect.amounts[kind], offered


def _candidates(tx: Tx, effect: SpellEffect, kind: str) -> list[int]:
    """The living whom the caller might be allowed, likeliest first."""
    present, run = set[int](), set[int]()
    for scene in tx.scan(Scene, slots.OPEN_SCENES):
        if scene.channel_id in tx.caller.places:
            present |= scene.member_ids()
        if scene.gm_id == tx.caller.user_id:
            run |= scene.member_ids()
    anyone = tx.is_gm or _is_caster(tx, effect)
    is_foe = {
        each.id: each.is_monster
        for each in tx.summaries(Character).values()
        if not each.dead and (anyone or each.id in run or each.is_played_by(tx.caller.user_id))
    }
    if kind == "harm":
        is_foe |= dict.fromkeys(tx.titles(Vehicle), True)
    return sorted(is_foe, key=lambda each: (each not in present, is_foe[each] != (kind == "harm")))


def _target_option(victim: Victim) -> SpellTarget:
    if isinstance(victim, Vehicle):
        return SpellTarget(victim.id, victim.name, "vehicle")
    each = victim.character
    if each.monster:
        return SpellTarget(each.id, each.name, condition_word(each))
    hp = each.body.signed_hp(each.hp)
    if victim.rules.health.shows == "taken":
        taken = each.max_hp - hp
        return SpellTarget(each.id, each.name, f"{taken}/{each.max_hp} damage taken")
    return SpellTarget(each.id, each.name, f"{hp}/{each.max_hp} HP".replace("-", "−"))


def apply(tx: Tx, ticket_id: int, kind: str, picked: Sequence[int] | None) -> AppliedSpell:
    """Apply it to `picked`, or with None to the cast's own targets and those who were asked."""
    ticket, effect = tickets.look_up(tx, ticket_id, SpellEffect)
    done, asked = effect.applied.setdefault(kind, []), effect.asked.setdefault(kind, [])
    fresh = _remaining_targets(tx, kind, picked or [*effect.aimed_at, *asked], done)
    allowed = [each for each in fresh if _may_apply(tx, effect, kind, each)]
    if allowed:
        _apply_amount(tx, effect.amounts[kind], kind, allowed)
        done += map(id_of, allowed)
    left = [each for each in fresh if id_of(each) not in done]
    to_ask = [each for each in left if _may_ask(tx, effect, kind, each)]
    if to_ask:
        asked += map(id_of, to_ask)
        what = f"{bold(effect.amounts[kind])} {'damage' if kind == 'harm' else 'HP of healing'}"
        tx.note(f"For {_names(to_ask)}: {what}, once their player or a GM accepts it.")
    elif not allowed:
        if not any(_can_take(kind, each) for each in fresh):
            raise Refusal("A spell doesn't heal a hull. Use `/vehicle repair`.")
        raise Refusal(f"That is for a GM to press, or whoever plays {_names(fresh)}.")
    ticket.payload = effect.model_dump_json()
    return AppliedSpell(effect.spell, tx.events, bool(to_ask), targeting.players_of(to_ask))


def _remaining_targets(
    tx: Tx, kind: str, wanted: Sequence[int], done: Sequence[int]
) -> list[Victim]:
    targeting.require_small_enough(tx, set(wanted))
    found = (targeting.look_up(tx, each) for each in dict.fromkeys(wanted))
    if not (there := [each for each in found if each and not _is_dead(each)]):
        raise Refusal("That target is dead, or no longer here.")
    if not (fresh := [each for each in there if id_of(each) not in done]):
        command = "/damage" if kind == "harm" else "/heal"
        raise Refusal(f"That cast has already reached {_names(there)}. For more, use `{command}`.")
    return fresh


def _apply_amount(tx: Tx, written: str, kind: str, reached: Sequence[Victim]) -> None:
    rolled = dice.roll_one(written, tx.rng)
    amount = max(0, min(rolled.total, MOST_HP))
    if rolled.pools:
        tx.note(f"{dice.work(rolled, 20)} = **{amount}**")
    for each in reached:
        if isinstance(each, Vehicle):
            vehicles.apply_damage(tx, each, amount)
        elif kind == "harm":
            harm.apply_damage(tx, each, amount, magic=True, lone_one=is_natural_one(rolled))
        else:
            harm.apply_healing(tx, each, amount)


def _names(some: Sequence[Victim]) -> str:
    return listing(bold(each.name) for each in some[:10])


def take_backlash(tx: Tx, ticket_id: int) -> list[Event]:
    ticket, effect = tickets.look_up(tx, ticket_id, SpellEffect)
    sheet = access.sheet_to_harm(tx, effect.caster_id)
    if not effect.backlash or _is_dead(sheet):
        raise Refusal(f"{bold(sheet.name)} has already taken that, or is past caring.")
    amount, effect.backlash = effect.backlash, 0
    ticket.payload = effect.model_dump_json()
    return harm.apply_damage(tx, sheet, amount, magic=True)
