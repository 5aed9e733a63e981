"""Speaking as a character, or for a GM as anyone."""

from bot.play import access
from bot.play.bestiary import bestiary
from bot.rules.errors import Refusal
from bot.rules.notes.speech import MOST_SPEECH, Speech
from bot.rules.sheets.character import Character
from bot.rules.text import bold, clean_name, fold
from bot.store.transaction import Tx

NARRATOR = "The GM"


def speaker_names(tx: Tx) -> list[str]:
    """For autocomplete."""
    if tx.is_gm:
        return [*tx.titles(Character).values(), *bestiary.names(tx)]
    everyone = tx.summaries(Character).values()
    return [each.name for each in everyone if each.is_played_by(tx.caller.user_id)]


def say(tx: Tx, text: str, as_: str | None = None, character: str | None = None) -> Speech:
    """`character` must have a sheet. So must `as_`, unless a GM is speaking."""
    if as_ and character:
        raise Refusal("Give `as:` or `character:`, and not both.")
    text = clean_name(text, "speech", MOST_SPEECH)
    who = access.resolve_mention(tx, as_ or character)
    if tx.is_gm and as_ and isinstance(who, str):
        name, portrait = _anyone(tx, clean_name(who))
    elif tx.is_gm and who is None and not access.active_character(tx, tx.caller.user_id):
        name, portrait = NARRATOR, ""
    else:
        name, portrait = _own_character(tx, who)
    speech = Speech(who=name, text=text, by=tx.caller.name, by_gm=tx.is_gm, portrait=portrait)
    tx.log(speech)
    return speech


def _anyone(tx: Tx, name: str) -> tuple[str, str]:
    """Any name will do, so only a whole one brings a sheet's portrait: Al is not Alice."""
    hidden = access.hidden_ids(tx)
    for number, title in tx.titles(Character).items():
        if fold(title) == fold(name) and number not in hidden:
            return title, access.find_character(tx, number).portrait
    return name, ""


def _own_character(tx: Tx, who: access.CharacterRef) -> tuple[str, str]:
    character = access.find_character(tx, who)
    if not access.may_change(tx, character):
        raise Refusal(
            f"{bold(character.name)} is not yours to speak as. Only its player or a GM can."
        )
    if character.id in access.hidden_ids(tx):
        raise Refusal(
            f"{bold(character.name)} is hidden. Reveal it first, or have a GM give a name in `as:`."
        )
    return character.name, character.portrait
