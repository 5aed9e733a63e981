import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.magic.school_reader import read_boxes, read_schools
from bot.rules.magic.schools import built_in_schools
from bot.rules.magic.spell_list import make_spell, write_spells
from bot.rules.magic.spellbook import MOST_SPELLS, Spell
from bot.rules.magic.starter_spells import built_in_spells
from tests.support.spells import read_spells

LOCK = Spell(name="Lock", range="50'", target="[dice] doors", duration="1 hour", text="They shut.")
ZAP = Spell(name="Big Zap", range="touch", target="creature", duration="0", text="Deals [sum].")
L, Z = "R: 50' T: [dice] doors D: 1 hour", "R: touch T: creature D: 0"


@pytest.mark.parametrize(
    "text",
    [
        f"Lock\n{L}\nThey shut.\n\nBig Zap\n{Z}\nDeals [sum].",
        f"Lock\n{L}\nThey shut.\nBig Zap\n{Z}\nDeals [sum].\n",
        f"1. Lock\r\n\r\n{L}\r\n\r\nThey shut.\r\n\r\n2. Big Zap\r\n\r\n{Z}\r\n\r\nDeals [sum].",
        f"### **Lock**\n*{L}*\nThey shut.\n\n---\n\n**2) Big Zap:**\n_{Z}_\nDeals [sum].",
        f"Lock\nThey shut.\n{L}\n\nBig Zap\nDeals [sum].\n{Z}",
        f"Lock {L}\nThey shut.\nBig Zap ({Z})\nDeals [sum].",
        f"Lock - {L}. They shut.\nBig Zap: {Z} - Deals [sum].",
        f"\ufeffLock\xa0\n{L.replace(' ', chr(160))}\nThey\nshut.\n\xa0\n"
        f"Big\u200b Zap\n{Z}\nDeals [sum].",
        "Lock\nRange: 50'\nTarget: [dice] doors\nDuration: 1 hour\nThey shut.\n"
        "Big Zap\n**R:** touch, **T:** creature; **D:** 0\nDeals [sum].",
        "Lock\nr:50' | t:[dice] doors | d:1 hour\nThey shut.\n"
        "Big Zap\nD: 0\tT: creature\tR: touch\nDeals [sum].",
        "Name,Range,Target,Duration,Description\nLock,50',[dice] doors,1 hour,They shut.\n"
        '"Big Zap",touch,creature,0,"Deals [sum]."\n,,,,\n',
        "Text;D;T;R;Spell\nThey shut.;1 hour;[dice] doors;50';Lock\n"
        "Deals [sum].;0;creature;touch;Big Zap",
    ],
)
def test_lists_as_they_are_pasted(text):
    read = read_spells("", text)
    assert (read.value, read.report.is_sure) == ([LOCK, ZAP], True)


def test_a_whole_post_gives_its_spells_and_owns_up_to_the_rest():
    read = read_spells(
        "",
        f"The Doorman\n\nThese wizards hate a draught.\n\nSpell List\n1. Lock\n{L}\nThey shut.\n\n"
        f"Emblem Spells\n11. Big Zap\n{Z}\nDeals [sum].\n\nMishaps:\n1. Take 1d6 damage.\n",
    )
    assert read.value == [LOCK, ZAP]
    left_out = [text for _, text in read.report.left_out]
    assert left_out[0] == "The Doorman" and left_out[-1] == "1. Take 1d6 damage."


def test_paragraphs_and_lists_stay_in_their_spell():
    text = "Pick one:\n1. Fire\n2. Ice\n\nNote: it lasts.\n\nWith 4 dice, both."
    first, second = read_spells("", f"Lock\n{L}\n{text}\n\nBig Zap\n{Z}\nDeals [sum].").value
    assert (first.text, second) == (text, ZAP)


def test_a_spell_with_no_details_among_others():
    text = f"Lock\n{L}\nThey shut.\n\nWish\nAnything at all.\n\nBig Zap\n{Z}\nDeals [sum]."
    assert read_spells("", text).value == [LOCK, Spell(name="Wish", text="Anything at all."), ZAP]


@pytest.mark.parametrize(
    "text",
    [
        "Lock\nThey shut.\n\nBig Zap\nDeals [sum].",
        "Lock\nThey shut.\nBig Zap\nDeals [sum].",
        "Lock\n\nThey shut.\n\nBig Zap\n\nDeals [sum].",
        "1. Lock\nThey shut.\n2. Big Zap\nDeals [sum].",
        "Lock: They shut.\nBig Zap: Deals [sum].",
        "My list\n\n- **Lock** – They shut.\n- **Big Zap** – Deals [sum].",
        "1\tLock\tThey shut.\n2\tBig Zap\tDeals [sum].",
    ],
)
def test_lists_with_no_details(text):
    assert [(each.name, each.text) for each in read_spells("", text).value] == [
        ("Lock", "They shut."),
        ("Big Zap", "Deals [sum]."),
    ]


