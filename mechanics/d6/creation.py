"""What a new D6 character may choose from."""

from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES, FUNDS, TECHNIQUES
from mechanics.d6.sheet import D6Sheet

ATTRIBUTE_POINTS = 3
BASE_TECHNIQUE_POINTS = 6
STARTING_FEATS = 2
_BOOK_SCORES = frozenset((*ATTRIBUTES, *TECHNIQUES, FUNDS))


def added_techniques(sheet: D6Sheet, rules: D6Rules) -> tuple[str, ...]:
    """Return the techniques beyond the book's five: the table's, and any other on the sheet."""
    personal = (sheet.personal_technique,) if sheet.personal_technique else ()
    others = [code for code in sheet.scores if code not in _BOOK_SCORES]
    return tuple(dict.fromkeys((*rules.techniques, *personal, *others)))


def techniques(sheet: D6Sheet, rules: D6Rules) -> tuple[str, ...]:
    """Return every technique that a sheet has at a table."""
    return TECHNIQUES + added_techniques(sheet, rules)
