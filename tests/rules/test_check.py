from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.adventuring.procedure_state import Aid, ProcedureState
from bot.rules.campaigns.campaign import AreaTarget
from bot.rules.checks.check import Opposition, Plan, Term, reroll_check, roll_check
from bot.rules.checks.check_odds import natural_chances, outcomes, success_chance
from bot.rules.checks.check_request import Ask
from bot.rules.checks.opponents import Opponent, read_opponent
from bot.rules.checks.planning import plan_check
from bot.rules.damage.body import Body
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue, house_validation
from bot.rules.sheets.items import Item
from bot.views.help import checks, exploring, heroics, rests
from tests.support.checks import armour, bare_monster, bare_sheet
from tests.support.dice import Scripted

CRYPT = AreaTarget(name="The crypt", target=14)
UP, DOWN = {"advantages": [""]}, {"disadvantages": [""]}


def plan(sheet, ability="dex", purpose="check", **asked):
    return plan_check(sheet, Ask(ability, purpose, **asked))


def rolled(planned, *faces):
    rng = Scripted(*faces)
    checked = roll_check(planned, rng)
    assert not rng.script
    return checked


def winners(planned):
    return [face for face in range(1, 21) if planned.succeeds(face)]


def glog(mode, score=12, **fields):
    return bare_sheet("glog", score, {"check_mode": mode}, **fields)


def house_rules(**check):
    tree = catalogue.resolve("variant").model_dump(mode="json")
    return house_validation.validate_rules(catalogue.deep_merge(tree, {"check": check}))


def modifier(amount):
    return {"terms": [Term(name="modifier", amount=amount)]}


@pytest.mark.parametrize(
    ("sheet", "asked", "lowest", "highest"),
    [
        (bare_sheet("variant", 10), {}, 10, 20),
        (bare_sheet("variant", 10), {"dc": 25}, 15, 20),
        (bare_sheet("variant", 10), {"difficulty": "hard"}, 13, 20),
        (bare_sheet("variant", 10, {"step": "5"}), {"difficulty": "EASY"}, 5, 20),
        (bare_sheet("variant", 10), {"area": CRYPT}, 4, 20),
        (bare_sheet("variant", 10), {"area": CRYPT, "dc": 20}, 10, 20),
        (bare_sheet("variant", 10, {"step": "4"}), {"area": CRYPT, "difficulty": "hard"}, 8, 20),
        (bare_sheet("variant", 10, bonuses={"dex": 2, "str": 5}), {}, 8, 20),
        (bare_sheet("variant-knave", 12), {}, 13, 20),
        (bare_sheet("variant-knave", 8), {}, 17, 20),
        (bare_sheet("variant-knave", 12), {"difficulty": "easy"}, 8, 20),
        (bare_sheet("variant-knave", 12), {"difficulty": "hard"}, 18, 20),
        (bare_sheet("variant-knave", 12), {"area": CRYPT, "difficulty": "hard"}, 15, 20),
        (glog("under"), {}, 1, 12),
        (glog("under"), modifier(-2), 1, 10),
        (glog("under"), {"difficulty": "easy"}, 1, 15),
        (glog("under"), {"area": CRYPT, "dc": 5}, 1, 12),
        (glog("under", 18), modifier(5), 1, 19),
        (glog("over"), {}, 9, 20),
        (glog("over"), {"area": CRYPT}, 2, 20),
        (glog("between"), {}, 2, 12),
        (glog("between"), modifier(-4), 5, 12),
        (glog("between"), modifier(2), 2, 14),
        (glog("between"), {"difficulty": "hard"}, 4, 12),
        (bare_sheet("grim5e", 2), {}, 13, 20),
        (bare_sheet("guerilla", 1), {}, 10, 20),
        (bare_sheet("guerilla", 1), {"fits": True}, 8, 20),
        (bare_sheet("guerilla", 1), {"area": CRYPT, "difficulty": "average"}, 15, 20),
    ],
)
def test_the_faces_that_succeed(sheet, asked, lowest, highest):
    assert winners(plan(sheet, **asked)) == list(range(lowest, highest + 1))


