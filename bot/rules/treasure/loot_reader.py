"""Read loot from text such as `120 gp, 2d6 arrows and a mirror worth 50 gp`.

Whatever could be either coins or an item is refused, never guessed.
"""

from collections.abc import Iterator

from bot.rules import patterns as re
from bot.rules.adventuring.durations import NUMBER_WORDS
from bot.rules.chance import Rng
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins, gear, inventory
from bot.rules.sheets.coins import Purse
from bot.rules.sheets.items import BURDENS, MOST_COUNT, NOTE_LENGTH, Item
from bot.rules.sheets.sheet_input import clean_line
from bot.rules.sheets.worth import read_worth
from bot.rules.text import NAME_LENGTH, clip, code, fold, listing
from bot.rules.treasure.loot import MOST_LOOT_ITEMS, Loot

MOST_TEXT = 2000
EXAMPLE = "120 gp, 2d6 arrows, mirror worth 50 gp"
_MOST_PARTS = 2 * MOST_LOOT_ITEMS
_NUMBERS = NUMBER_WORDS | {"a dozen": 12, "twenty": 20}
_NUMBER_WORD = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_THOUSANDS = re.compile(r"(?<![0-9.])(?<![0-9],)[0-9]{1,3}(?:,[0-9]{3})+(?![0-9]|d[0-9])")
_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)]) ")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_COMMA = re.compile(
    rf"(?:,|(?<=\w\w\w|\)|[gsc]p|[GSC]P)\. ){_OUTSIDE_BRACKETS} ?(?:(?i:and|plus) |& )?"
)
_AND = re.compile(rf"(?i)( (?:and|plus|&) |(?<![0-9]) \+ (?![0-9]\Z)){_OUTSIDE_BRACKETS}")
_SEPARATOR = re.compile(r"(?i)[,;\n]|\.\s|\s(?:and|plus|[&+])\s")
_TERM = r"(?:[0-9]{0,3}d(?:[0-9]{1,4}|%)|[0-9]{1,9})"
_SUM = re.compile(rf"(?i)(?<![\w.+*×/-]){_TERM}(?: ?[-+x×*] ?{_TERM}){{0,4}}(?= ?([^\W\d].*))")
_DIE = re.compile(r"(?i)d[0-9%]")
_COUNT = re.compile(rf"(?i)(?:([0-9]{{1,15}})(?: ?[x×])?|({_NUMBER_WORD})) (?P<name>.+)")
_COUNT_AFTER = re.compile(r"(?i)(?P<name>.+?) [x×] ?([0-9]{1,15})")
_QUANTITY = re.compile(rf"(?i)[0-9]|d[0-9%]|(?:{_NUMBER_WORD}|the|some) ")
_MEASURE = re.compile(
    r"(?i)(?:ft|foot|feet|inch|yard|metre|meter|league|lb|pound|kg|oz|sided|handed)(?:e?s)?\b"
)
# A range, a chance, a fraction, a negative number or dice that weren't rolled.
_UNREAD_NUMBER = re.compile(
    r"(?i)[-−+]?[0-9]*d[0-9%]|[0-9]+ ?(?:%|(?:[-–/.+*x×]|to|or|in)? ?(?<=\D)[0-9])"
    r"|[-−][0-9]+ .*s\Z|(?:dozen|hundred|thousand)s? "
)
_EACH, _IN_ALL = "each|apiece|ea", "in all|in total|total|altogether|together"
_PRICE = rf"(?P<price>[0-9][^()]*?)(?:,? (?:{_EACH}|(?P<all>{_IN_ALL})))?"
_WORTH = r"(?:(?:each )?(?:worth|valued at|value):? )"
_WORTHS = (
    re.compile(rf"(?i)(?P<name>.+?) ?\({_WORTH}?{_PRICE}\)"),
    re.compile(rf"(?i)(?P<name>.+?)(?: [-–—])? {_WORTH}{_PRICE}"),
    re.compile(r"(?i)(?P<price>[0-9]+ ?\w+)'?s? worth of (?P<name>.+)"),
    re.compile(r"(?i)an? (?P<price>[0-9]+ ?\w+) (?P<name>.+)"),
)
_WORTH_ALONE = re.compile(
    rf"(?i){_WORTH}.*|[0-9][0-9dx×*+ ]*[a-z]+(?: pieces)? (?:{_EACH}|{_IN_ALL})"
)
_AFTER_NUMBER = re.compile(
    r"(?i)(?:[0-9]k?\)?|\b(?:eleven|twelve|\w+teen|\w+ty|hundred|thousand|some|few)\b) ?"
    r"(?=([^\W\d].*))"
)
_PLURAL = re.compile(r"(?:s|teeth|dice|men)\Z")
_PREPOSITION = re.compile(r"\b(?:of|in|inside|on|with|from|under|among|per|each|worth)\b|[(]")
_OTHER_COINS = re.compile(r"(?:pp|ep|[gsc]p|platinum|electrum)(?: pieces?)?|.*\bcoins")
_NOTHING = re.compile(r"(?i)nothing(?: at all| of value| else)?|none|empty|no (?:treasure|loot)")


