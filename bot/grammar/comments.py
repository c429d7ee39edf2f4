"""Decide whether the unread words of an action are its comment, or must be asked about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.grammar.covering import Scan, Stretch
from bot.grammar.grammar import JOINT, SECRET, Grammar
from bot.grammar.spelling import declared_words, near_spellings, slot_words
from bot.grammar.terms import Term
from bot.grammar.tokens import DICE, FRACTION, NUMBER, WORD, Span
from bot.grammar.vocabulary import secrecy_cues
from bot.text.words import codes, word_set

# A first word is only compared with declared words that are this long.
_TELLING_LENGTH = 5
_ABBREVIATION = 3
# What sets a term apart from a sentence. An exclamation may be the sentence's own.
_PARTING_MARKS = ",.;:·()"
# What only ties a comment to the terms beside it.
_LEADING_MARKS, _TRAILING_MARKS = " ,;:.!·-–—/)]", " ,;:·-–—(["


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why unread words cannot be a comment: a refusal's reason, and the tokens that it names."""

    reason: str
    span: Span


def unread_runs(scan: Scan, stretch: Stretch) -> list[Span]:
    """Return the spans before and after a stretch that hold more than punctuation."""
    runs = []
    for start, end in (0, stretch.start), (stretch.end, len(scan.line.tokens)):
        if start < end and not all(map(scan.is_pause, range(start, end))):
            runs.append((start, end))
    return runs


def comment_text(scan: Scan, run: Span) -> str:
    """Return a run as a comment, without what tied it to the terms."""
    text = scan.line.text(*run)
    if run[0] == 0:
        # The mark that closes a sentence is skipped as a joint, but belongs to it.
        end, tokens = run[1], scan.line.tokens
        # So does a joining word that it cannot end without, as in `abro la ventana de golpe`.
        is_cut_short = end < len(tokens) and tokens[end - 1].text in word_set("common.binding")
        if is_cut_short and tokens[end].kind == WORD and not _is_prose(scan, end):
            end += 1
        while scan.line.is_glued(end) and scan.is_pause(end):
            end += 1
        return scan.line.text(0, end).rstrip(_TRAILING_MARKS)
    # A dash that touches what follows it may be a minus.
    is_sign = scan.line.tokens[run[0]].text == "-" and scan.line.is_glued(run[0] + 1)
    return text if is_sign and text[1:2].isdigit() else text.lstrip(_LEADING_MARKS)


def doubt_about(
    scan: Scan, stretch: Stretch, terms: Sequence[Term], given: Collection[str]
) -> Doubt | None:
    """Return why what a stretch leaves unread is no comment, or None if it is one.

    `given` has the slots that the command's other options have filled.
    """
    runs = unread_runs(scan, stretch)
    is_secret = SECRET in given or any(term.slot == SECRET for term in terms)
    for run in runs:
        if not is_secret and (cue := secrecy_cue(scan, run)):
            return Doubt("secret-or-comment", cue)
    for run in runs:
        doubt = (
            _slip(scan, run, terms)
            or _declared_word(scan, run, terms, given)
            or _notation(scan, run)
            or _nested_word(scan, run, terms)
        )
        if doubt:
            return doubt
        if edge := unclear_edge(scan, run, stretch, terms):
            return Doubt("term-or-comment", edge.span)
        if stray := _stray_word(scan, run):
            return stray
    return Doubt("unread-words", runs[-1]) if len(runs) > 1 else None


def secrecy_cue(scan: Scan, run: Span) -> Span | None:
    """Return the first words of a run that may ask for secrecy, or None."""
    for at in range(*run):
        for _, end in secrecy_cues().find(scan.line.tokens, at):
            return at, end
    return None


def _notation(scan: Scan, run: Span) -> Doubt | None:
    """Find a number, dice, a sign or a `word:`, any of which may have been meant for the rules."""
    tokens = scan.line.tokens
    for at in range(*run):
        text, kind = tokens[at].text, tokens[at].kind
        is_spelt_number = text in codes("common.numbers") and text not in word_set("common.binding")
        if kind in (NUMBER, FRACTION, DICE) or is_spelt_number:
            return Doubt("number-or-comment", (at, at + 1))
        is_minus = text == "-" and scan.line.is_glued(at + 1) and not scan.line.is_glued(at)
        if text in word_set("common.signs") or (is_minus and at + 1 == run[1]):
            return Doubt("unread-words", run)
        if text == ":" and run[0] < at < run[1] - 1 and tokens[at - 1].kind == WORD:
            return Doubt("unknown-option", (at - 1, at))
    return None


def _declared_word(
    scan: Scan, run: Span, terms: Sequence[Term], given: Collection[str]
) -> Doubt | None:
    """Find a form of a slot that is still open, or a second answer right beside the terms."""
    for at in range(*run):
        for term in scan.terms_at(at, takes_new_names=False):
            if term.slot == JOINT or term.end > run[1] or scan.is_bare_number(term):
                continue
            is_open = term.slot not in given and scan.grammar.is_open(term.slot, terms)
            before, after = range(run[0], term.start), range(term.end, run[1])
            is_first, is_last = (not any(_is_prose(scan, i) for i in s) for s in (before, after))
            touches_terms = is_last if run[0] == 0 else is_first
            if is_everyday(scan, term):
                is_doubtful = is_first and is_last
            else:
                # An abbreviation is no word of any sentence.
                is_short = is_abbreviated(scan, term) and not term.values
                is_doubtful = is_open or touches_terms or is_short
            if is_doubtful:
                return Doubt("term-or-comment" if is_open else "second-answer", term.span)
    return None


