"""Text in a spreadsheet's cell, where it must never be taken for a formula."""

import re

# Where such a cell would begin, whichever separator the spreadsheet goes by.
_START, _FORMULA = r"(?:^|(?<=[,;\t]))", r"""(?='*[\s"]*[=+\-@＝＋－＠])"""


def guarded(text: str) -> str:
    return re.sub(_START + _FORMULA, "'", text)


def unguarded(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", "", cell)