def test_a_spell_may_be_called_like_a_heading():
    assert read_spells("", f"Eat Spells\n{Z}\nYum.").value[0].name == "Eat Spells"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("just some words, and nothing else.", "I found no spells"),
        (f"{L}\nThey shut.", "Line 1 has a range or target, but no name"),
        (f"Lock\n{L}\nThey shut.\n{Z}\nDeals [sum].", "Line 4 has a range or target, but no name"),
        (f"Lock\n{L}\nOne.\n\nlock\n{L}\nTwo.", "Line 5 starts a second, different"),
        (f"\nLock\n{L}\n{'x' * 3001}", "Line 2, .*3,000 characters"),
        (f"Lock\nR: {'x' * 101}\nShut.", "100 characters a spell's range"),
        ("".join(f"S{n}\n{L}\nText.\n" for n in range(MOST_SPELLS + 1)), "200 spells"),
        ("x" * 200_001, "200,000 characters"),
    ],
    ids=range(8),
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        read_spells("", text)


def test_typed_text_may_open_with_its_details():
    assert make_spell("Lock", f"{L}. They shut.") == LOCK
    assert make_spell("Lock", f"{L}\nThey shut.") == LOCK
    assert make_spell("Lock", "Target: a door shuts").text == "Target: a door shuts"


def test_the_built_in_spells_and_schools_read_back():
    assert len(built_in_spells()) == 30 and len(built_in_schools()) == 3
    assert read_spells("", write_spells(built_in_spells())).value == list(built_in_spells())
    for school in built_in_schools():
        text = "\n".join(f"{key}:\n{part}" for key, part in school.parts().items())
        assert read_schools(school.name, text).value == [school]
        assert read_boxes(school.name, school.parts()).report.is_sure


def test_a_school_as_a_blog_prints_it():
    mishaps = "\n".join(f"{n}. Mishap number {n}." for n in range(1, 7))
    [school] = read_schools(
        "Doorman",
        (
            "The Doorman\n\n**Perk:** Doors like you.\nDrawback: No casting\noutdoors.\n\n"
            f"Cantrips:\nKnock politely.\n\nSpell List\nLock\n{L}\nThey shut.\n\n"
            f"Mishaps\n{mishaps}\n\nDoom of the Doorman\n1. Ajar.\n2. Unhinged.\n3. Shut."
        ),
    ).value
    assert (school.perk, school.drawback) == ("Doors like you.", "No casting outdoors.")
    assert school.spells == [LOCK] and school.mishaps[5] == "Mishap number 6."
    assert school.dooms == ["Ajar.", "Unhinged.", "Shut."]


PIECES = [
    *("Lock", "big zap", "R:", "T:", "D:", "Range: ", "1. ", "## ", "- ", "**", "*", "_", "(", ")"),
    *("\n", "\n\n", "\r", "\t", " ", ".", ":", ",", ";", '"', " - ", "[sum]", "\x00", "\u0301"),
    *(
        "Name,Text\n",
        "Spells\n",
        "Mishaps\n",
        "Perk:",
        "Drawback:",
        "Dooms\n",
        "Duratİon:",
        "x" * 70,
    ),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=80))
def test_any_text_gives_spells_or_our_own_error(text):
    for read in (
        lambda: read_spells("", text).value,
        lambda: [make_spell("x", text)],
        lambda: read_schools("x", text).value,
    ):
        try:
            spells = read()
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 2000
        else:
            assert spells
            assert all(type(s).model_validate_json(s.model_dump_json()) == s for s in spells)


def test_slots_that_markdown_has_escaped_are_slots():
    [spell] = read_spells("", "Zap\nR: 0 D: \\[dice\\] hours\nDeals \\[sum\\]\\*2 damage.").value
    assert (spell.duration, spell.text) == ("[dice] hours", "Deals [sum]*2 damage.")


def test_a_line_for_each_number_of_dice_stays_a_line():
    [spell] = read_spells("", "Wall\nR: 20' T: ground\nA wall\n1 MD: small\n2+ MD: big").value
    assert spell.text == "A wall\n1 MD: small\n2+ MD: big"
