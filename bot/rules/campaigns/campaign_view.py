"""View models for the GM's campaign panels."""

from dataclasses import dataclass

from bot.rules.campaigns.campaign import Campaign
from bot.rules.rulesets.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class CampaignPanelView:
    campaign_id: int
    campaign: Campaign
    rules: Ruleset
    revisions: dict[int, str]  # the names of its house rules by id, oldest first
    behind: list[str]  # the characters that follow other rules than the campaign's
    others: list[Campaign]  # the server's other campaigns
    said: str = ""  # Markdown: what has just changed


@dataclass(frozen=True, slots=True)
class OpenScene:
    id: int
    family: str
    channel_id: int
    round: int


@dataclass(frozen=True, slots=True)
class RulesChange:
    campaign_id: int
    old: Ruleset  # what the new rules are compared with
    new: Ruleset
    is_change: bool
    behind: list[str]


@dataclass(frozen=True, slots=True)
class CampaignConfirmation:
    """The prompt shown before a campaign is replaced or erased."""

    ticket_id: int
    name: str
    holds: dict[str, int]  # how many things of each kind


@dataclass(frozen=True, slots=True)
class CampaignImportResult:
    campaign_id: int
    campaign: Campaign
    holds: dict[str, int]
    scenes: list[OpenScene]  # one that has no channel here waits in channel 0
    areas_dropped: int
    has_loot: bool  # on the floor
    left_behind: dict[str, int]  # how many things of each kind have no channel here
