"""A select can be used again for the same option."""

from tests.support.table import controls_of

UPDATE = 7


def edits_of(table, message):
    requests = table.env.http_requests
    return [r.json for r in requests if r.method == "PATCH" and r.path.endswith(f"/{message.id}")]


def last_callback(table):
    return [r.json for r in table.env.http_requests if r.path.endswith("/callback")][-1]


async def test_a_select_that_answers_with_a_new_message_first_updates_its_own(table):
    listed = await table.ann.slash("spell school")
    text, labels = listed.text, listed.labels
    answer = await table.ann.select(listed, "Read about", first_option(listed))
    assert answer.message.id != listed.message.id
    assert last_callback(table)["type"] == UPDATE and edits_of(table, listed.message) == []
    assert not last_callback(table)["data"].keys() & {
        "content",
        "embeds",
        "components",
        "attachments",
    }
    assert (listed.text, listed.labels) == (text, labels)


async def test_a_select_that_updates_its_message_needs_no_reset(table):
    await table.ann.create("Rogal")
    await table.ann.create("Mira")
    roster = await table.ann.slash("character list")
    await table.ann.select(roster, "Play as", first_option(roster))
    assert edits_of(table, roster.message) == []


def first_option(answer):
    return next(each for each in controls_of(answer.message) if "options" in each)["options"][0][
        "value"
    ]


async def test_a_select_on_a_private_message_is_reset_too(table):
    await table.ann.create("Rogal", magic_dice=2)
    cast = await table.ann.slash("cast", dice=1)
    menu = await table.ann.click(cast, next(each for each in cast.labels if "Harm" in each))
    assert menu.private
    await table.ann.select(menu, "spell_apply", first_option(menu))
    assert last_callback(table)["type"] == UPDATE
