"""Trying out a staged campaign, in the sandbox: a file may have been edited."""

import contextlib
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.frame.games import Game
from bot.play.attacks import attack_results
from bot.play.rulesets import rules_for, rules_here, sheet_of
from bot.play.treasure import loot
from bot.play.vehicles import vehicle_actions
from bot.rules.adventuring.encounter import Encounter
from bot.rules.attacks.attack_state import Attack
from bot.rules.bestiary import spawning
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.campaigns.campaign import Caller, Campaign
from bot.rules.campaigns.campaign_file import describe_thing
from bot.rules.chance import Rng
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue, house_validation
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.things import Thing
from bot.rules.treasure.loot import Loot
from bot.rules.treasure.stash import Stash, StashContents
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import transfer
from bot.store.transaction import Tx
from bot.views.reply import SceneButtons
from bot.views.sheets.sheet import sheet_reply
from bot.views.treasure.loot import loot_reply
from bot.views.treasure.stash import stash_reply
from bot.views.vehicles import vehicles

Games = Mapping[str, Game[Any, Any]]
_STEP_SECONDS = 2


def try_out(path: Path, campaign_id: int, caller: Caller, games: Games, after: int) -> int:
    """Show things as play would, from after that id. Returns where to go on from, or 0 if done."""
    until = time.monotonic() + _STEP_SECONDS
    query = "SELECT id FROM things WHERE campaign_id = ? AND id > ? ORDER BY id"
    with transfer.snapshot(path) as connection:
        for (thing_id,) in connection.execute(query, (campaign_id, after)).fetchall():
            tx = Tx(connection, caller, Rng(), time.time(), writing=False)
            tx.enter(campaign_id)
            thing = tx.get(Thing, thing_id)
            assert thing
            try:
                _show(tx, thing, games)
            except MemoryError:
                raise
            except Exception as error:
                raise Refusal(
                    f"{describe_thing(thing)} in that file can't be played, so nothing was "
                    "imported. "
                    "If the file was edited, export it again."
                ) from error
            if time.monotonic() > until:
                return int(thing_id)
    return 0


def _show(tx: Tx, thing: Thing, games: Games) -> None:
    if isinstance(thing, Campaign):
        followers = [Campaign(ruleset=key) for key in catalogue.BUILT_IN if key in thing.settings]
        followers += [Campaign(revision=number) for number in thing.house_settings]
        for follower in followers:
            house_validation.validate_rules(rules_for(tx, follower).model_dump(mode="json"))
    elif isinstance(thing, Character):
        sheet = sheet_of(tx, thing)
        sheet.values()
        sheet_reply(sheet)
    elif isinstance(thing, Vehicle):
        shown = vehicle_actions.show(tx, thing.id)
        vehicles.card(shown.vehicle, shown.rules, shown.crew)
    elif isinstance(thing, BestiaryEntry):
        _spawn(tx, thing.block)
    elif isinstance(thing, Encounter):
        for block in filter(None, (each.block for each in thing.sighting.groups)):
            _spawn(tx, block)
    elif isinstance(thing, Loot):
        loot_reply(loot.view(tx, thing.id))
    elif isinstance(thing, Stash):
        stash_reply(StashContents(thing, rules_here(tx), None))
    elif isinstance(thing, Attack) and thing.waiting():
        attack_results.save_and_report(tx, thing)
    elif isinstance(thing, Scene) and not thing.ended:
        game = games[thing.KIND]
        game.draw(game.project(tx, thing), SceneButtons(thing.id, 1))


def _spawn(tx: Tx, block: StatBlock) -> None:
    rules = rules_here(tx)
    with contextlib.suppress(Refusal):  # It may have been written for other rules.
        spawning.create_monster(block, "It", rules, spawning.roll_hp(block, rules, tx.rng))
