"""Find the tables and lists of a published text, in Markdown or in CSV, as rows of cells."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain, dropwhile, pairwise
from typing import TYPE_CHECKING

from bot.reading.row_numbers import dice_named_in, numbering_of
from bot.text.cells import unguarded
from bot.text.line import fold, tidy
from bot.text.names import is_same
from bot.text.words import word_set
from mechanics.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# The characters of a published text.
MAX_DOCUMENT = 1_000_000
_LONGEST_CELL = 10_000
_LONGEST_TITLE = 80
_LINES_ABOVE = 2
_BULLETS = ("- ", "* ", "+ ", "• ")
_SENTENCE_ENDS = (".", "!", "?", "…", ")", "”", "»")
_D6_FACES = list("123456")
_STYLE_TAGS = ("b", "i", "u", "em", "strong", "sup", "sub", "small")


@dataclass
class Grid:
    """A table or a list, with what stands above it. A list's rows have one cell each."""

    rows: list[list[str]]
    # Of its columns, if it has any.
    titles: list[str] = field(default_factory=list)
    # Those that it is under, outermost first.
    headings: list[str] = field(default_factory=list)
    # The line just above it.
    caption: str = ""
    # Whether it is bare lines, which may as well be prose.
    is_bare: bool = False
    # Its name, if that is not its heading.
    label: str = ""

    def column(self, number: int) -> list[str]:
        """Return each row's cell in a column, which is empty where a row is too short."""
        return [row[number] if number < len(row) else "" for row in self.rows]


def is_markdown(text: str) -> bool:
    """Say whether pasted rows are CSV, or have Markdown's headings, bullets or rule."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for line in lines:
        bare = line.replace(" ", "").replace(":", "")
        is_rule = "-|-" in bare and (line.startswith("|") or not bare.strip("|-"))
        is_heading = line.startswith("#") and line.lstrip("#").startswith(" ")
        if is_rule or bare.startswith("|--") or (len(lines) > 1 and is_heading):
            return True
    is_bulleted = len(lines) > 1 and all(line.startswith(_BULLETS) for line in lines[1:])
    return is_bulleted or _is_numbered_csv(lines)


def _is_numbered_csv(lines: Sequence[str]) -> bool:
    """Say whether rows are as `1-3,lobos`. `1,2 lobos` is a row of two totals."""
    rows = list(filter(None, lines[1:]))
    has_cells = all("," in row and is_totals(row.partition(",")[0]) for row in rows)
    return has_cells and len(rows) > 1 and 2 * len(list(filter(numbering_of, rows))) < len(rows)


def find_grids(text: str, name: str, is_csv: bool = False) -> list[Grid]:
    """Return the tables and lists of a text. `name` is that of its file."""
    if len(text) > MAX_DOCUMENT:
        raise Refusal("line-too-long", limit=MAX_DOCUMENT, length=len(text))
    # What is copied from a chat comes in a block of code.
    lines = [line for line in text.splitlines() if not line.startswith("```")]
    if is_csv or _is_numbered_csv(lines) or all("\t" in line for line in lines if line.strip()):
        return [_csv_grid("\n".join(lines), name)]
    return _markdown_grids(lines, name)


def is_totals(cell: str) -> bool:
    """Say whether a cell holds only a row's numbers, as `01–05` does."""
    numbering = numbering_of(f"{cell} ")
    return bool(numbering and not numbering.text)


def is_weighted(line: str) -> bool:
    """Say whether a line ends in a number that may be its weight, as `lobos,3` does."""
    return "," in line and line.rpartition(",")[2].isdecimal()


def _csv_grid(text: str, name: str) -> Grid:
    """Return a file's grid, by the separator that cuts most of its rows alike."""
    readings = {}
    for separator in ";\t,":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
        try:
            readings[separator] = [row for row in reader if "".join(row).strip()]
        except csv.Error:
            line_number = reader.line_num
    if not readings:
        raise Refusal("library-quotes", number=line_number)

    separator = max(readings, key=lambda each: _rows_cut_alike(readings[each]))
    rows = readings[separator]
    if 2 * _rows_cut_alike(rows) <= len(rows):
        # Its commas are those of its sentences.
        rows = [[separator.join(row).rstrip(separator)] for row in rows]
    return _grid_of([[_tidied(unguarded(cell)) for cell in row] for row in rows], name)


