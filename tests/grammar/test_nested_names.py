"""A new name in a nested grammar, and the words of the grammar around it."""

from dataclasses import replace

import pytest

from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, ListOf, Nested
from bot.grammar.reader import read
from mechanics.refusal import Refusal

INNER = Grammar("inner", [Slot("state.name", subject=True), Slot("state.end")], holes=HOLES)
LIST = Slot("thing.list", subject=True)
HEAVY = Slot("fantasia-thing.heavy", after="list")


def outer(*slots):
    return Grammar("outer", [LIST, *slots], holes={"things": ListOf(Nested(INNER))})


@pytest.mark.parametrize(("local", "name"), [(False, "placa"), (True, "placa pp rota")])
def test_a_local_slot_ends_no_nested_name(local, name):
    line = "placa pp rota" if local else "placa pp"
    reading = read(line, outer(replace(HEAVY, local=local)))
    assert reading.value("list")[0].value("name") == name


def test_the_quotes_that_are_offered_stop_at_a_nested_form():
    with pytest.raises(Refusal) as asked:
        read("trébol de 4 hojas 3 turnos", outer())
    assert '"trébol de 4 hojas" 3 turnos' in asked.value.fixes
