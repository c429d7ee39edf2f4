"""Ask about a line that cannot be read as it stands.

A question offers corrected lines: a near spelling, each possible reading, and the unread words
made a comment. None drops a word. Each is tried before it is shown, so one that fails is harmless.
"""

from collections.abc import Iterator, Sequence

from bot.grammar.comments import (
    Doubt,
    comment_text,
    is_everyday,
    secrecy_cue,
    unclear_edge,
    unread_runs,
)
from bot.grammar.covering import Scan, Stretch, Terms
from bot.grammar.grammar import HOLE, JOINT, SECRET
from bot.grammar.holes import Number
from bot.grammar.new_names import NewName
from bot.grammar.spelling import declared_words, near_spellings, slot_words
from bot.grammar.terms import Term
from bot.grammar.tokens import DICE, NUMBER, WORD, Span
from bot.grammar.writing import spell_term, spellings_of
from bot.text.words import codes, word_set
from mechanics.refusal import Fix, Refusal

# Only the first words of an unread run are compared with the declared ones.
_WORDS_COMPARED = 3
# Each of a word's near spellings takes another scan of the line.
_SPELLINGS_TRIED = 3


def about_comment(scan: Scan, stretch: Stretch, terms: Terms, doubt: Doubt) -> Refusal:
    """Return the question about the unread words of an action."""
    line, runs = scan.line, unread_runs(scan, stretch)
    text = line.text(*doubt.span)
    if doubt.reason == "secret-or-comment":
        fixes = [*_made_secret(scan, runs, terms), *_respelt(scan, runs, terms)]
        fixes.append(Fix(_commented(scan, runs), "publish"))
        return Refusal(doubt.reason, text=text, fixes=fixes)
    fixes = [*_respelt(scan, runs, terms), *_numbered(scan, runs, terms, doubt.span)]
    # A doubtful term beside a run may go to the comment with it.
    edges = [unclear_edge(scan, run, stretch, terms) for run in runs]
    widened = [_joined(run, e.span) if e else run for run, e in zip(runs, edges, strict=True)]
    fixes += _with_terms(scan, widened, terms)
    for edge in filter(None, edges):
        kept = next(_with_terms(scan, runs, terms), _commented(scan, runs))
        fixes.append(Fix(kept, "with", line.text(*edge.span)))
    if doubt.reason == "second-answer":
        fixes += _swapped(scan, runs, terms, doubt.span)
    comment = Fix(_commented(scan, widened), "comment")
    return Refusal(doubt.reason, text=text, fixes=[*(f for f in fixes if f != comment), comment])


def about_definition(scan: Scan, stretch: Stretch, terms: Terms, run: Span) -> Refusal:
    """Return the question about the first words that a definition leaves unread."""
    line, (start, last) = scan.line, run
    while scan.is_pause(start):
        start += 1
    end = start + 1
    scans = [scan, *scan.inner_scans(terms[-1:])]
    while end < last and not any(_is_telling(each, end) for each in scans):
        end += 1
    if SECRET in scan.grammar.by_name and (cue := secrecy_cue(scan, (start, end))):
        published = [*_quoted(scan, terms, end), line.commenting(start, end)]
        fixes = [*_made_secret(scan, [(start, end)], terms), Fix(published[0], "publish")]
        return Refusal("secret-or-comment", text=line.text(*cue), fixes=fixes)
    # The slip may be in the word before, which a name has taken: `Bruno fsi2`.
    is_numbered = start > 0 and line.tokens[start].kind != WORD
    suspects = (start - 1 if is_numbered else start, end)
    fixes = [
        *_respelt(scan, [suspects], terms),
        *_numbered(scan, [], terms, (start, start + 1)),
        *_quoted(scan, terms, end),
    ]
    if is_numbered and line.is_glued(start) and line.tokens[start - 1].kind == WORD:
        start -= 1
    fixes = [*fixes, Fix(line.commenting(start, end), "comment")]
    return Refusal("unread-definition", text=line.text(start, end), fixes=fixes)


def _is_telling(scan: Scan, at: int) -> bool:
    """Say whether a form starts at a token, other than a joint or one that only opens a line."""
    slots = scan.grammar.by_name
    return any(
        term.slot != JOINT and not (term.slot in slots and slots[term.slot].opens)
        for term in scan.forms_at(at)
    )


