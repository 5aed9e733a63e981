import random
import re
from pathlib import Path

import pytest

from bot.rules.errors import Refusal
from bot.rules.magic.school_reader import read_schools
from bot.rules.magic.schools import as_text, built_in_schools
from bot.rules.magic.spellbook import Spell
from tests.support.spells import read_spells

SAMPLES = Path(__file__).parent / "samples"
REAL = Path(__file__).parents[4] / "shared" / "samples" / "real"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="the real pages are not here")


def sample(name):
    return next(SAMPLES.glob(f"{name}-*")).read_text()


def names(read):
    return [each.name for each in read.value]


def left_out(read):
    return [text for _, text in read.report.left_out]


def as_copied(text):
    text = re.sub(r"\[([^\]]*)\]\([^)]*[/#][^)]*\)", r"\1", text).replace("**", "")
    text = re.sub(r"(?m)^\|[ |-]*$\n", "", text)
    text = re.sub(r"(?m)^\|(.*)\|$", lambda row: re.sub(r" *\| *", "\t", row[1].strip()), text)
    return re.sub(r"(?m)^ *(#+ |> |[*-] )?", "", text)


@pytest.mark.parametrize(
    ("name", "spells", "second_text", "is_sure"),
    [
        ("s2", ["Hush", "Open [Shut]", "Swell/Shrink"], "Moves [dice] doors.", True),
        ("s3", ["Hush", "Glow"], "Light for [dice] hours.", True),
        ("s5", ["Hush", "Omen", "Glow"], "Ask [dice] questions.", True),
        ("s6", ["Hush", "Soup", "Glow"], "Makes [dice] bowls.", True),
        ("s7", ["Mend", "Glow", "spark"], "light for [dice] hours.", False),
    ],
)
def test_small_lists(name, spells, second_text, is_sure):
    read = read_spells("", sample(name))
    assert (names(read), read.value[1].text, read.report.is_sure) == (spells, second_text, is_sure)


def test_a_subtitle_is_not_the_name():
    [spell] = read_spells("", sample("s4")).value
    assert (spell.name, spell.range) == ("Ember Coat", "touch")
    assert spell.text == "Pyromancy\n\nThe target is kept warm."


HUSH, GLOW = "Silence for [sum] rounds.", "You shine."


@pytest.mark.parametrize(
    "text",
    [
        f"1. Hush\n2. Glow\n\n1. Hush\nR: 0\n{HUSH}\n\n2. Glow\nR: 0\n{GLOW}",
        f"Hush\nGlow\n\nHush\nR: 0\n{HUSH}\n\nGlow\nR: 0\n{GLOW}",
        f"* [Hush](#hush)\n* [Glow](#glow)\n\n## Hush\n{HUSH}\n\n## Glow\n{GLOW}",
        f"1. Hush\n2. Glow\n\nHush: {HUSH}\nGlow: {GLOW}",
        f"# Grimoire\nI made these.\n\n## Hush\n{HUSH}\n\n## Glow\n{GLOW}",
        f"## Minor\n- **Hush**: {HUSH}\n## Major\n- **Glow**: {GLOW}",
        f"1. **Hush.** {HUSH}\n2. **Glow.** {GLOW}\n\nThanks for reading, all.",
        f"Tricks\n\n| d2 | Spell | Effect |\n|-|-|-|\n| 1 | Hush | {HUSH} |\n| 2 | Glow | {GLOW} |",
        f"Hush\nR: 0\n{HUSH}\n\nGlow\nR: 0\n{GLOW}\n\nDesign Notes\nI like these.",
    ],
)
def test_what_surrounds_a_list_is_left_out(text):
    read = read_spells("", text)
    assert [(each.name, each.text) for each in read.value] == [("Hush", HUSH), ("Glow", GLOW)]
    assert read.report.left_out


def test_a_page_title_does_not_swallow_its_list():
    items = "\n".join(f"* **{name}:** Lasts [dice] hours." for name in "VWXYZ")
    read = read_spells("", f"# Grimoire\n\nAll of these use [dice]:\n\n{items}")
    assert names(read) == list("VWXYZ") and left_out(read)[0] == "# Grimoire"


def test_a_closing_paragraph_is_doubted():
    read = read_spells("", f"Hush\nR: 0\n{HUSH}\n\nGlow\nR: 0\n{GLOW}\n\nThat is all for today.")
    assert "closing paragraph" in read.report.doubts[0]


def test_a_school_with_a_cantrip_and_an_escape():
    read = read_schools("Kettle", sample("s1"))
    [school] = read.value
    assert read.report.is_sure and school.cantrips == ["Warm a cup."]
    assert school.dooms == ["You simmer.", "You boil.", "You evaporate."]
    assert school.escape == "Escape this doom by drinking a glacier."


