"""Reading one dice term, such as `4d6ro1kh3`."""

import re
from dataclasses import replace
from functools import lru_cache

from mechanics.dice.limits import MAX_DICE, MAX_SIDES
from mechanics.dice.modifiers import Modifier, read_modifiers, refusal_of
from mechanics.dice.tree import Die, Part, Pool, Reroll, Selection, Trigger
from mechanics.refusal import Refusal

_HEAD = re.compile(r"([0-9]*)d([0-9]+|%|f|)")
_NAMED_SIDES = {"": 6, "%": 100, "f": 3}

# Each rule's operators, in the order in which the rules apply.
_OPERATORS = {
    "reroll": ("ro", "rr"),
    "explode": ("!", "e"),
    "minimum": ("mi",),
    "maximum": ("ma",),
    "drop_lowest": ("d", "dl", "pl"),
    "drop_highest": ("dh", "ph"),
    "keep": ("k", "kh", "kl", "km"),
    "target": ("t",),
}
_RULES = {name: rule for rule, names in _OPERATORS.items() for name in names}
_KEEP_FROM: dict[str, Part] = {"km": "middle", "kl": "low"}
_SELECTING = {"drop_lowest", "drop_highest", "keep"}
# Avrae applies operators as written, the others in a fixed order. A rule may not be written after
# those listed for it, which leaves only the orders on which they all agree.
_NOT_AFTER = {
    "reroll": {"explode", "minimum", "maximum", *_SELECTING},
    "explode": {"minimum", "maximum", *_SELECTING},
    "drop_lowest": {"keep"},
    "drop_highest": {"keep"},
}


@lru_cache(maxsize=1024)
def read_term(term: str) -> tuple[Pool, str]:
    """The pool that a term describes, and its name. A refusal's fixes replace the term alone."""
    head = _HEAD.match(term)
    if head is None or "." in term or "," in term:
        raise Refusal("dice-decimal", text=term)
    count = int(head[1] or 1)
    sides = _NAMED_SIDES.get(head[2]) or int(head[2])
    if count == 0:
        raise Refusal("dice-no-dice", text=term)
    if count > MAX_DICE:
        raise Refusal("dice-too-many", limit=MAX_DICE)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal("dice-sides", text=term, limit=MAX_SIDES)

    pool = Pool(count, Die(sides, fudge=head[2] == "f"))
    name = f"{count}d{'F' if pool.die.fudge else sides}"
    if modifiers := list(read_modifiers(term, head.end())):
        for modifier in modifiers:
            _check_spelling(modifier, pool.die)
        _check_combination(modifiers, term)
        for modifier in modifiers:
            pool = _modified(pool, modifier)
            name += _spelt_out(modifier)
        _check_sense(pool, term)
    return pool, name


def _check_spelling(modifier: Modifier, die: Die) -> None:
    rule = _RULES.get(modifier.name)
    if rule is None or _differs_between_bots(modifier, die.sides):
        raise refusal_of(modifier, die.sides)
    if die.fudge and rule not in _SELECTING:
        raise Refusal("dice-fudge-operator", fixes=modifier.swapped_for(""), text=modifier.text)
    if modifier.comparison and rule not in ("reroll", "explode"):
        raise refusal_of(modifier, die.sides)
    number_is_optional = modifier.text == "!" or (rule in _SELECTING and modifier.name != "d")
    if not modifier.digits and not number_is_optional:
        raise Refusal("dice-missing-number", text=modifier.text)
    # Roll20's way to reroll ones and twos. Nobody who means ones alone writes it so.
    if modifier.text == "ro<2":
        raise Refusal("dice-strict-comparison", fixes=modifier.swapped_for("ro<3", "ro1"))


def _differs_between_bots(modifier: Modifier, sides: int) -> bool:
    if modifier.name == "!":
        # `!>5` includes the 5 in Roll20, and `!=5` is a comparison in Avrae.
        return bool(modifier.comparison)
    # `e5` is a 5 in Avrae, and 5 or more in Dice Maiden.
    is_bare_e = modifier.name == "e" and not modifier.comparison
    return is_bare_e and (not modifier.digits or modifier.number < sides)


