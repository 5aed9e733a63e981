"""Saved rolls."""

from bot.play import access
from bot.play.rulesets import rules_here
from bot.rules import names, slots
from bot.rules.checks.macros import Macros, is_plainly_dice
from bot.rules.errors import Refusal
from bot.rules.text import bold, code
from bot.store.transaction import Tx


def own_macros(tx: Tx) -> Macros:
    """The caller's macros; not stored until one is saved."""
    user_id = tx.caller.user_id
    return tx.one_in_slot(Macros, slots.macros(user_id)) or Macros(user_id=user_id)


def written_out(tx: Tx, typed: str) -> str:
    """An amount, with the dice of the caller's macros in place of their names."""
    called = None if is_plainly_dice(typed) else own_macros(tx).written_out(typed)
    return called[1] if called else typed


def stat_names(tx: Tx, who: access.CharacterRef = None) -> frozenset[str]:
    """What dice may call the stats of the roller's ruleset, or else of the campaign's."""
    try:
        rules = access.sheet_to_edit(tx, who).rules
    except Refusal:  # A roll that needs the character says why there is none.
        rules = rules_here(tx)
    return frozenset(name for key, stat in rules.stats.items() for name in stat.names(key))


def save(tx: Tx, typed: str, text: str) -> str:
    macros = own_macros(tx)
    name, replaced = macros.save(typed, text, stat_names(tx))
    if not macros.id:
        tx.add(macros)
    tx.note(f"{bold(tx.caller.name)} saves the macro {bold(name)}.")
    was = f" It was {code(replaced)}." if replaced else ""
    return f"{bold(name)} is {code(macros.rolls[name])}.{was} Give its name to `/roll`."


def remove(tx: Tx, typed: str) -> str:
    macros = own_macros(tx)
    name = names.find(typed, macros.rolls, str, "macro of yours", "`/macro list` shows them.")
    tx.note(f"{bold(tx.caller.name)} removes the macro {bold(name)}.")
    return f"Removed {bold(name)}, which was {code(macros.rolls.pop(name))}."
