"""What every game can do, and the one place that lists the games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Protocol

from bot.core.table import Rules, Sheet
from bot.games.d6.lines import gear as d6_gear
from bot.games.d6.lines import rolls as d6_rolls
from bot.games.d6.lines import settings as d6_settings
from bot.games.d6.lines import sheets as d6_sheets
from bot.games.d6.lines import words as d6_words
from bot.games.fantasia.lines import gear as fantasia_gear
from bot.games.fantasia.lines import rolls as fantasia_rolls
from bot.games.fantasia.lines import settings as fantasia_settings
from bot.games.fantasia.lines import sheets as fantasia_sheets
from bot.games.fantasia.lines import words as fantasia_words
from bot.text import rolls
from bot.text.fields import Fields, Vocabulary
from bot.text.gear import Belonging, with_listed_gear
from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.rolls import Dialect, Order, Roll
from bot.text.settings import Setting
from bot.text.terms import Lexicon, recognise, scan
from mechanics.d6 import creation as d6_creation
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Dice, Faces
from mechanics.fantasia import creation as fantasia_creation
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet


class System(StrEnum):
    D6 = "d6"
    FANTASIA = "fantasia"


class Game(Dialect, Protocol):
    """A game with one table's settings. A sheet of None, or of another game, is a blank one."""

    settings: ClassVar[Sequence[Setting]]

    @property
    def rules(self) -> Rules: ...

    def reread(self, roll: Roll, phrase: Phrase, sheet: Sheet | None, is_new_sheet: bool) -> Roll:
        """A thrown roll with a correction."""

    def vocabulary(self, sheet: Sheet | None) -> Vocabulary: ...

    def write(self, sheet: Sheet | None, fields: Fields) -> Sheet:
        """A sheet with the fields of a line, or with None a new one."""

    def begin(self, sheet: Sheet, fields: Fields, dice: Dice) -> tuple[Sheet, Faces]:
        """A new sheet once the dice of its creation are rolled."""

    def problems(self, sheet: Sheet) -> Iterator[Refusal]: ...

    def creation_line(self, sheet: Sheet) -> str:
        """What to type after a name to create this new sheet."""

    def equip(self, sheet: Sheet, line: Line) -> Sheet: ...

    def belongings(self, sheet: Sheet) -> Iterator[Belonging]: ...

    def unequip(self, sheet: Sheet, slot: str) -> Sheet: ...


@dataclass(frozen=True)
class D6:
    has_modes: ClassVar[bool] = True
    settings: ClassVar[Sequence[Setting]] = d6_settings.SETTINGS

    rules: D6Rules
    at_table: bool = True

    def lexicon(self, sheet: BaseSheet | None) -> Lexicon:
        return d6_words.lexicon(d6_creation.added_techniques(D6Sheet.of(sheet), self.rules))

    def order(self, phrase: Phrase, sheet: BaseSheet | None, is_own_command: bool) -> Order:
        return d6_rolls.read_order(phrase, D6Sheet.of(sheet), self.rules, self.at_table)

    def reread(self, roll: Roll, phrase: Phrase, sheet: Sheet | None, is_new_sheet: bool) -> Roll:
        return d6_rolls.reread(roll, phrase, D6Sheet.of(sheet), self.rules, is_new_sheet)

    def vocabulary(self, sheet: Sheet | None) -> Vocabulary:
        return d6_sheets.vocabulary(D6Sheet.of(sheet), self.rules)

    def write(self, sheet: Sheet | None, fields: Fields) -> Sheet:
        before = D6Sheet.of(sheet)
        armed = with_listed_gear(before, fields, d6_gear.equip)
        return d6_sheets.write(armed, fields, self.rules, sheet is None).succeeding(before)

    def begin(self, sheet: Sheet, fields: Fields, dice: Dice) -> tuple[Sheet, Faces]:
        new = D6Sheet.of(sheet)
        return d6_creation.begin(new, d6_sheets.health_mode(fields) or new.mode, dice)

    def problems(self, sheet: Sheet) -> Iterator[Refusal]:
        return d6_creation.problems(D6Sheet.of(sheet), self.rules)

    def creation_line(self, sheet: Sheet) -> str:
        return d6_sheets.creation_line(D6Sheet.of(sheet), self.rules)

    def equip(self, sheet: Sheet, line: Line) -> Sheet:
        return d6_gear.equip(D6Sheet.of(sheet), line)

    def belongings(self, sheet: Sheet) -> Iterator[Belonging]:
        return d6_gear.belongings(D6Sheet.of(sheet))

    def unequip(self, sheet: Sheet, slot: str) -> Sheet:
        return d6_gear.unequip(D6Sheet.of(sheet), slot)


