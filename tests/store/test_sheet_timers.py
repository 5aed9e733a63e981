"""The table of when conditions and injuries end follows the sheets."""

from bot.rules.sheets.character import Character, Condition

ROWS = "SELECT condition_end, has_rounds FROM sheet_timers"


async def test_a_row_comes_changes_and_goes_with_the_sheet(table):
    def give(*conditions):
        return lambda tx: setattr(tx.all(Character)[0], "conditions", list(conditions))

    database = table.bot.services.database
    await table.ann.create("Rogal")
    assert await database.rows(ROWS) == []
    await table.arrange(give(Condition(name="a", ends_at=900), Condition(name="b", ends_at=700)))
    assert await database.rows(ROWS) == [(700, False)]
    await table.arrange(give(Condition(name="c", rounds=2)))
    assert await database.rows(ROWS) == [(None, True)]
    await table.arrange(lambda tx: tx.delete(tx.all(Character)[0]))
    assert await database.rows(ROWS) == []
