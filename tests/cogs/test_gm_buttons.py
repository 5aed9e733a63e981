"""Somebody who is no longer a GM still has a GM's private messages. No control on them works."""

from tests.support.table import controls_of


async def set_gms(table, *seats):
    await table.arrange(lambda tx: setattr(tx.campaign, "gm_users", [each.id for each in seats]))


async def everything(table):
    query = "SELECT * FROM things ORDER BY id"
    return await table.look(lambda tx: tx.connection.execute(query).fetchall())


async def test_no_control_changes_or_shows_anything(table):
    eve = table.eve
    await table.choose("classic")
    await eve.create("Esk")
    await set_gms(table, eve)
    for name, entries in (
        ("Crypt", "Two goblins with 9 gp\nThree goblins with 9 gp"),
        ("Hoard", "A purse: 5 gp\nA bag: 6 gp"),
    ):
        await eve.submit(await eve.slash("table add", hidden=True), name=name, entries=entries)
    panel = await eve.slash("explore", table="Crypt")
    encounter = await eve.click(panel, "Encounter")
    menu = await eve.press_id(panel, "bx:find_loot")
    hoard = await eve.select(await eve.press_id(panel, "bx:find_loot"), "Roll a table", "Hoard")
    answers = [
        encounter,
        menu,
        hoard,
        await eve.slash("clock", name="Doom", size=4, ticks=1, hidden=True),
        await eve.slash("note add", title="Plot", text="The abbot", hidden=True),
        await eve.slash("note list"),
        await eve.slash("table roll", name="Crypt"),
        await eve.slash("explore", action="show", secret=True),
    ]
    forms = [
        (await eve.click(encounter, "Monsters"), {"monsters": "bear", "words": ""}),
        (await eve.click(menu, "Type it in"), {"what": "900 gp"}),
        (await eve.slash("note add", title="Plot"), {"title": "Plot", "text": "Mine"}),
    ]
    await set_gms(table)
    before, wrong = await everything(table), []
    for answer in answers:
        assert answer.private and controls_of(answer.message), answer.text
        for control in controls_of(answer.message):
            if control.get("label") == "Go on":  # which is anyone's
                continue
            if control["type"] == 2:
                got = await eve.press_id(answer, control["custom_id"])
            else:
                got = await eve.select(answer, control["custom_id"], control["options"][0]["value"])
            reasons = ("Only a GM", "no longer here", "has been removed")
            if not (got.refused and any(each in got.text for each in reasons)):
                wrong.append((control["custom_id"], got.text))
    for label in "Encounter", "Go home":
        assert "Only a GM" in (await eve.click(panel, label)).text
    assert wrong == []
    assert await everything(table) == before
    for form, fields in forms:
        assert "Only a GM" in (await eve.submit(form, **fields)).text
