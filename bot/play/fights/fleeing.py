"""Go from a fight into a chase, whichever side runs."""

from bot.play import access, scenes
from bot.play.chases.high import high_chase
from bot.play.fights import fights
from bot.rules.chases.high.state import HighChase
from bot.rules.errors import Refusal
from bot.rules.fights.fight import Combatant, Fight
from bot.rules.sheets.character import Character
from bot.rules.text import bold
from bot.store.transaction import Tx


def flee(tx: Tx, scene_id: int, phase: int) -> tuple[Fight, HighChase]:
    """The fight waits meanwhile, so that a party that is caught can carry on with it."""
    fight = scenes.pressed(tx, Fight, scene_id, phase)
    party = _runners(tx, fight, "flee")
    if not (foes := [each for each in fight.side("foes") if not each.is_out]):
        raise Refusal("No foe is left to flee from. The fight's GM closes it with **End**.")
    tx.note(f"{bold(tx.caller.name)} calls the retreat.")
    fight.news = ["🏃 The party runs for it. The fight ends if they escape, and goes on if not."]
    return fight, _start_chase(tx, fight, party, foes, pursuing=False)


def pursue(tx: Tx, scene_id: int, phase: int) -> tuple[Fight, HighChase]:
    fight = scenes.pressed(tx, Fight, scene_id, phase)
    party = _runners(tx, fight, "give chase")
    if not (foes := fight.quarry()):
        raise Refusal("There is nobody to chase now. Use the tracker's latest buttons.")
    tx.note(f"{bold(tx.caller.name)} gives chase.")
    fight.news = ["🏃 The party gives chase. The fight goes on if the foes are caught."]
    return fight, _start_chase(tx, fight, party, foes, pursuing=True)


def _runners(tx: Tx, fight: Fight, to_do: str) -> list[Character]:
    fights.sync_combatants(tx, fight)
    party = [fights.sheet_for(tx, e).character for e in fight.side("party") if not e.is_out]
    if not scenes.is_scene_gm(tx, fight) and not any(access.plays(tx, each) for each in party):
        raise Refusal(f"Only the fight's GM, or somebody in the party who can run, can {to_do}.")
    if not party:
        raise Refusal("Nobody in the party can run. The fight's GM closes it with **End**.")
    return party


def _start_chase(
    tx: Tx, fight: Fight, party: list[Character], foes: list[Combatant], pursuing: bool
) -> HighChase:
    foe_ids = [each.thing_id for each in foes]
    chase = high_chase.start_from_fight(tx, fight.gm_id, party, foe_ids, pursuing)
    fight.chase_id, fight.is_fleeing = chase.id, True
    return chase
