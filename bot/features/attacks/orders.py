"""From a line of `/atacar` or `/usar` to what it asks for, and to the strike that this makes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from rapidfuzz.distance import OSA

from bot.core.combat import AttackOrder, Strike, Use
from bot.core.context import Context
from bot.core.library import Shelf, shelved
from bot.core.table import Character
from bot.features.attacks.strikes import ready, usual
from bot.features.effects import stacks
from bot.text.comments import set_comment_apart
from bot.text.gear import Belonging, Span, any_of, blanked, gist, is_same
from bot.text.line import Line, key
from bot.text.modifiers import keeping, split_element
from bot.text.phrase import PROSE
from bot.text.terms import scan
from mechanics.refusal import Refusal, mending

_COUNTED = re.compile(r"\b(?!1 )(?:[0-9]+|dos|tres) $")
# What may be the rest of another thing's name: `poción de maná`, `poción grande`.
_MORE_NAME = re.compile(r" (?:de )?[a-z]{4,}")
_TYPED_SPELL = re.compile(r"\bpm ?[0-9]")


def read(ctx: Context, attacker: Character, text: str, is_use: bool = False) -> AttackOrder:
    line, element = split_element(Line.read(text))
    with mending(keeping(element)):
        order = _read(ctx, attacker, line, is_use)
    return replace(order, intent=replace(order.intent, element=element)) if element else order


def _read(ctx: Context, attacker: Character, line: Line, is_use: bool) -> AttackOrder:
    """An attack's line is a thing's use only if it begins with the name of one with an effect."""
    held = [*ctx.game.belongings(attacker.sheet)]
    usable = [b for b in held if is_use or b.thing.effect or b.thing.is_weapon]
    _check_longer(line, usable)
    _check_unheld(ctx, attacker, line, held)
    has_items = any(not each.thing.is_weapon for each in usable)
    named = _named(line, usable) if is_use or has_items else None
    if named and not named[0].thing.is_weapon and (is_use or named[1][0] == 0):
        _check_alone(line, named, usable)
        return _use(line, *named)
    if is_use and not named and not _TYPED_SPELL.search(line.body):
        raise stacks.not_held(attacker, held)
    return ctx.game.read_attack(line.typed, attacker)


def _check_longer(line: Line, held: Sequence[Belonging]) -> None:
    """In `espada hielo`, the rest of one thing's name must not pass for a comment on another."""
    names = {key(each.name): each.name for each in held}
    for short, long in permutations(names, 2):
        if not long.startswith(f"{short} ") or long in line.body:
            continue
        found = re.search(rf"\b{re.escape(short)}(?:e?s)? (?:de la |del? )?(\w{{3,}})", line.body)
        wanted = gist(long.removeprefix(short)).split()[0]
        if found and OSA.distance(found[1], wanted) <= min(2, len(wanted) // 2):
            text = line.typed[slice(*found.span())]
            fixes = [line.swap(*found.span(), names[long])]
            fixes.append(line.commenting(found.start(), found.end(), names[short], found[1]))
            raise Refusal("misspelt", text=text, likely=names[long], fixes=fixes)


def _check_unheld(ctx: Context, owner: Character, line: Line, held: Sequence[Belonging]) -> None:
    """Nor must the rest of a name of the library's, as in `Poción grande`."""
    names = {key(each.name) for each in held}
    for name in [each for each in names if each in line.body]:
        for entry in shelved(ctx.table.library, Shelf.THING, f"{name} "):
            if key(entry.name) not in names and any_of([key(entry.name)]).search(line.body):
                raise stacks.short(owner, entry.name, 0)


def _named(line: Line, held: Sequence[Belonging]) -> tuple[Belonging, Span] | None:
    """The first thing that the line names: whole or, failing that, by its first word."""
    words = [*re.finditer(r"[^\s,;]+", line.body)]
    longest_first = sorted(held, key=lambda each: -len(each.name))
    for at, first in enumerate(words):
        for each in longest_first:
            last = words[min(at + each.name.count(" "), len(words) - 1)]
            if is_same(line.body[first.start() : last.end()], each.name):
                return each, (first.start(), last.end())
        begun = [each for each in held if is_same(first[0], each.name.split()[0])]
        if begun[1:] and not all(each.thing.is_weapon for each in begun):
            raise Refusal("gear-which", fixes=[line.swap(*first.span(), b.name) for b in begun])
        if begun:
            return begun[0], first.span()
    return None


def _check_alone(line: Line, named: tuple[Belonging, Span], usable: Sequence[Belonging]) -> None:
    (held, span), others = named, [b for b in usable if b.thing.effect and b is not named[0]]
    if other := _named(replace(line, body=blanked(line.body, [span])), others):
        fixes = [line.commenting(0, len(line.body), each.name) for each in (held, other[0])]
        raise Refusal("gear-which", fixes=fixes)
    if count := _COUNTED.search(line.body, 0, span[0]):
        raise Refusal("use-one", text=count[0].strip(), fixes=[line.swap(*count.span())])


def _use(line: Line, held: Belonging, span: Span) -> AttackOrder:
    if not held.thing.effect and (held.thing.is_worn or not held.thing.is_carried):
        raise Refusal("nothing-to-use", thing=held.name)
    if not held.thing.effect and held.thing.count == 1 and line.body[: span[0]] != "1 ":
        # A torch is spent by using it, but a key is not.
        raise Refusal("use-spends", thing=held.name, fixes=[line.swap(0, span[0], "1 ")])
    if more := _MORE_NAME.fullmatch(line.body, span[1]):
        fixes = [line.commenting(span[1], more.end())]
        raise Refusal("name-or-comment", text=line.typed[span[1] + 1 : more.end()], fixes=fixes)
    # Further in, its name is part of a sentence.
    is_leading = line.body[: span[0]] in ("", "1 ", "un ", "una ", "el ", "la ", "mi ")
    rest = replace(line, body=blanked(line.body, [(0, span[1])] if is_leading else []))
    phrase = set_comment_apart(rest, scan(rest))
    for stray in [term for term in phrase.terms if term.kind not in PROSE]:
        raise phrase.unwanted(stray, "use-one")
    return AttackOrder(phrase, Use(name=held.name), None)


def unshadowed(ctx: Context, attacker: Character) -> Context:
    """Without the macros that would hide a weapon, a spell or a thing of the same name."""
    own = [f"{key(line)} " for _, line in usual(ctx, attacker)] if ctx.actor.macros else []
    macros = {
        name: line
        for name, line in ctx.actor.macros.items()
        if not any(each.startswith(f"{key(name)} ") for each in own)
    }
    return replace(ctx, actor=replace(ctx.actor, macros=macros))


def tried(
    ctx: Context,
    attacker: Character,
    text: str,
    targets: Sequence[Character] = (),
    is_use: bool = False,
) -> tuple[AttackOrder, Strike]:
    """What a line would be. Nothing is rolled."""
    order = read(ctx, attacker, unshadowed(ctx, attacker).expanded(text), is_use)
    return order, ready(ctx.trial(), attacker, targets, order.intent)
