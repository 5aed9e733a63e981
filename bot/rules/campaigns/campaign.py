"""A campaign: one game on a server, with its channels, GMs and settings."""

from dataclasses import dataclass

from pydantic import Field

from bot.rules import slots
from bot.rules.campaigns.deadline import LONGEST, SHORTEST
from bot.rules.rulesets.catalogue import DEFAULT
from bot.rules.text import NAME_LENGTH
from bot.rules.things import Name, StoredModel, Thing

MOST_CAMPAIGNS = 50  # on a server
MOST_PICKED = 25  # channels, GMs or GM roles of a campaign: all that one select holds
MOST_AREAS = 500
MOST_TARGET = 100


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is acting, and where."""

    user_id: int
    name: str = ""
    guild_id: int | None = None
    # The channel first, then what holds it: a thread's parent, the category.
    places: tuple[int, ...] = (0,)
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    interaction_id: int | None = None

    @property
    def channel_id(self) -> int:
        return self.places[0]


class AreaTarget(StoredModel):
    name: Name
    target: int = Field(ge=1, le=MOST_TARGET)


class Campaign(Thing):
    KIND = "campaign"

    name: str = Field("Main campaign", min_length=1, max_length=NAME_LENGTH)
    # The default campaign covers every channel that no other is bound to.
    is_default: bool = True
    places: list[int] = []
    gm_users: list[int] = []
    gm_roles: list[int] = []
    ruleset: str = DEFAULT
    revision: int = 0
    settings: dict[str, dict[str, str]] = {}  # ruleset → setting → choice
    house_settings: dict[int, dict[str, str]] = {}  # the same, by revision
    areas: dict[int, AreaTarget] = {}  # by channel
    mention_turns: bool = True
    deadline: int = Field(0, ge=0, le=LONGEST, multiple_of=SHORTEST)  # in seconds; 0 is none

    def is_gm(self, caller: Caller) -> bool:
        named = caller.user_id in self.gm_users or not caller.roles.isdisjoint(self.gm_roles)
        return caller.manages_server or named

    def chosen(self, ruleset: str, revision: int) -> dict[str, str]:
        """House rules keep their own choices, so that no earlier one overrides the file."""
        return self.house_settings.get(revision, {}) if revision else self.settings.get(ruleset, {})

    def choose(self, setting: str, choice: str) -> None:
        """The latest choice goes last, so that it wins any key that two settings share."""
        if self.revision:
            chosen = self.house_settings.setdefault(self.revision, {})
        else:
            chosen = self.settings.setdefault(self.ruleset, {})
        chosen.pop(setting, None)
        chosen[setting] = choice

    def users(self) -> set[int]:
        return set(self.gm_users)

    def forget(self, user_id: int) -> None:
        self.gm_users = [each for each in self.gm_users if each != user_id]


class Player(Thing):
    """One user's state in a campaign: their active character, and their name."""

    KIND = "player"

    user_id: int
    active_id: int = 0
    display_name: str = Field("", max_length=NAME_LENGTH)  # as of their last change of character

    def slot(self) -> str:
        return slots.player(self.user_id)

    def owner(self) -> int:
        return self.user_id


def campaign_for_channel(campaigns: list[Campaign], places: tuple[int, ...]) -> Campaign | None:
    """The campaign bound nearest to a channel, or else the default one."""
    for place in places:
        for campaign in campaigns:
            if place in campaign.places:
                return campaign
    return next((campaign for campaign in campaigns if campaign.is_default), None)
