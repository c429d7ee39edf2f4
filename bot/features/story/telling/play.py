"""Several rolls at once, alone or in a character's own words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from bot.core.context import Attempt, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Event, Secrecy
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.dice.requests import answers
from bot.features.dice.rolls.play import Rolled
from mechanics.dice.source import FairDice
from mechanics.refusal import Refusal

MARKS = "①②③④⑤⑥⑦⑧⑨⑩"


class Told(Event, kind="told"):
    """Each of its rolls is an entry that joins its card."""

    groups_rolls = True
    is_own_move = True

    rollers: tuple[Who, ...]
    comment: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.rollers

    def redacted_for(self, view: View) -> Self:
        return self if view.sees_everything else replace(self, comment="")


class Spoken(Told, kind="spoken"):
    is_prose = True

    # With nobody, it is the actor's own voice.
    who: Who | None
    prose: str
    portrait: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(filter(None, (self.who, *self.rollers))))


def tell(ctx: Attempt, steps: Sequence[UseCase], comment: str) -> Result:
    """Make several rolls: all of them, or none if one is refused."""
    steps, tried = _answering(ctx, [*steps], _tried(ctx, steps))
    if len({each.secrecy for each in tried}) > 1:
        raise Refusal("secret-among-public")
    if not [each for each in tried if _is_plain(each)][1:]:
        first = steps[0](ctx)
        if comment and isinstance(first.event, Rolled) and _is_plain(first):
            said = " · ".join(filter(None, [comment, first.event.comment]))
            first = replace(first, event=replace(first.event, comment=said))
        return replace(first, then=(*steps[1:],))
    event = Told(rollers=_rollers(tried), comment=comment)
    return Result(ctx.table, event, tried[0].secrecy, then=(*map(_joining, steps),))


def say_as(
    ctx: Attempt, speaker: Character | None, prose: Sequence[str], steps: Sequence[UseCase]
) -> Result:
    """Post some words with their rolls. `prose` is what goes before, between and after those."""
    steps, tried = _answering(ctx, [*steps], _tried(ctx, steps))
    if any(each.secrecy is not Secrecy.OPEN for each in tried):
        raise Refusal("secret-among-public")
    numbers = iter(MARKS)
    marks = [next(numbers) if _is_plain(each) else "🎲" for each in tried]
    event = Spoken(
        rollers=_rollers(tried),
        who=speaker.who if speaker else None,
        prose="".join(words + mark for words, mark in zip(prose, [*marks, ""], strict=True)),
        portrait=speaker.portrait if speaker else "",
    )
    return Result(ctx.table, event, then=(*map(_joining, steps),))


def _tried(ctx: Attempt, steps: Sequence[UseCase]) -> list[Result]:
    """Roll dice that do not count, so that a fault in the last roll leaves the first unrolled."""
    trial, results = replace(ctx, tray=Tray(FairDice())), []
    for step in steps:
        results.append(step(trial))
        trial.tray.check_limit()
        trial = trial.with_table(results[-1].table)
    return results


def _answering(
    ctx: Attempt, steps: list[UseCase], tried: list[Result]
) -> tuple[list[UseCase], list[Result]]:
    """The first roll that the card at hand waits for goes on it, and last, to stay open to luck."""
    for at, each in enumerate(tried):
        if answer := answers.as_typed(ctx, each):
            tried[at] = replace(each, joins=ctx.action)
            return [*steps[:at], *steps[at + 1 :], answer], tried
    return steps, tried


def _is_plain(result: Result) -> bool:
    """An attack, an answer or a roll on a table has a card of its own."""
    return type(result.event) is Rolled and not result.joins


def _rollers(results: Iterable[Result]) -> tuple[Who, ...]:
    return tuple(
        dict.fromkeys(w for each in results if _is_plain(each) for w in each.event.subjects)
    )


def _joining(step: UseCase) -> UseCase:
    def use_case(ctx: Attempt) -> Result:
        result = step(ctx)
        return replace(result, joins=ctx.action) if _is_plain(result) else result

    return use_case
