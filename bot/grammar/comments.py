"""Decide whether the unread words of an action are its comment, or must be asked about."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.grammar.covering import Match, Scan
from bot.grammar.grammar import BARE_TARGET, JOINT, SECRET, TARGET, TARGETS, Grammar
from bot.grammar.spelling import SHORTEST_SLIP, declared_words, known_words, near_spellings
from bot.grammar.terms import Term
from bot.grammar.tokens import DICE, FRACTION, NUMBER, WORD, Line, Span
from bot.grammar.vocabulary import secrecy_cues
from bot.text.words import codes, phrases, word_set

# The first word of a sentence is only compared with declared words that are this long.
_TELLING_LENGTH = 5
# A declared word as short as `agi` is no word of any sentence.
_ABBREVIATION = 3
# Each name that is tried in a word's place takes another scan of the line.
_MOST_NAMES_TRIED = 4
# What sets a term apart from a sentence. An exclamation may be the sentence's own.
_PARTING_MARKS = ",.;:·()"
# What only ties a comment to the terms beside it.
_LEADING_MARKS = " ,;:.!·-–—/)]"
_TRAILING_MARKS = " ,;:·-–—(["


class Doubt(NamedTuple):
    """Why unread words cannot be a comment: a refusal's reason, and the tokens that it names."""

    reason: str
    span: Span
    # The names that the span may be a misspelling of.
    meant: tuple[str, ...] = ()


def find_doubt(match: Match, given: Collection[str] = ()) -> Doubt | None:
    """Return the first reason why what a match leaves unread is no comment, or None.

    `given` has the slots that the command's other options have filled.
    """
    if SECRET not in given and SECRET not in [term.slot for term in match.terms]:
        for run in match.unread:
            if doubt := find_secrecy_cue(match.line, run):
                return doubt
    for run in match.unread:
        if doubt := (
            _find_unknown_target(match, run, given)
            or _find_misspelling(match, run)
            or _find_declared_form(match, run, given)
            or _find_notation(match.line, run)
            or _find_nested_form(match, run)
            or _find_split_form(match, run)
        ):
            return doubt
        if edge := find_unclear_edge(match, run):
            reason = "target-or-comment" if edge.slot in TARGETS else "term-or-comment"
            return Doubt(reason, edge.span)
    if len(match.unread) > 1:
        return Doubt("unread-words", match.unread[-1])
    if match.rival:
        return Doubt("second-answer", (match.rival.terms[0].start, match.rival.end))
    return None


def find_secrecy_cue(line: Line, run: Span) -> Doubt | None:
    """Find words that may ask for secrecy: `agi que no lo vean`."""
    cues = secrecy_cues()
    for at in range(*run):
        for _, end in cues.find(line.tokens, at):
            return Doubt("secret-or-comment", (at, end))
    return None


def _find_unknown_target(match: Match, run: Span, given: Collection[str]) -> Doubt | None:
    """Find a misspelt or unknown name where a target's would be read: `a elna`, `y Pepe`."""
    line, targets = match.line, match.scan.names.get(TARGET)
    if targets is None or TARGET in given or TARGET not in match.scan.grammar.by_name:
        return None

    known = targets.words
    suspects: list[tuple[int, list[str]]] = []
    for at in _word_positions(line, run):
        word = line.tokens[at].text
        follows_link = at > 0 and (line.is_binding(at - 1) or line.is_pause(at - 1))
        is_common = line.is_binding(at) or word in word_set("common.ordinary")
        if not follows_link or is_common or word in known or len(word) < SHORTEST_SLIP:
            continue
        near = near_spellings(word, dict.fromkeys(known))
        if near or _looks_like_name(match, run, at):
            suspects.append((at, near[:2]))

    anyone = targets.entries[0][0]
    for at, near in suspects[:_MOST_NAMES_TRIED]:
        meant = [each for each in near if _would_be_target(match, at, each)]
        if meant or (_looks_like_name(match, run, at) and _would_be_target(match, at, anyone)):
            written = tuple(targets.as_written(each) or each for each in meant)
            return Doubt("unknown-target", (at, at + 1), written)
    return None


def _looks_like_name(match: Match, run: Span, at: int) -> bool:
    """Return whether a word opens a run, and has a capital or stands alone as in `a pepe`."""
    line = match.line
    words = [each for each in _word_positions(line, run) if not line.is_binding(each)]
    if at != words[0]:
        return False
    if line.is_pause(at - 1) and line.tokens[at - 1].text != ",":
        # After a full stop, any word has a capital.
        return False
    is_verb = line.tokens[at].text.endswith(phrases("characters.infinitives"))
    is_alone = len(words) == 1 and line.tokens[at - 1].text in word_set("characters.before-names")
    return line.text(at, at + 1).istitle() or (is_alone and not is_verb)


