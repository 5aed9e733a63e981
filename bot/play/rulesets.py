"""The rules in force for a campaign, a character or a scene."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from bot.rules import slots
from bot.rules.adventuring import endings
from bot.rules.adventuring.durations import Clock
from bot.rules.adventuring.game_time import HOUR, GameTime
from bot.rules.campaigns.campaign import AreaTarget, Campaign
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheets import derived
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.summaries import Summary
from bot.store.transaction import Tx

MOST_REVISIONS = 200
_MOST_COMPARED = 10  # the latest of its name that an upload is compared with


@runtime_checkable
class HasRuleset(Protocol):
    ruleset: str
    revision: int


def rules_for(tx: Tx, follower: HasRuleset | Summary) -> Ruleset:
    revision = tx.get(HouseRulesRevision, follower.revision) if follower.revision else None
    chosen = tuple(tx.campaign.chosen(follower.ruleset, revision.id if revision else 0).items())
    return catalogue.resolve(follower.ruleset, revision.rules if revision else "", chosen)


def rules_among(tx: Tx, summaries: Iterable[Summary]) -> list[Ruleset]:
    """The rules that any of these follows, each once."""
    one_of_each = {(each.ruleset, each.revision): each for each in summaries}
    return [rules_for(tx, each) for each in one_of_each.values()]


def rules_here(tx: Tx) -> Ruleset:
    return rules_for(tx, tx.campaign)


def game_time_here(tx: Tx) -> GameTime:
    """Only to be read: until time has passed it is the first morning, which is not stored."""
    stored = tx.one_in_slot(GameTime, slots.GAME_TIME)
    return stored or GameTime(minutes=rules_here(tx).time.morning_hour * HOUR)


def clock_here(tx: Tx) -> Clock:
    return Clock(game_time_here(tx).minutes, rules_here(tx).time)


def rules_and_role(tx: Tx) -> tuple[Ruleset, bool]:
    """The rules here, and whether the caller is a GM."""
    return rules_here(tx), tx.is_gm


def sheet_of(tx: Tx, character: Character) -> Sheet:
    sheet = Sheet(character, rules_for(tx, character))
    derived.refresh(sheet)  # a setting may have changed, or a condition worn off
    if endings.has_any(character):
        endings.set_time_left(character, clock_here(tx))
    return sheet


def area_here(tx: Tx) -> AreaTarget | None:
    return tx.campaign.areas.get(tx.caller.channel_id)


def revision_of(tx: Tx, rules: Ruleset, base: str) -> HouseRulesRevision:
    """The revision that holds these validated rules, which is added if there is none yet."""
    revisions = tx.titles(HouseRulesRevision)
    namesakes = [each for each in reversed(revisions) if revisions[each] == rules.name]
    for number in namesakes[:_MOST_COMPARED]:
        each = tx.get(HouseRulesRevision, number)
        follower = Campaign(ruleset=base, revision=number)
        if each and each.base == base and rules_for(tx, follower) == rules:
            return each
    if len(revisions) >= MOST_REVISIONS:
        tx.delete(_oldest_unused(tx, list(revisions)))
    return tx.add(HouseRulesRevision(name=rules.name, base=base, rules=rules.model_dump_json()))


def _oldest_unused(tx: Tx, revision_ids: list[int]) -> HouseRulesRevision:
    in_use = {tx.campaign.revision}
    for model in (Character, Vehicle):
        in_use |= {each.revision for each in tx.summaries(model).values()}
    for prefix in (slots.OPEN_SCENES, slots.ENDED_SCENES):
        in_use |= {each.revision for each in tx.scan(Scene, prefix)}
    for number in revision_ids:
        if number not in in_use and (unused := tx.get(HouseRulesRevision, number)):
            return unused
    raise Refusal(
        f"The limit is {MOST_REVISIONS} revisions of house rules in use in a campaign. "
        "A GM can free some by moving characters on with `/campaign adopt`."
    )