def _rows_cut_alike(rows: Sequence[Sequence[str]]) -> int:
    """Return how many rows have the usual number of cells. A sentence's comma parts none."""
    cut = [row for row in rows if row[1:] and (is_totals(row[0]) or not _is_sentence(row))]
    return max(Counter(map(len, cut)).values(), default=0)


def _is_sentence(row: Sequence[str]) -> bool:
    return all(cell.startswith(" ") and cell[1:2].islower() for cell in row[1:])


def _grid_of(rows: list[list[str]], name: str, is_ruled: bool = False) -> Grid:
    """Return the grid of some rows, telling its caption and its titles from the rest.

    The first row of a table that `is_ruled` is its titles, unless it is blank.
    """
    has_titles = is_ruled and any(rows[0])
    rows = [row for row in rows if any(row)]
    filled = [sum(map(bool, row)) for row in rows]
    has_columns = 2 * sum(count > 1 for count in filled) >= len(rows) > 0
    grid = Grid(rows)
    if not has_columns and max(filled, default=0) < 2:
        grid.rows = [["".join(row)] for row in rows]
        if rows and (has_titles or _is_title(grid.rows, name)):
            grid.caption = grid.rows.pop(0)[0]
        return grid

    while has_columns and filled.pop(0) == 1 and not is_totals(rows[0][0]):
        grid.caption = "".join(rows.pop(0))
    # Titles may be grouped under a row of wider ones.
    if len(rows) > 2 and _has_known_title(rows[1]) and not _has_known_title(rows[0]):
        rows.pop(0)
    first = rows[0]
    has_prices = any(cell[:1].isdigit() and not dice_named_in(cell) for cell in first)
    may_be_titles = not is_ruled or _has_known_title(first) or _is_result_title(first[0])
    is_titled = has_titles or dice_named_in(first[0]) or (may_be_titles and not has_prices)
    if is_titled and not is_totals(first[0]):
        grid.titles = rows.pop(0)
        # A long table repeats its titles on each page.
        grid.rows = [row for row in rows if row != grid.titles]
    if fold(first[0]) in word_set("columns.two-dice") and first[1:] == grid.column(0) == _D6_FACES:
        grid.titles = ["d66", ""]
        grid.rows = [
            [f"{tens}{units}", cell]
            for tens, *cells in grid.rows
            for units, cell in enumerate(cells, 1)
        ]
    return grid


def _has_known_title(row: Sequence[str]) -> bool:
    has_price = not word_set("columns.price").isdisjoint(map(fold, row[1:]))
    is_die = row[0].isalnum() and bool(dice_named_in(row[0]))
    return is_die or (has_price and not is_totals(row[0]))


def _is_result_title(text: str) -> bool:
    return fold(text) in word_set("columns.result")


def _is_title(rows: Sequence[Sequence[str]], name: str) -> bool:
    """Say whether the first of some bare rows is their title. `1d4 lobos` may be just a row."""
    first = rows[0][0]
    if len(first) > _LONGEST_TITLE or numbering_of(first):
        return False
    if first.endswith(":") or _is_result_title(first) or is_same(first, name):
        return True
    for is_row in numbering_of, is_weighted:
        if len(rows) > 2 and not is_row(first) and all(is_row(row[0]) for row in rows[1:]):
            return True
    dice = dice_named_in(first)
    is_fitting = any(len(die.totals) == len(rows) - 1 for die in dice)
    return is_fitting or bool(dice and (first.endswith(")") or first[0] in "dD"))


def _markdown_grids(lines: list[str], name: str) -> list[Grid]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    # Markdown would take all that follows such a tag for HTML, up to a blank line.
    lines = ["" if line.startswith(("<div", "</div")) else line for line in lines]
    lines = _without_front_matter(lines)
    # An indent is only an indent in a text file.
    parser = MarkdownIt().enable("table").disable("code")
    root = SyntaxTreeNode(parser.parse("\n".join(lines)))

    grids: list[Grid] = []
    headings: dict[str, str] = {}
    section: list[Grid] = []
    for node in _blocks(root):
        if node.type == "heading":
            grids += _section_grids(section, list(headings.values()), name)
            section = []
            headings = {tag: title for tag, title in headings.items() if tag < node.tag}
            headings[node.tag] = " ".join(_lines_of(node))
        elif node.type == "table":
            section.append(_grid_of(list(_table_rows(node, lines)), name, is_ruled=True))
        elif node.type in ("bullet_list", "ordered_list"):
            section.append(Grid([[row] for row in _list_rows(node)]))
        else:
            section.append(Grid([[line] for line in _lines_of(node)], is_bare=True))
    return grids + _section_grids(section, list(headings.values()), name)


