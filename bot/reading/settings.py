"""Read a change to a table's settings: `naturales sí`, `vetos +ecolalia`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property
from typing import Any

from bot.core.registry import part_of
from bot.core.settings import Settings
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import ListOf, Nested
from bot.grammar.reader import best_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line, texts_of
from bot.reading.sheet_holes import SHEET_HOLES
from bot.reading.times import DAY, HOUR, seconds_of
from bot.text.line import key
from mechanics.opposed import TieRule
from mechanics.refusal import Refusal
from mechanics.resale import Resale

SWITCH = {"no": False, "si": True}
_ITEM = Grammar("setting-item", [Slot("settings.item", subject=True)], holes=SHEET_HOLES, joints=())
_HOLES = SHEET_HOLES | {"items": ListOf(Nested(_ITEM), needs_separator=False)}


@dataclass(frozen=True)
class Setting:
    """A field of a game's rules. Its slot, and its section in the locale, are named for it."""

    field: str
    _: KW_ONLY
    # More sections, with the values that only some game has.
    also: tuple[str, ...] = ()

    @cached_property
    def slot(self) -> Slot:
        return Slot(f"settings.{self.field.replace('_', '-')}", also=self.also, subject=True)

    @property
    def name(self) -> str:
        """Return the words that its line begins with."""
        return next(iter(self.slot.forms.values()))[0].rpartition(" ")[0]


@dataclass(frozen=True)
class Choice(Setting):
    """A setting with a few values, each under its code."""

    values: Mapping[str, Any]

    def code(self, value: object) -> str:
        """Return the code under which the locale spells a value."""
        return next(code for code, own in self.values.items() if own == value)

    def line(self, value: object) -> str:
        """Return the line that sets a value."""
        return self.slot.forms[self.code(value)][0]


@dataclass(frozen=True)
class Delay(Choice):
    """A setting that is any span of time, in seconds. Its `values` are only those to offer."""

    def line(self, value: Any) -> str:
        unit = DAY if self.code(value) == "days" else HOUR
        return super().line(value).replace("<count>", str(value // unit))

    def read(self, reading: Reading, current: int) -> int:
        """Return the span that a reading sets, which is 86400 for `recordar 24 h`."""
        term = reading.one(self.slot.name)
        if term is None:
            return current
        return seconds_of(term) if term.values else 0


@dataclass(frozen=True)
class Listing(Setting):
    """A setting that is a list: typed whole, or item by item with `+` and `-`."""

    # Returns the item that a typed name stands for, or refuses it.
    item_of: Callable[[str], str]
    # The items that its menu offers.
    offered: Sequence[str]
    # Refuses a list that is not allowed as a whole.
    check: Callable[[Any], None]

    def value_of(self, term: Term, current: Sequence[str]) -> tuple[str, ...]:
        """Return the list once a term has changed it. A sign holds until the next one."""
        typed = [part.terms[0] for part in term.parts()]
        items = {key(item): item for item in current} if typed and typed[0].code != "plain" else {}
        is_removed = False
        for each in typed:
            if each.code != "plain":
                is_removed = each.code == "removed"
            item = self.item_of(each.value)
            if is_removed:
                items.pop(key(item), None)
            else:
                items[key(item)] = item
        self.check(tuple(items.values()))
        return tuple(items.values())


def choice_of(field: str, values: Sequence[Any], also: tuple[str, ...] = ()) -> Choice:
    """Return the setting whose values are their own codes."""
    return Choice(field, {value.value: value for value in values}, also=also)


CHAT = Choice("reads_chat", SWITCH)
VOICES = Choice("has_voices", SWITCH)
TOTALS = Choice("shows_totals", SWITCH)
REMINDERS = Delay("reminds_after", {"hours": DAY, "days": 3 * DAY, "no": 0})
APPLYING = Choice("applies_hits", {"manual": False, "automatico": True})
APPROVAL = Choice("needs_approval", SWITCH)
TIES = choice_of("ties", (TieRule.GM_PICKS, TieRule.HIGHER_SCORE, TieRule.ROLL_AGAIN))
RESALE = choice_of("resale", [*Resale])
_NAME = Setting("table_name")


def settings_of(game: str) -> Sequence[Choice | Listing]:
    """Return the settings of a game's rules."""
    found: Sequence[Choice | Listing] = part_of(game, "reading.settings")
    return [*found, APPROVAL]


@cache
def settings_grammar(game: str) -> Grammar:
    """Return the grammar of a game's settings. Each that is no rule takes a line alone."""
    slots = [setting.slot for setting in settings_of(game)]
    for alone in (CHAT, VOICES, TOTALS, REMINDERS, _NAME):
        slots.append(replace(alone.slot, rivals=tuple([slot.name for slot in slots])))
    return Grammar(
        f"{game}.settings", slots, holes=_HOLES, joints=("common.pauses", "settings.joints")
    )


def read_settings(text: str, current: Settings) -> Settings:
    """Return a table's settings once a line has changed them."""
    game, line = current.rules.kind, Line.of(text)
    match = best_match(line, settings_grammar(game))
    try:
        reading = reading_of(match)
    except Refusal as refusal:
        if match.terms or not line.tokens:
            raise
        raise _ask_which_setting(refusal, line, game) from None

    changes: dict[str, Any] = {}
    for setting in settings_of(game):
        term = reading.one(setting.slot.name)
        if term and isinstance(setting, Choice):
            changes[setting.field] = setting.values[term.code]
        elif term and isinstance(setting, Listing):
            changes[setting.field] = setting.value_of(term, getattr(current.rules, setting.field))
    return Settings(
        replace(current.rules, **changes),
        reading.value(_NAME.slot.name, current.name),
        SWITCH.get(reading.value(CHAT.slot.name), current.reads_chat),
        SWITCH.get(reading.value(TOTALS.slot.name), current.shows_totals),
        SWITCH.get(reading.value(VOICES.slot.name), current.has_voices),
        reminds_after=REMINDERS.read(reading, current.reminds_after),
    )


def _ask_which_setting(refusal: Refusal, line: Line, game: str) -> Refusal:
    """Return the question about a line that begins with no setting, or gives it no value."""
    settings = [*settings_of(game), CHAT, VOICES, TOTALS, REMINDERS, _NAME]
    for setting in settings:
        words = texts_of(setting.name)
        # A value may stand in for one wrong word. For more, it would drop what they say.
        is_short = len(line.tokens) <= len(words) + 1
        if isinstance(setting, Choice) and line.tokens[0].text == words[0]:
            fixes = [*map(setting.line, setting.values.values())] if is_short else refusal.fixes
            reason = "setting-span" if setting is REMINDERS else "setting-value"
            return Refusal(reason, name=setting.name, fixes=fixes)
    names = [setting.name for setting in settings]
    return Refusal("unknown-setting", text=line.typed, all=names, fixes=refusal.fixes)
