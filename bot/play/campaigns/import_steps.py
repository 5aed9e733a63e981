"""The steps of an import that run in the sandbox, each on one batch, and the checks across them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.play.adventuring import hiring
from bot.play.attacks.attack_results import MOST_WAITING
from bot.play.bestiary.bestiary import MOST_ENTRIES
from bot.play.bestiary.monsters import MOST_IN_PLAY
from bot.play.rulesets import MOST_REVISIONS
from bot.play.sheets.characters import MOST_IN_CAMPAIGN
from bot.play.vehicles.vehicle_actions import MOST_VEHICLES
from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.encounter import MOST_KEPT, Encounter
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS
from bot.rules.attacks.attack_state import Attack
from bot.rules.campaigns import campaign_file
from bot.rules.campaigns.campaign import Campaign
from bot.rules.campaigns.campaign_file import Batch, ExportHeader
from bot.rules.campaigns.campaign_view import OpenScene
from bot.rules.campaigns.rewriting import rewritten
from bot.rules.classes.character_class import MOST_CLASSES
from bot.rules.clocks.clock import MOST_CLOCKS
from bot.rules.errors import Refusal, require_within
from bot.rules.magic.schools import MOST_SCHOOLS
from bot.rules.notes.note import MOST_NOTES
from bot.rules.reading import lenient
from bot.rules.scene import Scene
from bot.rules.tables.table import MOST_TABLES
from bot.rules.things import Thing
from bot.rules.treasure.loot import MOST_PILES, Loot
from bot.store import documents, transfer
from bot.store.transaction import ID_BITS

T = TypeVar("T", bound=Thing)
_MOST_OF_KIND = {
    "character": (MOST_IN_CAMPAIGN, "characters in a campaign"),
    slots.MONSTER: (MOST_IN_PLAY, "monsters in play"),
    "vehicle": (MOST_VEHICLES, "vehicles in a campaign"),
    "bestiary": (MOST_ENTRIES, "monsters in a bestiary"),
    "table": (MOST_TABLES, "tables a campaign"),
    "school": (MOST_SCHOOLS, "schools a campaign"),
    "class": (MOST_CLASSES, "classes in a campaign"),
    "revision": (MOST_REVISIONS, "revisions of house rules in a campaign"),
    slots.HIRELINGS: (hiring.MOST_IN_CAMPAIGN, "hirelings in a campaign"),
    "clock": (2 * MOST_CLOCKS, "clocks in a campaign, public and hidden"),
    "note": (2 * MOST_NOTES, "notes in a campaign, public and hidden"),
}
_ONE_OF_KIND = ("game_time", "haul", "stash")
_MOST_IN_CHANNEL = {Delve.KIND: 1, Encounter.KIND: MOST_KEPT, Loot.KIND: MOST_PILES}
# Defaults that a file leaves out are stored, so its things can grow as they are read.
_MOST_GROWTH = 2


class ImportedThing(NamedTuple):
    """What the checks across a file need of one thing."""

    at: int
    id: int
    kind: str
    counts_as: tuple[str, ...]  # its keys in `_MOST_OF_KIND`
    channel_id: int
    slot: str  # where only so many things can share it
    most_in_slot: int
    size: int
    scene: tuple[str, int] | None  # an open one's family and round
    is_unclaimed_loot: bool


@dataclass(slots=True)
class CheckedFile:
    """A file that has been checked."""

    header: ExportHeader
    campaign: Campaign = field(default_factory=Campaign)
    things: list[Batch] = field(default_factory=list)
    log: list[Batch] = field(default_factory=list)
    summaries: list[ImportedThing] = field(default_factory=list)
    channels: set[int] = field(default_factory=set)
    home: int = 0  # the channel most played in
    holds: Counter[str] = field(default_factory=Counter)
    _counted: Counter[str] = field(default_factory=Counter)
    _size: int = 0

    def add(self, things: Batch, summaries: list[ImportedThing], campaign: Campaign | None) -> None:
        """Refuses as soon as a limit is passed."""
        self.things.append(things)
        self.summaries += summaries
        self.campaign = campaign or self.campaign
        for each in summaries:
            self.holds[each.kind] += 1
            self.channels.add(each.channel_id)
            self._size += each.size
            for kind in each.counts_as:
                self._counted[kind] += 1
                require_within(_MOST_OF_KIND[kind][0], self._counted[kind], _MOST_OF_KIND[kind][1])
            self._counted[each.slot] += 1
            if each.slot and self._counted[each.slot] > each.most_in_slot:
                place = lenient.format_path(("things", each.at))
                raise Refusal(f"{place} is one `{each.kind}` too many for {_owner_words(each)}.")
        most = _MOST_GROWTH * campaign_file.MOST_TEXT_BYTES
        require_within(most, self._size, "bytes in an imported campaign")

    def finish(self) -> None:
        if self.holds.pop(Campaign.KIND, 0) != 1:
            raise Refusal("`things` should hold exactly one of the kind `campaign`.")
        first, last, seen = self.campaign.id, self.header.last_id, set[int]()
        for each in self.summaries:
            if each.id in seen or not 1 << ID_BITS <= first <= each.id <= last:
                place = lenient.format_path(("things", each.at, "body", "id"))
                span = "from the campaign's `id` to `last_id`"
                raise Refusal(f"{place} should be its own number, {span}.")
            seen.add(each.id)
        if last - first >= 1 << ID_BITS:
            raise Refusal("`last_id` is too far past the campaign's `id`.")
        exported_in = self.header.channel_id
        self.channels = {exported_in, *self.campaign.areas, *self.channels} - {0}
        busy = [each.channel_id for each in self.summaries if each.scene]
        busy = busy or [each.channel_id for each in self.summaries if each.kind == Delve.KIND]
        busy = [each for each in busy if each]
        self.home = exported_in if exported_in in busy or not busy else busy[-1]

    def loot_to_move(self, channels: dict[int, int], here: int) -> dict[int, int]:
        """A new channel, by id, for the newest piles that would have none, while there is room."""
        piles = [each for each in self.summaries if each.kind == Loot.KIND]
        room = MOST_PILES - sum(channels.get(each.channel_id) == here for each in piles)
        lost = [e.id for e in piles if e.is_unclaimed_loot and e.channel_id not in channels]
        return dict.fromkeys(sorted(lost, reverse=True)[:room], here)


@dataclass(frozen=True, slots=True)
class Renumbering:
    """Things get fresh ids, so that no old button names one, and only channels of this campaign."""

    staged_id: int
    first_id: int
    last_id: int
    channels: dict[int, int]
    moved_loot: dict[int, int]

    @property
    def new_last_id(self) -> int:
        return self.number("id", self.last_id)

    def number(self, name: str, value: int) -> int:
        if self.first_id <= value <= self.last_id:
            return value - self.first_id + (self.staged_id << ID_BITS)
        return self.channels.get(value, 0) if name == "channel_id" else value

    def thing(self, thing: T) -> T:
        renumbered: T = rewritten(thing, int, self.number)
        if isinstance(renumbered, Loot):
            renumbered.channel_id = self.moved_loot.get(thing.id, renumbered.channel_id)
        elif isinstance(renumbered, Encounter):
            renumbered.sighting.loot_ticket = 0  # No ticket is exported, so its button would fail.
        return renumbered

    def campaign(self, campaign: Campaign) -> Campaign:
        kept = campaign.areas.keys() & self.channels.keys()
        areas = {self.channels[key]: each for key, each in campaign.areas.items() if key in kept}
        return self.thing(campaign).model_copy(update={"areas": areas})

    def left_behind(self, contents: CheckedFile) -> Counter[str]:
        """The explorations and the loot that the import leaves with no channel, by kind."""
        return Counter(
            each.kind
            for each in contents.summaries
            if (each.kind == Delve.KIND or each.is_unclaimed_loot)
            and each.channel_id not in (0, *self.channels)
            and each.id not in self.moved_loot
        )

    def open_scenes(self, contents: CheckedFile) -> list[OpenScene]:
        return [
            OpenScene(
                self.number("id", each.id),
                each.scene[0],
                self.channels.get(each.channel_id, 0),
                each.scene[1],
            )
            for each in contents.summaries
            if each.scene
        ]


def check_things(texts: Batch) -> tuple[Batch, list[ImportedThing], Campaign | None]:
    documents.kinds()
    bodies, summaries, campaign = [], [], None
    for at, text in texts.items():
        thing = campaign_file.read_thing(at, text)
        bodies.append((thing.KIND, thing.FORMAT, body := documents.encode(thing)))
        summaries.append(_summary(at, thing, len(body)))
        campaign = thing if isinstance(thing, Campaign) else campaign
    return Batch.of(bodies), summaries, campaign


def check_log(texts: Batch) -> Batch:
    entries = (campaign_file.read_log_entry(at, text) for at, text in texts.items())
    return Batch.of([transfer.log_row(each) for each in entries])


def renumber(bodies: Batch, renumbering: Renumbering) -> Batch:
    things = (renumbering.thing(documents.decode(*each)) for each in bodies.items())
    return Batch.of([transfer.thing_row(each) for each in things])


def _summary(at: int, thing: Thing, size: int) -> ImportedThing:
    channel_id = getattr(thing, "channel_id", 0)
    scene = (thing.FAMILY, thing.round) if isinstance(thing, Scene) and not thing.ended else None
    slot, most = "", 1
    if thing.KIND in ("player", "macros") or (scene and channel_id):
        slot = thing.slot()
    elif isinstance(thing, Attack) and channel_id and thing.waiting():
        slot, most = thing.slot_prefix(), 2 * MOST_WAITING  # Undo can bring swept ones back.
    elif thing.KIND in _ONE_OF_KIND:
        slot = f"only:{thing.KIND}"
    elif thing.KIND in _MOST_IN_CHANNEL and channel_id:
        slot, most = thing.slot(), _MOST_IN_CHANNEL[thing.KIND]
    kinds = [slots.MONSTER if thing.slot() == slots.MONSTER else thing.KIND]
    if thing.slot().startswith(slots.HIRELINGS):
        kinds.append(slots.HIRELINGS)
        slot, most = thing.slot(), 2 * MOST_HIRELINGS  # Undo can bring dismissed ones back.
    counts_as = tuple(each for each in kinds if each in _MOST_OF_KIND)
    is_unclaimed = isinstance(thing, Loot) and not thing.is_empty
    return ImportedThing(
        at, thing.id, thing.KIND, counts_as, channel_id, slot, most, size, scene, is_unclaimed
    )


def _owner_words(thing: ImportedThing) -> str:
    if thing.kind in _ONE_OF_KIND:
        return "a campaign"
    return "its employer" if slots.HIRELINGS in thing.counts_as else "its user or its channel"
