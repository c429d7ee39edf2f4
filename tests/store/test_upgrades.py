"""What version 1 stored of a roll: its faces, in the order of a card, and its line."""

import pytest
from pydantic_core import to_jsonable_python

from bot.core.dice import Replay
from bot.core.table import Table
from bot.store.upgrades import FileUpgrade
from bot.store.upgrades.roll_lines import stored_intent
from mechanics.d6.rules import D6Rules
from mechanics.dice.source import ScriptedDice
from mechanics.sums import Sum


@pytest.mark.parametrize(
    ("notation", "faces"),
    [
        ("2d6+1d8", [1, 2, 7]),
        ("3d6!", [6, 2, 6, 3, 4]),
        ("2d6!", [6, 6, 6, 1, 2]),
        ("3d6rr1", [1, 5, 1, 1, 4, 3]),
        ("2x 2d6!", [6, 1, 2, 3, 6, 4]),
    ],
)
def test_the_dice_of_an_old_roll_give_that_roll_again(notation, faces):
    roll = Sum(notation=notation).thrown(dice := ScriptedDice(faces))
    assert not dice.coming
    event = {"roll": to_jsonable_python(roll), "line": notation, "who": None}
    record = {"id": 1, "kind": "rolled", "event": event, "changes": [], "amends": None}

    [record] = FileUpgrade(1).card([record], Table(id=1, guild_id=1, name="", rules=D6Rules()))

    assert roll.unthrown().thrown(Replay(record["dice"])) == roll


@pytest.mark.parametrize(
    ("line", "scores", "bonus", "difficulty"),
    [
        ("men con +1", ("men", "con"), 1, None),
        ("salto el foso fis atl +1 dif 7", ("fis", "atl"), 1, 7),
        ("2d6+fis # golpe en 2 tiempos", ("fis",), 0, None),
    ],
)
def test_a_plain_old_line_means_what_it_did(line, scores, bonus, difficulty):
    intent = stored_intent(line, D6Rules(), None)
    assert (intent.scores, intent.bonus, intent.difficulty) == (scores, bonus, difficulty)


@pytest.mark.parametrize(
    "line", ["7 reflejos", "2d6 soc reflejos", "fis atl menos uno por la lluvia"]
)
def test_any_other_old_line_gets_no_intent(line):
    assert stored_intent(line, D6Rules(), None) is None


def test_an_old_request_whose_line_is_in_doubt_takes_no_more_answers():
    plan = to_jsonable_python(Sum(notation="2d6")) | {"modifiers": [{"source": "soc", "value": 0}]}
    table, closed = Table(id=1, guild_id=1, name="", rules=D6Rules()), []
    for line in "2d6+soc", "2d6 soc reflejos":
        event = {"plan": plan, "line": line, "is_impossible": False, "is_closed": False}
        record = {"id": 1, "kind": "requested", "event": event, "changes": [], "amends": None}
        closed.append(FileUpgrade(1).card([record], table)[0]["event"]["is_closed"])
    assert closed == [False, True]