def about_missing(scan: Scan, terms: Terms) -> Refusal:
    """Return the question about a line that lacks a slot, with a line for each way to fill it."""
    grammar, line = scan.grammar, scan.line
    runs = [(0, terms[0].start), (terms[-1].end, len(line.tokens))] if terms else []
    at = terms[0].start if terms else 0
    fixes: list[str] = [*_respelt(scan, runs or [(0, len(line.tokens))], terms)]
    for slot in grammar.lacking(terms):
        for spellings in grammar.by_name[slot].forms.values():
            if grammar.by_name[slot].is_offered and not HOLE.search(spellings[0]):
                fixes.append(Fix(line.replacing(at, at, spellings[0]), "with", spellings[0]))
    needy = [term for term in terms if grammar.by_name[term.slot].needs]
    if needy and grammar.lacking(terms) != grammar.subjects:
        return Refusal("goes-with-more", text=line.text(*needy[0].span), fixes=fixes)
    return Refusal(grammar.missing, fixes=fixes)


def about_ambiguity(scan: Scan, coverings: Sequence[Terms]) -> Refusal:
    """Return the question about words that can be read in several ways, with a line for each."""
    placed = [[(term, term.span) for term in terms] for terms in coverings]
    differing = [
        span
        for each in placed
        for term, span in each
        if not all((term, span) in other for other in placed)
    ]
    start, end = min(differing)[0], max(end for _, end in differing)
    fixes = []
    for terms in coverings:
        inside = [term for term in terms if start <= term.start < end]
        fixes.append(scan.line.replacing(start, end, _plainest(scan, inside)))
    return Refusal("several-readings", text=scan.line.text(start, end), fixes=fixes)


def _plainest(scan: Scan, terms: Sequence[Term]) -> str:
    """Return terms in spellings that have no second sense, and with new names in quotes."""
    grammar, written = scan.grammar, []
    for term in terms:
        plain = [s for s in spellings_of(grammar, term) if s not in word_set("common.everyday")]
        written.append(spell_term(grammar, term, scan.names, True, plain[0] if plain else ""))
    return grammar.between.join(written)


def _joined(run: Span, span: Span) -> Span:
    return min(run[0], span[0]), max(run[1], span[1])


def _commented(scan: Scan, runs: Sequence[Span], added: str = "", comment: str = "") -> str:
    """Return the line with these runs behind the `#`, and with `added` after its terms."""
    last = len(scan.line.tokens)
    comment = comment or " … ".join(comment_text(scan, run) for run in runs)
    return scan.line.edited([*((run, "") for run in runs), ((last, last), added)], comment)


def _made_secret(scan: Scan, runs: Sequence[Span], terms: Terms) -> Iterator[Fix]:
    if slot := scan.grammar.by_name.get(SECRET):
        found = [term for term in _found_in(scan, runs, terms) if term.slot != SECRET]
        # Whatever else the words may mean is still asked about, now in secret.
        spelling = next(iter(slot.forms.values()))[0]
        if found:
            yield Fix(scan.line.replacing(terms[0].start, terms[0].start, spelling), "secret")
        else:
            yield Fix(_commented(scan, runs, spelling), "secret")


def _found_in(scan: Scan, runs: Sequence[Span], terms: Terms) -> list[Term]:
    """Return the forms in unread runs that would fill slots that are still open."""
    found: list[Term] = []
    for at, end in runs:
        while at < end:
            fitting = [
                term
                for term in scan.terms_at(at, takes_new_names=False)
                if term.slot != JOINT
                and term.end <= end
                and not is_everyday(scan, term)
                and scan.grammar.is_open(term.slot, [*terms, *found])
            ]
            found += [max(fitting, key=lambda term: term.end)] if fitting else []
            at = found[-1].end if fitting else at + 1
    return found


def _with_terms(scan: Scan, runs: Sequence[Span], terms: Terms) -> Iterator[Fix]:
    """Yield the line in which the declared words of the runs are read, and the rest is comment."""
    line, found = scan.line, _found_in(scan, runs, terms)
    if not found:
        return
    added = " ".join(line.text(*term.span) for term in found)
    # Terms that close a run leave the comment, unless its sentence would be cut short.
    start, end = runs[-1]
    for term in reversed(found):
        if term.end == end and line.tokens[term.start - 1].text not in word_set("common.binding"):
            end = term.start
    comments = [comment_text(scan, run) for run in [*runs[:-1], (start, end)] if run[0] < run[1]]
    last = len(line.tokens)
    changes = [*((run, "") for run in runs), ((last, last), added)]
    yield Fix(line.edited(changes, " … ".join(comments)), "with", added)


