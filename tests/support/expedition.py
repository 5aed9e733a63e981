"""An expedition that stores every kind of thing, and every field, that lies between fights."""

from tests.support.table import labels_of

SETTINGS = {
    "time": "on",
    "coins": "denominations",
    "xp": "on",
    "morale": "on",
    "reaction": "table",
    "hireling_sheets": "on",
}
HIRELING, MULE = "Pimsworth", "Clopper"
NOTE, CLOCK, SPEECH = "Quillscrawl", "Tunnelling", "Whither wander we"
ENCOUNTERS = ("Crypt.txt", b"1. 3 goblins with 2d6 gp\n2. 4 goblins with 1d6 gp")


async def do(seat, command, **options):
    answer = await seat.slash(command, **options)
    assert not answer.refused, f"/{command}: {answer.text}"
    return answer


def newest_with(seat, label):
    """The newest message with that control that the seat can see."""
    history = seat.channel.history(viewer=seat.member)
    return max((each for each in history if label in labels_of(each)), key=lambda each: each.id)


async def press(seat, label):
    answer = await seat.click(newest_with(seat, label), label)
    assert not answer.refused, f"{label}: {answer.text}"
    return answer


async def play_expedition(gm, ann, bob, hero):
    """Ann plays `hero`, and Bob anybody. It leaves loot on the floor and an encounter unfought."""
    for seat, command, options in (
        (ann, "hireling hire", {"name": HIRELING, "job": "torchbearer", "wage": "900 gp"}),
        (bob, "hireling hire", {"name": MULE, "job": "mule"}),
        (ann, "item add", {"name": "Torch", "count": 3}),
        (ann, "item add", {"name": "Ration", "count": 3}),
        (ann, "item give", {"name": "Torch", "to": HIRELING, "count": 1}),
        (ann, "note add", {"title": NOTE, "text": "Left at the inkwell."}),
        (gm, "note add", {"title": "Plans", "text": "The floor is a lid.", "hidden": True}),
        (gm, "note show", {"title": NOTE}),
        (ann, "clock", {"name": CLOCK, "size": 4}),
        (gm, "clock", {"name": CLOCK, "ticks": 1}),
        (gm, "clock", {"name": "Alarm", "size": 6, "hidden": True}),
        (ann, "say", {"text": SPEECH}),
        (gm, "say", {"text": "Onwards", "as_": hero}),
        (gm, "xp", {"amount": 30}),
        (gm, "table add", {"file": ENCOUNTERS}),
        (gm, "explore", {"table": "Crypt"}),
    ):
        await do(seat, command, **options)
    await press(gm, "Sleep")
    await do(gm, "condition", name="poisoned", duration="2 hours", target=hero)
    await do(ann, "rest", kind="lunch")
    await gm.slash("explore", action="light", character=hero)  # glog's may still be bright.
    pile = await do(gm, "loot", what="7 gp, 35 sp, rope, idol worth 50 gp")
    await press(gm, "Split")
    await ann.select(pile, "Take", "Rope")
    await do(gm, "loot", what="12 gp, mirror worth 5 sp")
    await press(ann, "Stash")
    await do(gm, "explore", action="show")
    await press(gm, "Encounter")
    await press(gm, "Show")
    await press(ann, "Reaction")
