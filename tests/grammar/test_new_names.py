"""Where a name that nobody has declared may end."""

from bot.grammar.covering import Scan
from bot.grammar.new_names import NewName
from bot.grammar.tokens import Line
from bot.reading.states import STATE


def test_a_name_never_ends_at_an_apostrophe_inside_a_word():
    scan = Scan(STATE, Line.of("O'Hara"), {})
    assert NewName().read(scan, 0) == [("O'Hara", 3)]