def _check_combination(modifiers: list[Modifier], term: str) -> None:
    seen: dict[str, Modifier] = {}
    for modifier in modifiers:
        rule = _RULES[modifier.name]
        if earlier := seen.get(rule):
            adds_faces = rule == "explode" or (rule == "reroll" and earlier.name == modifier.name)
            if not adds_faces:
                raise Refusal(
                    "dice-operator-clash",
                    fixes=modifier.swapped_for("") + earlier.swapped_for(""),
                    first=earlier.text,
                    second=modifier.text,
                )
        if not seen.keys().isdisjoint(_NOT_AFTER.get(rule, ())):
            ordered = sorted(modifiers, key=lambda each: [*_OPERATORS].index(_RULES[each.name]))
            fix = modifiers[0].before + "".join(each.text for each in ordered)
            raise Refusal("dice-operator-order", fixes=[fix], text=term)
        seen[rule] = modifier


def _modified(pool: Pool, modifier: Modifier) -> Pool:
    die, number, selection = pool.die, modifier.number, pool.selection or Selection()
    match _RULES[modifier.name]:
        case "reroll":
            trigger = _widened(pool.reroll.on if pool.reroll else None, modifier, die.sides)
            return replace(pool, reroll=Reroll(trigger, once=modifier.name == "ro"))
        case "explode":
            return replace(pool, explode=_widened(pool.explode, modifier, die.sides))
        case "minimum":
            return replace(pool, die=replace(die, minimum=number))
        case "maximum":
            return replace(pool, die=replace(die, maximum=number))
        case "target":
            return replace(pool, die=replace(die, target=number))
        case "drop_lowest":
            return replace(pool, selection=replace(selection, drop_lowest=number))
        case "drop_highest":
            return replace(pool, selection=replace(selection, drop_highest=number))
    keep_from = _KEEP_FROM.get(modifier.name, "high")
    return replace(pool, selection=replace(selection, keep=number, keep_from=keep_from))


def _widened(trigger: Trigger | None, modifier: Modifier, sides: int) -> Trigger:
    """A trigger with the faces that the modifier names, besides those it had."""
    face = modifier.number if modifier.digits else sides
    spans = {"<": (1, face - 1), "<=": (1, face), ">": (face + 1, sides)}
    first, last = spans.get(modifier.comparison, (face, face))
    span = range(max(first, 1), min(last, sides) + 1)
    if not span:
        raise Refusal(
            "dice-no-such-face", fixes=modifier.swapped_for(""), text=modifier.text, sides=sides
        )
    return Trigger((*trigger.spans, span) if trigger else (span,))


def _spelt_out(modifier: Modifier) -> str:
    """Bots disagree on whether `<3` includes the 3, so a name says `≤2`."""
    name, number = modifier.name, modifier.number
    match modifier.comparison:
        case "<":
            return f"{name}≤{number - 1}"
        case "<=":
            return f"{name}≤{number}"
        case ">":
            return f"{name}≥{number + 1}"
    return modifier.text


def _check_sense(pool: Pool, term: str) -> None:
    die, selection = pool.die, pool.selection
    if pool.explode and pool.explode.size == die.sides:
        raise Refusal("dice-endless-explosion", text=term)
    if pool.reroll and not pool.reroll.once and pool.reroll.on.size == die.sides:
        raise Refusal("dice-endless-reroll", text=term)
    if die.minimum is not None and die.maximum is not None and die.minimum > die.maximum:
        raise Refusal("dice-crossed-clamp", text=term)
    if selection is None:
        return
    if not selection.kept(pool.count):
        raise Refusal("dice-nothing-kept", text=term)
    if selection.keep_from == "middle":
        undropped = pool.count - selection.drop_lowest - selection.drop_highest
        if pool.explode or (undropped - len(selection.kept(pool.count))) % 2:
            raise Refusal("dice-no-middle", text=term)
