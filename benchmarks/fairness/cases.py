"""What the busy server asks for: every command at its limits, and files that are costly to read."""

import gzip
from dataclasses import dataclass, field

from benchmarks.fairness.campaign import (
    ABSENT,
    EMPLOYER,
    GIANTS,
    GLOG,
    GRIM,
    GUERILLA,
    PROLIFIC,
    giant,
    prose,
)
from benchmarks.fairness.expeditions import ENCOUNTERS
from tests.support.loopback.shapes import Member

# Cases take turns at copies of the campaign, so that the rate limit doesn't spare the bot the work.
FULL_SERVERS = 3
SMALL = FULL_SERVERS  # an ordinary server
# Servers with game time, XP and hirelings' sheets on. `expeditions` says what each holds.
TIMED, SHARERS, GIANT_PARTY, WALKERS = range(SMALL + 1, SMALL + 5)
OTHER = WALKERS + 1  # the one whose waits are measured
# In the place of a command: the upkeep's rebuild of the database, after an erasure.
REBUILD = "(rebuild)"
# In the place of a command: only a press, on the channel's newest message with that button.
PRESS = "(press)"


@dataclass(frozen=True)
class File:
    name: str
    content: bytes | None = None  # None is the file that the case was last sent
    padded_to: int = 0  # with spaces, and then compressed


@dataclass
class Step:
    path: str
    options: dict = field(default_factory=dict)
    press: str = ""  # the button to press on the answer, if it has that one
    may_refuse: bool = False  # Any other refusal means that the work wasn't measured.


@dataclass
class Case:
    name: str
    steps: list
    user: int = 0  # one of the giants' players if left out
    is_gm: bool = True
    server: int | None = None  # the full ones in turn if left out
    floods: bool = False  # repeat the steps, many at once, until the rate limit refuses


def ask(path, /, press="", **options):
    return Step(path, options, press)


def attempt(path, /, press="", **options):
    """For input past a limit, which may be refused."""
    return Step(path, options, press, may_refuse=True)


def press(label, may_refuse=False):
    return Step(PRESS, press=label, may_refuse=may_refuse)


def _text(name, lines):
    return File(name, "\n".join(lines).encode())


def _numbered(count, length):
    return [f"{number}. {prose(length)}" for number in range(1, count + 1)]


def _spells(count, length):
    return [f"Charm {n}\nR: 50' T: creature D: 0\n{prose(length)}\n" for n in range(count)]


def cases():
    """In order: those that destroy something come last."""
    return [
        *_play(),
        *_scenes(),
        *_sheets(),
        *_libraries(),
        *_pasted(),
        *_costly_files(),
        *_records(),
        *_expeditions(),
        *_whole_campaigns(),
    ]


def _play():
    crowd = ", ".join([*map(giant, GIANTS[:2]), *(f"Extra {n}" for n in range(10, 20))])
    yield Case("dice", [
        ask("roll", dice="10000d1000000"),
        ask("roll", dice="20x 500d6", secret=True),
        ask("secrets"),
        ask("macro save", name="big", dice="+".join(["9d6"] * 120)),
        ask("macro list"),
        ask("macro remove", name="big"),
        ask("help"),
    ])  # fmt: skip
    yield Case("odds", [
        ask("odds roll", dice="100d100"),
        ask("odds roll", dice="20d20kh10"),
        attempt("odds roll", dice="1000d6"),
        ask("odds check", ability="dex", against="Stray 1", edge="advantage"),
        ask("odds attack", weapon="40d20", target="Stray 1", attacks=6),
        ask("odds cast", dice=20),
        ask("odds chase", row=",".join(["9"] * 12), runners=20),
    ])  # fmt: skip
    yield Case("checks", [
        ask("check", ability="dex", against="Stray 1"),
        ask("call", "Roll", ability="dex"),
    ])  # fmt: skip
    yield Case("guerilla", [
        ask("aid", ally=giant(GIANTS[0]), ability="str"),
        ask("hero", points=1),
    ], user=GUERILLA)  # fmt: skip
    yield Case("glog", [
        ask("stress", amount="1"),
        ask("hireling hire", name="Porter"),
        ask("hireling command", name="Porter"),
        ask("hireling list"),
        ask("hireling dismiss", name="Porter"),
        ask("item notch", weapon="Sword", kills=1_000_000),
        ask("character injure", row=3, place="arm"),
        ask("character cure", target=giant(GLOG), injury="Old wound"),
        ask("defend", damage="1d6"),
    ], user=GLOG)  # fmt: skip
    yield Case("grim5e", [ask("surge")], user=GRIM)
    yield Case("harm", [
        ask("damage", amount="100d2", target=crowd),
        ask("heal", amount="10d6", target=crowd),
        ask("condition", name="dazed", target=crowd, rounds=1000),
        ask("character kill", target="Extra 2"),
        ask("character revive", target="Extra 2"),
        attempt("damage", amount="1", target=", ".join(map(giant, GIANTS))),
        ask("rest", kind="sleep"),
    ])  # fmt: skip
    yield Case("history", [
        ask("recap", hours=168),
        ask("luck", player=Member(PROLIFIC)),
        ask("item coins", amount=1),
        ask("undo", "Undo"),
    ], server=0)  # fmt: skip
    yield Case("undo from 100,000 back", [ask("undo", "Undo")], user=ABSENT, is_gm=False)
    yield Case("party of 2,000", [
        ask("party"),
        ask("rest", kind="sleep", party=True),
        ask("undo", "Undo"),
    ])  # fmt: skip


