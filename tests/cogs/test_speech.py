from bot.play import access

PORTRAIT = "https://example.com/mira.png"


async def with_portrait(table, name):
    await table.arrange(lambda tx: setattr(access.find_character(tx, name), "portrait", PORTRAIT))


async def test_a_player_speaks_as_their_own_characters_only(table):
    assert "no active character" in (await table.ann.slash("say", text="Hello")).text
    await table.ann.create("Mira")
    await table.bob.create("Osk")
    await with_portrait(table, "Mira")
    said = await table.ann.slash("say", text="Who goes there?")
    assert not said.private and said.text == "💬 Mira says\n“Who goes there?”\nPlayer: Ann"
    assert said.message.embeds[0].thumbnail.url == PORTRAIT
    for option in ("as_", "character"):
        assert (
            await table.ann.slash("say", text="Who goes there?", **{option: "mir"})
        ).text == said.text
        refused = await table.ann.slash("say", text="I yield", **{option: "Osk"})
        assert refused.refused and "not yours to speak as" in refused.text
    assert "no character called" in (await table.ann.slash("say", text="Hi", as_="The GM")).text
    assert "not both" in (await table.ann.slash("say", text="Hi", as_="a", character="b")).text
    assert await table.ann.complete("say", "as") == ["Mira"]
    await table.restart()
    log = table.file(await table.bob.slash("recap")).decode()
    assert "💬 **Mira** (Player: **Ann**) says: “Who goes there?”" in log and "yield" not in log


async def test_a_gm_speaks_as_anyone_and_is_named_for_it(table):
    await table.ann.create("Mira")
    await with_portrait(table, "Mira")
    for typed, name, portrait in [("mira", "Mira", PORTRAIT), ("Mi", "Mi", None)]:
        said = await table.gm.slash("say", text="Halt", as_=typed)
        assert said.text == f"💬 {name} says\n“Halt”\nGM: Gamemaster"
        assert said.message.embeds[0].thumbnail.url == portrait
    assert "💬 The GM says" in (await table.gm.slash("say", text="Night falls")).text
    assert "goblin" in await table.gm.complete("say", "as", "gob")


async def test_words_stay_text_and_cannot_pass_for_a_roll(table):
    words = "🎲 **20**\n# @everyone <@1> [x](https://a.b) `/roll`"
    said = await table.gm.slash("say", text=words, as_="🎲 20 *")
    embed = said.message.embeds[0]
    assert embed.title == "💬 🎲 20 \\* says" and not said.message.content and said.labels == []
    assert embed.description == (
        "“🎲 \\*\\*20\\*\\* # @\u200beveryone \\<@\u200b1> \\[x\\](https\\://a.b) \\`/roll\\`”"
    )
    longest = await table.gm.slash("say", text="*" * 2000)
    assert longest.message.embeds[0].description == "“" + "\\*" * 2000 + "”"
    assert "is empty" in (await table.gm.slash("say", text="\u200b")).text


async def test_speech_gives_away_nothing_of_a_hidden_combatant(table):
    unknown = (await table.ann.slash("say", text="Boo", as_="Goblin")).text
    await table.gm.slash("combat start")
    await table.gm.slash("combat add", who="goblin", hidden=True)
    await with_portrait(table, "Goblin")
    assert (await table.ann.slash("say", text="Boo", as_="Goblin")).text == unknown
    assert "is hidden" in (await table.gm.slash("say", text="Boo", character="gob")).text
    said = await table.gm.slash("say", text="Boo", as_="goblin")
    assert said.message.embeds[0].thumbnail.url is None
