"""What the attacks of every game share, and the line that uses a thing: `poción a Sabin`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.core.combat import Use
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.names import known_characters
from bot.core.orders import AttackOrder
from bot.core.registry import part_of
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Hole, Slot, Source
from bot.grammar.holes import Found, Known
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.tokens import DICE, Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.reading.asking import ask_about
from bot.reading.characters import ACTOR, character_vocabulary
from bot.reading.rolls import ROLL_HOLES
from bot.reading.targets import TARGET_HOLES, TARGET_SLOTS, target_names
from bot.text.line import key
from bot.text.words import word_set
from mechanics.refusal import Refusal
from mechanics.things import Thing

MAX_DICE = 100
_SHORTEST_WORD = 4


@dataclass(frozen=True)
class SixSided(Hole):
    """So many six-sided dice, as in `2d`. Other dice, or more than `most`, are refused."""

    reason: str = "damage-dice"
    most: int = MAX_DICE

    def read(self, source: Source, at: int) -> Found:
        token = source.line.tokens[at]
        if token.kind != DICE:
            return ()
        count, _, sides = token.text.partition("d")
        if sides in ("", "6") and count.isdecimal() and 1 <= int(count) <= self.most:
            return [(int(count), at + 1)]
        return [(Refusal(self.reason, text=token.text, limit=self.most), at + 1)]

    def write(self, value: int, names: Names, quoted: bool) -> str:
        return f"{value}d"


ATTACK_HOLES = ROLL_HOLES | TARGET_HOLES | {"arm": Known("arm"), "d": SixSided()}
JOINTS = ("common.pauses", "attack.joints")
# No slot of an attack is required: a line that names no weapon is for the one in hand.
ARM = Slot("attack.arm")
POWER = Slot("attack.power", many=True)
DEFENCE = Slot("attack.defence", also=("roll.difficulty",))
# What any attack's line may end with.
CIRCUMSTANCES = (
    Slot("attack.element"),
    *TARGET_SLOTS,
    ACTOR,
    Slot("attack.unsecret", unlisted=True),
    Slot("attack.after-the-blow", refused=True),
)

USE = Grammar(
    "use",
    [Slot("attack.count"), Slot("attack.thing", subject=True), *CIRCUMSTANCES],
    holes=ATTACK_HOLES | {"thing": Known("thing")},
    joints=JOINTS,
    is_action=True,
)


class AttackDialect(ABC):
    """How one game's attacks are typed."""

    grammar: ClassVar[Grammar]
    # The slots that say what an attack is made with.
    means: ClassVar[Sequence[str]]

    @abstractmethod
    def names(self, game: AnyGame, attacker: Character | None) -> Names:
        """Return the vocabularies of what a character can attack with."""

    @abstractmethod
    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        """Return the order that a reading stands for, as yet with no targets.

        `is_area` says that the command is for an area, whose explosion may have no attacker.
        """


def dialect(game: str) -> AttackDialect:
    """Return how a game's attacks are typed."""
    found: AttackDialect = part_of(game, "reading.attacks")
    return found


def attack_names(ctx: Context, attacker: Character | None, is_use: bool = False) -> Names:
    """Return the vocabularies with which a character's attacks and uses are read."""
    return {
        **target_names(ctx),
        **dialect(ctx.table.rules.kind).names(ctx.game, attacker),
        "own": character_vocabulary([each for each in known_characters(ctx) if ctx.controls(each)]),
        "thing": thing_vocabulary(usable_things(ctx, attacker, is_use)),
    }


def usable_things(ctx: Context, owner: Character | None, is_use: bool) -> dict[str, Thing]:
    """Return a sheet's things by name. An attack's line may name only those that do something."""
    belongings = ctx.game.belongings(owner.sheet) if owner else ()
    return {
        held.name: held.thing
        for held in belongings
        if is_use or held.thing.is_usable or held.thing.is_weapon
    }


def attack_reading(
    ctx: Context,
    attacker: Character | None,
    line: Line,
    is_use: bool = False,
    has_targets: bool = False,
) -> Reading:
    """Return a line's reading: as a use if it first names a thing that is no weapon."""
    names = attack_names(ctx, attacker, is_use)
    things = usable_things(ctx, attacker, is_use)
    grammar = dialect(ctx.table.rules.kind).grammar
    for at, token in enumerate(line.tokens):
        found = names["thing"].find(line.tokens, at)
        if not all(things[str(name)].is_weapon for name, _ in found):
            grammar = USE
        # In `/atacar`, only the start of the line may name a thing to use.
        if found or not (is_use or token.text in word_set("attack.joints")):
            break
    return read(line, grammar, names=names, given=("target", "bare-target") if has_targets else ())


def thing_vocabulary(names: Iterable[str], generic: Collection[str] = ()) -> Vocabulary:
    """Return what some things answer to: `Espada de hielo` is `espada hielo` and `espada` too.

    No name is shortened to one of the `generic` words, nor to the whole name of another thing.
    """

    def entries() -> Iterator[Entry]:
        whole = {key(name): name for name in names}
        taken = {*whole, *generic, *word_set("attack.generic")}
        for text, name in whole.items():
            yield name, name
            words = text.split()
            telling = " ".join(word for word in words if word not in word_set("common.binding"))
            for short in telling, words[0]:
                if len(short) >= _SHORTEST_WORD and short not in taken:
                    yield short, name

    return Vocabulary(entries)


def use_order(reading: Reading, things: Mapping[str, Thing]) -> AttackOrder:
    """Return the order that a reading of `USE` stands for. `things` are the sheet's, by name."""
    [named] = reading.all("thing")
    thing = things[named.value]
    count = reading.one("count")
    if count and count.value != 1:
        raise ask_about(reading, count, "use-one")
    if not thing.is_usable and (thing.is_worn or not thing.is_carried):
        raise Refusal("nothing-to-use", thing=named.value)
    if not thing.is_usable and thing.count == 1 and not count:
        # A torch is spent by using it, but a key is not.
        spending = reading.replacing(named, f"1 {reading.text(named)}")
        raise Refusal("use-spends", thing=named.value, fixes=[spending])
    return AttackOrder(Use(name=named.value))


def power_of(reading: Reading) -> int:
    """Return what a line adds to the damage."""
    return sum(term.value for term in reading.all("power"))
