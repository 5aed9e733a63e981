"""Read attacks from a stat block's fields and prose: `Attacks`, `Damage`, or both."""

from collections.abc import Callable

from bot.rules import patterns as re
from bot.rules.bestiary.attack_phrases import (
    ATTACK_WORD,
    DAMAGE,
    UNNAMED,
    range_as_dice,
    read_attacks,
)
from bot.rules.bestiary.stat_block import SpecialAbility, StatBlock
from bot.rules.bestiary.stat_labels import key_of
from bot.rules.bestiary.stat_line import read_into
from bot.rules.bestiary.stat_patterns import stat_at
from bot.rules.text import clip, code

Doubt = Callable[[str], None]
_OUTSIDE = r"(?![^(]*\))"  # of brackets
_PIECES = re.compile(
    rf"(?:[,;]|\sor\s(?!by weapon|weapon$)|\sand\s|(?<=[a-z)]) ?/ ?(?=[0-9])){_OUTSIDE}"
)
_COUNTED = re.compile(rf"(?:[,;/+&]|\sor\s|\sand\s){_OUTSIDE}")
_COUNT = re.compile(r"([0-9]+)(?: ?(?:to|-) ?[0-9]+)?(?: ?x\b)? ?")
_NEXT_BLOW = re.compile(r" ?/ ?(?=[0-9]*d[0-9])")
_PER_ROUND = re.compile(r"\(?([0-9]+)(?: ?(?:/|per|a) ?(?:round|rd|turn))?\)?", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\w+-])[0-9]+-[0-9]+(?![\w'’])")
_SENTENCE = re.compile(r"\b(?:it|its|the|they|he|she|with|can|will|makes?)\b", re.IGNORECASE)
_PROSE_NAME = re.compile(r"([^.:(]{1,40}?)(?: \([^)]*\))?(?:[.:]| -) ")
_TO_HIT = re.compile(r"([+-][0-9]{1,2}) to hit")


def blows_a_round(value: str) -> int | None:
    """The 2 of `Attacks (2/round)`, where the field says no more."""
    found = _PER_ROUND.fullmatch(value)
    return int(found[1]) if found else None


def read_listed(block: StatBlock, value: str, doubt: Doubt) -> None:
    """`+3, 2 x claw (1d4), 1 x gaze (sleep)`. What deals no damage is a special ability."""
    value = re.sub(r"^Att |\[(?![-+]?[0-9]+\])|(?<!\[[-+]?[0-9]+)\]", "", value)
    if bonus := re.match(r"([+-][0-9]{1,2})(?: to.hit)?(?:[,;]? |$)", value):
        block.bonus, value = int(bonus[1]), value[bonus.end() :]
    if one_of := re.search(r"^1 x [^,]*\([^()/]*?( ?/[^()]*)\)", value):
        doubt(f"{code(clip(value, 60))} gives a choice of damage. I took the first.")
        block.notes.append(value)
        value = value.replace(one_of[1], "")
    pieces = _pieces(value)
    for at, piece in enumerate(pieces):
        if piece.lower() == "slow" and block.attacks:
            block.attacks[-1].slow = True
        elif _starts_stat(piece) and not DAMAGE.search(piece):
            read_into(block, ", ".join(pieces[at:]))  # the rest of a one-line block
            return
        elif stat_at(piece, 0, block):
            read_into(block, piece)
        elif _SENTENCE.search(piece.partition("(")[0]) and DAMAGE.search(piece):
            doubt(f"I read an attack from the words {code(clip(piece, 60))}.")
            block.notes.append(piece)
            _add_from_sentence(block, piece)
        elif attacks := read_attacks(piece, block):
            if "/" in value and block.attacks and block.attacks[-1].name == attacks[0].name:
                block.attacks[-1].damage += attacks.pop(0).damage  # "1d6 claw / 1d6 claw"
            block.attacks += attacks
            if re.match(r"[a-z]+ x ", piece):
                doubt(f"I couldn't tell how often {code(clip(piece, 60))} is made, so it is once.")
        else:
            if re.search(r"d[0-9]|\([0-9]|[0-9]-[0-9]", piece):
                doubt(f"I found no damage in {code(clip(piece, 60))}, so it is only a note.")
            _add_special(block, piece)


def _starts_stat(piece: str) -> bool:
    """`MV 9` or `Move 9`, but not `save or die`."""
    labelled = re.match(r"(\D+) [0-9]", piece)
    is_other = labelled and key_of(labelled[1]) == "other"
    return bool(is_other or re.match(r"[A-Z]{2}\w* ", piece))


def _pieces(value: str) -> list[str]:
    pieces = [each.strip(" .") for each in _PIECES.split(value) if each.strip(" .")]
    joined: list[str] = []
    for piece in pieces:
        # "bite or kick (1d6)" is one attack.
        if (
            joined
            and joined[-1].isalpha()
            and f"{joined[-1]} or {piece}" in value
            and piece[0].isalpha()
        ):
            joined[-1] += f" or {piece}"
        else:
            joined.append(piece)
    return joined


def _add_special(block: StatBlock, piece: str) -> None:
    name, _, text = re.sub(r"^1 (?:x )?", "", piece).partition("(")
    block.specials.append(SpecialAbility(name=name.strip() or UNNAMED, text=text.replace(")", "")))


def _add_from_sentence(block: StatBlock, text: str) -> None:
    from_words = [each[0] for each in ATTACK_WORD.finditer(text) if each[0].lower() != UNNAMED]
    times = re.search(r"(?i)\b(twice|two|three|four)\b", text)
    count = times[1].lower().replace("twice", "two") if times else ""
    if dice := DAMAGE.search(text):
        block.attacks += read_attacks(f"{count} {[*from_words, ''][0]} ({dice[0]})", block)


def read_paired(block: StatBlock, counts: str, damage: str, doubt: Doubt) -> None:
    """`2 claws, 1 bite` with `1d4 claw, 1d8 bite`, or with `1d4/1d4/1d8`."""
    damage = _RANGE.sub(lambda each: range_as_dice(each[0]), damage).replace("*", "")
    damage = re.sub(
        r"(?<=^|, )([0-9]+)(?: points?\b|(?= [a-z]+(?:,|$)|$)(?! damage))", r"\1 damage", damage
    )
    made = [_counted(each.strip()) for each in _COUNTED.split(counts) if each.strip()]
    if not made:
        read_listed(block, damage, doubt)
        return
    blows = [part for each in _pieces(damage) for part in _NEXT_BLOW.split(each)]
    per_blow = [name for times, name in made for _ in range(min(times, 20))]
    dealt: dict[str, list[str]] = {}
    for at, piece in enumerate(blows):
        dice = DAMAGE.search(piece)
        if not dice or piece[dice.end() :].startswith("/r"):  # "1d6/round" follows a hit
            _add_special(block, piece)
            continue
        words = (piece[: dice.start()] + piece[dice.end() :]).strip()
        named = [each for each in made if _stems(each[1]) & _stems(words)]
        if len(blows) == len(per_blow) > len(made):
            dealt.setdefault(per_blow[at], []).append(dice[0])
            continue
        if not named and (len(blows) == len(made) or len(blows) == 1):
            named = [made[at]] if len(blows) == len(made) else made
        is_again = any(each.name == name for each in block.attacks for _, name in named)
        if not named or is_again or (len(named) > 1 and len(blows) > 1):
            doubt(f"I guessed which attack deals {code(clip(piece, 60))}.")
        for times, name in named[: 1 if len(blows) > 1 else None] or [
            (1, made[0][1] * (len(made) == 1))
        ]:
            kept = [each for each in words.split() if not _stems(each) & _stems(name)]
            note = words if "by weapon" in words else " ".join(kept)
            block.attacks += read_attacks(f"{times} {name} ({dice[0]} damage) {note}", block)
    for name, dice_list in dealt.items():
        block.attacks += read_attacks(f"{name} ({'/'.join(dice_list)})", block)
    if re.search(r"[0-9] ?(?:to|-) ?[0-9]", counts):
        doubt(f"{code(clip(counts, 60))} is a range. I took the least.")
    said = _stems(" ".join(f"{each.name} {each.note}" for each in block.attacks))
    if not _stems(f"{counts} {damage}") <= said:
        block.notes.append(f"Attacks: {counts}; damage: {damage}")


def _counted(piece: str) -> tuple[int, str]:
    found = _COUNT.match(piece)
    name = piece[found.end() if found else 0 :].partition("(")[0]
    return int(found[1]) if found else 1, " ".join(name.split()[:4])


def _stems(words: str) -> set[str]:
    """So that `hooves` matches `hoof`."""
    return {
        re.sub(r"(?:ves|f|e?s|e)$", "", each) for each in re.findall(r"[a-z]{3,}", words.lower())
    }


def read_prose(block: StatBlock, text: str, times: int) -> bool:
    """`Spear. It makes a melee attack (1d10).` False where the text is no attack."""
    name, dice = _PROSE_NAME.match(text), DAMAGE.search(text)
    if not (name and dice):
        return False
    attacks = read_attacks(f"{times} {name[1]} ({dice[0]})", block)
    if attacks and re.search(r"(?i)(?<!melee or )\branged\b", text):
        attacks[0].note = "ranged"
    if attacks and block.bonus is None and (bonus := _TO_HIT.search(text)):
        block.bonus = int(bonus[1])
    block.attacks += attacks
    return bool(attacks)
