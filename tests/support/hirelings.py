"""A table where Ann's Rogal employs Pim."""

from bot.play import access
from bot.play.adventuring import game_time
from bot.play.rulesets import sheet_of
from bot.rules.sheets import coins
from bot.rules.sheets.character import Character
from bot.views.adventuring.hirelings import wages_reply


async def hire_pim(table, ruleset="classic", gold=10, **options):
    await table.choose(ruleset, hireling_sheets="on", time="on")
    await table.ann.slash("character create", name="Rogal")
    await table.arrange(lambda tx: access.find_character(tx, "Rogal").items.clear())
    await set_gold(table, gold)
    return await table.ann.slash("hireling hire", name="Pim", job="torchbearer", **options)


async def set_gold(table, gold, name="Rogal"):
    purse = {coins.LARGEST: gold}
    await table.arrange(lambda tx: coins.set_purse(access.find_character(tx, name), purse))


async def sheet_named(table, name):
    return await table.look(lambda tx: sheet_of(tx, access.find_character(tx, name)))


async def everyone(table):
    return list((await table.look(lambda tx: tx.titles(Character))).values())


async def pass_days(table, days=1):
    """The reply that shows what fell due."""
    return wages_reply(await table.arrange(lambda tx: game_time.advance(tx, days * 24 * 60)))


async def kill(table, name):
    def die(tx):
        character = access.find_character(tx, name)
        character.hp, character.body.dead = 0, True

    await table.arrange(die)
