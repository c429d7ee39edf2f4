"""Parse one dice term, such as `4d6ro1kh3`."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import lru_cache

from mechanics.dice.limits import MAX_DICE, MAX_SIDES
from mechanics.dice.modifiers import Modifier, read_modifiers, refusal_of
from mechanics.dice.tree import Die, Part, Pool, Reroll, Selection, Trigger
from mechanics.refusal import Refusal

_HEAD = re.compile(r"([0-9]*)d([0-9]+|%|f|)")
_NAMED_SIDES = {"": 6, "%": 100, "f": 3, "66": 36}

# Each rule's operators, in the order in which the rules apply.
_OPERATORS = {
    "reroll": ("ro", "rr", "rg", "ir", "irg"),
    "explode": ("!", "e", "ie"),
    "minimum": ("mi", "min"),
    "maximum": ("ma", "max"),
    "drop_lowest": ("d", "dl", "pl"),
    "drop_highest": ("dh", "ph"),
    "keep": ("k", "kh", "kl", "km"),
    "target": ("t",),
}
_RULES = {name: rule for rule, names in _OPERATORS.items() for name in names}
_OUR_NAMES = {"rg": "ro", "ir": "rr", "irg": "rr", "ie": "e"}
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
    """Return the pool that a term describes, and how a card writes it.

    `d6ro<3` gives one six-sided die that rerolls 1 and 2 once, written `1d6ro≤2`. A refusal's fixes
    replace the term alone.
    """
    head = _HEAD.match(term)
    if head is None or (head[2] != "f" and ("." in term or "," in term)):
        raise Refusal("dice-decimal", text=term)
    count = int(head[1] or 1)
    sides = _NAMED_SIDES.get(head[2]) or int(head[2])
    if count == 0:
        raise Refusal("dice-no-dice", text=term)
    if count > MAX_DICE:
        raise Refusal("dice-too-many", limit=MAX_DICE)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal("dice-sides", text=term, limit=MAX_SIDES)

    pool = Pool(count, Die(sides, fudge=head[2] == "f", paired=head[2] == "66"))
    name = f"{count}d{'F' if pool.die.fudge else pool.die.printed(sides)}"
    if modifiers := list(read_modifiers(term, head.end())):
        for modifier in modifiers:
            _check_spelling(modifier, pool.die)
        _check_combination(modifiers, term)
        for modifier in modifiers:
            pool = _apply_modifier(pool, modifier)
            name += _display_name(modifier)
        _check_rollable(pool, term)
    return pool, name


def _check_spelling(modifier: Modifier, die: Die) -> None:
    """Refuse an operator that is not ours, is incomplete, or does not suit the die."""
    rule = _RULES.get(modifier.name)
    highest = die.printed(die.sides)
    if rule is None or modifier.comparison == "<>" or _differs_between_bots(modifier, highest):
        raise refusal_of(modifier, highest)
    if die.fudge and rule not in _SELECTING:
        raise Refusal("dice-fudge-operator", text=modifier.text)
    if modifier.comparison and rule not in ("reroll", "explode"):
        raise refusal_of(modifier, highest)
    number_is_optional = modifier.text in ("!", "ie") or (
        rule in _SELECTING and modifier.name != "d"
    )
    if not modifier.digits and not number_is_optional:
        raise Refusal("dice-missing-number", text=modifier.text)
    # Roll20's way to reroll ones and twos. Nobody who means ones alone writes it so.
    if modifier.text == "ro<2":
        raise Refusal("dice-strict-comparison", fixes=modifier.swapped_for("ro<=2", "ro1"))


def _differs_between_bots(modifier: Modifier, sides: int) -> bool:
    """Return whether other dice bots disagree on which faces this explosion means."""
    if modifier.name == "!":
        # `!>5` includes the 5 in Roll20, and `!=5` is a comparison in Avrae.
        # `!5` is 5 or more in Rollem, and only a 5 in Roll20.
        is_lower = bool(modifier.digits) and modifier.number < sides
        return modifier.comparison not in ("<=", ">=") if modifier.comparison else is_lower
    # `e5` is a 5 in Avrae, and 5 or more in Dice Maiden.
    is_bare_e = modifier.name == "e" and not modifier.comparison
    return is_bare_e and (not modifier.digits or modifier.number < sides)


def _check_combination(modifiers: list[Modifier], term: str) -> None:
    """Refuse operators that clash, or that come in an order on which bots disagree."""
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


def _apply_modifier(pool: Pool, modifier: Modifier) -> Pool:
    """Return the pool with one operator applied."""
    die, number, selection = pool.die, modifier.number, pool.selection or Selection()
    match _RULES[modifier.name]:
        case "reroll":
            trigger = _add_faces(pool.reroll.on if pool.reroll else None, modifier, die)
            return replace(pool, reroll=Reroll(trigger, once=modifier.name in ("ro", "rg")))
        case "explode":
            return replace(pool, explode=_add_faces(pool.explode, modifier, die))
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


def _add_faces(trigger: Trigger | None, modifier: Modifier, die: Die) -> Trigger:
    """Return the trigger with the faces that the modifier names added to it."""
    highest, faces = die.printed(die.sides), range(1, die.sides + 1)
    number = modifier.number if modifier.digits else highest
    below = bisect_left(faces, number, key=die.printed)
    up_to = bisect_right(faces, number, key=die.printed)
    spans = {"<": faces[:below], "<=": faces[:up_to], ">": faces[up_to:], ">=": faces[below:]}
    span = spans.get(modifier.relation, faces[below:up_to])
    if not span:
        raise Refusal("dice-no-such-face", text=modifier.text, sides=highest)
    return Trigger((*trigger.spans, span) if trigger else (span,))


def _display_name(modifier: Modifier) -> str:
    """Return an operator as a card writes it: `<3` is `≤2`, since bots disagree about the 3."""
    name, number = _OUR_NAMES.get(modifier.name, modifier.name), modifier.number
    match modifier.relation:
        case "<":
            return f"{name}≤{number - 1}"
        case "<=":
            return f"{name}≤{number}"
        case ">":
            return f"{name}≥{number + 1}"
        case ">=":
            return f"{name}≥{number}"
    return modifier.text


def _check_rollable(pool: Pool, term: str) -> None:
    """Refuse a pool that would never stop rolling, or that would keep no dice."""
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