def _would_be_target(match: Match, at: int, name: str) -> bool:
    """Return whether a name, put in place of a word, would open a list of targets or add to one."""
    grammar, text = match.scan.grammar, match.line.replacing(at, at + 1, name)
    scan = Scan(grammar, Line.of(text, len(text)), match.scan.names)
    starts = [term.start for term in match.terms if term.slot in TARGETS]
    if grammar.is_open(TARGET, match.terms):
        # As far back as in `solo a la maga`.
        starts = list(range(max(at - 3, 0), at))
    terms = [term for start in starts if start < at for term in scan.terms_at(start)]
    return any(term.slot in TARGETS and term.end > at for term in terms)


def _find_misspelling(match: Match, run: Span) -> Doubt | None:
    """Find a first word that is nearly a declared one: `agi dificl`."""
    scan = match.scan
    words = _word_positions(match.line, run)
    if not words:
        return None
    word = match.line.tokens[words[0]].text
    is_known = word in declared_words(scan.grammar) or word in word_set("common.ordinary")
    if is_known or len(word) < SHORTEST_SLIP or scan.terms_at(words[0]):
        return None
    # A word on its own is more often a slip than a comment, even of a short word or a name.
    is_alone = len(words) == 1
    candidates = known_words(scan.grammar, scan.names) if is_alone else _long_words(scan.grammar)
    if near_spellings(word, candidates):
        return Doubt("near-word", (words[0], words[0] + 1))
    return None


@lru_cache(maxsize=256)
def _long_words(grammar: Grammar) -> list[str]:
    return [word for word in declared_words(grammar) if len(word) >= _TELLING_LENGTH]


def _find_declared_form(match: Match, run: Span, given: Collection[str]) -> Doubt | None:
    """Find a form of an open slot, `soc le hablo del combate`, or a second answer: `fis men`."""
    scan, line = match.scan, match.line
    for at in range(*run):
        # The longest form is the one that was meant: `sue:1`, and not the score `sue`.
        for term in sorted(scan.terms_at(at), key=lambda term: -term.end):
            if term.slot == JOINT or term.end > run[1] or line.is_number(*term.span):
                continue
            slot = scan.grammar.by_name[term.slot]
            if slot.unlisted and slot.after and slot.after not in [t.slot for t in match.terms]:
                # It is only asked about after another slot, which this line does not fill.
                continue
            is_open = term.slot not in given and scan.grammar.is_open(term.slot, match.terms)
            is_first = not _has_prose(scan, (run[0], term.start))
            is_last = not _has_prose(scan, (term.end, run[1]))
            if line.is_everyday(*term.span):
                # A name that the table gave, such as a score's, is only prose inside a sentence.
                is_name = is_open and bool(term.values)
                follows_article = at > 0 and line.is_binding(at - 1) and not scan.is_joint(at - 1)
                is_at_edge = is_first or (is_last and not follows_article)
                is_doubtful = (is_first and is_last) or (is_name and is_at_edge)
            else:
                touches_match = is_last if run[0] == 0 else is_first
                is_short = not term.values and len(line.text(*term.span)) <= _ABBREVIATION
                is_doubtful = is_open or touches_match or is_short
            if is_doubtful:
                return Doubt("term-or-comment" if is_open else "second-answer", term.span)
    return None


def _find_nested_form(match: Match, run: Span) -> Doubt | None:
    """Find a form of a nested grammar: `estado +ciego por el humo hasta el descanso`."""
    for inner in match.scan.inner_scans.values():
        for at in range(*run):
            for term in inner.terms_at(at):
                if term.slot != JOINT and not term.is_refused:
                    return Doubt("term-or-comment", term.span)
    return None


def _find_notation(line: Line, run: Span) -> Doubt | None:
    """Find a number, dice, a sign or a `word:`: `agi gd9 restando dos`."""
    numbers, signs = codes("common.numbers"), word_set("common.signs")
    for at in range(*run):
        token = line.tokens[at]
        # «un» and «una» are articles as well as numbers.
        if token.kind in (NUMBER, FRACTION, DICE) or (
            token.text in numbers and not line.is_binding(at)
        ):
            return Doubt("number-or-comment", (at, at + 1))
        if token.text in signs:
            return Doubt("unread-words", run)
        if token.text == ":" and run[0] < at < run[1] - 1 and line.tokens[at - 1].kind == WORD:
            return Doubt("unknown-option", (at - 1, at))
    return None


