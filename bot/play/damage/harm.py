"""Damage, healing, and the choices of the dying."""

from collections.abc import Sequence

from bot.play import access
from bot.play.checks import macros
from bot.play.damage import targeting
from bot.play.fights import fights
from bot.play.rulesets import sheet_of
from bot.play.tables import tables
from bot.play.vehicles import vehicles
from bot.rules import dice, names
from bot.rules.attacks.attack_options import Victim, as_monster
from bot.rules.chance import Rng
from bot.rules.chases.high.state import HighChase
from bot.rules.damage import dying, harm, injuries
from bot.rules.damage.body import ActionRoundFall, InjuryLocation, Mark
from bot.rules.damage.harm_events import Bleeding
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.sheets.character import MOST_HP
from bot.rules.sheets.sheet import Sheet
from bot.rules.tables.injury_rows import FATAL_WOUNDS, MANGLING
from bot.rules.tables.table import RandomTable
from bot.rules.text import bold, clip
from bot.rules.vehicles.vehicle import Vehicle, mend
from bot.store.transaction import Tx

_INJURY_TABLES = {"fatal": FATAL_WOUNDS, "mangling": MANGLING, "tragic": MANGLING}


def apply_damage(
    tx: Tx,
    sheet: Sheet,
    amount: int,
    *,
    critical: bool = False,
    magic: bool = False,
    lone_one: bool = False,
    rng: Rng | None = None,
) -> list[Event]:
    """Apply and log damage, whatever its source. The caller has checked who may."""
    stood, rng = not sheet.is_out, rng or _rng_of(tx, sheet)
    key = None if sheet.character.monster else _INJURY_TABLES.get(sheet.rules.combat.death)
    own_table = tables.override_of(tx, key) if key else None
    events = harm.apply_damage(
        sheet, amount, rng, critical=critical, magic=magic, lone_one=lone_one, own_table=own_table
    )
    if stood and sheet.is_out:
        sheet.character.body.fall = action_round(tx, sheet)
    return log_events(tx, sheet, events)


def apply_healing(tx: Tx, sheet: Sheet, amount: int) -> list[Event]:
    """Apply and log healing, whatever its source. The caller has checked who may."""
    return log_events(tx, sheet, harm.heal(sheet, amount))


def start_round(tx: Tx, sheet: Sheet) -> list[Event]:
    """Count down and log a round of bleeding out. Does nothing if they aren't."""
    return log_events(tx, sheet, dying.start_round(sheet, _rng_of(tx, sheet)))


def own_mangling_table(tx: Tx) -> RandomTable | None:
    return tables.override_of(tx, MANGLING)


def action_round(tx: Tx, sheet: Sheet) -> ActionRoundFall | None:
    """The action round that they are in, where both sides act at once."""
    for chase in tx.scenes_with(HighChase, sheet.character.id):
        if chase.acting:
            return ActionRoundFall(scene_id=chase.id, round=chase.round)
    return None


def damage(tx: Tx, amount: str, target: str | None, critical: bool, magic: bool) -> list[Event]:
    targets = _targets(tx, target)
    rolled = _roll(tx, amount, "Damage")
    for victim in targets:
        # This damage has no attack roll, so somebody outside the scene can't deal it.
        is_foe = as_monster(victim) and targeting.shares_scene(tx, victim)
        if not (is_foe or targeting.may_heal(tx, victim)):
            raise access.not_yours_error(victim)
        if isinstance(victim, Vehicle):
            vehicles.apply_damage(tx, victim, rolled.total)
        else:
            total, lone_one = rolled.total, harm.is_natural_one(rolled)
            apply_damage(tx, victim, total, critical=critical, magic=magic, lone_one=lone_one)
    return tx.events


def heal(tx: Tx, amount: str, target: str | None) -> list[Event]:
    targets = _targets(tx, target)
    total = _roll(tx, amount, "Healing").total
    for victim in targets:
        if not targeting.may_heal(tx, victim):
            raise access.not_yours_error(victim)
        if isinstance(victim, Vehicle):
            tx.log(mend(victim, total))
        else:
            apply_healing(tx, victim, total)
    return tx.events


def revive(tx: Tx, target: str, hp: int | None) -> list[Event]:
    sheet = _sheet_for_gm(tx, target, "bring somebody back")
    return log_events(tx, sheet, harm.revive(sheet, hp))