class UnreadableLoot(Refusal):
    """The text has to be reworded."""


def read(text: str, rules: Ruleset, rng: Rng) -> Loot:
    """A pile that is in no channel yet, with its dice rolled. They may leave it empty."""
    require_within(MOST_TEXT, len(text), "characters in a list of loot")
    try:
        return _Reader(rules, rng).read(text)
    except Refusal as refusal:
        raise UnreadableLoot(str(refusal)) from None


def is_readable(text: str, rules: Ruleset) -> bool:
    try:
        read(text, rules, Rng())
    except Refusal:
        return False
    return True


def names_money(text: str, rules: Ruleset) -> bool:
    """Whether there is an amount of coins anywhere in it."""
    return any(_coin_starting(found[1], rules) for found in _AFTER_NUMBER.finditer(text))


def names_gear(text: str, rules: Ruleset) -> bool:
    """Whether any word of it is an item that the rules know."""
    known = {fold(each) for each in gear.known_names(rules)}
    words = set(re.findall(r"[^\W\d]+", text))
    return any(not known.isdisjoint(inventory.singulars(word)) for word in words)


def _coin_starting(text: str, rules: Ruleset) -> str:
    """The longest name of a coin that the text starts with, or nothing."""
    words = re.findall(r"[^\W\d]+|\S", fold(text[:NAME_LENGTH]))
    starts = (" ".join(words[:size]) for size in (3, 2, 1))
    held = coins.rates(rules)
    return next((each for each in starts if coins.denomination(each, rules, held) is not None), "")


def _unreadable(part: str, advice: str) -> Refusal:
    return Refusal(f"I can't read {code(clip(part, 100))} as loot. {advice}")