@dataclass(frozen=True)
class Fantasia:
    has_modes: ClassVar[bool] = False
    settings: ClassVar[Sequence[Setting]] = fantasia_settings.SETTINGS

    rules: FantasiaRules

    def lexicon(self, sheet: BaseSheet | None) -> Lexicon:
        return fantasia_words.LEXICON

    def order(self, phrase: Phrase, sheet: BaseSheet | None, is_own_command: bool) -> Order:
        return fantasia_rolls.read_order(
            phrase, FantasiaSheet.of(sheet), self.rules, is_own_command
        )

    def reread(self, roll: Roll, phrase: Phrase, sheet: Sheet | None, is_new_sheet: bool) -> Roll:
        return fantasia_rolls.reread(
            roll, phrase, FantasiaSheet.of(sheet), self.rules, is_new_sheet
        )

    def vocabulary(self, sheet: Sheet | None) -> Vocabulary:
        return fantasia_sheets.VOCABULARY

    def write(self, sheet: Sheet | None, fields: Fields) -> Sheet:
        before = FantasiaSheet.of(sheet)
        armed = with_listed_gear(before, fields, fantasia_gear.equip)
        return fantasia_sheets.write(armed, fields, self.rules, sheet is None).succeeding(before)

    def begin(self, sheet: Sheet, fields: Fields, dice: Dice) -> tuple[Sheet, Faces]:
        return fantasia_creation.begin(FantasiaSheet.of(sheet), self.rules, dice)

    def problems(self, sheet: Sheet) -> Iterator[Refusal]:
        return fantasia_creation.problems(FantasiaSheet.of(sheet))

    def creation_line(self, sheet: Sheet) -> str:
        return fantasia_sheets.creation_line(FantasiaSheet.of(sheet))

    def equip(self, sheet: Sheet, line: Line) -> Sheet:
        before = FantasiaSheet.of(sheet)
        return fantasia_gear.equip(before, line).succeeding(before)

    def belongings(self, sheet: Sheet) -> Iterator[Belonging]:
        return fantasia_gear.belongings(FantasiaSheet.of(sheet))

    def unequip(self, sheet: Sheet, slot: str) -> Sheet:
        before = FantasiaSheet.of(sheet)
        return fantasia_gear.unequip(before, slot).succeeding(before)


# Each game as it is played where no table says otherwise.
GAMES: dict[System, Game] = {
    System.D6: D6(D6Rules(), at_table=False),
    System.FANTASIA: Fantasia(FantasiaRules()),
}
EVERY_WORD = Lexicon(
    {word: m for game in GAMES.values() for word, m in game.lexicon(None).meanings.items()}
)


def game_of(rules: Rules) -> Game:
    return D6(rules) if isinstance(rules, D6Rules) else Fantasia(rules)


def read_roll(text: str, command: System, rules: Rules | None, sheet: Sheet | None) -> Order:
    """A line follows the table's game if it names its scores, and otherwise its command's."""
    own = GAMES[command]
    if rules is None:
        allowed = [own, *(game for game in GAMES.values() if game is not own)]
    elif rules.kind == command:
        own = game_of(rules)
        allowed = [own]
    else:
        allowed = [game_of(rules), own]
    return rolls.read_roll(text, sheet, own, allowed, EVERY_WORD)


def reread_roll(
    roll: Roll, line: Line, rules: Rules, sheet: Sheet | None, is_new_sheet: bool
) -> Roll:
    """A correction is read in the game that its roll was made in."""
    game = game_of(rules) if roll.game in (None, rules.kind) else GAMES[System(str(roll.game))]
    lexicon = game.lexicon(sheet)
    phrase = rolls.read_phrase(line, recognise(scan(line), lexicon), lexicon, EVERY_WORD)
    return game.reread(roll, phrase, sheet, is_new_sheet)
