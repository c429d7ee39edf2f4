"""A word that two slots declare goes to the one that yields less."""

import pytest

from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, Known
from bot.grammar.reader import read
from bot.grammar.vocabulary import Vocabulary

LINE = Grammar(
    "yielding",
    [
        Slot("attack.arm"),
        Slot("d6-attack.weapon", yields=1),
        Slot("attack.thing", yields=2),
    ],
    holes=HOLES | {"arm": Known("arm"), "thing": Known("thing")},
)
NAMES = {
    "arm": Vocabulary.of(["Pistola"]),
    "thing": Vocabulary.of(["Pistola", "Rifle", "Rifle de juguete"]),
}


@pytest.mark.parametrize(
    ("line", "slot"), [("pistola", "arm"), ("rifle", "weapon"), ("rifle de juguete", "thing")]
)
def test_a_slot_yields_unless_it_reads_more(line, slot):
    assert [term.slot for term in read(line, LINE, names=NAMES).terms] == [slot]
