"""Exploration turns: rooms, light and the encounter die."""

from dataclasses import dataclass
from typing import Literal

from bot.play import access
from bot.play.rulesets import rules_here
from bot.rules import slots
from bot.rules.adventuring import delve
from bot.rules.adventuring.delve import Delve, DelveAction
from bot.rules.adventuring.procedures import require_procedure
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.rulesets.procedure_rules import ProcedureRules
from bot.rules.sheets import inventory
from bot.rules.text import bold
from bot.store.transaction import Tx

Action = DelveAction | Literal["light", "show", "restart"]


@dataclass(frozen=True, slots=True)
class ExploreResult:
    delve: Delve
    rules: ProcedureRules
    events: list[Event]
    secret: bool


def current(tx: Tx) -> Delve | None:
    """The exploration in this channel, if one has begun."""
    return tx.one_in_slot(Delve, slots.delve(tx.caller.channel_id))


def explore(
    tx: Tx,
    action: Action,
    who: access.CharacterRef = None,
    secret: bool = False,
    step: int | None = None,
) -> ExploreResult:
    """`step` is the one that a pressed button was made for."""
    rules = _exploration_rules(tx)
    if secret:
        access.require_gm(tx, "explore behind the screen")
    channel_id = tx.caller.channel_id
    stored = current(tx)
    here = stored or Delve(channel_id=channel_id)
    if step is not None and step < here.step:
        raise Refusal("The party has moved on. Use the latest buttons, or `/explore action:show`.")
    if action == "show":
        return ExploreResult(here, rules, [], secret)
    if stored is None:
        tx.add(here)
    # A button is ahead of the count once a step has been undone.
    here.step = max(here.step, step or 0) + 1
    if action == "restart":
        access.require_gm(tx, "restart the count")
        here.rooms, here.light = 0, "bright"
        tx.note("The party sets out afresh, with a bright light.")
    elif action == "light":
        tx.log(_relight(tx, here, who))
    else:
        tx.log(*delve.explore(here, action, rules, tx.rng_for(0)))
    for event in tx.events:
        event.secret = secret
    return ExploreResult(here, rules, tx.events, secret)


def _exploration_rules(tx: Tx) -> ProcedureRules:
    rules = rules_here(tx)
    require_procedure(rules.procedures.encounter_die, rules, "exploration turns")
    return rules.procedures


def _relight(tx: Tx, here: Delve, who: access.CharacterRef) -> Event:
    if here.light == "bright":
        raise Refusal("The light is still bright, so no torch was used.")
    here.light = "bright"
    if who is None and tx.is_gm:
        return TextEvent(text="🔥 There is fresh light, and it is **bright**.")
    sheet = access.sheet_to_act_as(tx, who)
    if not inventory.take(sheet.character, "torch"):
        raise Refusal(
            f"{bold(sheet.name)} has no torch. Someone else can light one, "
            "or a GM can renew the light for a lantern or a spell."
        )
    return TextEvent(text=f"🔥 {bold(sheet.name)} lights a torch, and the light is **bright**.")
