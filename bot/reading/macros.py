"""Expand the macro that a line calls, so that any command can read the line as if typed in full.

With `trepar` saved as `fis atl dif 7`, `trepar +1 dif 9` becomes `fis atl +1 dif 9 # trepar`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.core.context import Context
from bot.core.macros import Kind, Macro
from bot.core.registry import System
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known
from bot.grammar.reader import Match, best_match, reading_of
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Vocabulary
from bot.grammar.writing import spell_term
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.saved import restored
from bot.reading.saved_macros import load_macro, macro_grammars, match_attack
from bot.reading.targets import target_names
from bot.text.line import fold, key
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

# The slots that say what is rolled, or with what. A call cannot change them.
_SUBJECTS = ("dice", "attribute", "save", "arm", "weapon", "explosive", "school", "hold", "thing")
# The parts of a sum, which are repeated and scaled together.
_ADDENDS = ("leading-score", "dice", "added-score", "short-score", "more-dice", "bonus")
# No sentence has a word like `fis` or `agi`.
ABBREVIATION_LENGTH = 3


class Expanded(NamedTuple):
    """A line with its macro written out. `kind` is None if it calls no macro."""

    line: str
    kind: Kind | None = None


def expand_roll_macro(ctx: Context | None, text: str) -> Expanded:
    """Return a roll's line with the macro that it calls written out."""
    if ctx is None or not may_name_macro(ctx.actor.macros, text):
        return Expanded(text)
    setting = Setting.of(System.D6, ctx.table.rules, None)
    plain = best_match(text, *roll_grammars(setting), names=setting.names)
    return _expand(ctx, ctx.actor.macros, plain, Kind.ROLL) or Expanded(text)


def expand_attack_macro(
    ctx: Context, text: str, attacker: Character | None, usual: Sequence[str]
) -> Expanded:
    """Return an attack's line in the same way. No macro hides one of the `usual` attacks."""
    macros = [
        name
        for name in ctx.actor.macros
        if not any(f"{key(attack)} ".startswith(f"{key(name)} ") for attack in usual)
    ]
    if not may_name_macro(macros, text):
        return Expanded(text)
    return _expand(ctx, macros, match_attack(ctx, attacker, text), Kind.ATTACK) or Expanded(text)


def respelt_calls(ctx: Context, text: str) -> Iterator[Fix]:
    """Yield the line with each macro's name in place of the first words, if those are nearly it."""
    words = text.split()
    for name in ctx.actor.macros:
        length = len(name.split())
        if near_spellings(key(" ".join(words[:length])), [key(name)]):
            yield Fix(" ".join([name, *words[length:]]), "spelling", name)


def may_name_macro(macros: Iterable[str], text: str) -> bool:
    """Return whether a text may name one of these macros, at less cost than reading it."""
    return any(key(name) in " ".join(fold(text).split()) for name in macros)


def macro_vocabulary(macros: Iterable[str]) -> Vocabulary:
    """Return the vocabulary of some macros' names, which have no plurals."""
    return Vocabulary(lambda: [(name, name) for name in macros], has_plurals=False)


def _expand(ctx: Context, macros: Iterable[str], plain: Match, kind: Kind) -> Expanded | None:
    """Return the line that a call stands for, or None if the line is no call.

    `plain` is how the line reads with no macros. If it says by itself what is rolled, as
    `1d20 espada` does, the macro's name is only its comment.
    """
    vocabulary = macro_vocabulary(macros)
    found = vocabulary.search(plain.line.tokens)
    if found is None:
        return None

    macro = load_macro(ctx, str(found[0]), kind)
    line, at = plain.line, found[1][0]
    follows_operator = at > 0 and line.tokens[at - 1].text in word_set("macro.operators")
    if follows_operator and "dice" in macro_grammars()[macro.grammar].by_name:
        fix = Fix(line.commenting(at - 1, len(line.tokens)), "comment")
        raise Refusal("macro-after-sign", name=found[0], fixes=[fix])

    names = {**target_names(ctx), "macro": macro_vocabulary([str(found[0])])}
    call = best_match(plain.line, _call_grammar(macro.grammar), names=names)
    if not call.whole or _has_own_subject(plain, call):
        return None
    if call.unread and (call.start or len(call.terms) > 1):
        # Once terms are merged, nothing shows which of them touched the comment.
        reading_of(call)

    terms = _merge_terms(macro, Reading(call.terms, line=call.line))
    # The dots keep a saved «con» or «fue» from joining the words of a comment.
    if call.start:
        terms = f"· {terms}"
    if call.end < len(call.line.tokens):
        terms += " ·"
    start = call.terms[0].start if call.start else 0
    comment = f"{macro.comment} ·" if call.line.comment else macro.comment
    return Expanded(call.line.edited([((start, call.end), terms)], comment), macro.kind)


def _has_own_subject(plain: Match, call: Match) -> bool:
    """Say whether a line says what is rolled outside its call, in more than a sentence's word."""
    for term in Reading(plain.terms).all(*_SUBJECTS):
        text = plain.line.text(*term.span)
        is_lone_word = len(plain.terms) == 1 and text.isalpha() and len(text) > ABBREVIATION_LENGTH
        if not is_lone_word and (term.start < call.start or term.end > call.end):
            return True
    return False


@cache
def _call_grammar(name: str) -> Grammar:
    """Return the grammar of a call: the macro's name, and the slots of its own that may change."""
    grammar = macro_grammars()[name]
    slots = [Slot("macro.macro", subject=True)]
    if "dice" in grammar.by_name:
        slots += [Slot("macro.repeat", opens=True), Slot("macro.scale", after="macro")]
    for slot in grammar.slots:
        if not (slot.opens or slot.name in (*_SUBJECTS, "table", "lone-pair", "lone-die")):
            after = "" if slot.after in _SUBJECTS else slot.after
            slots.append(replace(slot, subject=False, needs="", after=after))
    holes = {**grammar.holes, "macro": Known("macro")}
    return replace(grammar, name=f"{name}.call", slots=slots, holes=holes)


def _merge_terms(macro: Macro, call: Reading) -> str:
    """Return the text of a macro's terms and of those typed with it, which replace its own."""
    grammar, changeable = macro_grammars()[macro.grammar], _call_grammar(macro.grammar)
    texts: dict[str, list[str]] = {slot: [] for slot in grammar.by_name}
    for term in restored(macro.terms, grammar).terms:
        if term.slot not in changeable.by_name or changeable.is_open(term.slot, call.terms):
            texts[term.slot].append(spell_term(grammar, term, {}, quoted=True))

    if call.all("repeat", "scale"):
        dice = " ".join(text for slot in _ADDENDS for text in texts[slot])
        texts |= {slot: [] for slot in _ADDENDS}
        texts["dice"] = [_multiply(dice, call)]

    for term in call.all(*texts):
        texts[term.slot].append(call.text(term))
    return " ".join(text for own in texts.values() for text in own)


def _multiply(dice: str, call: Reading) -> str:
    """Return a sum scaled as a whole, and repeated: `3x 2d6-1` and `*2` make `3x (2d6-1) *2`."""
    repeats, times, rest = dice.replace("×", "x").partition("x")
    if times and repeats.strip().isdecimal():
        dice = rest
    else:
        repeats = ""
    if scale := call.one("scale"):
        dice = f"({dice}) {call.text(scale)}"
    repeats = call.value("repeat", repeats)
    return f"{repeats}x {dice}" if repeats else dice
