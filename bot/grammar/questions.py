"""Ask about a line that cannot be read as it stands.

A question is a `Refusal` with corrected lines: a near spelling, each possible reading, and the
unread words made a comment. None drops a word. Each is tried before it is shown, so one that would
fail is harmless.
"""

from collections.abc import Iterator, Sequence

from bot.grammar.comments import Doubt, comment_text, find_secrecy_cue, find_unclear_edge
from bot.grammar.covering import Match, Scan
from bot.grammar.grammar import HOLE, JOINT, SECRET
from bot.grammar.holes import Number
from bot.grammar.new_names import in_quotes
from bot.grammar.spelling import known_words, near_spellings
from bot.grammar.terms import Term
from bot.grammar.tokens import DICE, WORD, Line, Span
from bot.grammar.writing import spell_term, spellings_of
from bot.text.words import codes, phrases, spellings, word_set
from mechanics.refusal import Fix, Refusal

# Each near spelling takes another scan of the line, so only so many words and spellings are tried.
_MOST_TRIED = 3


def about_comment(match: Match, doubt: Doubt) -> Refusal:
    """Return the question about the unread words of an action."""
    line, runs = match.line, match.unread
    fixes = [Fix(line.replacing(*doubt.span, name), "spelling", name) for name in doubt.meant]
    fixes = fixes or list(respellings(match, runs))
    if doubt.reason == "secret-or-comment":
        fixes = [*_in_secret(match, runs), *fixes, Fix(_commented(match.scan, runs), "publish")]
        return Refusal(doubt.reason, text=line.text(*doubt.span), fixes=fixes)

    # Only a number that stands right beside the terms: in a sentence it counts something else.
    if doubt.span in runs or (doubt.span[0] == match.end and line.is_number(*doubt.span)):
        fixes += _numbered(match, doubt.span)
    if doubt.reason == "second-answer":
        fixes += _with_second_answer(match, doubt.span)
    # A doubtful term beside a run may be read, or go to the comment with that run.
    widened = []
    keeping_edge = []
    for start, end in runs:
        if edge := find_unclear_edge(match, (start, end)):
            keeping_edge.append(Fix(_with_forms_read(match, runs), "with", line.text(*edge.span)))
            widened.append((min(start, edge.start), max(end, edge.end)))
        else:
            widened.append((start, end))
    if forms := _forms_in(match):
        words = " ".join(line.text(*term.span) for term in forms)
        fixes.append(Fix(_with_forms_read(match, widened), "with", words))
    fixes += [*keeping_edge, Fix(_commented(match.scan, widened), "comment")]
    return Refusal(doubt.reason, text=line.text(*doubt.span), fixes=fixes)


def about_definition(match: Match) -> Refusal:
    """Return the question about the first words that a definition leaves unread."""
    scan, line = match.scan, match.line
    start, last = match.unread[0]
    while line.is_pause(start):
        start += 1
    end = start + 1
    scans = [scan, *scan.inner_scans.values()]
    while end < last and not any(_resumes_at(each, end) for each in scans):
        end += 1

    quotings = list(_quotings(match, end))
    if SECRET in scan.grammar.by_name and (cue := find_secrecy_cue(line, (start, end))):
        # The name may go on after the cue, as in `Libro secreto de magia`.
        public: list[str] = [*quotings, *_quotings(match, last)] or [line.commenting(start, end)]
        fixes = [*_in_secret(match, [(start, end)]), *(Fix(each, "publish") for each in public)]
        return Refusal(cue.reason, text=line.text(*cue.span), fixes=fixes)

    # If a number is unread, the slip may be in the word before, which a name took: `Bruno fsi2`.
    suspect = start - 1 if start > 0 and line.tokens[start].kind != WORD else start
    if line.is_glued(start) and line.tokens[suspect].kind == WORD:
        start = suspect
    fixes = list(respellings(match, [(suspect, end)]))
    if line.is_number(start, end):
        # In `gil 300`, it may say how many.
        count = phrases("common.times")[0] + line.text(start, end)
        fixes.append(Fix(line.replacing(start, end, count), "with", count))
    fixes += quotings
    fixes.append(Fix(line.commenting(start, end), "comment"))
    return Refusal("unread-definition", text=line.text(start, end), fixes=fixes)


