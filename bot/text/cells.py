"""Keep a spreadsheet from taking a cell's text for a formula."""

import re

# Where a cell would begin, whichever separator the spreadsheet goes by.
_START = r"(?:^|(?<=[,;\t]))"
_FORMULA = r"""(?='*[\s"]*[=+\-@＝＋－＠])"""
_FORMULA_START = re.compile(_START + _FORMULA)


def guarded(text: str) -> str:
    """Return the text with a quote before anything like a formula: `=1+1` gives `'=1+1`."""
    return _FORMULA_START.sub("'", text)


def unguarded(cell: str) -> str:
    """Return the text that `guarded` was given."""
    return re.sub(f"{_START}'{_FORMULA}", "", cell)


def is_failed_formula(cell: str) -> bool:
    """Say whether a cell holds a spreadsheet's error, such as `#¿NOMBRE?`, `#N/A` or `Err:509`."""
    code = cell.replace("!", "?").partition("?")[0]
    is_marked = code != cell and code.startswith("#") and code.isupper() and " " not in code
    return is_marked or cell in ("#N/A", "#N/D") or cell.startswith("Err:5")
