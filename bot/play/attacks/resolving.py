"""Roll an attack and apply its damage."""

from bot.play.attacks.attack_context import context_for
from bot.play.checks import checks
from bot.play.damage import harm, targeting
from bot.play.vehicles import vehicles
from bot.rules.attacks import blow_planning, notches, weapon_selection
from bot.rules.attacks.attack_options import AttackOptions
from bot.rules.attacks.attack_rolls import CombatCheck
from bot.rules.attacks.attack_state import Attack, HitHistory, ReplayRng, Strike, Vitals
from bot.rules.attacks.blow_planning import Way
from bot.rules.attacks.damage import add_dice, plan_damage, roll_damage
from bot.rules.attacks.odds import is_critical_hit
from bot.rules.checks.check import CheckRolled, roll_check
from bot.rules.damage.harm_events import HpChanged
from bot.rules.events import Event, TextEvent
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx


def sheet_by_id(tx: Tx, number: int) -> Sheet | None:
    found = targeting.look_up(tx, number) if number else None
    return found if isinstance(found, Sheet) else None


def roll(tx: Tx, aim: CombatCheck) -> CheckRolled:
    if aim.own_plan is None:
        return checks.roll_for(tx, aim.roller, aim.ask, adjust=aim.adjust)
    tx.log(checked := roll_check(aim.plan(), tx.rng_for(0)))
    return checked


def replace_roll(tx: Tx, strike: Strike, checked: CheckRolled) -> None:
    """An earlier roll for the blow no longer counts, and leaves the recap."""
    earlier = strike.roll.key if strike.roll else ""
    tx.cancel(earlier)
    strike.roll, checked.key = checked, strike.event_key(earlier)


def record_roll(tx: Tx, strike: Strike, checked: CheckRolled) -> None:
    """Set the blow's outcome from a roll, by the attacker or the defender."""
    replace_roll(tx, strike, checked)
    strike.hit = checked.success == strike.way.attacker_rolls
    strike.critical = strike.hit and is_critical_hit(strike.way, checked, strike.plan)
    if strike.is_open:
        # The check's own line would show a target number, and this roll has none.
        title = bold(checked.plan.title)
        text = f"{bold(strike.who)} attacks with {title}: {strike.roll_work()}"
        tx.events[tx.events.index(checked)] = TextEvent(
            text=text, heading=checked.moment(), key=checked.key
        )


def resolve_hit(tx: Tx, attack: Attack, strike: Strike) -> None:
    """Roll and apply the damage of a blow that hit."""
    if not (strike.hit and strike.plan):
        return
    attacker = sheet_by_id(tx, strike.attacker_id)
    rng = tx.rng_for(attacker.character.player_id if attacker else 0)
    if strike.damage is None:
        if attack.is_shared and not strike.way.is_riposte:
            damage = attack.shared = attack.shared or roll_damage(strike.plan, rng)
        else:
            damage = roll_damage(strike.plan, rng)
        exposed = strike.plan.exposed
        strike.damage = add_dice(damage, exposed, "exposed", rng) if exposed else damage
    tx.note(f"Damage from {bold(strike.weapon.name)}: {strike.damage_work()}")
    victim = targeting.look_up(tx, strike.victim_id) if strike.victim_id else None
    if isinstance(victim, Vehicle):
        _record_events(strike, vehicles.apply_damage(tx, victim, strike.total))
    elif victim and victim.character.monster:
        apply_damage(tx, strike, victim)
    elif victim:
        ledger = _open_ledger(attack, victim)
        apply_damage(tx, strike, victim)
        at = next(at for at, each in enumerate(attack.strikes) if each is strike)
        ledger.strikes = [*(each for each in ledger.strikes if each != at), at]
        ledger.after = Vitals.of(victim.character)


def apply_damage(tx: Tx, strike: Strike, victim: Sheet) -> None:
    assert strike.plan and strike.damage
    body = victim.character.body
    is_living_monster = victim.character.monster and not body.dead
    events = harm.apply_damage(
        tx,
        victim,
        strike.total,
        critical=strike.critical,
        magic=strike.plan.magic,
        lone_one=strike.damage.lone_one,
        rng=ReplayRng(tx.rng_for(victim.character.player_id), strike.fate_dice),
    )
    _record_events(strike, events)
    if is_living_monster and body.dead and (attacker := sheet_by_id(tx, strike.attacker_id)):
        _count_kill(tx, attacker, strike)


def riposte(tx: Tx, attack: Attack, striker: Sheet, victim: Sheet, critical: bool) -> None:
    """The other half of a clash: whoever won it hits, with no second roll."""
    if striker.is_out:
        return
    weapon = weapon_selection.for_melee(striker)
    rolled = blow_planning.combined_damage(weapon)
    context = context_for(tx, striker.character.id, victim.character.id)
    plan = plan_damage(striker, weapon, rolled, victim, AttackOptions(), context)
    strike = Strike(
        way=Way.RIPOSTE,
        attacker_id=striker.character.id,
        who=striker.name,
        weapon=weapon,
        victim_id=victim.character.id,
        whom=victim.name,
        plan=plan,
        hit=True,
        critical=critical,
    )
    attack.add_strike(strike)
    tx.note(f"{bold(striker.name)} wins the clash with {bold(victim.name)}.")
    resolve_hit(tx, attack, strike)


def _record_events(strike: Strike, events: list[Event]) -> None:
    for event in events:
        event.key = strike.event_key(event.line())
    strike.hp = next((each for each in events if isinstance(each, HpChanged)), None)
    strike.fate = [each.line() for each in events if each is not strike.hp]


def _open_ledger(attack: Attack, victim: Sheet) -> HitHistory:
    character = victim.character
    ledger, now = attack.hit_history_of(character.id), Vitals.of(character)
    if ledger is None:
        ledger = HitHistory(character_id=character.id, before=now, after=now)
        attack.ledgers.append(ledger)
    elif ledger.after != now:
        ledger.before, ledger.strikes = now, []
    return ledger


def _count_kill(tx: Tx, attacker: Sheet, strike: Strike) -> None:
    item = weapon_selection.item_of(attacker, strike.weapon)
    if item and attacker.rules.combat.notches and not attacker.character.monster:
        tx.log(counted := notches.count_kill(attacker, item))
        strike.fate.append(counted.line())