def _scenes():
    yield Case("fight", [
        ask("combat start", foes="20 goblins, 20 bears, 10 knights"),
        *(ask("combat add", who=giant(user)) for user in GIANTS[:5]),
        ask("attack", target="goblin 1, goblin 2, goblin 3", attacks=6),
        ask("combat next"),
        ask("combat show", numbers=True),
        ask("combat remove", who="goblin 20"),
        ask("campaign scenes"),
        ask("combat end"),
    ])  # fmt: skip
    yield Case("chases", [
        ask("chase start", "Join", row=",".join(["9"] * 12)),
        ask("chase add", name=giant(GIANTS[0])),
        ask("chase show", "Begin"),
        ask("chase end"),
        ask("chase foot", "Join runners", npcs="19 goblins", sections=12),
        ask("chase show", "Begin"),
        ask("chase end"),
        ask("chase race", "Join", npcs="19 goblins", distance=15_000),
        ask("chase show", "Begin"),
        ask("chase end"),
    ])  # fmt: skip
    yield Case("vehicles", [
        ask("vehicle create", name="Ark", size=4),
        ask("vehicle board", vehicle="Ark"),
        ask("vehicle load", item="Thing 100", vehicle="Ark"),
        ask("vehicle unload", item="Thing 100", vehicle="Ark"),
        ask("vehicle edit", vehicle="Ark", max_hull=1000, fuel="d4"),
        ask("vehicle check", ability="dex", vehicle="Ark"),
        ask("vehicle drive", miles=10_000, vehicle="Ark"),
        ask("vehicle refuel", vehicle="Ark"),
        ask("vehicle repair", vehicle="Cart 1"),
        ask("vehicle show", vehicle="Ark"),
        ask("vehicle leave"),
        ask("vehicle delete", vehicle="Ark"),
    ])  # fmt: skip


def _sheets():
    yield Case("characters", [
        ask("sheet"),
        ask("character edit", notes=prose(3900)),
        ask("character level"),
        ask("character list"),
        ask("character export"),
        attempt("character create", name="Newcomer")  ,
        ask("character lend", to=Member(GIANTS[0]), character="Extra 5"),
        ask("character give", to=Member(1001), character="Extra 5"),
        ask("character delete", "Delete", character="Extra 5"),
        ask("character import", file=File("giant.json")),
        ask("character use"),
    ])  # fmt: skip
    yield Case("new character", [ask("character create", name="Newcomer")], server=SMALL)
    yield Case("items", [
        ask("item add", name="Bow", damage="1d6", note=prose(300)),
        ask("item edit", name="Bow", slots=0),
        ask("item equip", name="Bow"),
        ask("item reload", weapon="Bow", shots=10_000),
        ask("item use", name="Thing 101"),
        ask("item give", name="Thing 102", to="Extra 3"),
        ask("item drop", name="Bow"),
        ask("item list"),
    ])  # fmt: skip
    yield Case("magic", [
        ask("cast", dice=9, extra=10, spell="Spell 100"),
        ask("spell add", name="Long", text=prose(3000)),
        ask("spell list"),
        ask("spell remove", name="Long"),
        ask("spell join", school="School 0"),
        ask("spell learn", name="Lore 100"),
        ask("spell leave"),
        ask("cast", dice=1, spell="Spell 101", sustain=True),
        ask("spell end"),
        ask("spell returns", on=3),
        ask("spell dooms", count=1),
        ask("spell library"),
        ask("spell paste", file=_text("spells.txt", _spells(200, 900)), character="Extra 4"),
    ])  # fmt: skip