def _resumes_at(scan: Scan, at: int) -> bool:
    """Return whether a form starts at a token, other than a joint or one that only opens a line."""
    skipped = [JOINT, *(slot.name for slot in scan.grammar.slots if slot.opens)]
    return any(term.slot not in skipped for term in scan.forms_at(at))


def about_missing(match: Match) -> Refusal:
    """Return the question about a line that lacks a slot, with a line for each way to fill it."""
    grammar, line = match.scan.grammar, match.line
    lacking = grammar.lacking(match.terms)
    at = match.terms[0].start if match.terms else 0
    fixes = list(respellings(match, match.unread))
    for name in lacking:
        slot = grammar.by_name[name]
        for first, *_ in slot.forms.values():
            if slot.is_offered and not HOLE.search(first):
                fixes.append(Fix(line.replacing(at, at, first), "with", first))

    for term in match.terms:
        if lacking != grammar.subjects and grammar.by_name[term.slot].needs:
            return Refusal("goes-with-more", text=line.text(*term.span), fixes=fixes)
    return Refusal(grammar.missing, fixes=fixes)


def about_refused(match: Match, term: Term) -> Refusal:
    """Return the question about a refused form, with what the locale offers in its place."""
    line = match.line
    typed = line.text(*term.span)
    values = term.values | {"typed": typed}
    fixes = list(respellings(match, match.unread))
    for spelling in spellings("common.instead").get(term.code, []):
        meant = HOLE.sub(lambda hole: str(values[hole[1]]), spelling)
        fixes.append(Fix(line.replacing(*term.span, meant), "with", meant))

    # The unread words beside it are of its own sentence.
    start = 0 if term.start == match.start else term.start
    end = len(line.tokens) if term.end == match.end else term.end
    fixes.append(Fix(line.commenting(start, end), "comment"))
    return Refusal(term.code, text=typed, fixes=fixes)


def about_ambiguity(match: Match) -> Refusal:
    """Return the question about words that can be read in several ways, with a line for each."""
    placed = [[(term, term.span) for term in terms] for terms in match.whole]
    differing = [
        term
        for terms in match.whole
        for term in terms
        if not all((term, term.span) in other for other in placed)
    ]
    start = min(term.start for term in differing)
    end = max(term.end for term in differing)
    fixes = []
    for terms in match.whole:
        texts = [_unambiguous(match.scan, term) for term in terms if start <= term.start < end]
        fixes.append(match.line.replacing(start, end, match.scan.grammar.between.join(texts)))
    return Refusal("several-readings", text=match.line.text(start, end), fixes=fixes)


def _unambiguous(scan: Scan, term: Term) -> str:
    """Return a term in a spelling that has no second sense, and with new names in quotes."""
    texts = spellings_of(scan.grammar, term)
    plain = next((each for each in texts if each not in word_set("common.everyday")), "")
    return spell_term(scan.grammar, term, scan.names, quoted=True, spelling=plain)


def _commented(scan: Scan, runs: Sequence[Span], added: str = "", stop: int | None = None) -> str:
    """Return the line with these runs behind the `#`, and with `added` after its terms.

    With `stop`, the comment ends at that token.
    """
    line = scan.line
    last = len(line.tokens)
    kept = runs if stop is None else [*runs[:-1], (runs[-1][0], stop)]
    comment = " … ".join(comment_text(scan, run) for run in kept if run[0] < run[1])
    return line.edited([*((run, "") for run in runs), ((last, last), added)], comment)


def _in_secret(match: Match, runs: Sequence[Span]) -> Iterator[Fix]:
    """Yield the line made secret, if its grammar has words for that."""
    slot = match.scan.grammar.by_name.get(SECRET)
    if slot is None:
        return
    spelling = next(iter(slot.forms.values()))[0]
    yield Fix(_commented(match.scan, runs, spelling), "secret")


