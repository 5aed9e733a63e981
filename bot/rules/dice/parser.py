"""Parse dice text to a tree. Ambiguous text is refused, with both interpretations."""

from dataclasses import replace
from functools import lru_cache

from bot.rules import patterns as re
from bot.rules.dice import errors
from bot.rules.dice.arithmetic import evaluate
from bot.rules.dice.errors import DiceError
from bot.rules.dice.labels import check_label, label_warning, offer
from bot.rules.dice.other_notations import in_our_notation
from bot.rules.dice.pools import ANY_DICE, DICE, EDGE, SIGN, normalise_sign, parse_pool
from bot.rules.dice.scanner import Scanner
from bot.rules.dice.syntax_tree import (
    Binary,
    Bracketed,
    Comparison,
    Dice,
    LevelTable,
    Name,
    Negative,
    Node,
    Number,
    ParsedRolls,
    Roll,
    is_lone_d20,
)
from bot.rules.text import code

_REPEAT = re.compile(r"([0-9]+)x?\s+(?=\(*(?:[0-9]+|\([^()]*\))d[0-9%f])")
_SPLIT_COUNT = re.compile(r"([0-9]+)\s+(d\s*(?:[0-9]+|%|f\b))")
_TIMES_DICE = re.compile(rf"([0-9]+)(?:\s*x\s*(?={ANY_DICE})|x\s+(?=[^;#]*?{ANY_DICE}))([^;#]*)")
_CHANCE = re.compile(r"([0-9]+)[\s-]*in[\s-]*([0-9]+)")
_NUMBER = re.compile(r"[0-9]+")
_NAME = re.compile(r"[a-z_]+(?:\.[a-z_]+)?")
_FUNCTION = re.compile(r"(min|max)\s*\(")
_BY_LEVEL = re.compile(r"by[_ ]level\s*\(")
_ENTRY = re.compile(r"([+-]?)\s*([0-9]+)")
_EACH_MORE = re.compile(r"each[_ ]more\s*:?")
_THOUSANDS = re.compile(r",0[0-9]{2}")
_ADD = re.compile(r"[+-]")
_MULTIPLY = re.compile(rf"[*/]|x(?=\s*(?:\(|-?[0-9]+(?![0-9a-z])|{ANY_DICE})|\s+[a-z])")
_TEST = re.compile(SIGN)
_TAG = re.compile(r"\[([^\[\]]*)\]")
_OPEN, _CLOSE, _COMMA, _NEXT, _END = (re.compile(p) for p in (r"\(", r"\)", ",", ";", r"\Z"))
_COMMENT = re.compile(
    rf"#(.*?)(?=;(?:[\s(]*[0-9](?![0-9]*(?:st|nd|rd|th)\b)|[^;#]*?\b{ANY_DICE})|\Z)", re.DOTALL
)
_LABEL = re.compile(r"[^;#]+")


@lru_cache(maxsize=2048)
def parse(text: str) -> ParsedRolls:
    if len(text) > errors.MOST_CHARACTERS:
        raise DiceError(f"The limit is {errors.MOST_CHARACTERS} characters a roll. Shorten it.")
    if not text.strip():
        raise DiceError("There is nothing to roll. Try `1d20+3` or `4d6k3`.")
    try:
        return _Parser(text).command()
    except DiceError:
        if (ours := in_our_notation(text)) != text.strip() and _parses(ours):
            raise DiceError(f"I can't read that as it stands. Did you mean {code(ours)}?") from None
        raise


def _parses(text: str) -> bool:
    try:
        _Parser(text, advising=False).command()
    except DiceError:
        return False
    return True


