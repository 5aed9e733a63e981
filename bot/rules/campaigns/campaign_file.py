"""A whole campaign as one JSON file, which is written and read a thing at a time."""

import gzip
import io
import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.rules.campaigns import value_checks
from bot.rules.errors import Refusal, require_within
from bot.rules.events import RecapHeading
from bot.rules.reading import file_text, lenient
from bot.rules.reading.json_stream import JsonStream
from bot.rules.reading.lenient import format_path
from bot.rules.rulesets import catalogue, house_validation
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.scene import Board
from bot.rules.text import bold, clean_name, clip, code, file_stem
from bot.rules.things import BoundTicket, StoredModel, Thing, Ticket

FORMAT = 1
MOST_THINGS = 20_000
MOST_LOG_ENTRIES = 20_000
MOST_FILE_BYTES = 10_000_000  # what Discord lets anyone attach
MOST_TEXT_BYTES = 40_000_000
# These refer to Discord messages, which can't be exported.
NOT_EXPORTED = (Board, Ticket, BoundTicket)
_BATCH_SIZE, _BATCH_ITEMS = 250_000, 500
_MOST_KEYS = 100
_GZIP = b"\x1f\x8b"
_NOT_A_CAMPAIGN_FILE = "That isn't a campaign's file. `/campaign export` makes one."
Id = Annotated[int, Field(ge=0, lt=1 << 63)]
Face = Annotated[str, Field(pattern=r"^(6:[1-6]|20:(1?[1-9]|[12]0))$")]


class ExportedEvent(StoredModel):
    type: str = Field("Noted", max_length=100)
    line: str
    moment: RecapHeading | None = None
    secret: bool = False
    key: str = Field("", max_length=200)


class ExportedLogEntry(StoredModel):
    at: float = Field(ge=0, le=1e10)
    channel_id: Id
    user_id: Id
    users: list[Id] = []
    events: list[ExportedEvent]
    dice: dict[Id, dict[Face, Annotated[int, Field(ge=0, le=1_000_000)]]] | None = None
    undone: bool = False


class ExportedThing(StoredModel):
    kind: str
    format: int = Field(1, ge=1)
    body: dict[str, Any]


class ExportHeader(StoredModel):
    format: int = Field(FORMAT, ge=1)
    server_id: Id
    channel_id: Id  # where it was exported
    last_id: Id  # its things' ids run from the campaign's own to this


class _FileSchema(ExportHeader):
    format: int = Field(ge=1)
    things: list[ExportedThing]
    log: list[ExportedLogEntry] = []


@dataclass(frozen=True, slots=True)
class Batch:
    """Plain values, compressed: few enough for one short step of work."""

    packed: bytes

    @classmethod
    def of(cls, items: list[Any]) -> "Batch":
        return cls(zlib.compress(pickle.dumps(items), 1))

    def items(self) -> list[Any]:
        items: list[Any] = pickle.loads(zlib.decompress(self.packed))
        return items


@dataclass(slots=True)
class SplitCampaignFile:
    """A file split into batches, not yet validated. Each item is an index and JSON text."""

    header: ExportHeader
    things: list[Batch] = field(default_factory=list)
    log: list[Batch] = field(default_factory=list)  # oldest first


def write(
    name: str,
    header: ExportHeader,
    things: Callable[[], Iterable[Thing]],
    log: Callable[[], Iterable[ExportedLogEntry]],
) -> tuple[str, bytes]:
    """The file's name and content. A large one is compressed, so that it can be attached again."""
    content = io.BytesIO()
    for text in _json(header, things(), log(), indent=1):
        content.write(text.encode())
        if content.tell() > MOST_FILE_BYTES:
            break
    else:
        return f"{file_stem(name)}.json", content.getvalue()
    content = io.BytesIO()
    with gzip.GzipFile(fileobj=content, mode="wb", compresslevel=6, mtime=0) as compressing:
        for text in _json(header, things(), log(), indent=None):
            compressing.write(text.encode())
            if compressing.tell() > MOST_TEXT_BYTES:
                raise Refusal(
                    f"The limit is {MOST_TEXT_BYTES:,} bytes in a campaign file, and this campaign "
                    "is larger. Delete what is no longer played, and export it again."
                )
    require_within(MOST_FILE_BYTES, content.tell(), "bytes in a compressed campaign file")
    return f"{file_stem(name)}.json.gz", content.getvalue()


def _json(
    header: ExportHeader,
    things: Iterable[Thing],
    log: Iterable[ExportedLogEntry],
    indent: int | None,
) -> Iterator[str]:
    entries = (
        ExportedThing(kind=each.KIND, format=each.FORMAT, body=each.model_dump(mode="json"))
        for each in things
    )
    outer, inner, space = ("\n ", "\n  ", " ") if indent else ("", "", "")
    yield header.model_dump_json(indent=indent).rstrip("\n}")
    for key, parts in (("things", entries), ("log", log)):
        yield f',{outer}"{key}":{space}['
        for at, part in enumerate(parts):
            text = part.model_dump_json(indent=indent).replace("\n", inner)
            yield f"{',' * bool(at)}{inner}{text}"
        yield f"{outer}]"
    yield "\n}" if indent else "}"


def split(saved: bytes) -> SplitCampaignFile:
    with file_text.open_text(_unpack(saved) if saved.startswith(_GZIP) else saved) as text:
        return _split(JsonStream(text))