def _nested_word(scan: Scan, run: Span, terms: Sequence[Term]) -> Doubt | None:
    """Find a form that may be meant for a nested part, as a state's end is for that state."""
    for inner in scan.inner_scans(terms):
        for at in range(*run):
            for term in inner.terms_at(at, takes_new_names=False):
                if term.slot != JOINT and not term.is_refused:
                    return Doubt("term-or-comment", term.span)
    return None


def _stray_word(scan: Scan, run: Span) -> Doubt | None:
    """Find the one word that keeps a whole line from being read, as in `+2 extra de daño`."""
    line, declared = scan.line, declared_words(scan.grammar)
    words = [at for at in range(*run) if line.tokens[at].kind == WORD]
    strays = [at for at in words if line.tokens[at].text not in declared]
    if len(strays) != 1 or len(words) == 1:
        return None
    rest = Scan(scan.grammar, line.of(line.replacing(strays[0], strays[0] + 1)), scan.names)
    for stretch in rest.longest_from(0):
        if rest.whole(stretch) and not unread_runs(rest, stretch):
            return Doubt("unread-words", (strays[0], strays[0] + 1))
    return None


def _is_prose(scan: Scan, at: int) -> bool:
    """Say whether a token is a word that does more than join terms."""
    is_joint = any(term.slot == JOINT for term in scan.terms_at(at, takes_new_names=False))
    return scan.line.tokens[at].kind == WORD and not is_joint


def is_abbreviated(scan: Scan, term: Term) -> bool:
    """Say whether a term is typed as briefly as `fis` or `agi`."""
    return len(scan.line.text(*term.span)) <= _ABBREVIATION


def is_everyday(scan: Scan, term: Term) -> bool:
    """Say whether a term is one token with a second sense, as «con» and a bare number have."""
    is_listed = scan.line.tokens[term.start].text in word_set("common.everyday")
    return scan.is_bare_number(term) or (is_listed and term.end == term.start + 1)


def _slip(scan: Scan, run: Span, terms: Sequence[Term]) -> Doubt | None:
    """Find a first word that is nearly a declared one."""
    tokens = scan.line.tokens
    words = [at for at in range(*run) if tokens[at].kind == WORD]
    if not words:
        return None
    word, declared = tokens[words[0]].text, declared_words(scan.grammar)
    if word in declared or word in word_set("common.ordinary") or scan.forms_at(words[0]):
        return None
    candidates = list(_long_words(scan.grammar))
    # A word on its own is more often a slip than a comment, even of a short word or a name.
    if len(words) == 1:
        for slot in scan.grammar.slots:
            if scan.grammar.is_open(slot.name, terms):
                candidates += slot_words(scan.grammar, slot, scan.names)
    if word[2:] and near_spellings(word, candidates):
        return Doubt("near-word", (words[0], words[0] + 1))
    return None


@lru_cache(maxsize=256)
def _long_words(grammar: Grammar) -> list[str]:
    return [word for word in declared_words(grammar) if len(word) >= _TELLING_LENGTH]


def unclear_edge(scan: Scan, run: Span, stretch: Stretch, terms: Sequence[Term]) -> Term | None:
    """Return the term beside a run if it may be that sentence's own first or last word."""
    if not terms:
        return None
    tokens, is_leading = scan.line.tokens, run[1] <= stretch.start
    edge = terms[0] if is_leading else terms[-1]
    # As in `le hablo del combate soc`.
    is_needed = tokens[edge.start - 1].text in word_set("common.binding")
    if is_leading and edge.start == stretch.start and is_needed:
        return edge
    # As in `men con cuidado`. Without its subject the line would say nothing, so that stands.
    typed = " ".join(token.text for token in tokens[edge.start : edge.end])
    is_unsettled = scan.is_bare_number(edge) or typed in word_set("common.unsettled")
    # In `agi gd9 - 4 guardias me siguen`, the minus may be a dash.
    last = edge.end - 1
    is_dashed = last > edge.start and tokens[last - 1].text == "-" and tokens[last].kind == NUMBER
    is_spaced = not (scan.line.is_glued(last) or scan.line.is_glued(last - 1))
    if is_dashed and is_spaced and not is_leading:
        return replace(edge, start=last - 1)
    # As in `busco un pasadizo secreto men`, where the word may describe the one before it.
    is_unsettled |= is_leading and edge.slot == SECRET and edge.end == edge.start + 1
    is_apart = tokens[edge.start - 1 if is_leading else edge.end].text in _PARTING_MARKS
    if is_unsettled and not (is_apart or scan.grammar.by_name[edge.slot].subject):
        return edge
    return None