def test_variant_only_highlights_naturals_until_they_are_made_criticals():
    hopeless = rolled(plan(bare_sheet(score=4), dc=30), 20)
    assert (hopeless.outcome(), hopeless.moment()) == ("failure", None)
    assert hopeless.remarks() == ["✨ **Natural 20**"]
    sheet = bare_sheet(score=4, settings={"naturals": "criticals"})
    assert rolled(plan(sheet, dc=30), 20).outcome() == "critical success"
    assert rolled(plan(sheet, dc=2), 1).outcome() == "fumble"


@pytest.mark.parametrize(
    ("mode", "critical", "fumble"), [("under", 1, 20), ("over", 20, 1), ("between", 12, 1)]
)
def test_each_glog_mode_has_one_critical_and_one_fumble(mode, critical, fumble):
    moments = {face: rolled(plan(glog(mode)), face).moment() for face in range(1, 21)}
    special = {face: moment for face, moment in moments.items() if moment}
    assert special == {critical: "critical", fumble: "fumble"}


def test_between_a_penalty_as_great_as_the_score_leaves_no_critical():
    assert winners(plan(glog("between"), **modifier(-12))) == []


@pytest.mark.parametrize(
    ("sheet", "asked", "faces", "kept"),
    [
        (bare_sheet(), UP, (4, 15), 15),
        (bare_sheet(), DOWN, (4, 15), 4),
        (glog("under"), UP, (4, 15), 4),
        (glog("between"), UP | modifier(-5), (3, 9), 9),
        (glog("between"), UP, (19, 9), 9),
        (glog("between"), UP | modifier(3), (14, 12), 12),
        (glog("between"), DOWN, (19, 1), 1),
        (bare_sheet(), UP | DOWN, (7,), 7),
        (bare_sheet(), {"advantages": ["a", "b"]} | DOWN, (7, 9), 9),
    ],
)
def test_an_edge_keeps_the_better_or_worse_outcome(sheet, asked, faces, kept):
    assert rolled(plan(sheet, **asked), *faces).natural == kept


def test_edges_are_named_even_when_they_cancel():
    notes = plan(bare_sheet(), advantages=["high ground"], disadvantages=[""]).notes
    assert notes == ["Advantage: high ground", "Disadvantage", "They cancel: one roll"]


def test_a_sure_thing_never_fails_outright():
    sure = plan(glog("under"), sure=True)
    assert [rolled(sure, face).outcome() for face in (5, 15, 20)] == [
        "success with style",
        "success at a cost",
        "success at a cost",
    ]


@pytest.mark.parametrize(("typed", "target"), [("4 HD", 14), ("4hd good", 19), ("HD 4, bad", 9)])
def test_knave_checks_against_hit_dice(typed, target):
    sheet = bare_sheet("variant-knave")
    assert plan(sheet, against=read_opponent(typed, sheet.rules.check), area=CRYPT).target == target


def test_high_and_low_abilities_give_an_edge_only_in_glog():
    for ruleset, edges in ("glog", [-1, 1, 0]), ("variant", [0, 0, 0]):
        ogre = bare_monster(ruleset, hd=4, high=["str"], low=["int"])
        rivals = [Opponent.of(ogre, ability) for ability in ("str", "int", "wis")]
        assert [plan(bare_sheet(ruleset), against=each).edge for each in rivals] == edges


@pytest.mark.parametrize(
    ("level", "die"),
    [(1, 4), (4, 4), (5, 6), (8, 6), (9, 8), (12, 8), (13, 10), (16, 10), (17, 12), (30, 12)],
)
def test_the_proficiency_die_grows(level, die):
    fighter = bare_sheet("grim5e", class_name="fighter", level=level)
    assert (
        plan(fighter, "str").extra_dice == plan(fighter, "dex", "attack").extra_dice == f"1d{die}"
    )
    assert plan(fighter, "dex").extra_dice == plan(fighter, "str", "initiative").extra_dice == ""