def _without_front_matter(lines: list[str]) -> list[str]:
    if lines[:1] == ["---"] and "---" in lines[1:]:
        return lines[lines.index("---", 1) + 1 :]
    return lines


def _blocks(parent: "SyntaxTreeNode") -> Iterator["SyntaxTreeNode"]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _blocks(node)
        elif node.type != "html_block":
            yield node


def _lines_of(node: "SyntaxTreeNode") -> list[str]:
    """Return the lines of a node's text, with none of Markdown's marks."""
    return list(filter(None, map(_tidied, _text_of(node).split("\n"))))


def _text_of(node: "SyntaxTreeNode") -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type == "html_inline":
        tag = node.content.strip("</> ")
        if tag == "br" or tag.startswith("!--"):
            return " "
        return "" if tag in _STYLE_TAGS else node.content
    if node.type in ("text", "code_inline", "fence"):
        return node.content

    text = "".join(map(_text_of, node.children))
    before = node.previous_sibling
    if node.type == "em" and before and before.type == "text" and before.content[-1:].isalnum():
        # These stars multiply, as in `2d6*10 gil y 1d4*5 gemas`.
        return f"{node.markup}{text}{node.markup}"
    return f"{text}\n" if node.type == "inline" else text


def _table_rows(table: "SyntaxTreeNode", lines: Sequence[str]) -> Iterator[list[str]]:
    """Yield each row's cells. Markdown drops what follows a stray bar, so that is put back."""
    from markdown_it.rules_block.table import escapedSplit

    for row in table.walk():
        if row.type == "tr" and row.map:
            line = lines[row.map[0]].lstrip("> \t")
            cells = [" ".join(_lines_of(cell)) for cell in row.children]
            dropped = map(_tidied, escapedSplit(line.removeprefix("|"))[len(cells) :])
            cells[-1] = " | ".join(filter(None, [cells[-1], *dropped]))
            # A line with no bars, just under a table, is its footnote.
            if "|" in line or line[:1].isdigit():
                yield cells


def _list_rows(node: "SyntaxTreeNode") -> list[str]:
    """Return a list's items with their numbers. A line of one that has its own is another row."""
    numbers = [item.info for item in node.children]
    if set(numbers) == {"1"}:
        # Markdown counts such a list up by itself.
        numbers = [str(number) for number, _ in enumerate(numbers, 1)]

    rows = []
    for number, item in zip(numbers, node.children, strict=True):
        first, *others = _lines_of(item) or [""]
        rows.append(f"{number}. {first}" if number else first)
        has_sublist = any(child.type.endswith("_list") for child in item.children)
        for line in others:
            if numbering_of(line) and not has_sublist:
                rows.append(line)
            else:
                rows[-1] += f" · {line}" if has_sublist else f" {line}"
    return list(filter(None, rows))


def _section_grids(parts: list[Grid], headings: list[str], name: str) -> list[Grid]:
    """Return the grids among what is under one heading or, with none, its bare lines."""
    parts = _unwrapped([part for part in parts if part.rows])
    grids: list[Grid] = []
    prose: list[str] = []
    for part in parts:
        lines = part.column(0)
        if part.is_bare:
            rows = list(dropwhile(lambda row: not numbering_of(row[0]), part.rows))
            numbered = sum(bool(numbering_of(line)) for line in lines)
            is_titled = len(lines) - _LINES_ABOVE <= numbered == len(rows) > 1
            if 2 * numbered <= len(lines) and not is_titled:
                prose += lines
                continue
            prose += lines[: -len(rows)]
            part = Grid(rows)

        if grids and _is_continued(grids[-1], part):
            if not part.titles:
                *cells, last = grids[-1].rows[-1]
                prose = [line for line in prose if line != grids[-1].caption]
                grids[-1].rows[-1] = [*cells, " ".join([last, *prose])]
            grids[-1].rows += part.rows
        else:
            # The titles of a plain text's columns may stand between its die and its rows.
            above = [line for line in prose[-_LINES_ABOVE:] if dice_named_in(line)] or prose
            caption = part.caption or "".join(above[-1:])
            label = _label_in(prose)
            grids.append(Grid(list(part.rows), part.titles, headings, caption, label=label))
        prose = []

    grids = [grid for grid in grids if len(grid.rows) > 1 or grid.titles or len(grid.rows[0]) > 1]
    lists = [part for part in parts if all(len(row) == 1 for row in part.rows)]
    return grids or _bare_grids(lists, headings, name)