def _find_split_form(match: Match, run: Span) -> Doubt | None:
    """Find one unknown word without which the whole line is read: `+2 extra de daño`."""
    scan, line = match.scan, match.line
    declared = declared_words(scan.grammar)
    words = _word_positions(line, run)
    unknown = [at for at in words if line.tokens[at].text not in declared]
    if len(unknown) != 1 or len(words) == 1:
        return None
    span = unknown[0], unknown[0] + 1
    rest = Scan(scan.grammar, Line.of(line.replacing(*span)), scan.names).match_from(0)
    return Doubt("unread-words", span) if rest.is_complete and not rest.unread else None


def find_unclear_edge(match: Match, run: Span) -> Term | None:
    """Return the term beside a run if it may be a word of that sentence: `fis con cuidado`."""
    if not match.terms:
        return None
    line = match.line
    is_leading = run[0] < match.start
    edge = match.terms[0] if is_leading else match.terms[-1]
    # No sentence ends as `le hablo del` does, so it may go on in the term.
    if is_leading and edge.start == match.start and line.is_binding(edge.start - 1):
        return edge
    if _is_optional_word(match, edge):
        return edge

    if line.tokens[edge.start - 1 if is_leading else edge.end].text in _PARTING_MARKS:
        return None
    # In `agi gd9 - 4 guardias me siguen`, the minus may be a dash.
    last = line.tokens[edge.end - 1]
    if not is_leading and last.kind == NUMBER and line.folded.endswith(" - ", 0, last.start):
        return replace(edge, start=edge.end - 2)

    # `mientras cubro a Elena` is one sentence, and so is `Elena me cubre`.
    if is_leading and edge.slot in TARGETS:
        return edge
    if not is_leading and edge.slot == BARE_TARGET:
        return None if line.tokens[edge.end].text in word_set("characters.after-targets") else edge

    typed = " ".join([token.text for token in line.tokens[edge.start : edge.end]])
    # In `busco un pasadizo secreto men`, the word may describe the one before it.
    is_adjective = is_leading and edge.slot == SECRET and " " not in typed
    # In `espada de 9 palmos`, the number may count the word after it.
    if not is_leading and last.kind == NUMBER and not line.is_glued(edge.end - 1):
        typed = typed.removesuffix(f" {last.text}")
    is_unsettled = line.is_number(*edge.span) or typed in word_set("common.unsettled")
    # Without its subject the line would say nothing, so that stands.
    if (is_adjective or is_unsettled) and edge.slot not in match.scan.grammar.subjects:
        return edge
    return None


def _is_optional_word(match: Match, subject: Term) -> bool:
    """Return whether a subject is a word of sentences, and its line makes sense without it.

    So are the scores of `2d6 bloqueo la puerta` and, where CON is one, of `fuerza con cuidado`.
    """
    line, slot = match.line, match.scan.grammar.by_name[subject.slot]
    if not any(term.slot in slot.optional_with for term in match.terms if term is not subject):
        return False
    if subject.values:
        # The table chose this name, and means it unless it is a word such as «con».
        return line.is_binding(subject.end - 1)
    return len(line.text(*subject.span)) > _ABBREVIATION or line.is_everyday(*subject.span)


def _word_positions(line: Line, run: Span) -> list[int]:
    return [at for at in range(*run) if line.tokens[at].kind == WORD]


def _has_prose(scan: Scan, span: Span) -> bool:
    """Return whether a span has a word that does more than join terms."""
    return not all(map(scan.is_joint, _word_positions(scan.line, span)))


def comment_text(scan: Scan, run: Span) -> str:
    """Return a run as a comment, without the marks that tied it to the terms."""
    line = scan.line
    start, end = run
    if start > 0:
        text = line.text(start, end)
        is_negative_number = text[0] == "-" and text[1:2].isdigit()
        return text if is_negative_number else text.lstrip(_LEADING_MARKS)

    # The match begins with any joints, but the sentence keeps its closing marks, and a word that
    # it cannot end without: `abro la ventana de golpe espada`.
    if line.is_binding(end - 1) and end < len(line.tokens) and scan.is_joint(end):
        end += 1
    while line.is_glued(end) and line.is_pause(end):
        end += 1
    return line.text(0, end).rstrip(_TRAILING_MARKS)
