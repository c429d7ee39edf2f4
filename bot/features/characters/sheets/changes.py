"""Say what an edit changed on a sheet, by comparing its facts before and after."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.profiles import profile_of
from bot.core.stored import Rules
from bot.core.table import Character
from bot.text.words import word_set
from bot.ui.facts import Fact
from bot.ui.markup import Markup, bold, excerpt, join, moment, number, signed
from bot.ui.style import sheet_facts
from bot.ui.words import say

# The sections of a sheet that list what a character has, rather than its values.
_POSSESSIONS = ("feats", "abilities", "gear", "spells")
_EXCERPT_ROOM = 120


def is_thing(fact: Fact) -> bool:
    """Return whether a fact tells of a thing, rather than of money or a pool."""
    is_held = bool(fact.total) and fact.section in (*_POSSESSIONS, "hand")
    return is_held and fact.total not in word_set("thing.money")


def is_discreet(fact: Fact, character: Character) -> bool:
    """Return whether a fact tells of a total that a table may keep off its public cards."""
    pool = character.sheet.pool_specs.get(fact.total)
    return bool(fact.total) and (pool is None or pool.is_discreet or is_thing(fact))


def without_count(fact: Fact) -> Fact:
    """Return a thing's fact with all that it says but how many there are."""
    return replace(fact, value=Markup(fact.value.removeprefix(f"×{number(fact.left)}").lstrip()))


def render_changes(
    before: Character, after: Character, rules: Rules, hides_totals: bool = False
) -> Iterator[Markup]:
    """Yield a line for every value that an edit moved, and for whatever it added or took away."""
    if before.name != after.name:
        yield say("sheet-renamed", name=after.name)
    if after.absent_until and after.absent_until != before.absent_until:
        yield say("absent-for-a-while")
        yield say("absent-until", when=moment(after.absent_until))
    elif (before.is_absent, before.absent_until) != (after.is_absent, after.absent_until):
        yield say("sheet-now-absent" if after.is_absent else "sheet-now-present")

    old, new = _facts_by_label(before, rules), _facts_by_label(after, rules)
    # What was put on or taken off comes before the values that it moved.
    for label in sorted(new | old, key=lambda label: label[0] not in _POSSESSIONS):
        was, now = old.get(label), new.get(label)
        fact = now or old[label]
        if was and now and was.value == now.value:
            continue
        # A thing that comes or goes whole tells no total but what it moved.
        is_whole_thing = is_thing(fact) and not (was and now)
        if hides_totals and is_discreet(fact, after) and not is_whole_thing:
            yield from _change_without_total(fact, was, now)
        elif was and now:
            # What is typed is an attribute's base, and what is shown has its modifiers too.
            is_explained = fact.section == "primaries" and not after.secret_things
            yield join(_from_and_to(was, now), now.formula if is_explained else None, by=" ")
        else:
            text = join(fact.label, fact.value, by=" ")
            yield say("sheet-gained" if now else "sheet-lost", text=text)

    if before.notes != after.notes:
        yield say("sheet-notes-changed")
    yield from _profile_changes(before, after)


def _profile_changes(before: Character, after: Character) -> Iterator[Markup]:
    if before.portrait != after.portrait:
        yield say("sheet-portrait-changed")
    old_profile = profile_of(before)
    for field, text in profile_of(after).items():
        if text != old_profile[field]:
            wording = f"profile-{field}.changed" if text else f"profile-{field}.removed"
            yield say(wording, text=excerpt(text, _EXCERPT_ROOM))


def gained_things(before: Character, after: Character, rules: Rules) -> list[Markup]:
    """Return the names of the things, abilities and spells that an edit added."""
    old, new = _facts_by_label(before, rules), _facts_by_label(after, rules)
    return [fact.label for at, fact in new.items() if at not in old and at[0] in _POSSESSIONS]


def _facts_by_label(character: Character, rules: Rules) -> dict[tuple[str, str], Fact]:
    facts = sheet_facts(character.sheet, rules)
    return {(fact.section, fact.label): fact for fact in facts if fact.section != "unspent"}


def _from_and_to(was: Fact, now: Fact) -> Markup:
    """Return `FIS 2 → 3`. A single thing shows its count too if the other side has one."""
    values = [was.value, now.value]
    if any(value.startswith("×") for value in values):
        values = [value if value.startswith("×") else join("×1", value, by=" ") for value in values]
    return say("sheet-moved", label=now.label, before=values[0] or "—", after=values[1] or "—")


def _change_without_total(fact: Fact, was: Fact | None, now: Fact | None) -> Iterator[Markup]:
    """Yield how much a total moved, and what else changed in a thing, but never what is left."""
    if points := (now.left if now else 0) - (was.left if was else 0):
        yield join(fact.label, bold(signed(points)), by=" ")
    if is_thing(fact) and was and now:
        was, now = without_count(was), without_count(now)
        if was.value != now.value:
            yield _from_and_to(was, now)