def _label_in(prose: Sequence[str]) -> str:
    """Return the line above the titles of a plain text's columns, which are as `d100 Efecto`."""
    if len(prose) < _LINES_ABOVE or prose[-2].endswith(_SENTENCE_ENDS):
        return ""
    die, _, title = prose[-1].partition(" ")
    return prose[-2] if dice_named_in(die) and _is_result_title(title) else ""


def _unwrapped(parts: list[Grid]) -> list[Grid]:
    """Return parts in which a numbered row that took several lines, as in a PDF, takes one."""
    lines = [line for part in parts if part.is_bare for line in part.column(0)]
    openings = [(at, totals) for at, line in enumerate(lines) if (totals := _opened_by(line))]
    wrapped = sum(
        next_at > at + 1 and following.start == totals.stop
        for (at, totals), (next_at, following) in pairwise(openings)
    )
    if wrapped < 2:
        return parts

    row_starts = {lines[at] for at, _ in openings}
    # A number that stands between those of two rows that follow each other is part of a sentence.
    for (_, before), (at, own), (_, after) in zip(
        openings, openings[1:], openings[2:], strict=False
    ):
        if before.stop == after.start != own.start:
            row_starts.discard(lines[at])
    split = [_split_by_row(part, row_starts) if part.is_bare else [part] for part in parts]
    return list(chain.from_iterable(split))


def _opened_by(line: str) -> range | None:
    """Return the totals of the row that a line opens. `10 pies de ti.` only ends a sentence."""
    numbering = numbering_of(line)
    if numbering is None or (
        numbering.typed.rstrip(",").isdigit() and numbering.text[:1].islower()
    ):
        return None
    return range(numbering.ranges[0][0], numbering.ranges[-1][1] + 1)


def _split_by_row(paragraph: Grid, row_starts: set[str]) -> Iterator[Grid]:
    """Yield each numbered row of a paragraph, and apart the lines that may title the next."""
    row: list[str] = []
    loose: list[str] = []
    for line in paragraph.column(0):
        is_mid_sentence = line[0].islower() and not dice_named_in(line.split()[0])
        if line in row_starts:
            yield from _row_and_prose(row, loose)
            row, loose = [line], []
        elif row and (is_mid_sentence or line.endswith(_SENTENCE_ENDS)):
            row += [*loose, line]
            loose = []
        else:
            loose.append(line)
    yield from _row_and_prose(row, loose)


def _row_and_prose(row: Sequence[str], prose: Sequence[str]) -> Iterator[Grid]:
    if row:
        yield Grid([[" ".join(row)]])
    if prose:
        yield Grid([[line] for line in prose], is_bare=True)


def _is_continued(grid: Grid, part: Grid) -> bool:
    """Say whether a part's numbers go on from those of the grid before it."""
    last, first = numbering_of(grid.rows[-1][0]), numbering_of(part.rows[0][0])
    if last is None or first is None or grid.titles != part.titles:
        return False
    return first.ranges[0][0] > last.ranges[0][0]


def _bare_grids(parts: list[Grid], headings: list[str], name: str) -> list[Grid]:
    """Return the lists that lines with no marks make. A title after a blank line begins another."""
    if all(len(part.rows) == 1 for part in parts):
        parts = [Grid([part.rows[0] for part in parts])]
    grids = []
    caption = ""
    for part in filter(lambda each: each.rows, parts):
        rows = part.rows
        first, *others = map(len, part.column(0))
        is_headed = len(parts) > 1 and all(2 * first < other for other in others)
        if not others or is_headed or _is_title(rows, name):
            [caption], *rows = rows
        if len(rows) > 1:
            grids.append(Grid(rows, [], headings, caption, is_bare=True))
            caption = ""
    return grids


def _tidied(text: str) -> str:
    return tidy(text[:_LONGEST_CELL], _LONGEST_CELL)
