"""The GM asks for a roll, and one card collects the answers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.games import System, read_roll
from bot.core.journal import Action, Event, Secrecy, Story
from bot.core.mentions import mention
from bot.core.secrets import appearing, in_public
from bot.core.table import Character, Sheet, Table, Who
from bot.features.requests.answers import answer
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.text.line import Line
from bot.text.options import check_public
from bot.text.rolls import Order, Roll
from bot.text.terms import Kind
from mechanics.refusal import Refusal
from mechanics.sums import Sum

_IMPOSSIBLE = "imposible"


class Hidden(StrEnum):
    DIFFICULTY = "dificultad"
    RESULT = "resultado"


_SECRECY = {
    None: Secrecy.OPEN,
    Hidden.DIFFICULTY: Secrecy.HIDDEN_DIFFICULTY,
    Hidden.RESULT: Secrecy.BLIND,
}


@dataclass(frozen=True, kw_only=True)
class Requested(Event, kind="requested"):
    line: str
    # The roll as a blank sheet would make it.
    plan: Roll
    comment: str
    asked: tuple[Who, ...]
    is_impossible: bool = False
    # Whether each player picks how to roll the die.
    offers_modes: bool = False
    is_closed: bool = False
    # The plan before it was last corrected.
    was: Roll | None = None

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.asked

    def without(self, character_id: int) -> Self:
        return replace(self, asked=tuple(who for who in self.asked if who.id != character_id))

    def govern(self, event: Event) -> Event:
        assert isinstance(event, Rolled)
        return replace(event, roll=replace(event.roll, difficulty=self.plan.difficulty))

    def answers(self, story: Story) -> dict[int, Action]:
        """By character, in the order in which they were asked."""
        given = {who.id: action for action in story.joined for who in action.event.subjects}
        return {who.id: given[who.id] for who in self.asked if who.id in given}

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        answers = self.answers(story)
        return () if self.is_closed else tuple(w for w in self.asked if w.id not in answers)


@dataclass(frozen=True, kw_only=True)
class RequestClosed(Event, kind="request-closed"):
    def amend(self, event: Event) -> Event:
        assert isinstance(event, Requested)
        return replace(event, is_closed=True)


def read_request(table: Table, text: str, sheet: Sheet | None = None) -> Order:
    """A roll that somebody else will make, in the table's own game."""
    order = read_roll(text, System(table.rules.kind), table.rules, sheet)
    if order.stake:
        raise Refusal("stake-for-another", fixes=[order.restaked()])
    if isinstance(order.roll, Sum) and order.phrase.of(Kind.REPEAT):
        raise Refusal("request-repeats")
    return order


def without_impossible(text: str) -> tuple[str, bool]:
    line = Line.read(text)
    at = f" {line.body.replace('.', ' ').replace(',', ' ')} ".find(f" {_IMPOSSIBLE} ")
    return (line.typed, False) if at < 0 else (line.swap(at, at + len(_IMPOSSIBLE)), True)


def request(ctx: Attempt, text: str, targets: str | None, hidden: Hidden | None) -> Result:
    ctx.require_gm()
    typed = Line.read(text)
    if targets is None and (named := mention(typed, names.players(ctx))):
        raise named.question(typed, "a")
    characters = names.several(ctx, targets)
    line, is_impossible = without_impossible(ctx.expanded(text))
    order = read_request(ctx.table, line, characters[0].sheet if len(characters) == 1 else None)
    if hidden is None:
        check_public(order.phrase, "oculta", *Hidden)
    if hidden is Hidden.DIFFICULTY and order.roll.difficulty is None:
        raise Refusal("no-difficulty-to-hide")
    event = Requested(
        line=line,
        plan=order.roll,
        comment=order.phrase.comment,
        asked=tuple(map(in_public, characters)),
        is_impossible=is_impossible,
        offers_modes=leaves_mode_open(order),
    )
    return Result(appearing(ctx.table, *characters), event, _SECRECY[hidden])


def leaves_mode_open(order: Order) -> bool:
    return hasattr(order.roll, "mode") and not order.phrase.of(Kind.DICE, Kind.MODE)


@answer.register
def _(asked: Requested, ctx: Attempt, character: Character, mode: str) -> Result:
    action = ctx.action
    order = read_request(ctx.table, f"{mode} {asked.line}", character.sheet)
    if asked.is_impossible:
        order = replace(order, roll=order.roll.without_naturals())
    result = rolls.roll_order(ctx, character, order, System(ctx.table.rules.kind))
    assert isinstance(result.event, Rolled)
    # With nothing left to add, there is no reason to make the player say «Me planto».
    is_hidden = action.secrecy is Secrecy.HIDDEN_DIFFICULTY
    is_final = is_hidden and not rolls.affordable(result.event.roll.untested(), character.sheet)
    return Result(result.table, replace(result.event, line="", is_final=is_final), joins=action)


def close(ctx: Attempt) -> Result:
    ctx.require_gm()
    if ctx.action.event_as(Requested).is_closed:
        raise Refusal("button-stale")
    return Result(ctx.table, RequestClosed(), amends=ctx.action)