def kill(tx: Tx, target: str) -> list[Event]:
    sheet = _sheet_for_gm(tx, target, "declare a death")
    require_living(sheet)
    return log_events(tx, sheet, [dying.die(sheet)])


def injure(tx: Tx, target: str | None, damage: int, place: InjuryLocation | None) -> list[Event]:
    sheet = access.sheet_to_harm(tx, target)
    require_living(sheet)
    rng = _rng_of(tx, sheet)
    if own_table := own_mangling_table(tx):
        injury = injuries.from_own_table(own_table, damage, rng)
        injury.place = place
    else:
        injury = injuries.injury_at(place, damage) if place else injuries.roll_injury(damage, rng)
    return log_events(tx, sheet, dying.injure(sheet, injury))


def cure(tx: Tx, target: str | None, name: str) -> list[Event]:
    sheet = _sheet_for_gm(tx, target, "clear an injury")
    suffered = sheet.character.body.injuries
    by_name = {injury.name: injury for injury in suffered}
    injury = by_name[names.find(name, by_name, str, "injury", "`/sheet` lists them.")]
    suffered.remove(injury)
    return [tx.note(f"{bold(sheet.name)} has recovered from {bold(injury.name)}.")]


def injury_names(tx: Tx, target: str | None) -> list[str]:
    return [injury.name for injury in access.find_character(tx, target).body.injuries]


def choose_farewell(tx: Tx, character_id: int, last_action: bool) -> list[Event]:
    sheet = access.sheet_to_act_as(tx, character_id)
    return log_events(tx, sheet, [dying.choose_farewell(sheet, last_action)])


def trade_mark(tx: Tx, character_id: int, old: Mark, new: Mark) -> list[Event]:
    sheet = access.sheet_to_act_as(tx, character_id)
    events = dying.trade_mark(sheet, old, new, _rng_of(tx, sheet), own_mangling_table(tx))
    return log_events(tx, sheet, events)


def bleed(tx: Tx, character_id: int, rounds: int) -> list[Event]:
    """Pass one round of bleeding, outside a fight. `rounds` is what the button saw."""
    sheet = access.sheet_to_harm(tx, character_id)
    if sheet.character.body.dying_rounds != rounds or sheet.character.hp:
        raise Refusal(f"That round has passed. `/sheet` shows how {bold(sheet.name)} is now.")
    return start_round(tx, sheet)


def _rng_of(tx: Tx, sheet: Sheet) -> Rng:
    return tx.rng_for(sheet.character.player_id)


def log_events(tx: Tx, sheet: Sheet, events: list[Event]) -> list[Event]:
    """Log them, noting on a dying character's whether a fight is counting the rounds."""
    for event in events:
        if isinstance(event, Bleeding):
            event.in_fight = fights.fight_with(tx, sheet.character.id) is not None
    tx.log(*events)
    return events


def _targets(tx: Tx, typed: str | None) -> Sequence[Victim]:
    """Dead targets in a list are skipped, so that the rest need not be typed again."""
    found = targeting.targets_or_self(tx, typed, MOST_COMBATANTS)
    if len(found) == 1 and isinstance(found[0], Sheet):
        require_living(found[0])
    return found


def _roll(tx: Tx, amount: str, what: str) -> dice.Rolled:
    amount = macros.written_out(tx, amount)
    command = dice.parse(amount)
    values = access.sheet_to_act_as(tx, None).values() if command.names else {}
    rolled = dice.roll_one(amount, tx.rng, values)
    if rolled.total < 0 and not rolled.pools:
        other = "/heal" if what == "Damage" else "/damage"
        raise Refusal(f"{what} can't be below 0. Did you mean `{other}`?")
    if rolled.total > MOST_HP:
        raise Refusal(f"The limit is {MOST_HP:,} HP at a time. Use a smaller amount.")
    if rolled.pools or command.names:
        tx.note(f"{what}: {clip(dice.work(rolled, 20), 600)} = **{max(0, rolled.total)}**")
    return rolled


def require_living(sheet: Sheet) -> None:
    if sheet.character.body.dead:
        raise Refusal(f"{bold(sheet.name)} is dead. A GM can change that with `/character revive`.")


def _sheet_for_gm(tx: Tx, target: str | None, to_do: str) -> Sheet:
    character = access.find_revealed(tx, target)
    if not (character.monster and access.may_change(tx, character)):
        access.require_gm(tx, to_do)
    return sheet_of(tx, character)