class _Reader:
    def __init__(self, rules: Ruleset, rng: Rng) -> None:
        self.rules, self.rng = rules, rng
        self.pile = Loot(channel_id=0)
        self.rolls: list[str] = []

    def read(self, text: str) -> Loot:
        text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
        require_within(_MOST_PARTS, len(_SEPARATOR.split(text)), "parts in a list")
        for line in re.split(rf"\n|;{_OUTSIDE_BRACKETS}", text):
            line = _BULLET.sub("", " ".join(line.split())).rstrip(".!")
            listed, *note = re.split(rf"(?<!worth|value): {_OUTSIDE_BRACKETS}", line, 1)
            if note and names_money(note[0], self.rules):
                raise _unreadable(line, "What follows a colon is a note. List coins with commas.")
            parts = list(self._parts(listed))
            for at, part in enumerate(parts, 1):
                self._add(part, note[0] if note and at == len(parts) else "")
        if self.pile.is_empty and not self.rolls:
            raise Refusal(f"There is no loot in that. List some, like {code(EXAMPLE)}.")
        self.pile.rolls = "\n".join(self.rolls)
        while len(self.pile.rolls) > 1000:  # The log has them all.
            self.pile.rolls = self.pile.rolls.rpartition("\n")[0]
        return self.pile

    def _parts(self, line: str) -> Iterator[str]:
        clauses: list[str] = []
        for clause in filter(None, map(str.strip, _COMMA.split(line))):
            if clauses and _WORTH_ALONE.fullmatch(clause):
                clauses[-1] += f" {'worth ' * clause[0].isdigit()}{clause}"
            else:
                clauses.append(clause)
        for clause in clauses:
            part, *rest = _AND.split(clause)
            for joiner, following in zip(rest[::2], rest[1::2], strict=True):
                if self._are_separate(part, following):
                    yield part
                    part = following
                else:
                    part += joiner + following
            yield part

    def _are_separate(self, left: str, right: str) -> bool:
        """`Rope and a lantern` are two things, but a `mortar and pestle` is one."""
        ends_in_money = (found := list(_AFTER_NUMBER.finditer(left))) and (
            fold(found[-1][1]).rstrip(")").removesuffix(" each")
            == _coin_starting(found[-1][1], self.rules)
        )
        are_gear = self._is_gear(left) and self._is_gear(right)
        return bool(_QUANTITY.match(right) or ends_in_money or are_gear)

    def _is_gear(self, text: str) -> bool:
        words = re.findall(r"[^\W\d]+", re.split(r" of | worth | \(", text)[0])
        return bool(words) and names_gear(words[-1], self.rules)

    def _add(self, typed: str, note: str) -> None:
        if _NOTHING.fullmatch(typed):
            return
        text = _SUM.sub(self._roll_coins, typed)
        if (money := self._coins(text)) is None:
            name, worth, is_total = self._split_worth(text)
            name, count = self._split_count(name)
            money = None if worth or count is None else self._coins(f"{count} {name}")
        if money is not None:
            if note:
                raise _unreadable(f"{typed}: {note}", "Coins take no note. Use a comma.")
            self.pile.coins = coins.add(self.pile.coins, money)
        elif count != 0:
            self._require_item(name, count, worth, typed)
            item = self._make_item(name, count or 1, worth, is_total)
            item.note = clean_line(note, "note", NOTE_LENGTH) or item.note
            if item.kind in BURDENS:
                raise _unreadable(typed, "That is a burden, which `/item add` gives.")
            inventory.put(self.pile, item, loosely=True)
            require_within(MOST_LOOT_ITEMS, len(self.pile.items), "different items in one pile")

    def _coins(self, text: str) -> Purse | None:
        """Small coins can be found even where denominations are off."""
        rules = self.rules
        return coins.parse(text, rules) or coins.parse(text, rules, coins.rates(rules))

    def _roll_coins(self, found: re.Match[str]) -> str:
        if not (_DIE.search(found[0]) and (coin := _coin_starting(found[1], self.rules))):
            return found[0]
        total, line = gear.roll_amount(found[0], coin, self.rng, least=0)
        self.rolls.append(line)
        return str(total)

    def _split_worth(self, text: str) -> tuple[str, int, bool]:
        """The text without its worth, that worth, and whether it is of the whole stack."""
        for pattern in _WORTHS:
            if (found := pattern.fullmatch(text)) and self._coins(found["price"]) is not None:
                worth = read_worth(found["price"], self.rules)
                return found["name"], worth, bool(found.groupdict().get("all"))
        return text, 0, False

    def _split_count(self, text: str) -> tuple[str, int | None]:
        if text[:2].lower() in ("a ", "an") and _MEASURE.search(text):  # a 10 foot pole
            text = re.sub(r"(?i)^an? ", "", text)
        text, rolls = gear.roll_count(text, self.rules, self.rng, least=0)
        self.rolls += rolls
        if after := _COUNT_AFTER.fullmatch(text):
            return after["name"], int(after[2])
        name, count = gear.split_count(text, self.rules)
        found = _COUNT.fullmatch(text)
        if count or not found or _MEASURE.match(found["name"]) or _UNREAD_NUMBER.match(text):
            return name, count
        return found["name"], int(found[1]) if found[1] else _NUMBERS[fold(found[2])]

    def _require_item(self, name: str, count: int | None, worth: int, typed: str) -> None:
        """Refuse a name that may hold coins, a worth or a count that wasn't read."""
        folded, keys = fold(name), [each.short for each in self.rules.inventory.coins]
        coin, gp = _coin_starting(name, self.rules), keys[0]
        if not worth and (coin == folded or _OTHER_COINS.fullmatch(folded)):
            known = listing(map(code, keys), "or")
            advice = f"Coins are a number and {known}. Give any others a worth, as items."
            raise _unreadable(typed, advice)
        # `2 gold rings` are items, but `30 gold in a bag` and `50 gp gem` are in doubt.
        thing = _PREPOSITION.split(folded.removeprefix(coin))[0].strip()
        is_metal = coin not in keys and " " not in coin and thing
        is_counted = count in (None, 1) or _PLURAL.search(thing) or _COUNT_AFTER.match(typed)
        is_plain = not coin or (worth and coin == folded and not count) or (is_metal and is_counted)
        if not is_plain or names_money(name, self.rules):
            coins_way, item_way = code(f"30 {gp}, a bag"), code(f"a gem worth 30 {gp}")
            raise _unreadable(typed, f"Is it coins or a worth? Write {coins_way} or {item_way}.")
        if not worth and re.search(r"\b(?:worth|valued)\b", folded):
            raise _unreadable(typed, f"A worth is in coins, like {code(f'worth 50 {gp}')}.")
        if _UNREAD_NUMBER.match(folded) or not re.search(r"[^\W\d]{2}|[^\x00-\xff]", folded):
            raise _unreadable(typed, "Give a whole number or dice, then a name: `2d6 arrows`.")
        if len(name) > NAME_LENGTH:
            advice = f"A name has {NAME_LENGTH} characters at most. A note can follow a colon."
            raise _unreadable(typed, advice)

    def _make_item(self, name: str, count: int, worth: int, is_total: bool) -> Item:
        require_within(MOST_COUNT, count, "of one item")
        if is_total and worth % count:  # They can't each have a share, so they stay together.
            return Item(name=clip(f"{count} {name}", NAME_LENGTH), worth=worth)
        # As in `/item add`, `12 marbles` share a slot. Valuables fill one each.
        item = gear.make_item(f"{name} x1", self.rules)
        if not worth and count > 1:
            item.bundle = max(item.bundle, gear.make_item(f"{count} {name}", self.rules).bundle)
        item.count, item.worth = count, worth // count if is_total else worth
        return item