def _swapped(scan: Scan, runs: Sequence[Span], terms: Terms, span: Span) -> list[Fix]:
    """Return the line with the second answer read, and the first one in the comment."""
    line = scan.line
    for second in scan.terms_at(span[0], takes_new_names=False):
        for first in terms:
            kept = [term for term in terms if term is not first]
            if second.slot != JOINT and scan.grammar.is_open(second.slot, kept):
                text = line.text(*second.span)
                unread = [run for run in runs if run != second.span]
                comment = " … ".join(comment_text(scan, run) for run in [first.span, *unread])
                changes = [(first.span, text), *((run, "") for run in runs)]
                return [Fix(line.edited(changes, comment), "with", text)]
    return []


def _respelt(scan: Scan, runs: Sequence[Span], terms: Terms) -> Iterator[Fix]:
    """Yield the line with each near spelling of an unread word that makes more of it read."""
    grammar, line = scan.grammar, scan.line
    own = [word for slot in grammar.slots for word in slot_words(grammar, slot, scan.names)]
    words = dict.fromkeys([*own, *declared_words(grammar)])
    reached = _tokens_read(scan)
    for start, end in runs:
        suspects = [at for at in range(start, end) if line.tokens[at].kind in (WORD, DICE)]
        for at in suspects[:_WORDS_COMPARED]:
            if line.tokens[at].text in word_set("common.ordinary") or line.tokens[at].text in words:
                continue
            for word in near_spellings(line.tokens[at].text, words)[:_SPELLINGS_TRIED]:
                token = line.tokens[at]
                fix = f"{line.typed[: token.start]}{word}{line.typed[token.end :]}"
                if _tokens_read(Scan(grammar, line.of(fix, len(fix)), scan.names)) > reached:
                    yield Fix(fix, "spelling", word)


def _tokens_read(scan: Scan) -> int:
    """Return the length of the longest stretch that a scan finds."""
    stretches = scan.stretches() if scan.grammar.is_action else scan.stretches_from(0)
    return max((stretch.end - stretch.start for stretch in stretches), default=0)


def _numbered(scan: Scan, runs: Sequence[Span], terms: Terms, span: Span) -> Iterator[Fix]:
    """Yield the line with an unread number given to each open slot that takes only a number."""
    line, token = scan.line, scan.line.tokens[span[0]]
    digits = token.text if token.kind == NUMBER else codes("common.numbers").get(token.text, "")
    if not digits.isdigit():
        return
    if token.kind != NUMBER:
        respelt = line.replacing(span[0], span[0] + 1, digits)
        if _tokens_read(Scan(scan.grammar, line.of(respelt), scan.names)) > _tokens_read(scan):
            yield Fix(respelt, "spelling", digits)
    # Only a number that stands alone beside the terms: in a sentence it counts something else.
    opens_run = token.kind == NUMBER and any(span[0] == start > 0 for start, _ in runs)
    if runs and not (span in runs or opens_run):
        return
    for slot in scan.grammar.slots:
        code, spellings = next(iter(slot.forms.items()))
        holes = HOLE.findall(spellings[0])
        takes_number = len(holes) == 1 and isinstance(scan.grammar.holes[holes[0]], Number)
        if takes_number and slot.is_offered and scan.grammar.is_open(slot.name, terms):
            term = Term(slot.name, code, {holes[0]: int(digits)})
            text = spell_term(scan.grammar, term, scan.names)
            yield Fix(line.replacing(*span, text), "with", text)


def _quoted(scan: Scan, terms: Sequence[Term], end: int) -> Iterator[Fix]:
    """Yield the line with the unread words as part of the name that they follow."""
    line = scan.line
    while terms and (parts := list(terms[-1].parts())):
        terms = parts[-1].terms
    # A nested part may end with a name too, which a later term has closed.
    named = [term for term in terms if "name" in term.values or any(term.parts())]
    if named and named[-1] is not terms[-1]:
        return
    if named:
        start = named[-1].end - len(line.of(named[-1]["name"]).tokens)
    else:
        start = terms[0].start if terms else 0
    name = NewName().write(line.text(start, end), scan.names, quoted=True)
    if terms and not named:
        # In `escopeta recortada`, the declared word may go on meaning what it does.
        meant = line.text(start, terms[-1].end)
        yield Fix(line.replacing(start, end, f"{name} {meant}"), "with", meant)
    yield Fix(line.replacing(start, end, name), "name", line.text(start, end))
