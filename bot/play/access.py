"""Who may do what, and which character a command means."""

from collections.abc import Iterable

from bot.play.rulesets import sheet_of
from bot.rules import names, slots
from bot.rules import patterns as re
from bot.rules.campaigns.campaign import Player
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, bold, clip
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import summaries
from bot.store.transaction import Tx

# A name as typed, an id from a button, or None for the caller's active character.
CharacterRef = str | int | None
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def require_gm(tx: Tx, to_do: str) -> None:
    if not tx.is_gm:
        raise Refusal(
            f"Only a GM can {to_do}. That takes the Manage Server permission, "
            "or being named in `/campaign settings`."
        )


def plays(tx: Tx, character: Character) -> bool:
    return tx.caller.user_id in (character.owner_id, character.lent_to)


def plays_any(tx: Tx, character_ids: set[int]) -> bool:
    some = tx.summaries(Character, character_ids).values()
    return any(each.is_played_by(tx.caller.user_id) for each in some)


def runs_scene_with(tx: Tx, thing_id: int) -> bool:
    """Whether the caller runs an open scene that this character or vehicle has joined."""
    return any(each.gm_id == tx.caller.user_id for each in tx.scenes_with(Scene, thing_id))


def may_change(tx: Tx, character: Character) -> bool:
    if plays(tx, character) or tx.is_gm:
        return True
    return character.monster is not None and runs_scene_with(tx, character.id)


def owns(tx: Tx, character: Character) -> bool:
    """Whether the caller may give away or delete it. A borrower may only change it."""
    if character.monster:
        return may_change(tx, character)
    if _is_employed(tx, character):
        return False
    return tx.caller.user_id == character.owner_id or tx.is_gm


def _is_employed(tx: Tx, character: Character) -> bool:
    return bool(character.hireling and tx.get(Character, character.hireling.employer_id))


def may_harm(tx: Tx, character: Character) -> bool:
    """Damage, healing and conditions are also open to whoever runs its scene."""
    return may_change(tx, character) or runs_scene_with(tx, character.id)


def not_yours_error(thing: Character | Sheet | Vehicle) -> Refusal:
    return Refusal(f"{bold(thing.name)} is not yours to change. Ask its player or a GM.")


def hidden_ids(tx: Tx) -> dict[int, int]:
    """The combatants that are hidden, each with the GM of its fight."""
    return dict(tx.connection.execute(summaries.HIDDEN, (tx.campaign_id,)))


def hidden_from_caller(tx: Tx) -> set[int]:
    hidden = {} if tx.is_gm else hidden_ids(tx)
    return {number for number, gm_id in hidden.items() if gm_id != tx.caller.user_id}


def known_titles(tx: Tx) -> dict[int, str]:
    """The names of the characters and monsters that the caller may know of, by id."""
    hidden = hidden_from_caller(tx)
    return {n: title for n, title in tx.titles(Character).items() if n not in hidden}


def active_character(tx: Tx, user_id: int) -> Character | None:
    character_id = tx.active_id(user_id)
    character = tx.get(Character, character_id) if character_id else None
    is_theirs = character and user_id in character.users() and not character.hireling
    return character if is_theirs else None


def make_active(tx: Tx, user_id: int, character_id: int) -> None:
    if character_id and (character := tx.get(Character, character_id)) and character.hireling:
        raise Refusal(
            f"{bold(character.name)} is a hireling. Name them in a command's `character` option."
        )
    player = tx.one_in_slot(Player, slots.player(user_id)) or tx.add(Player(user_id=user_id))
    player.active_id = character_id
    if user_id == tx.caller.user_id:
        player.display_name = clip(tx.caller.name, NAME_LENGTH)


def player_name(tx: Tx, user_id: int) -> str:
    """Empty for somebody who has never made or picked a character here."""
    if user_id == tx.caller.user_id:
        return tx.caller.name
    player = tx.one_in_slot(Player, slots.player(user_id))
    return player.display_name if player else ""


def with_names(tx: Tx, lines: Iterable[str]) -> list[str]:
    """Replace mentions, which the journal keeps for `/forget` and an embed shows as bare ids."""

    def name(mention: re.Match[str]) -> str:
        known = player_name(tx, int(mention[1]))
        return bold(known) if known else "another player" if mention.start() else "Another player"

    return [_MENTION.sub(name, line) for line in lines]


def resolve_mention(tx: Tx, who: CharacterRef) -> CharacterRef:
    """Resolve an @mention of a player to their active character's id."""
    mention = _MENTION.fullmatch(who.strip()) if isinstance(who, str) else None
    if mention is None or who in tx.titles(Character).values():
        return who
    if character := active_character(tx, int(mention[1])):
        return character.id
    raise Refusal(f"<@{mention[1]}> has no active character here. `/party` shows everyone.")


def find_character(tx: Tx, who: CharacterRef) -> Character:
    """Find any character or monster of the campaign, with no permission check."""
    who = resolve_mention(tx, who)
    if isinstance(who, str):
        titles = known_titles(tx)
        hint = "`/party` shows everyone."
        who = names.find(who, titles, titles.__getitem__, "character", hint)
    if who is None:
        if character := active_character(tx, tx.caller.user_id):
            return character
        as_gm = " As a GM, you can also name anyone in the command's options." * tx.is_gm
        raise Refusal(
            "You have no active character here. Make one with `/character create`, "
            f"or pick one with `/character use`.{as_gm}"
        )
    if character := tx.get(Character, who):
        return character
    raise Refusal("That character is no longer here. `/party` shows who is.")


def require_revealed(tx: Tx, thing_id: int, name: str) -> None:
    if thing_id in hidden_ids(tx):
        raise Refusal(
            f"{bold(name)} is hidden, and the table would see this. "
            "Reveal it first, from the tracker's **GM's view**."
        )


def find_revealed(tx: Tx, who: CharacterRef) -> Character:
    """`find_character`, for an answer that may be public: a hidden foe's name is refused."""
    character = find_character(tx, who)
    if character.monster and isinstance(who, str):
        require_revealed(tx, character.id, character.name)
    return character


def sheet_to_act_as(tx: Tx, who: CharacterRef, allow_hidden: bool = False) -> Sheet:
    """The character that the caller acts as, or changes."""
    character = find_character(tx, who) if allow_hidden else find_revealed(tx, who)
    if not may_change(tx, character):
        raise not_yours_error(character)
    return sheet_of(tx, character)


def sheet_to_edit(tx: Tx, who: CharacterRef) -> Sheet:
    """`sheet_to_act_as`, for an answer that is private for a monster: a hidden foe will do."""
    return sheet_to_act_as(tx, who, allow_hidden=True)


def owned_sheet(tx: Tx, who: CharacterRef, to_do: str) -> Sheet:
    """The character that the caller gives, lends, replaces or deletes."""
    character = find_character(tx, who)
    if _is_employed(tx, character):
        raise Refusal(
            f"{bold(character.name)} is a hireling, and stays with their employer. "
            "`/hireling dismiss` lets them go."
        )
    if not owns(tx, character):
        raise Refusal(f"Only {bold(character.name)}'s owner or a GM can {to_do}.")
    return sheet_of(tx, character)


def sheet_to_harm(tx: Tx, who: CharacterRef) -> Sheet:
    """The character that the caller damages, heals or marks."""
    character = find_revealed(tx, who)
    if not may_harm(tx, character):
        raise not_yours_error(character)
    return sheet_of(tx, character)