class _Parser(Scanner):
    def __init__(self, source: str, advising: bool = True) -> None:
        super().__init__(source)
        self.advising = advising  # False while trying out a fix, which needs no fixes of its own
        self.names: list[str] = []
        self.pools: list[Dice] = []
        self.depth = 0

    def command(self) -> ParsedRolls:
        rolls = [self.roll()]
        while self.take(_NEXT) and not self.peek(_END):
            rolls.append(self.roll())
        if (
            sum(roll.repeat * pool.count for roll in rolls for pool in roll.pools)
            > errors.MOST_DICE
        ):
            raise errors.too_many_dice()
        return ParsedRolls(tuple(rolls), frozenset(self.names))

    def roll(self) -> Roll:
        self.pools = []
        repeat = self.repeat()
        start = self.after_space()
        roll = self.chance() or self.tested_sum()
        text = " ".join(self.source[start : self.place].split())
        return self.labelled(replace(roll, text=text, repeat=repeat))

    def repeat(self) -> int:
        if found := self.take(_REPEAT):
            times = self.number(found[1])
            if not 1 <= times <= errors.MOST_REPEATS:
                reason = f"The limit is {errors.MOST_REPEATS} repeats, and the least is 1."
                raise self.error(reason, found.start())
            return times
        if found := self.peek(_TIMES_DICE):
            count, rest = found[1], re.sub(r"\Ad(?=[0-9%f])", "1d", found[2].strip())
            fixes = {
                self.swapped(found, f"{count}x {rest}"): "to repeat it",
                self.swapped(found, f"{count}*{rest}"): "to multiply",
            }
            first = "" if _REPEAT.match(f"{count}x {rest}") else " To repeat, put the dice first."
            advice = offer(fixes, self.reads) + first
            raise self.error(f"That could be separate rolls or one multiplied. {advice}")
        return 1

    def chance(self) -> Roll | None:
        if not (found := self.take(_CHANCE)):
            return None
        ways, sides = self.number(found[1]), self.number(found[2])
        if sides > errors.MOST_SIDES:
            raise self.error(f"The limit is {errors.MOST_SIDES:,} sides a die.", found.start(2))
        if not sides or ways > sides:
            raise self.error("A chance puts the smaller number first: `2in6`.", found.start())
        die = Dice(1, sides, "plain", (), 0, f"1d{sides}")
        return Roll(die, (die,), self.source, "", test=Comparison("<=", ways), is_chance=True)

    def tested_sum(self) -> Roll:
        start, node = self.after_space(), self.sum()
        summed = self.text[start : self.place]
        edge = self.take(EDGE)
        test, against = None, None
        if sign := self.take(_TEST):
            against = self.sum()
            test = Comparison(normalise_sign(sign[0]), 0)
            if isinstance(against, Number):
                test, against = replace(test, number=against.value), None
        edge = edge or self.take(EDGE)
        roll = Roll(node, tuple(self.pools), self.source, "", test=test, test_against=against)
        return self.with_edge(roll, edge, start, summed) if edge else roll

    def with_edge(self, roll: Roll, word: re.Match[str], start: int, summed: str) -> Roll:
        better = word[1].startswith("adv")
        d20s = [pool for pool in roll.pools if pool.sides == 20]
        if len(d20s) == 1 and is_lone_d20(d20s[0]):
            return replace(roll, edge=1 if better else -1)
        is_under = roll.test is not None and "<" in roll.test.sign  # Then lower is better.
        pick, keep = ("max", "kh") if better != is_under else ("min", "kl")
        before = self.source[:start]
        after = self.source[start + len(summed) : word.start()].rstrip() + self.source[word.end() :]
        fixes = {f"{before}{pick}({summed}, {summed}){after}": "to roll it all twice"}
        if len(roll.pools) == 1 and (pool := roll.pools[0]).style == "plain" and pool.count:
            _, _, die = pool.text.partition("d")
            more = summed.replace(pool.text, f"{pool.count + 1}d{die}{keep}{pool.count}", 1)
            if more != summed:
                fixes[before + more + after] = "for one extra die"
        advice = offer(fixes if roll.pools else {}, self.reads)
        raise self.error(f"`{word[1]}` needs exactly one plain d20. {advice}", word.start())

    def labelled(self, roll: Roll) -> Roll:
        words = doubt = ""
        if found := self.take(_LABEL):
            check_label(self, found, self.reads)
            words = re.sub(r"\A[,:](?![^\w ])", "", self.written(found)).strip()
            doubt = label_warning(words)
        if comment := self.take(_COMMENT):
            if roll.text.isdigit() and (pool := DICE.match(comment[1].strip())):
                meant = f"{roll.text}x {'' if pool[1] else '1'}{self.written(comment, 1)}"
                advice = offer({meant: ""}, self.reads, "To repeat a roll, type {}.")
                reason = f"`#` starts a label. {advice}"
                raise self.error(reason, comment.start())
            words = f"{words} {self.written(comment, 1)}".strip()
        return replace(roll, label=words, doubt=doubt) if words else roll

    def written(self, found: re.Match[str], group: int = 0) -> str:
        """The matched text as typed, with single spaces."""
        return " ".join(self.source[found.start(group) : found.end(group)].split())

    def swapped(self, found: re.Match[str], fix: str) -> str:
        """The whole command, with `fix` in place of the match."""
        return (self.source[: found.start()] + fix + self.source[found.end() :]).strip()

    def reads(self, fix: str) -> bool:
        return self.advising and _parses(fix)

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take(_ADD):
            node = Binary(sign[0], node, self.product(), sign.start())
        return node

    def product(self) -> Node:
        node = self.signed()
        while sign := self.take(_MULTIPLY):
            node = Binary("/" if sign[0] == "/" else "*", node, self.signed(), sign.start())
        return node

    def signed(self) -> Node:
        negative = False
        while sign := self.take(_ADD):
            negative ^= sign[0] == "-"
        node = self.atom()
        while tag := self.take(_TAG):
            node = Bracketed(node, self.written(tag, 1))
        return Negative(node) if negative else node

    def atom(self) -> Node:
        if found := self.take(DICE):
            self.pools.append(parse_pool(self, found, len(self.pools)))
            return self.pools[-1]
        if found := self.peek(_SPLIT_COUNT):
            count, die = found[1], "".join(found[2].split())
            fixes = {
                self.swapped(found, f"{count}{die}"): "to add the dice up",
                self.swapped(found, f"{count}x 1{die}"): "for separate rolls",
            }
            if self.text[: found.start()].rpartition(";")[2].strip():
                fixes.popitem()  # Only a whole roll repeats.
            raise self.error(f"That could be two things. {offer(fixes, self.reads)}")
        if found := self.take(_NUMBER):
            return Number(self.number(found[0]))
        if found := self.take(_FUNCTION) or self.take(_OPEN):
            return self.bracketed_or_counted(found)
        if found := self.take(_BY_LEVEL):
            self.names.append("level")
            return Name("level", found.start(), self.level_table())
        if found := self.take(_NAME):
            if self.text.startswith("(", self.place):
                raise self.error(
                    "The only functions are `min` and `max`. Division always rounds down.",
                    found.start(),
                )
            self.names.append(found[0])
            return Name(found[0], found.start())
        if self.peek(_END) and (so_far := self.source.strip().rstrip("+-−–*×/(<>= ")):
            shorter = f", or type {code(so_far)}" if self.reads(so_far) else ""
            raise self.error(f"The roll stops short. Add a number{shorter}.")
        raise self.error("A number or dice should stand here, like `3` or `1d6`.")

    def level_table(self) -> LevelTable:
        """The inside of `by_level(6, 7, 7, each more +1)`."""
        values, each_more = [self.table_entry()], 0
        while self.take(_COMMA):
            if self.take(_EACH_MORE):
                each_more = self.table_entry()
                break
            values.append(self.table_entry())
        if not self.take(_CLOSE):
            raise self.table_error()
        return LevelTable(tuple(values), each_more)

    def table_entry(self) -> int:
        if not (found := self.take(_ENTRY)):
            raise self.table_error()
        if self.peek(_THOUSANDS):
            raise self.error("A comma starts the next level. Write `1000`, not `1,000`.")
        return self.number(found[2]) * (-1 if found[1] == "-" else 1)

    def table_error(self) -> DiceError:
        return self.error(
            "A level table is whole numbers between commas: `by_level(6, 7, 7)`, "
            "or `by_level(6, 7, 7, each more +1)`."
        )

    def bracketed_or_counted(self, opening: re.Match[str]) -> Node:
        """Brackets, or dice whose number stands in them, as in `(level)d6`."""
        pools, names = len(self.pools), len(self.names)
        node = self.bracketed(opening)
        if not (found := DICE.match(self.text, self.place)) or found[1]:
            return node
        if len(self.pools) > pools:
            reason = "The number of dice can't be rolled too. Roll it first, then type the result."
            raise self.error(reason, opening.start())
        self.place = found.end()
        count = node if len(self.names) > names else evaluate(node, (), {}, self.source)
        self.pools.append(parse_pool(self, found, pools, count))
        return self.pools[-1]

    def bracketed(self, opening: re.Match[str]) -> Node:
        self.depth += 1
        if self.depth > errors.MOST_BRACKETS:
            reason = f"The limit is {errors.MOST_BRACKETS} levels of brackets."
            raise self.error(reason, opening.start())
        node = self.sum()
        if opening[0] == "(":
            if self.peek(_COMMA):
                raise self.error(
                    "Brackets hold one sum, not a list. Take the highest with `max(1d8, 1d6)`, "
                    "the lowest with `min(1d8, 1d6)`, or add them up with `+`."
                )
            node = Bracketed(node)
        elif not self.peek(_COMMA):
            raise self.error(f"`{opening[1]}` takes two values, as in `{opening[1]}(1d6, 3)`.")
        else:
            while self.take(_COMMA):
                node = Binary(opening[1], node, self.sum(), opening.start())
        if not self.take(_CLOSE):
            raise self.error("A closing bracket is missing. Add `)` here.")
        self.depth -= 1
        return node