def _forms_in(match: Match) -> list[Term]:
    """Return the unread forms that would fill slots that are still open."""
    found: list[Term] = []
    for at, end in match.unread:
        while at < end:
            fitting = [
                term
                for term in match.scan.terms_at(at)
                if term.slot != JOINT
                and term.end <= end
                and not match.line.is_everyday(*term.span)
                and match.scan.grammar.is_open(term.slot, [*match.terms, *found])
            ]
            if fitting:
                found.append(max(fitting, key=lambda term: term.end))
                at = found[-1].end
            else:
                at += 1
    return found


def _with_forms_read(match: Match, runs: Sequence[Span]) -> str:
    """Return the line with its unread forms read: `agi salto facil` as `agi facil # salto`."""
    line, forms = match.line, _forms_in(match)
    # Forms that close the comment leave it, unless its sentence would be cut short.
    stop = runs[-1][1]
    for term in reversed(forms):
        if term.end == stop and not line.is_binding(term.start - 1):
            stop = term.start
    return _commented(match.scan, runs, " ".join(line.text(*term.span) for term in forms), stop)


def _with_second_answer(match: Match, span: Span) -> Iterator[Fix]:
    """Yield the line with the first answer for a slot in the comment: `fis men` as `men # fis`."""
    slots = [term.slot for term in match.scan.terms_at(span[0])]
    for first in match.terms:
        if first.slot in slots:
            yield Fix(match.line.commenting(*first.span), "with", match.line.text(*span))


def respellings(match: Match, runs: Sequence[Span]) -> Iterator[Fix]:
    """Yield the line with each near spelling of an unread word that makes more of it read."""
    grammar, line, names = match.scan.grammar, match.line, match.scan.names
    known = dict.fromkeys(known_words(grammar, names))
    for run in runs:
        suspects = [at for at in range(*run) if line.tokens[at].kind in (WORD, DICE)]
        for at in suspects[:_MOST_TRIED]:
            token = line.tokens[at]
            if token.text in known or token.text in word_set("common.ordinary"):
                continue
            starts = {0, match.start, at} if grammar.is_action else {0}
            # A number in words may be one that its form takes only in digits.
            digits = codes("common.numbers").get(token.text)
            for word in [digits] if digits else near_spellings(token.text, known)[:_MOST_TRIED]:
                fix = line.typed[: token.start] + word + line.typed[token.end :]
                scan = Scan(grammar, Line.of(fix, len(fix)), names)
                if any(scan.match_from(start).size > match.size for start in starts):
                    yield Fix(fix, "spelling", word)


def _numbered(match: Match, span: Span) -> Iterator[Fix]:
    """Yield the line with a number given to each open slot that takes one: `agi 2` as `agi +2`."""
    scan, grammar = match.scan, match.scan.grammar
    for number, _ in Number(may_be_spelt=True).read(scan, span[0]):
        for slot in grammar.slots:
            code, spellings = next(iter(slot.forms.items()))
            holes = HOLE.findall(spellings[0])
            takes_number = len(holes) == 1 and isinstance(grammar.holes[holes[0]], Number)
            is_open = slot.is_offered and grammar.is_open(slot.name, match.terms)
            if takes_number and is_open and isinstance(number, int):
                text = spell_term(grammar, Term(slot.name, code, {holes[0]: number}), scan.names)
                yield Fix(match.line.replacing(*span, text), "with", text)


def _quotings(match: Match, end: int) -> Iterator[Fix]:
    """Yield the line with the words up to `end` in quotes, along with the name that they follow."""
    line = match.line
    terms: Sequence[Term] = match.terms
    while terms and (parts := list(terms[-1].parts())):
        terms = parts[-1].terms

    start = terms[0].start if terms else 0
    if terms and "name" in terms[-1].values:
        start = terms[-1].end - len(Line.of(terms[-1]["name"]).tokens)
    elif any("name" in term.values or any(term.parts()) for term in terms):
        # A later term has closed the name.
        return
    name = line.text(start, end)
    yield Fix(line.replacing(start, end, in_quotes(name)), "name", name)
