"""One use case's view of its campaign. Whatever it loads and alters is saved and journalled."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from bot.rules import slots
from bot.rules.campaigns.campaign import Caller, Campaign, Player, campaign_for_channel
from bot.rules.chance import Rng
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.things import NameRef, Thing
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import deltas, documents, journal, summaries
from bot.store.journal import StoredVersion, ThingChange
from bot.store.summaries import Summary
from bot.store.tally import TalliedRng, Tally
from bot.store.tracked_thing import TrackedThing

T = TypeVar("T", bound=Thing)
S = TypeVar("S", bound=Scene)
# Each campaign numbers its things from a different start, so that a button made in one
# names nothing in another.
ID_BITS = 24
NEEDS_A_SERVER = "This needs a server that Boxcars has joined. Here, try `/roll` or `/odds roll`."


class Tx:
    def __init__(
        self,
        connection: sqlite3.Connection,
        caller: Caller,
        rng: Rng,
        now: float,
        writing: bool,
    ) -> None:
        self.connection = connection  # for the store's own queries
        self.caller = caller
        self.now = now
        self.writing = writing
        self.events: list[Event] = []
        self.undoes: int | None = None
        self.held: dict[int, TrackedThing] = {}
        self.concerns: set[int] = set()  # users, beyond those whom the changes name
        self._cancels: dict[str, int] = {}
        self._source = rng
        self._tally: Tally = {}
        self._campaign: Campaign | None = None
        self._campaign_id = 0

    @property
    def rng(self) -> Rng:
        return self.rng_for(self.caller.user_id)

    def rng_for(self, user_id: int) -> Rng:
        """A generator whose dice count towards that user's luck; 0 is nobody's."""
        return TalliedRng(self._source, self._tally, user_id)

    def log(self, *events: Event) -> None:
        self.events += events

    def cancel(self, key: str) -> None:
        """Take the events logged so far with this key out of the recap, until this is undone."""
        if key:
            self._cancels[key] = len(self.events)

    def note(self, text: str, secret: bool = False) -> TextEvent:
        """Log a line of Markdown."""
        self.events.append(noted := TextEvent(text=text, secret=secret))
        return noted

    @property
    def campaign(self) -> Campaign:
        return self._campaign or self._find_campaign()

    @property
    def campaign_id(self) -> int:
        if self._campaign is None:
            self._find_campaign()
        return self._campaign_id

    @property
    def is_gm(self) -> bool:
        return self.campaign.is_gm(self.caller)

    def campaigns(self) -> dict[int, Campaign]:
        """Copies of all the server's campaigns, by campaign id. Altering one saves nothing."""
        rows = self._campaign_rows()
        return {number: _campaign_in(version, body) for number, version, body in rows}

    def _campaign_rows(self) -> list[tuple[int, int, str]]:
        if self.caller.guild_id is None:
            raise Refusal(NEEDS_A_SERVER)
        query = documents.CAMPAIGNS_OF_GUILD
        return self.connection.execute(query, (self.caller.guild_id,)).fetchall()

    def let_go(self) -> None:
        """Discard everything loaded, without saving it."""
        self.held.clear()

    def release(self, thing_id: int) -> None:
        """Drop one thing that has been loaded, to free its memory. It is not saved."""
        self.held.pop(thing_id, None)

    def enter(self, campaign_id: int) -> None:
        """Work in this campaign, whichever channel the caller is in. Call it first."""
        assert not self.altered()
        if self.writing and self.caller.guild_id:  # Nothing crosses between servers.
            assert campaign_id in (row[0] for row in self._campaign_rows())
        self.let_go()
        self._campaign_id, self._campaign = campaign_id, Campaign()
        if not (found := self.all(Campaign)):
            raise Refusal("That campaign has been erased.")
        self._campaign = found[0]

    def found_campaign(self, campaign: Campaign) -> int:
        """Create another campaign for the server, and return its campaign id."""
        insert = "INSERT INTO campaigns (guild_id) VALUES (?)"
        number = self.connection.execute(insert, (self.caller.guild_id,)).lastrowid or 0
        campaign.id = number << ID_BITS
        self.connection.execute(
            "UPDATE campaigns SET last_id = ? WHERE id = ?", (campaign.id, number)
        )
        documents.put(self.connection, number, campaign, documents.encode(campaign))
        return number

    def _find_campaign(self) -> Campaign:
        if campaign := self._hold_campaign_here():
            return campaign
        self._campaign = campaign = Campaign()
        self._campaign_id = self.found_campaign(campaign) if self.writing else 0
        stored = StoredVersion(campaign.FORMAT, documents.encode(campaign))
        self.held[campaign.id] = TrackedThing(campaign, stored)
        return campaign

    def _hold_campaign_here(self) -> Campaign | None:
        rows = self._campaign_rows()
        found = [_campaign_in(version, body) for _, version, body in rows]
        if campaign := campaign_for_channel(found, self.caller.places):
            self._campaign_id, version, body = rows[found.index(campaign)]
            self.held[campaign.id] = TrackedThing(campaign, StoredVersion(version, body))
            self._campaign = campaign
        return campaign

    def get(self, model: type[T], thing_id: int) -> T | None:
        if thing_id not in self.held:
            self._load(documents.BY_ID, thing_id)
        held = self.held.get(thing_id)
        return held.thing if held and not held.deleted and isinstance(held.thing, model) else None

    def preload(self, ids: Collection[int]) -> None:
        """Load in one query what is about to be asked for one by one."""
        if missing := [each for each in ids if each not in self.held]:
            self._load(documents.BY_IDS, journal.as_json(missing))

    def all(self, model: type[T]) -> list[T]:
        """Every thing of one kind, oldest first."""
        self._load(documents.BY_KIND, model.KIND)
        return self._holding(model)

    def in_slot(self, model: type[T], slot: str) -> list[T]:
        self._load(documents.IN_SLOT, slot)
        return [thing for thing in self._holding(model) if thing.slot() == slot]

    def one_in_slot(self, model: type[T], slot: str) -> T | None:
        return next(iter(self.in_slot(model, slot)), None)

    def under_slot(self, model: type[T], prefix: str) -> list[T]:
        self._load(documents.BETWEEN_SLOTS, prefix, prefix + "\uffff")
        return [thing for thing in self._holding(model) if thing.slot().startswith(prefix)]

    def scan(self, model: type[T], prefix: str = "") -> Iterator[T]:
        """Every thing of one kind, or under a slot, one at a time and only to be read."""
        rows = self._rows(model, prefix)
        held = {each.id: each for each in self._holding(model) if each.slot().startswith(prefix)}
        for number, kind, version, body in rows:
            if number in held:
                yield held.pop(number)
            elif number not in self.held:
                thing = documents.decode(kind, version, body)
                if isinstance(thing, model):
                    yield thing
        yield from held.values()

    def mentioning(self, model: type[T], ids: Collection[int], prefix: str = "") -> list[T]:
        """Those that may point at any of these ids. The caller checks: digits can coincide."""
        words = [str(each) for each in ids]
        for row in self._rows(model, prefix):
            if any(word in row[3] for word in words):
                self._hold(*row)
        return [thing for thing in self._holding(model) if thing.slot().startswith(prefix)]

    def scenes_with(self, model: type[S], *ids: int) -> list[S]:
        """The open scenes that any of these characters or vehicles has joined."""
        found = self.mentioning(model, ids, slots.OPEN_SCENES)
        return [scene for scene in found if not scene.member_ids().isdisjoint(ids)]

    def summaries(
        self, model: type[Character | Vehicle], ids: Collection[int] | None = None
    ) -> dict[int, Summary]:
        """Of all, or of those with these ids: by id, oldest first, without loading any."""
        values = (self.campaign_id, model.KIND)
        if ids is None:
            rows = self.connection.execute(summaries.BY_KIND, values)
        else:
            rows = self.connection.execute(summaries.BY_IDS, (*values, journal.as_json([*ids])))
        found = {row[0]: Summary(*row) for row in rows if row[0] not in self.held}
        for number, held in self.held.items():
            wanted = not held.deleted and (ids is None or number in ids)
            if wanted and isinstance(held.thing, model):
                body = held.stored.body if held.stored else ""
                found[number] = summaries.summarise(held.thing, body)
        return dict(sorted(found.items()))

    def slots_under(self, prefix: str) -> dict[int, str]:
        """The slots that begin so, by id, oldest first, without loading anything."""
        query = "SELECT id, slot FROM things WHERE campaign_id = ? AND slot >= ? AND slot < ?"
        rows = self.connection.execute(query, (self.campaign_id, prefix, prefix + "\uffff"))
        found = {number: slot for number, slot in rows if number not in self.held}
        found |= {each.id: each.slot() for each in self._holding(Thing)}
        return {number: slot for number, slot in sorted(found.items()) if slot.startswith(prefix)}

    def active_id(self, user_id: int) -> int:
        """The id of a user's active character, or 0."""
        player = self.one_in_slot(Player, slots.player(user_id))
        return player.active_id if player else 0

    def titles(self, model: type[Thing]) -> dict[int, str]:
        """The names of one kind of thing by id, without loading any."""
        # As one row, since sqlite3 gives up Python's lock for each value that it fetches.
        query = """SELECT json_group_array(json_array(id, title)) FROM things
                   WHERE campaign_id = ? AND kind = ?"""
        [(stored,)] = self.connection.execute(query, (self.campaign_id, model.KIND))
        titles = {number: title for number, title in json.loads(stored) if number not in self.held}
        titles |= {thing.id: thing.title() for thing in self._holding(model)}
        return dict(sorted(titles.items()))

    def add(self, thing: T) -> T:
        """Store a new thing, giving it its id."""
        query = "UPDATE campaigns SET last_id = last_id + 1 WHERE id = ? RETURNING last_id"
        [(thing.id,)] = self.connection.execute(query, (self.campaign_id,)).fetchall()
        self.held[thing.id] = TrackedThing(thing, None)
        return thing

    def replace(self, thing: Thing) -> None:
        """Put a thing in the place of the one with its id, or back where that was."""
        self.get(Thing, thing.id)
        held = self.held.get(thing.id)
        self.held[thing.id] = TrackedThing(thing, held.stored if held else None)
        if isinstance(thing, Campaign):
            self._campaign = thing

    def stored(self, thing_id: int) -> StoredVersion | None:
        """A thing as the database has it, before this use case's changes."""
        if held := self.held.get(thing_id):
            return held.stored
        rows = self.connection.execute(documents.BY_ID, (self.campaign_id, thing_id)).fetchall()
        return StoredVersion(*rows[0][2:]) if rows else None

    def restore(self, kind: str, version: StoredVersion) -> None:
        """`replace` with an earlier version, byte for byte."""
        self.replace(thing := documents.decode(kind, version.format, version.body))
        self.held[thing.id].restored = version

    def names(self) -> Iterator[NameRef]:
        """The people and characters whom this use case has loaded."""
        for held in self.held.values():
            yield from held.thing.names()
        yield NameRef(self.caller.name, self.caller.user_id)

    def delete(self, thing: Thing) -> None:
        self.held[thing.id].deleted = True

    def altered(self) -> list[tuple[TrackedThing, StoredVersion | None]]:
        """What has changed so far, each with its new version; None where it is deleted."""
        versions = ((held, held.version()) for held in self.held.values())
        return [(held, version) for held, version in versions if version != held.stored]

    def save(
        self,
        altered: Sequence[tuple[TrackedThing, StoredVersion | None]],
        names: list[NameRef] | None = None,
    ) -> None:
        """`names` are whom the events may name: by default, everyone who is loaded."""
        for held, after in altered:
            if after:
                # What couldn't be read back must never be written.
                documents.decode(held.thing.KIND, after.format, after.body)
                write = documents.update_row if held.stored else documents.put
                write(self.connection, self.campaign_id, held.thing, after.body, after.format)
            else:
                documents.remove(self.connection, self.campaign_id, held.thing.id)
        journalled = [(held, after) for held, after in altered if held.thing.JOURNALLED]
        if self.caller.guild_id is not None and (journalled or self.events or self._cancels):
            self._journal(journalled, list(names or self.names()))

    def _journal(
        self, altered: Sequence[tuple[TrackedThing, StoredVersion | None]], names: list[NameRef]
    ) -> None:
        users = {self.caller.user_id, *map(int, self._tally), *self.concerns}
        changes, pointed_at = [], set()
        for held, after in altered:
            thing, before = held.thing, held.stored
            original = held.original() or thing
            users |= thing.users() | original.users()
            names += original.names()
            if self.undoes is None:  # An undo is never itself undone.
                changes.append(
                    ThingChange.between(thing.KIND, thing.id, thing.title(), before, after)
                )
                pointed_at |= deltas.added_ids(*(v.body if v else "" for v in (before, after)))
        journal.append(
            self.connection,
            self.campaign_id,
            self.caller,
            self.now,
            users=users,
            names=names,
            events=self.events,
            changes=changes,
            pointed_at=pointed_at,
            dice=self._tally,
            undoes=self.undoes,
            cancels=self._cancels,
        )

    def _load(self, query: str, *values: Any) -> None:
        for row in self.connection.execute(query, (self.campaign_id, *values)).fetchall():
            self._hold(*row)

    def _hold(self, number: int, kind: str, version: int, body: str) -> None:
        if number not in self.held:
            self.held[number] = TrackedThing(
                documents.decode(kind, version, body), StoredVersion(version, body)
            )

    def _rows(self, model: type[Thing], prefix: str) -> sqlite3.Cursor:
        if prefix:
            values = (self.campaign_id, prefix, prefix + "\uffff")
            return self.connection.execute(documents.BETWEEN_SLOTS, values)
        return self.connection.execute(documents.BY_KIND, (self.campaign_id, model.KIND))

    def _holding(self, model: type[T]) -> list[T]:
        return [
            held.thing
            for _, held in sorted(self.held.items())
            if isinstance(held.thing, model) and not held.deleted
        ]


def _campaign_in(version: int, body: str) -> Campaign:
    campaign = documents.decode("campaign", version, body)
    assert isinstance(campaign, Campaign)
    return campaign