def test_expertise_keeps_the_better_die():
    rogue = bare_sheet("grim5e", 3, class_name="rogue")
    checked = rolled(plan(rogue), 9, 1, 3)
    assert checked.work() == "1d20 (9) + 3 DEX + 2d4kh1 (1, 3) expertise = **15** vs 15"
    bards = [bare_sheet("grim5e", class_name="bard", level=level) for level in (2, 3)]
    assert [plan(bard).extra_name for bard in bards] == ["proficiency", "expertise"]


def test_skills_and_inabilities():
    sheet = bare_sheet("guerilla", 1, skills={"Climbing": 4, "Singing": -2, "Initiative": 2})
    assert plan(sheet).bonus == 1
    assert plan(sheet, skill="climb, singing, Climbing").additions() == (
        " + 1 DEX + 4 Climbing − 2 Singing"
    )
    assert plan(sheet, purpose="initiative").bonus == 3
    with pytest.raises(Refusal, match="Did you mean"):
        plan(sheet, skill="clmbing")
    tagged = plan(bare_sheet(skills={"Sailor": 0}), skill="sailor")
    assert tagged.bonus == 10 and "**Sailor**" in tagged.notes[0]


def test_guerillas_difficulty_table():
    sheet = bare_sheet("guerilla")
    names = "routine simple average tricky difficult intimidating formidable".split()  # noqa: SIM905
    assert [plan(sheet, difficulty=name).target for name in names] == list(range(6, 37, 5))
    assert [read_opponent(name, sheet.rules.check).bonus for name in names] == list(
        range(-5, 26, 5)
    )
    with pytest.raises(Refusal, match="only one target"):
        plan(sheet, difficulty="tricky", dc=3)


def test_guerillas_naturals_change_no_outcome():
    sheet = bare_sheet("guerilla", 10)
    for face in 18, 19, 20:
        checked = rolled(plan(sheet, dc=36), face)
        assert checked.outcome() == "failure" and "something good" in checked.remarks()[0]
    assert rolled(plan(sheet, dc=36), 17).remarks() == []
    checked = rolled(plan(sheet), 1)
    assert checked.outcome() == "success" and "complication" in checked.remarks()[0]


def test_the_defender_wins_a_tie():
    sheet, rival = bare_sheet("guerilla", 2), Opponent("Guard", 5)
    tied = rolled(plan(sheet, against=rival), 13, 10)
    assert tied.work() == "1d20 (13) + 2 DEX = **15** vs Guard's 1d20 (10) + 5 = **15**"
    assert not tied.success and rolled(plan(sheet, against=rival), 14, 10).success
    assert rolled(plan(sheet, against=rival, defending=True), 13, 10).success
    assert rolled(plan(sheet, purpose="defence", against=rival), 13, 10).success


def test_a_guerilla_monster_adds_its_one_bonus():
    ogre = bare_monster("guerilla", bonus=7)
    assert plan(ogre).bonus == Opponent.of(ogre, "cha").bonus == 7


def test_aid_counts_only_where_it_is_related():
    aids = [Aid(by="A", bonus=2), Aid(by="B", bonus=2, only="str")]
    sheet = bare_sheet("guerilla", standing=ProcedureState(aids=aids))
    assert [plan(sheet, "str").bonus, plan(sheet, "dex").bonus] == [4, 2]
    purposes = "attack", "defence", "initiative"
    assert [plan(sheet, "str", purpose).bonus for purpose in purposes] == [2, 0, 0]
    assert plan(sheet, "str", use_aid=False).bonus == 0


def test_slots_over_slow_movement_in_variant():
    sheet = bare_sheet(items=[Item(name="Anvil", slots=12)])
    assert plan(sheet).notes == ["2 slots over: target +2"]
    assert [plan(sheet).target, plan(sheet, purpose="chase").target] == [22, 22]
    assert [plan(sheet, "str").target, plan(sheet, purpose="attack").target] == [20, 20]


