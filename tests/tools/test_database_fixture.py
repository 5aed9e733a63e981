from bot.store import documents
from tools import database_fixture


async def test_its_evening_stores_every_kind_of_thing(table):
    await database_fixture.play(table)
    # Other tests declare kinds of their own.
    ours = {kind for kind, model in documents.kinds().items() if model.__module__[:4] == "bot."}
    assert not await database_fixture.missing_kinds(table) & ours