def _libraries():
    school = [
        *("Perk", prose(900), "Drawback", prose(900), "Spells", *_spells(200, 900)),
        *("Mishaps", *_numbered(6, 200), "Dooms", *_numbered(3, 200)),
    ]
    yield Case("schools", [
        ask("spell school-add", name="Vast", file=_text("school.txt", school)),
        ask("spell school"),
        ask("spell school", name="School 0"),
        ask("spell school-remove", name="Vast"),
    ])  # fmt: skip
    yield Case("tables", [
        ask("table add", name="Vast", file=_text("table.txt", _numbered(1000, 190))),
        ask("table roll", name="Vast", times=20),
        ask("table show", name="Vast"),
        ask("table list"),
        ask("table replace", built_in="mishaps", **{"with": "Vast"}),
        ask("table remove", name="Vast"),
    ])  # fmt: skip
    yield Case("bestiary", [
        ask("bestiary add", stats=f"Horror: HD 100, AC 18, bite 200d6. {prose(900)}"),
        ask("bestiary list"),
        ask("bestiary show", monster="Horror"),
        ask("bestiary crab", monster="Horror"),
        ask("bestiary remove", monster="Horror"),
    ])  # fmt: skip
    yield Case("settings", [
        ask("campaign settings"),
        ask("campaign channels"),
        ask("campaign area", name="Pit", target=12),
        ask("campaign area", clear=True),
        ask("campaign rules"),
        ask("campaign rules", file=File("rules.toml", b'extends = "glog"\nname = "Ours"\n')),
        ask("campaign adopt"),
        ask("explore", action="room"),
        ask("campaign create", name="Side story"),
    ])  # fmt: skip


def _filled(name, entry, size=1_000_000):
    """As many numbered entries as fit."""
    count = size // len(f"{entry(9999)}\n".encode())
    return _text(name, map(entry, range(1, count + 1)))


def _monster(number):
    return (
        f"## Beast {number}\nArmor Class: 14\nHit Dice: 4\nAttacks: 2 claws (1d4), bite (1d8)\n"
        f"Morale: 8\nNo. Appearing: 1d6\n\n{prose(900)}\n\n**Lair:** {prose(980)}\n"
    )


def _pasted():
    """A file that the reader is sure of has no Keep, so those steps are attempts."""
    files = {
        "bestiary add": _filled("monsters.md", _monster),
        "spell paste": _filled("spells.txt", lambda n: f"Charm {n}\nR: 5' D: 0\n{prose(900)}\n"),
        "spell school-add": _filled("school.txt", lambda n: f"{n}. Charm {n}\n{prose(900)}"),
        "table add": _filled(
            "tables.md", lambda n: "\n".join([f"# Omens {n}", *_numbered(100, 190), ""])
        ),
        "class add": _filled("class.md", lambda n: f"**Knack {n}:** {prose(900)}\n"),
    }
    options = {"spell paste": {"character": "Extra 6"}, "spell school-add": {"name": "Vaster"}}
    for path, file in files.items():
        step = attempt(path, "Keep", file=file, **options.get(path, {}))
        server = 0 if path == "spell paste" else SMALL
        yield Case(f"pasted 1 MB, {file.name}", [step], server=server)
    knacks = [f"{letter}: " + ", ".join(f"{letter}x{n}" for n in range(10)) for letter in "ABCD"]
    texts = [f"{letter}x{n}: {prose(1400)}\n" for letter in "ABCD" for n in range(10)]
    yield Case("pasted class, features and deadlines", [
        ask("class add", "Keep", name="Vast", file=_text("class.txt", [*knacks, "", *texts])),
        ask("class list"),
        ask("class show", name="Vast"),
        ask("class remove", name="Vast"),
        ask("feature add", name="Roar", text=prose(900), uses="3/day", on_use="100d6"),
        ask("feature use", name="Roar"),
        ask("feature remove", name="Roar"),
        ask("campaign deadline", time="2d"),
        ask("campaign deadline", time="off"),
    ], server=0)  # fmt: skip