@pytest.mark.parametrize("load", [Item(name="Anvil", slots=13), Item(name="Bob", kind="body")])
def test_the_encumbered_are_reminded_in_glog_and_hindered_in_a_chase(load):
    sheet = glog("under", items=[load])
    for ability in "str", "dex":
        planned = plan(sheet, ability)
        assert (planned.target, planned.edge) == (12, 0) and "swimming" in planned.notes[0]
    assert plan(sheet, "con").notes == []
    assert plan(sheet, purpose="chase").edge == -1


def test_clank():
    light, medium, heavy = (
        bare_sheet("glog", settings={"armour": "clank"}, items=[armour("", slots)])
        for slots in (2, 4, 6)
    )
    for task in "swimming", "sneaking", "fatigue":
        assert [plan(each, task=task).edge for each in (light, medium)] == [0, -1]
        assert not rolled(plan(heavy, task=task)).success
    assert [plan(each, purpose="defence").edge for each in (light, medium)] == [0, 1]
    assert rolled(plan(heavy, purpose="defence")).success
    assert plan(heavy).forced is plan(heavy, purpose="defence", armour_counts=False).forced is None


@pytest.mark.parametrize(
    ("mode", "edge", "target"), [("advantage", 1, 10), ("shiny", 0, 14), ("meaty", 0, 10)]
)
def test_glogs_other_armour_modes_on_defence(mode, edge, target):
    sheet = bare_sheet("glog", settings={"armour": mode}, items=[armour("", 4)])
    planned = plan(sheet, purpose="defence")
    assert (planned.edge, planned.target) == (edge, target)
    assert plan(sheet, task="swimming").notes == []


@pytest.mark.parametrize(("weight", "bonus"), [("light", 1), ("medium", 2), ("heavy", 3)])
def test_guerillas_armour_defends_and_hinders(weight, bonus):
    sheet = bare_sheet("guerilla", items=[armour(weight, bonus=bonus)])
    assert [plan(sheet, key).bonus for key in ("str", "dex", "con", "int")] == [1 - bonus] * 3 + [0]
    assert [plan(sheet, purpose=each).bonus for each in ("defence", "attack")] == [bonus, 0]


def test_a_tragic_mark_hinders_only_at_zero():
    marked = (bare_sheet(hp=hp, body=Body(marks=["disadvantage"])) for hp in (0, 1))
    assert [plan(sheet).edge for sheet in marked] == [-1, 0]


def test_a_hero_point_is_never_spent_for_nothing():
    sheet = bare_sheet("guerilla")
    assert [plan(sheet, hero=True).edge, plan(sheet, hero=True, **DOWN).edge] == [1, 0]
    with pytest.raises(Refusal, match="change nothing"):
        plan(sheet, hero=True, **UP)
    with pytest.raises(Refusal, match="no hero points"):
        plan(bare_sheet("guerilla", standing=ProcedureState()), hero=True)


def test_a_reroll_keeps_the_second_and_the_opponents_roll():
    first = rolled(plan(bare_sheet("guerilla"), against=Opponent("Guard", 0)), 12, 8)
    again = reroll_check(first, Scripted(3))
    assert (first.success, again.success, again.opposing) == (True, False, 8)
    assert again.work().startswith("1d20 (~~12~~, 3)")


TWO_DICE = house_rules(dice="2d6", bonus="modifier", target="8", critical=[12], fumble=[2])


def test_a_house_check_of_two_dice():
    planned = plan(bare_sheet(score=12, rules=TWO_DICE))
    assert rolled(planned, 3, 4).work() == "2d6 (3 + 4) + 1 DEX = **8** vs 8"
    assert success_chance(planned) == Fraction(21, 36)


def test_a_proficiency_die_helps_a_house_check_that_is_rolled_under():
    tree = catalogue.resolve("grim5e").model_dump(mode="json")
    under = {"check": {"direction": "under", "bonus": "0", "target": "10 + modifier"}}
    sheet = bare_sheet(
        class_name="fighter",
        rules=house_validation.validate_rules(catalogue.deep_merge(tree, under)),
    )
    checked = rolled(plan(sheet, "str"), 13, 3)
    assert checked.work() == "1d20 (13) − 1d4 (3) proficiency = **10** vs 10 or under"
    assert checked.success