def _split(stream: JsonStream) -> SplitCampaignFile:
    if not stream.peek():
        raise Refusal(file_text.EMPTY)
    if stream.peek() != "{":
        raise Refusal(_NOT_A_CAMPAIGN_FILE)
    top: list[tuple[str, Any]] = []
    lists: dict[str, list[Batch]] = {}
    for key in stream.keys():  # noqa: SIM118
        plain = lenient.normalise_key(key)
        if plain == "abilities":
            raise Refusal("That is a character's file. Attach it to `/character import`.")
        if len(top) >= _MOST_KEYS or len(key) > _MOST_KEYS:
            raise Refusal(_NOT_A_CAMPAIGN_FILE)
        if plain in ("things", "log") and stream.peek() == "[":
            lists[plain] = list(_batches(stream, plain))
            top.append((key, []))
            continue
        # A list under an unknown key may be too long to read, and the key is the fault.
        value = _skip_list(stream, key) if stream.peek() == "[" else _short_value(stream, key)
        if plain == "format" and str(value).isdecimal() and int(str(value)[:9]) > FORMAT:
            raise Refusal("It comes from a newer Boxcars. Ask whoever hosts this one to upgrade.")
        top.append((key, value))
    stream.end()
    if "things" not in (lenient.normalise_key(key) for key, _ in top):
        raise Refusal(_NOT_A_CAMPAIGN_FILE)
    header = _load(_FileSchema, lenient.unique_dict(top), ())
    return SplitCampaignFile(header, lists["things"], lists.get("log", []))


def _short_value(stream: JsonStream, key: str) -> Any:
    return lenient.parse_json(text) if len(text := stream.value(code(key))[1]) < _MOST_KEYS else {}


def _skip_list(stream: JsonStream, key: str) -> list[Any]:
    for at in stream.items():
        if at > MOST_THINGS:
            raise Refusal(_NOT_A_CAMPAIGN_FILE)
        stream.value(code(key))
    return []


def _batches(stream: JsonStream, key: str) -> Iterator[Batch]:
    items: list[tuple[int, str]] = []
    size = 0
    for at in stream.items():
        if key == "log":
            require_within(MOST_LOG_ENTRIES, at + 1, "log entries in a campaign file")
        else:  # The campaign itself is not counted.
            require_within(MOST_THINGS, at, "things in a campaign file")
        place = f"`{key}[{at + 1}]`"
        if stream.peek() == "[":
            raise Refusal(f"{place} should hold keys and values.")
        items.append((at, text := stream.value(place)[1]))
        size += len(text)
        if size >= _BATCH_SIZE or len(items) >= _BATCH_ITEMS:
            yield Batch.of(items)
            items, size = [], 0
    if items:
        yield Batch.of(items)


def _unpack(saved: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(saved)).read(MOST_TEXT_BYTES + 1)
    except (zlib.error, EOFError, gzip.BadGzipFile):
        raise Refusal("That compressed file is damaged or cut short. Export it again.") from None
    if len(unpacked) > MOST_TEXT_BYTES:
        raise Refusal(f"The limit is {MOST_TEXT_BYTES // 1_000_000} MB once it is unpacked.")
    return unpacked


def read_log_entry(at: int, text: str) -> ExportedLogEntry:
    entry = _load(ExportedLogEntry, _parse_bounded(text, ("log", at)), ("log", at))
    if len(entry.dice or ()) > MOST_THINGS // 10:
        raise Refusal(f"{format_path(('log', at, 'dice'))} names too many users.")
    return entry


def read_thing(at: int, text: str) -> Thing:
    path = ("things", at)
    entry = _load(ExportedThing, _parse_bounded(text, path), path)
    model = Thing.KINDS.get(entry.kind.strip().casefold())
    if model is None or model in NOT_EXPORTED or entry.format > model.FORMAT:
        what = f"{format_path(path)} is a {code(clip(entry.kind, 40))}"
        raise Refusal(f"{what} that this Boxcars can't read. It may come from a newer one.")
    body = entry.body if entry.format == model.FORMAT else model.upgrade(entry.body, entry.format)
    thing = _load(model, body, (*path, "body"))
    try:
        _validate(thing)
    except Refusal as fault:
        raise Refusal(f"{format_path(path)}: {fault}") from None
    for inner, reason in value_checks.faults(thing):
        raise Refusal(f"{describe_thing(thing)}: {format_path((*path, 'body', *inner))} {reason}.")
    return thing


def describe_thing(thing: Thing) -> str:
    """Markdown that starts a sentence about a thing in a file."""
    name = getattr(thing, "name", "")
    return f"The {code(thing.KIND)}{f' {bold(name)}' if name else ''}"


def _parse_bounded(text: str, path: lenient.KeyPath) -> Any:
    """A long list is refused here, since a model would describe the fault in each of its items."""
    tree = lenient.parse_json(text)
    left = [tree] if text.count(",") >= MOST_THINGS else []
    while left:
        value = left.pop()
        if isinstance(value, dict | list):
            if len(value) > MOST_THINGS:
                raise Refusal(f"{format_path(path)} is larger than anything that an export holds.")
            left += value.values() if isinstance(value, dict) else value
    return tree


def _load(model: type[lenient.M], tree: Any, path: lenient.KeyPath) -> lenient.M:
    """Tolerant reading is slow, and a file that nobody has edited doesn't need it."""
    try:
        return model.model_validate(tree)
    except ValidationError:
        return lenient.load(model, tree, path)


def _validate(thing: Any) -> None:
    if "name" in type(thing).model_fields:
        thing.name = clean_name(thing.name)
    if isinstance(thing, HouseRulesRevision):
        rules = house_validation.validate_rules(lenient.parse_json(thing.rules))
        thing.rules = rules.model_dump_json()
    for name in ("ruleset", "base") if isinstance(thing, HouseRulesRevision) else ("ruleset",):
        if isinstance(key := getattr(thing, name, None), str) and key not in catalogue.BUILT_IN:
            setattr(thing, name, catalogue.read_key(key))
    if not all(0 <= user < 1 << 63 for user in thing.users()):
        raise Refusal("It names a user by a number that isn't a Discord id.")
