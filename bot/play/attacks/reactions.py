"""The choices after a blow. Its damage is undone and replayed, which can reverse a death."""

from typing import get_args

from bot.play import access
from bot.play.adventuring import heroes
from bot.play.attacks import attack_results, defence, resolving, situational, turn_end
from bot.play.attacks.replay import replaying
from bot.play.damage import harm
from bot.rules import dice
from bot.rules.attacks import reactions
from bot.rules.attacks.attack_state import Attack, Reaction, Strike
from bot.rules.attacks.attack_view import AttackView
from bot.rules.checks.check import CheckRolled, roll_check
from bot.rules.damage import dying, injuries
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.sheets import inventory
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.store.transaction import Tx

_TOO_LATE = (
    "That can't be done now: it has been used, or too much has happened since the blow. "
    "A GM can `/undo` what came after."
)


def choose(tx: Tx, attack_id: int, at: int, choice: str) -> AttackView:
    attack = attack_results.load_attack(tx, attack_id)
    if not 0 <= at < len(attack.strikes):
        raise Refusal(_TOO_LATE)
    effects = attack_results.situational_choices(tx, attack, at)
    if effect := next((each for each in effects if each.key == choice), None):
        situational.apply(tx, attack, at, effect)
    elif choice == "again":
        _reroll_attack(tx, attack, attack.strikes[at])
    else:
        _apply_victim_choice(tx, attack, at, choice)
    return turn_end.end_if_decided(tx, attack_results.save_and_report(tx, attack))


def _reroll_attack(tx: Tx, attack: Attack, strike: Strike) -> None:
    attacker = access.sheet_to_act_as(tx, attack.attacker_id)
    if not (strike.roll and reactions.may_reroll_attack(strike, attacker)):
        raise Refusal(_TOO_LATE)
    had_hit = strike.hit
    resolving.record_roll(tx, strike, heroes.reroll(tx, attacker, strike.roll))
    if not had_hit:
        resolving.resolve_hit(tx, attack, strike)
    for caught in [each for each in attack.strikes if each.way.follows_first_blow and strike.hit]:
        caught.hit = True
        resolving.resolve_hit(tx, attack, caught)


def _apply_victim_choice(tx: Tx, attack: Attack, at: int, choice: str) -> None:
    strike = attack.strikes[at]
    if choice not in get_args(Reaction):
        raise Refusal(_TOO_LATE)
    sheet = access.sheet_to_act_as(tx, strike.victim_id)
    if choice not in reactions.for_victim(attack, at, sheet):
        raise Refusal(_TOO_LATE)
    damage = strike.taken
    strike.used.append(choice)
    with replaying(tx, attack, strike, sheet):
        if choice == "shield" and sheet.shield:
            rng = tx.rng_for(sheet.character.player_id)
            rolled = dice.roll_one(sheet.rules.combat.shield_die, rng)
            strike.blocked += max(0, rolled.total)
            effect = f"{dice.work(rolled, 12)} comes off the hit"
            _break_item(tx, strike, sheet, sheet.shield, effect)
        elif choice == "helmet" and sheet.helmet:
            _break_item(tx, strike, sheet, sheet.helmet, "the critical hit is stopped")
        elif choice == "block":
            _desperate_block(tx, strike, sheet, damage)
        elif strike.roll:
            _apply_reroll(tx, strike, heroes.reroll(tx, sheet, strike.roll))
    if choice in ("block", "hero"):
        defence.riposte_if_won(tx, attack, strike, sheet)


def _break_item(tx: Tx, strike: Strike, sheet: Sheet, item: Item, effect: str) -> None:
    inventory.remove(sheet.character, item, 1)
    inventory.update_armour_hp(sheet)
    strike.said.append(tx.note(f"🛡️ {bold(sheet.name)} breaks {bold(item.name)}: {effect}.").text)


def _desperate_block(tx: Tx, strike: Strike, sheet: Sheet, damage: int) -> None:
    assert strike.roll
    rng, first = tx.rng_for(sheet.character.player_id), strike.roll
    again = roll_check(first.plan, rng)
    magic = strike.plan is not None and strike.plan.magic
    injury = injuries.roll_injury(damage, rng, magic, harm.own_mangling_table(tx))
    events = dying.injure(sheet, injury)
    told = TextEvent(text=f"{bold(sheet.name)} makes a **desperate block** after {first.work()}.")
    tx.log(told, again, *events)
    strike.said += [each.line() for each in (told, *events)]
    _apply_reroll(tx, strike, again)


def _apply_reroll(tx: Tx, strike: Strike, again: CheckRolled) -> None:
    """A second failure never makes the blow worse."""
    resolving.replace_roll(tx, strike, again)
    strike.hit = not again.success
    strike.critical = strike.critical and again.is_fumble
