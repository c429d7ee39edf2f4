"""Find the tables and lists of a text in Markdown, each with its headings."""

from collections.abc import Iterator, Sequence
from html import unescape
from itertools import dropwhile, pairwise
from typing import TYPE_CHECKING

from bot.reading.grids import Grid, grid_of, is_title_of, opens_with_title, tidied
from bot.reading.row_numbers import dice_named_in, numbering_of
from mechanics.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


_LINES_ABOVE = 2
_SENTENCE_ENDS = (".", "!", "?", "…", ")", "”", "»")
_STYLE_TAGS = ("b", "i", "u", "em", "strong", "sup", "sub", "small")


def markdown_grids(lines: list[str], name: str) -> list[Grid]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    # Markdown would take all that follows such a tag for HTML, up to a blank line.
    lines = ["" if line.startswith(("<div", "</div")) else line for line in lines]
    if lines[:1] == ["---"] and "---" in lines[1:]:
        # Front matter is no part of the text.
        lines = lines[lines.index("---", 1) + 1 :]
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
            headings[node.tag] = tidied(_text_of(node))
        elif node.type == "table":
            section.append(grid_of(list(_table_rows(node, lines)), name, is_ruled=True))
        elif node.type == "html_block":
            section.append(grid_of(_html_rows(node.content), name))
        elif node.type.endswith("_list"):
            section.append(Grid([[row] for row in _list_rows(node)]))
        else:
            section.append(_paragraph_grid(_lines_of(node), name))
    return grids + _section_grids(section, list(headings.values()), name)


def _blocks(parent: "SyntaxTreeNode") -> Iterator["SyntaxTreeNode"]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _blocks(node)
        else:
            yield node


def _html_rows(html: str) -> list[list[str]]:
    """Return the cells of a table in HTML. Refuse one that is cut short or merges rows."""
    if not html.startswith("<table"):
        return []
    if "</table>" not in html or "rowspan" in html:
        raise Refusal("table-html")
    rows = html.replace("<th", "<td").split("<tr")[1:]
    return [list(map(_untagged, row.split("<td")[1:])) for row in rows]


def _untagged(cell: str) -> str:
    """Return the text of what follows a cell's `<td`: `Un ogro` for `>Un <b>ogro</b></td>`."""
    return tidied(unescape(" ".join(part.partition(">")[2] for part in cell.split("<"))))


def _paragraph_grid(lines: list[str], name: str) -> Grid:
    """Return a paragraph's bare lines, or its cells if it is a table drawn with `+---+`."""
    rows = [line for line in lines if not line.startswith(("+-", "+="))]
    if rows != lines and all(row.startswith("|") for row in rows):
        return grid_of([list(map(tidied, row.strip("|").split("|"))) for row in rows], name)
    return Grid([[line] for line in lines], is_bare=True)


def _lines_of(node: "SyntaxTreeNode") -> list[str]:
    """Return the lines of a node's text, with none of Markdown's marks."""
    return list(filter(None, map(tidied, _text_of(node).split("\n"))))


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
            cells = [tidied(_text_of(cell)) for cell in row.children]
            dropped = map(tidied, escapedSplit(line.removeprefix("|"))[len(cells) :])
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
    parts = [part for part in _unwrapped(parts) if part.rows]
    grids: list[Grid] = []
    prose: list[str] = []
    for part in parts:
        lines = part.first_cells
        if part.is_bare:
            rows = list(dropwhile(lambda row: not numbering_of(row[0]), part.rows))
            numbered = len(list(filter(numbering_of, lines)))
            is_titled = len(lines) - _LINES_ABOVE <= numbered == len(rows) > 1
            if 2 * numbered <= len(lines) and not is_titled:
                prose += lines
                continue
            prose += lines[: -len(rows)]
            part = Grid(rows)

        if grids and _is_continued(grids[-1], part):
            if not part.titles:
                row = grids[-1].rows[-1]
                row[-1] += "".join(f" {line}" for line in prose if line != grids[-1].caption)
            grids[-1].rows += part.rows
        else:
            # The titles of a plain text's columns may stand between its die and its rows.
            above = list(filter(dice_named_in, prose[-_LINES_ABOVE:])) or prose
            caption = part.caption or "".join(above[-1:])
            grids.append(Grid(part.rows, part.titles, headings, caption, label=_label_in(prose)))
        prose = []

    grids = [grid for grid in grids if len(grid.rows) > 1 or grid.titles or grid.width > 1]
    return grids or _bare_grids(parts, headings, name)


def _label_in(prose: Sequence[str]) -> str:
    """Return the line above the titles of a plain text's columns, which are as `d100 Efecto`."""
    label, titles = ["", "", *prose][-2:]
    die, _, title = titles.partition(" ")
    is_titled = dice_named_in(die) and is_title_of("result", title)
    return label if is_titled and not label.endswith(_SENTENCE_ENDS) else ""


def _unwrapped(parts: list[Grid]) -> list[Grid]:
    """Return parts in which a numbered row that took several lines, as in a PDF, takes one."""
    lines = [line for part in parts if part.is_bare for line in part.first_cells]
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
    return [piece for part in parts for piece in _split_by_row(part, row_starts)]


def _opened_by(line: str) -> range | None:
    """Return the totals of the row that a line opens. `10 pies de ti.` only ends a sentence."""
    numbering = numbering_of(line)
    if numbering and not (numbering.typed.rstrip(",").isdigit() and numbering.text[:1].islower()):
        return numbering.span
    return None


def _split_by_row(part: Grid, row_starts: set[str]) -> list[Grid]:
    """Return each numbered row of a paragraph, and apart the lines that may title the next."""
    if not part.is_bare:
        return [part]
    row: list[str] = []
    loose = Grid([], is_bare=True)
    pieces = [loose]
    for line in part.first_cells:
        if line in row_starts:
            row = [line]
            loose = Grid([], is_bare=True)
            pieces += [Grid([row]), loose]
            continue
        loose.rows.append([line])
        is_mid_sentence = line[0].islower() and not dice_named_in(line.split()[0])
        if row and (is_mid_sentence or line.endswith(_SENTENCE_ENDS)):
            row[0] = " ".join(row + loose.first_cells)
            loose.rows.clear()
    return pieces


def _is_continued(grid: Grid, part: Grid) -> bool:
    """Say whether a part's numbers go on from those of the grid before it."""
    last, first = numbering_of(grid.rows[-1][0]), numbering_of(part.rows[0][0])
    if last and first and grid.titles == part.titles:
        return first.span.start > last.span.start
    return False


def _bare_grids(parts: list[Grid], headings: list[str], name: str) -> list[Grid]:
    """Return the lists that lines with no marks make. A title after a blank line begins another."""
    if {len(part.rows) for part in parts} == {1}:
        parts = [Grid([part.rows[0] for part in parts])]
    grids = []
    caption = ""
    for part in parts:
        first, *others = map(len, part.first_cells)
        is_headed = len(parts) > 1 and all(2 * first < other for other in others)
        if not others or is_headed or opens_with_title(part.first_cells, name):
            [caption] = part.rows.pop(0)
        if len(part.rows) > 1:
            grids.append(Grid(part.rows, [], headings, caption, is_bare=True))
            caption = ""
    return grids
