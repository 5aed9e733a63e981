"""What users type on an expedition stays text, and pings nobody, wherever it is repeated."""

import re

from tests.cogs.test_tables import paste
from tests.support.table import labels_of

# What Discord would act on. Every piece is next to "zq", which the bot never writes.
LIVE = re.compile(r"(?<!\\)(?:__zq|\|\|zq|\[zq\]\(|<@&?\d+>zq|~~zq)|@everyone|(?<!\\)://zq")


def rendered(message):
    """The parts that Discord reads as Markdown, less their code."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return re.sub(r"(?<!\\)`[^`]*`", "", "\n".join(filter(None, parts)))


async def test_words_stay_text_in_every_message_and_the_recap(table):
    gm, ann = table.gm, table.ann
    await table.choose("classic")
    await ann.create("Rogal")
    seen = []

    async def step(action):
        answer = await action
        seen.extend(rendered(each.message) for each in answer.messages)
        return answer

    async def press(seat, label):
        history = table.channel.history(viewer=seat.member)
        return await step(
            seat.click(next(m for m in history[::-1] if label in labels_of(m)), label)
        )

    for words in ("__zq__ ||zq|| ~~zq~~ @everyone", f"[zq](http://zq.io) <@{table.bob.id}>zq"):
        first = len(seen)
        for seat, command, options in (
            (ann, "say", {"text": words}),
            (gm, "say", {"text": "Hm", "as_": words}),
            (ann, "note add", {"title": words, "text": f"{words}\n# {words}"}),
            (ann, "note list", {}),
            (ann, "note remove", {"title": words}),
            (ann, "clock", {"name": words, "size": 2, "ticks": 2}),
            (table.bob, "clock", {"name": words, "ticks": 1}),
            (ann, "hireling hire", {"name": words, "job": words}),
            (ann, "hireling list", {}),
            (ann, "condition", {"name": words, "duration": "20m"}),
            (ann, "party", {}),
            (gm, "loot", {"what": f"5 gp, {words}"}),
            (gm, "loot", {"what": f"5 gp, {words.split()[0].partition('(')[0]} idol"}),
        ):
            answer = await step(seat.slash(command, **options))
            assert "zq" in answer.text, (command, answer.text)
        await press(ann, "Stash")
        await step(ann.slash("stash"))
        await paste(table, "Crypt", "Two goblins\nThree goblins")
        await step(gm.slash("explore", table="Crypt"))
        await press(gm, "Encounter")
        form = await press(gm, "Monsters")
        await step(gm.submit(form, monsters=f"{words}, 1 HD", words=words))
        assert "zq" in (await press(gm, "Show")).text
        await press(ann, "Reaction")
        await press(ann, "Fight")
        await press(gm, "Begin")
        await step(gm.slash("combat end"))
        await step(gm.slash("explore", action="show"))
        for _ in range(4):
            await press(gm, "Sleep")
        await press(gm, "Go home")
        await step(ann.slash("hireling dismiss", name=words))
        await step(gm.slash("undo"))
        recap = await step(ann.slash("recap"))
        seen.append(re.sub(r"`[^`]*`", "", table.file(recap).decode()))
        assert [
            line for text in seen[first:] for line in text.splitlines() if LIVE.search(line)
        ] == []
    for message in table.env.backend.messages[table.channel.id].values():
        assert table.bob.id not in message.ping_user_ids and not message.mention_everyone