def test_commentary_among_mishaps_is_left_out():
    text = sample("s1").replace("3. Damp.\n", "3. Damp.\n\n(3) is my favourite.\n\n")
    read = read_schools("Kettle", text)
    assert read.value[0].mishaps[2:] == ["Damp.", "Loud.", "Hot.", "Cold."]
    assert left_out(read) == ["(3) is my favourite."]


def test_several_schools_and_one_that_is_broken():
    whole = sample("s1")
    read = read_schools(
        "", f"# Kettle\n{whole}\n# Pan\n{whole.replace('6. Cold.', '')}\n# Urn\n{whole}"
    )
    assert names(read) == ["Kettle", "Urn"] and read.value[0].escape.endswith("glacier.")
    assert "**Pan**. A school has 6 mishaps" in read.report.doubts[0]


def test_a_download_with_awkward_text_reads_back():
    texts = ["Pick:\n1. Fire\n2. Ice", "A *b* _c_ `d` [sum]*2.\n\nGlow: more.\n\nSoup\nIs nice."]
    spells = [Spell(name=f"Spell {at}", text=text) for at, text in enumerate([*texts, ""])]
    school = built_in_schools()[0].model_copy(update={"spells": spells, "perk": "**Bold** a\\b"})
    assert read_schools(school.name, as_text(school.parts())).value == [school]


LINES = [
    *("W", "## W", "**W**", "1. W", "2. W", "- W", "   * W w.", "W: w [sum].", "* **W:** w."),
    *("W w w.", "w w", "> W w.", "| 1 | W | w. |", "W\tw", "W R: w D: w", "W\nR: w T: w", "W w:"),
    *("", "", "---", "Spells", "Mishaps", "1-2: w", "Note: w."),
]


@pytest.mark.parametrize("reader", [read_spells, read_schools])
def test_no_word_disappears_unreported(reader):
    rng, readings = random.Random(16), 0
    for _ in range(300):
        lines = sample("s1").split("\n") if reader is read_schools else []
        for line in rng.choices(LINES, k=rng.randint(1, 4 if lines else 10)):
            lines.insert(rng.randint(0, len(lines)), line)
        text = re.sub(r"\b[Ww]\b", lambda each: f"{each[0]}q{each.start()}z", "\n".join(lines))
        try:
            read = reader("Kettle" if reader is read_schools else "", text)
        except Refusal:
            continue
        readings += 1
        told = f"{read.value} {read.report}"
        assert [word for word in re.findall(r"q[0-9]+z", text) if word not in told] == [], text
    assert readings > 100


@needs_real
@pytest.mark.parametrize("copy", [str, as_copied])
@pytest.mark.parametrize(("page", "count"), [("cairn-glog-spells", 100), ("yagh-spells", 31)])
def test_real_spell_lists(page, count, copy):
    text = (REAL / f"{page}.md").read_text()
    expected = re.findall(r"(?m)^(?:\*|[0-9]+\.|\|[ 0-9]+\|) +\*\*(.+?):?\*\*", text)
    assert names(read_spells("", copy(text))) == expected and len(expected) == count


@needs_real
@pytest.mark.parametrize("copy", [str, as_copied])
def test_real_schools(copy):
    schools = read_schools("", copy((REAL / "yagh-schools.md").read_text())).value
    assert [(len(each.spells), len(each.cantrips)) for each in schools] == [(12, 3)] * 4
    assert all(each.escape for each in schools)
    for school in schools:
        assert read_schools(school.name, as_text(school.parts())).value == [school]


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("Hush\nR: 0\nQuiet.\n\nsoup\nMakes [dice] bowls.", "soup"),
        ("Hush\nR: 0\nQuiet.\n\nOpen Up.\nOpens [dice] doors.", "Open Up"),
        ("HUSH\nQuiet for [sum] rounds\nGLOW\nLight for [dice] hours", "GLOW"),
        ("Hush: Quiet for [sum] rounds\nglow: light for a day", "glow"),
    ],
)
def test_an_oddly_written_name_is_not_swallowed(text, second):
    assert names(read_spells("", text))[1:] == [second]


def test_a_long_lists_closing_paragraph_is_left_out():
    spells = "".join(f"Charm {name}\nR: 0\n{GLOW}\n\n" for name in "UVWXYZ")
    read = read_spells("", f"{spells}That is all for today.")
    assert read.value[-1].text == GLOW and left_out(read) == ["That is all for today."]
