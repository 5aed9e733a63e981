"""The settings panel: the ruleset, its settings, and who is GM."""

from collections.abc import Sequence

from bot.play.adventuring import hiring
from bot.play.campaigns import house_rules
from bot.play.campaigns.campaigns import enter_as_gm
from bot.play.rulesets import rules_here
from bot.play.sheets import roster
from bot.rules.campaigns.campaign import MOST_PICKED
from bot.rules.campaigns.campaign_view import CampaignPanelView
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets import catalogue, house_validation
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.text import bold, plural, safe
from bot.store.transaction import Tx

_TO_DO = "change a campaign's settings (`/help settings` shows them)"
_STALE = "The rules have changed since that panel was shown. Run `/campaign settings` again."


def load_panel(tx: Tx, campaign_id: int, said: str = "") -> CampaignPanelView:
    campaign = enter_as_gm(tx, campaign_id, _TO_DO)
    others = [each for number, each in tx.campaigns().items() if number != tx.campaign_id]
    revisions, behind = tx.titles(HouseRulesRevision), house_rules.outdated_characters(tx)
    return CampaignPanelView(
        tx.campaign_id, campaign, rules_here(tx), revisions, behind, others, said
    )


def pick_ruleset(tx: Tx, campaign_id: int, picked: str) -> str:
    """`picked` is a built-in ruleset's key, or the id of a revision of house rules."""
    campaign = enter_as_gm(tx, campaign_id, _TO_DO)
    if picked in catalogue.BUILT_IN:
        campaign.ruleset, campaign.revision = picked, 0
    elif picked.isdecimal() and (revision := tx.get(HouseRulesRevision, int(picked))):
        campaign.ruleset, campaign.revision = revision.base, revision.id
    else:
        raise Refusal(_STALE)
    return tx.note(f"The campaign now plays {bold(rules_here(tx).name)}.").text


def choose_setting(tx: Tx, campaign_id: int, key: str, choice: str) -> str:
    campaign = enter_as_gm(tx, campaign_id, _TO_DO)
    rules, setting = rules_here(tx), catalogue.all_settings().get(key)
    if (
        key not in catalogue.offered_settings(rules)
        or setting is None
        or choice not in setting.choices
    ):
        raise Refusal(_STALE)
    label = setting.choices[choice].label
    try:
        house_validation.validate_rules(
            catalogue.with_choices(rules.model_dump(mode="json"), [(key, choice)])
        )
    except Refusal as clash:
        raise Refusal(f"{bold(label)} doesn't fit the other rules in force.\n{clash}") from None
    campaign.choose(key, choice)
    noted = tx.note(f"{safe(setting.label)} is now {bold(label)}.")
    hiring.give_party_sheets(tx, roster.party(tx))
    return noted.text


def set_gms(tx: Tx, campaign_id: int, by_role: bool, picked: Sequence[int]) -> str:
    campaign = enter_as_gm(tx, campaign_id, _TO_DO)
    require_within(MOST_PICKED, len(picked), "GMs, or GM roles, in a campaign")
    if by_role:
        campaign.gm_roles = list(picked)
    else:
        campaign.gm_users = list(picked)
    if not tx.is_gm:
        raise Refusal("That would stop you being a GM. Keep yourself in, and let another GM do it.")
    return tx.note(
        f"The campaign names {plural(len(picked), 'GM role' if by_role else 'GM')}."
    ).text


def set_turn_mentions(tx: Tx, campaign_id: int, wanted: bool) -> str:
    enter_as_gm(tx, campaign_id, _TO_DO).mention_turns = wanted
    return tx.note(f"Turn mentions are {'on' if wanted else 'off'}.").text
