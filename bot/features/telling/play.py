"""Several rolls at once, alone or in a character's own words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Self

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Event, Secrecy
from bot.core.games import every_word
from bot.core.registry import System
from bot.core.table import Who
from bot.core.view import View
from bot.features.attacks import aiming
from bot.features.random_tables import reading as random_tables
from bot.features.requests import answers
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.reading.table_rolls import about_tables
from bot.text.gear import Span
from bot.text.line import SPOILER, Line, tidy
from bot.text.options import (
    YES,
    asks_for_secret_rolls,
    check_public_speech,
    split_names,
    split_option,
    with_option,
)
from bot.text.prose import checked_prose
from bot.text.several import INLINE, MAX_TEXT, Reader, check_count, split_command
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Refusal
from mechanics.sheet import without

MARKS = "①②③④⑤⑥⑦⑧⑨⑩"


class Told(Event, kind="told"):
    """Each of its rolls is an entry that joins its card."""

    holds_rolls = True
    is_own_move = True

    rollers: tuple[Who, ...]
    comment: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.rollers

    def seen(self, view: View) -> Self:
        return self if view.is_full else replace(self, comment="")


class Spoken(Told, kind="spoken"):
    is_prose = True

    # With nobody, it is the actor's own voice.
    who: Who | None
    prose: str
    portrait: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(filter(None, (self.who, *self.rollers))))


def reader(ctx: Context | None) -> Reader:
    return Reader(every_word(), ctx.actor.macros if ctx else ())


def typed(ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None) -> Result:
    """A line of `/tirar` or `/chequeo`."""
    if not (spans := reader(ctx).spans(text)):
        return _roll_or_table(ctx, text, command, secret, acting_as)
    if not secret:
        _check_public(reader(ctx), text)
    steps: list[UseCase] = [
        partial(_step, text[slice(*each)], command, secret, acting_as) for each in spans
    ]
    steps, tried = _answering(ctx, steps, _tried(ctx, text, spans, steps))
    if len({each.secrecy for each in tried}) > 1:
        raise Refusal("secret-among-public")
    if not [each for each in tried if _is_plain(each)][1:]:
        return replace(steps[0](ctx), then=(*steps[1:],))
    event = Told(rollers=_rollers(tried), comment=comment_of(text))
    return Result(ctx.table, event, tried[0].secrecy, then=(*map(_joining, steps),))


def _check_public(rolls_reader: Reader, text: str) -> None:
    """Refuse several rolls of which one is under a spoiler, or that end by asking for secrecy."""
    if rolls_reader.covers_roll(text):
        raise Refusal("secret-among-public")
    if asks_for_secret_rolls(text):
        listed, brackets, asked = text.rpartition("]]")
        fixes = [with_option(f"{listed}{brackets}", "secreta", YES)]
        raise Refusal("secret-in-line", text=asked.strip(), option="secreta", fixes=fixes)


def _roll_or_table(
    ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None
) -> Result:
    if drawn := random_tables.typed(ctx, text, secret):
        return drawn
    try:
        return rolls.typed(ctx, text, command, secret, acting_as)
    except Refusal as refusal:
        raise about_tables(ctx, text, refusal) from None


def comment_of(text: str) -> str:
    """What is written around rolls in brackets."""
    around = " ".join(INLINE.sub("…", text).split()).strip("… ") if "[[" in text else ""
    if len(around) > MAX_LENGTH:
        # Cut short, a spoiler would be left open.
        around = SPOILER.sub("…", around)
    return tidy(around[:MAX_LENGTH]) if re.search(r"\w", around) else ""


def say_as(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    speaker, prose = rolls.roller(ctx, acting_as), checked_prose(text, MAX_TEXT)
    found = reader(ctx).inline(prose)
    if found and (asks_for_secret_rolls(prose) or reader(ctx).covers_roll(prose)):
        raise Refusal("secret-among-public")
    check_public_speech(prose)
    steps: list[UseCase] = [partial(_step, each[1], System.D6, False, acting_as) for each in found]
    steps, tried = _answering(ctx, steps, _tried(ctx, prose, [e.span(1) for e in found], steps))
    if any(each.secrecy is not Secrecy.OPEN for each in tried):
        raise Refusal("secret-among-public")
    numbers = iter(MARKS)
    marks = [next(numbers) if _is_plain(each) else "🎲" for each in tried]
    for each, mark in reversed([*zip(found, marks, strict=True)]):
        prose = f"{prose[: each.start()]}{mark}{prose[each.end() :]}"
    event = Spoken(
        rollers=_rollers(tried),
        who=speaker.who if speaker else None,
        prose=prose,
        portrait=speaker.portrait if speaker else "",
    )
    return Result(ctx.table, event, then=(*map(_joining, steps),))


def alone(text: str, command: System, secret: bool, dice: Dice) -> list[Rolled]:
    """With no table."""
    spans = reader(None).spans(text)
    check_count(len(spans))
    if spans and not secret:
        _check_public(reader(None), text)

    def roll(span: Span, source: Dice) -> Rolled:
        word, line = split_command(text[slice(*span)])
        if word in ("atacar", "usar") or reader(None).is_deed(line):
            raise Refusal("no-table")
        with _within(text, span):
            return rolls.roll_alone(line, _system(word, command), secret, source)

    trial = Tray(FairDice())
    for each in spans:
        roll(each, trial)
        trial.check_limit()
    return [roll(each, dice) for each in spans] or [rolls.roll_alone(text, command, secret, dice)]


def _step(text: str, command: System, secret: bool, acting_as: str | None, ctx: Attempt) -> Result:
    if reader(ctx).is_deed(text):
        raise Refusal("deed-unread")
    word, line = split_command(text)
    line, named = split_names(line)
    acting_as, listed = named.pop("como", acting_as), named.pop("objetivo", None)
    is_attack = word in ("atacar", "usar")
    for option in [*named, *["objetivo"] * bool(listed and not is_attack)]:
        raise Refusal("unknown-option", text=option)
    if not is_attack:
        return _roll_or_table(ctx, line, _system(word, command), secret, acting_as)
    if secret:
        raise Refusal("secret-among-public")
    return aiming.typed(ctx, line, listed, acting_as, is_use=word == "usar")


def _system(word: str | None, command: System) -> System:
    return {"tirar": System.D6, "chequeo": System.FANTASIA}.get(word or "", command)


def _tried(
    ctx: Attempt, text: str, spans: Sequence[Span], steps: Sequence[UseCase]
) -> list[Result]:
    """On dice that do not count, so that a fault in the last roll leaves the first unrolled."""
    check_count(len(steps))
    trial, results = replace(ctx, tray=Tray(FairDice())), []
    for span, step in zip(spans, steps, strict=True):
        with _within(text, span):
            results.append(step(trial))
        trial.tray.check_limit()
        trial = trial.at(results[-1].table)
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


@contextmanager
def _within(text: str, span: Span) -> Iterator[None]:
    """A refusal says which roll it is about, and its fixes keep the others."""
    try:
        yield
    except Refusal as refusal:
        own = text[slice(*span)]
        before, after = text[: span[0]] + " " * own.startswith(" "), text[span[1] :]
        word = own[: len(own) - len(split_command(own)[1])].strip() if split_command(own)[0] else ""
        fixes, options = [], split_names(own)[1] if len(own) <= MAX_LENGTH else {}
        for line, filled in map(split_option, refusal.fixes):
            named = [f"{k}:{v}" for k, v in without(options | filled, "secreta").items()]
            fix = f"{before}{Line.read(f'{word} {line}').plus(' '.join(named))}{after}"
            fixes.append(with_option(fix, "secreta", YES) if "secreta" in filled else fix)
        raise Refusal("in-one-roll", text=own.strip(), problem=refusal, fixes=fixes) from None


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