@pytest.mark.parametrize("edge", [{}, UP, DOWN])
@pytest.mark.parametrize(
    ("sheet", "asked", "own", "others"),
    [
        (bare_sheet(settings={"naturals": "criticals"}), {"dc": 35}, [20], []),
        (glog("under"), modifier(-3), [20], []),
        (glog("between"), modifier(-3), [20], []),
        (bare_sheet("grim5e", 1, class_name="rogue"), {}, [20], [4, 4]),
        (bare_sheet("guerilla", 2), {"against": Opponent("Guard", 5)}, [20], [20]),
        (bare_sheet(score=12, rules=TWO_DICE), {}, [6, 6], []),
    ],
)
def test_odds_agree_with_rolling_every_case(sheet, asked, own, others, edge):
    planned = plan(sheet, **asked, **edge)
    sides = own * (2 if edge else 1) + others
    rng, seen = Scripted(), []
    for faces in product(*(range(1, each + 1) for each in sides)):
        rng.script.extend(faces)
        seen.append(roll_check(planned, rng))
    assert success_chance(planned) == Fraction(sum(each.success for each in seen), len(seen))
    assert natural_chances(planned) == tuple(
        Fraction(sum(each.natural in faces for each in seen), len(seen))
        for faces in (planned.critical, planned.fumble)
    )


def test_score_ten_succeeds_55_times_in_100():
    assert success_chance(plan(bare_sheet(score=10))) == Fraction(55, 100)


@pytest.mark.parametrize(
    ("topic", "rules", "said"),
    [
        (checks, bare_sheet().rules, "`1d20 + score`, and reach **20**"),
        (checks, glog("between").rules, "On the score exactly: a critical success"),
        (checks, bare_sheet("grim5e").rules, "d4 from 1, d6 from 5, d8 from 9, d10 from 13"),
        (checks, bare_sheet("guerilla").rules, "routine −5"),
        (checks, bare_sheet("variant-knave").rules, "HD + 10"),
        (checks, TWO_DICE, "`2d6 + modifier`, and reach **8**"),
        (rests, bare_sheet().rules, "⚖️ `sleep` restores all HP and magic dice"),
        (rests, glog("under").rules, "`lunch` restores `1d6` HP, for 1 ration"),
        (rests, bare_sheet("grim5e").rules, "once a fight (fighter: 2)"),
        (heroics, bare_sheet("guerilla").rules, "3 hero points"),
        (exploring, glog("under").rules, "3–4 nothing, 5–6 the light burns lower"),
    ],
)
def test_help_states_the_rules_in_force(topic, rules, said):
    assert said.lower() in "\n".join(topic.TOPIC.lines(rules)).lower()


def test_help_leaves_out_the_procedures_of_other_rulesets():
    assert heroics.TOPIC.lines(bare_sheet().rules) == exploring.TOPIC.lines(TWO_DICE) == []


@pytest.mark.parametrize(
    "change",
    [
        {"dice": "2d10"},
        {"direction": "under", "target": 4},
        {"target": 12},
        {"terms": [Term("DEX", 1), Term("load", 2)]},
        {"extra_dice": "1d4"},
        {"edge": 1},
        {"naturals": "decide", "fumble": (20,)},
        {"opposition": Opposition("Orc", -11, True)},
        {"opposition": Opposition("Orc", -10, False)},
        {"forced": False},
    ],
)
def test_kept_odds_are_never_those_of_another_check(change):
    plain = Plan(who="Rogal", title="DEX check", target=11)
    assert success_chance(plain) == Fraction(1, 2)
    changed = replace(plain, **change)
    counted = sum(chance for (_, won), chance in outcomes(changed).items() if won)
    assert success_chance(changed) == counted != Fraction(1, 2)
