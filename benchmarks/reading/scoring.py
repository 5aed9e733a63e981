"""Give each page to its reader in three ways, and judge every entry."""

import pkgutil
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.reading import magic, monsters, tables
from benchmarks.reading.pages import Entry, as_browser_copies, names, words
from bot.rules.errors import Refusal

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "real"
_MONSTERS = "bot.rules.bestiary.monster_reader:read_monsters"
_SPELLS = "tests.support.spells:read_spells"
_SCHOOLS = "bot.rules.magic.school_reader:read_schools"
_TABLES = "bot.rules.tables.table_reader:read_tables"
_CLASS = "bot.rules.classes.class_reader:read"
SOURCES = {
    "OSE monsters": ("ose-monsters-*", monsters.old_school_essentials, _MONSTERS),
    "Basic Fantasy monsters": ("basic-fantasy-*", monsters.basic_fantasy, _MONSTERS),
    "Cairn monsters": ("cairn-monsters/*", monsters.cairn, _MONSTERS),
    "Eurotrash monsters": ("eurotrash-*", monsters.eurotrash, _MONSTERS),
    "Cairn spells": ("cairn-glog-spells.md", magic.cairn_spells, _SPELLS),
    "YAGH spells": ("yagh-spells.md", magic.listed_spells, _SPELLS),
    "YAGH schools": ("yagh-schools.md", magic.schools, _SCHOOLS),
    "OSE tables": ("ose-adventure-tables.md", tables.with_dice, _TABLES),
    "YAGH tables": ("yagh-*", tables.numbered_lists, _TABLES),
    "YAGH classes": ("yagh-class-*", tables.character_class, _CLASS),
}
RIGHT, CHECKED, ASKED, WRONG = VERDICTS = ("right", "right, asked", "asked or refused", "SILENT")


def judge(read, entries):
    """Yields a verdict, a name and the faults: for each entry, and for whatever was invented."""
    wanted = [each for each in entries if each.checks]
    try:
        reading = read("", "".join(each.text for each in entries))
    except Refusal as refusal:
        yield from ((ASKED, _title(each), [f"refused: {refusal}"]) for each in wanted)
        return
    found = reading.value if isinstance(reading.value, list) else [reading.value]
    paired, spare = _pair(wanted, found)
    doubts = reading.report.doubts
    lines = {at for at, _ in reading.report.left_out}
    lines |= {int(at) for each in doubts for at in re.findall(r"^Line (\d+)", each)}
    unplaced = [each for each in doubts if not each.startswith("Line ")]
    start = 1
    for entry in entries:
        span = range(start, start := start + entry.text.count("\n"))
        if not entry.checks:
            continue
        own = paired[id(entry)]
        faults = _faults(entry, own)
        is_asked = (
            not lines.isdisjoint(span)
            or (unplaced and len(wanted) == 1)
            or any(_is_named(each, unplaced) for each in (entry, *own))
        )
        verdict = (ASKED if is_asked else WRONG) if faults else (CHECKED if is_asked else RIGHT)
        yield verdict, _title(entry), faults
    for each in spare:
        is_asked = _is_named(each, doubts) or (doubts and len(wanted) == 1)
        yield ASKED if is_asked else WRONG, each.name, ["invented"]


def _title(entry):
    return entry.name or entry.text.partition("\n")[0]


def _is_named(thing, doubts):
    """In bold, or at the start: a longer name that holds this one doesn't count."""
    said = (name for each in doubts for name in re.findall(r"\*\*(.+?)\*\*|^([^:]+):", each))
    return bool(thing.name) and any(words("".join(each)) == words(thing.name) for each in said)


def _faults(entry, own):
    if len(own) != len(entry.checks):
        return [f"gave {len(own)}, not {len(entry.checks)}"]
    faults = [each for check, one in zip(entry.checks, own, strict=True) for each in check(one)]
    if entry.name and len(own) == 1 and words(own[0].name) not in names(entry.name):
        faults.append(f"named {own[0].name}")
    return faults


def _pair(wanted, found):
    """By name or by being right. The rest go by their place between those."""
    spare, places = dict(enumerate(found)), {}
    for entry in wanted:
        for at, each in spare.items() if len(entry.checks) == 1 else ():
            if words(each.name) in names(entry.name) if entry.name else not entry.checks[0](each):
                places[id(entry)] = [at]
                del spare[at]
                break
    last = -1
    for number, entry in enumerate(wanted):
        if id(entry) not in places:
            later = (places[id(each)][0] for each in wanted[number:] if id(each) in places)
            end, top = next(later, len(found)), set(words(entry.text)[:15])
            near = [at for at in spare if last < at < end and top & set(words(spare[at].name))]
            places[id(entry)] = (list(spare) if len(wanted) == 1 else near)[: len(entry.checks)]
            for at in places[id(entry)]:
                del spare[at]
        last = max(places[id(entry)], default=last)
    return {key: [found[at] for at in own] for key, own in places.items()}, list(spare.values())


def _ways(entries, is_one_a_page):
    copied = [replace(each, text=as_browser_copies(each.text)) for each in entries]
    for how, page in (("", entries), ("browser, ", copied)):
        if not is_one_a_page:
            yield f"{how}whole", [page]
        yield f"{how}one at a time", [[each] for each in page if each.checks]


def _entries(folder, files, extract) -> list[Entry]:
    texts = (each.read_text("utf-8").rstrip() + "\n\n" for each in sorted(folder.glob(files)))
    return [entry for text in texts for entry in extract(text)]


async def measure(folder, samples, only, shows):
    if not samples.is_dir():
        print(f"  SKIPPED: the pages are not in {samples}. Give their folder with --samples.")
        return {}
    total = Counter()
    print(f"  {'':<47}{' | '.join(VERDICTS)}")
    for source, (files, extract, reader) in SOURCES.items():
        if only.lower() not in source.lower():
            continue
        read = pkgutil.resolve_name(reader)
        for way, pages in _ways(_entries(samples, files, extract), reader == _CLASS):
            judged = [each for page in pages for each in judge(read, page)]
            total += (counts := Counter(verdict for verdict, _, _ in judged))
            print(f"  {source:<24}{way:<23}{_figures(counts)}")
            for verdict, name, faults in judged:
                if faults and (shows or verdict == WRONG):
                    print(f"      {verdict}: {name}: {'; '.join(faults)[:300]}")
    share = (total[RIGHT] + total[CHECKED]) / max(1, total.total())
    print(f"  {'in all':<47}{_figures(total)}  ({share:.1%} right)")
    return {"95% right": share >= 0.95, "none silently wrong": not total[WRONG]}


def _figures(counts):
    return " | ".join(f"{counts[each]:>{len(each)}}" for each in VERDICTS)
