"""The exception for a request that is not carried out, and the corrected lines that it offers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager


class Fix(str):
    """A corrected line, with what its button needs to say how it corrects."""

    # The button's message is `fix-<kind>`, which may quote `word`.
    kind: str
    word: str

    def __new__(cls, line: str, kind: str = "", word: str = "") -> "Fix":
        fix = super().__new__(cls, line)
        fix.kind, fix.word = kind, word
        return fix


def reworded(fix: str, line: str) -> Fix:
    """Return a fix with another line, and the same `kind` and `word`."""
    return Fix(line, fix.kind, fix.word) if isinstance(fix, Fix) else Fix(line)


class Refusal(Exception):
    """A request that is not carried out: nothing is rolled, spent or lost.

    `reason` is a stable code and `facts` are the values that explain it; whoever shows the
    refusal chooses the words. `fixes` are corrected lines that the player may have meant.
    """

    def __init__(self, reason: str, /, *, fixes: Sequence[str] = (), **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.fixes = tuple(dict.fromkeys(fixes))
        self.facts = facts

    def __reduce__(self) -> tuple[object, ...]:
        """Let it be pickled, so that it can come back from another process."""
        return Refusal, (self.reason,), vars(self)


def _rewrite_fix(fix: str, rewrite: Callable[[str], str]) -> str:
    line = rewrite(fix)
    return line if isinstance(line, Fix) and line.kind else reworded(fix, line)


@contextmanager
def rewriting_fixes(rewrite: Callable[[str], str] | None) -> Iterator[None]:
    """Rewrite the fixes of any refusal that is raised inside or, with None, drop them.

    A fix for one part of a line must become a fix for the whole line before it is offered.
    """
    try:
        yield
    except Refusal as refusal:
        if rewrite:
            refusal.fixes = tuple(_rewrite_fix(fix, rewrite) for fix in refusal.fixes)
        else:
            refusal.fixes = ()
        raise