def _costly_files():
    underscores = File("line.txt", b"_" * 16_000 + b"x")
    yield Case("16,000 underscores", [
        attempt("spell school-add", name="Line", file=underscores),
        attempt("spell paste", file=underscores),
        attempt("table add", name="Line", file=underscores),
    ])  # fmt: skip
    key = File("rules.toml", b"a." * 16_000 + b"a = 1")
    yield Case("dotted key", [attempt("campaign rules", file=key)])
    lists = File("lists.json.gz", gzip.compress(b"[" + b"[]," * 6_000_000 + b"[]]"))
    yield Case("six million lists", [
        attempt("campaign import", file=lists),
        attempt("character import", file=File("lists.json", b"[" + b"[]," * 330_000 + b"[]]")),
    ])  # fmt: skip
    yield Case("padded import, unanswered", [
        ask("campaign export"),
        ask("campaign import", file=File("padded.json.gz", padded_to=39_000_000)),
    ], server=SMALL)  # fmt: skip


def _records():
    yield Case("expedition: clocks, notes and speech", [
        ask("clock", name="Doom", size=20, ticks=18, hidden=True),
        press("+1"),
        press("Reveal"),
        ask("clock", name="Doom", ticks=20),
        ask("note add", title="Map", text=prose(4000), hidden=True),
        press("Show the table"),
        ask("note show", title="Known note 100"),
        ask("note list"),
        ask("note remove", title="Map"),
        ask("say", text=prose(2000)),
        ask("say", text=prose(2000), **{"as": "A voice"}),
    ], server=TIMED)  # fmt: skip


def _loot():
    """As many different items as a pile holds, in nearly the longest list."""
    items = (f"2d6 {prose(50)} {letter}x worth 50 gp" for letter in "abcdefghijklmnopqrstuvwxy")
    return ", ".join(["1,000,001 gp", "3d6x1000 sp", "999,999 cp", *items])


def _expeditions():
    crowd = ", ".join([*map(giant, GIANTS[:2]), *(f"Extra {n}" for n in range(10, 33))])
    yield Case("expedition: hirelings", [
        ask("hireling hire", name="Pim", wage="1000 gp", slots=100),
        ask("hireling list"),
        ask("hireling command", name="Pim"),
        ask("hireling dismiss", name="Pim"),
    ], user=GIANTS[0], server=SHARERS)  # fmt: skip
    yield Case("expedition: game time", [
        ask("condition", name="cursed", target=crowd, duration="10000 days"),
        ask("explore", table=ENCOUNTERS, scale="dungeon"),
        press("Light a torch"),
        press("Next room"),
        press("Search"),
        ask("explore", scale="wilderness"),
        press("Walk", may_refuse=True),
        press("Ride"),
        ask("rest", kind="sleep", character=EMPLOYER),
        ask("rest", kind="sleep", party=True),
    ], server=TIMED)  # fmt: skip
    yield Case("expedition: encounters", [
        ask("table roll", name=ENCOUNTERS, times=4),
        ask("explore", table=ENCOUNTERS, scale="dungeon"),
        press("Encounter"),
        press("Roll again"),
        press("Show"),
        press("Reaction"),
        press("Flee"),
        ask("chase end"),
        press("Fight"),
        ask("combat end"),
    ], server=TIMED)  # fmt: skip
    yield Case("expedition: stash", [
        ask("loot", what=_loot()),
        press("Split", may_refuse=True),
        press("Stash"),
        ask("stash"),
    ], server=TIMED)  # fmt: skip
    yield Case("expedition: a watch on foot", [
        ask("explore", scale="wilderness"),
        press("Walk"),
        press("Walk"),
        press("Sleep"),
    ], server=WALKERS)  # fmt: skip
    for name, server in (("100 who share", SHARERS), ("100 of the largest sheets", GIANT_PARTY)):
        may_refuse = server == GIANT_PARTY
        yield Case(f"expedition: {name}", [
            ask("explore", scale="dungeon"),
            press("Next room"),
            ask("loot", what=_loot()),
            press("Split", may_refuse),
            press("Stash"),
            Step("xp", {"amount": 1_000_000}, may_refuse=may_refuse),
            press("Go home", may_refuse),
            ask("hireling list"),
            ask("rest", kind="sleep"),
        ], user=GIANTS[0], server=server)  # fmt: skip
    yield Case("expedition: the adventure", [
        ask("help"),
        press("Adventure"),
        press("Load it here"),
    ], server=TIMED)  # fmt: skip


def _whole_campaigns():
    yield Case("export and import", [
        ask("campaign export"),
        ask("campaign import", "Replace it", file=File("campaign.json.gz")),
    ], server=1)  # fmt: skip
    yield Case("forget", [ask("forget", "Delete my data")], user=PROLIFIC, server=0)
    yield Case("flood of reads", [ask("recap", hours=168)], server=0, floods=True)
    yield Case("erase and rebuild", [
        ask("campaign erase", "Erase for good"),
        Step(REBUILD),
    ], server=2)  # fmt: skip
