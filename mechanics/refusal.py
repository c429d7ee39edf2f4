"""The one way to say no."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager


class Fix(str):
    """A corrected line that says how it corrects, so that its button can: `kind` and `word`."""

    kind: str
    word: str

    def __new__(cls, line: str, kind: str = "", word: str = "") -> "Fix":
        fix = super().__new__(cls, line)
        fix.kind, fix.word = kind, word
        return fix


def reworded(fix: str, line: str) -> Fix:
    """Return another line for a fix, which still says how it corrects."""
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
        """So that it can come back from another process."""
        return Refusal, (self.reason,), vars(self)


def _mended(fix: str, mended: Callable[[str], str]) -> str:
    whole = mended(fix)
    return whole if isinstance(whole, Fix) and whole.kind else reworded(fix, whole)


@contextmanager
def mending(mended: Callable[[str], str] | None) -> Iterator[None]:
    """While a part of a line is read, makes its fixes those of the whole. None drops them."""
    try:
        yield
    except Refusal as refusal:
        refusal.fixes = tuple(_mended(fix, mended) for fix in refusal.fixes) if mended else ()
        raise
