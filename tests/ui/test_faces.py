import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.faces import write_faces
from bot.ui.markup import escape
from mechanics.dice.notation import parse
from mechanics.dice.roll import roll
from mechanics.dice.source import FairDice, ScriptedDice


def written(text, faces, room=1000):
    dice = ScriptedDice(faces)
    (outcome,) = roll(parse(text), dice)
    assert not dice.coming, "faces were left over"
    return write_faces(outcome, room)


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d", [3, 2], "3 + 2"),
        ("3d-1", [3, 2, 6], "3d6 (3 + 2 + 6) − 1"),
        ("d% + -1", [57], "1d100 (57) + −1"),
        ("(2d6 + 3) * 2 / 4", [3, 2], "(2d6 (3 + 2) + 3) × 2 ÷ 4"),
        ("2d6[Fuego] - 1d8 [frío]", [3, 2, 8], "2d6 (3 + 2) [Fuego] − 1d8 (8) [frío]"),
        ("3d6km1", [2, 4, 6], "~~2~~ **4** ~~6~~"),
        ("2d20kh1 + 5", [3, 17], "2d20kh1 (~~3~~ **17**) + 5"),
        ("2d6!", [6, 3, 6, 1], "6! + 6! + 1 + 3"),
        ("2d6ro1", [1, 3, 4], "~~1~~ **4** **3**"),
        ("2d6ro<3", [3, 4], "2d6ro≤2 (3 + 4)"),
        ("1d6e>4", [5, 4], "1d6e≥5 (5! + 4)"),
        ("3d6mi2ma5", [1, 3, 6], "1→2 + 3 + 6→5"),
        ("1d6ro1mi3", [1, 2], "~~1~~ **2→3**"),
        ("3d6t5", [5, 4, 6], "**5**✓ 4 **6**✓"),
        ("3d6kl2t5", [5, 4, 6], "**5**✓ 4 ~~6~~"),
        ("4df", [1, 2, 3, 3], "−1 0 +1 +1"),
    ],
)
def test_faces_show_what_happened(text, faces, expected):
    assert written(text, faces) == expected


def test_a_label_cannot_bring_its_own_markup():
    label = "**@everyone_ `\\"
    assert written(f"1d6[{label}]", [4]) == f"1d6 (4) [{escape(label)}]"


@pytest.mark.parametrize(
    ("room", "expected"),
    [
        (45, "6d6 (1 + 2 + 3 + 4 + 5 + 6) + 2d8 (7 + 8) + 5"),
        (44, "6d6 (1 + 2 + 3 + 4 + …) + 2d8 (7 + 8) + 5"),
        (29, "6d6 (1 + …) + 2d8 (7 + 8) + 5"),
        (21, "6d6 (…) + 2d8 (…) + 5"),
        (12, "6d6 (…) + …"),
        (1, "…"),
        (0, ""),
    ],
)
def test_the_longest_throw_gives_up_its_faces_first(room, expected):
    assert written("6d6 + 2d8 + 5", range(1, 9), room) == expected


def test_a_label_too_long_to_fit_does_not_hide_the_faces():
    assert written(f"2d6[{'a' * 200}] + 1", [3, 2], room=50) == "2d6 (3 + 2) + 1…"


terms = st.sampled_from(
    ["7", "-1d20", "150d6", "40d100kh9", "9d6ro<3!", "30d10t8", "4df", "(2d6mi2 * 3)[Frío]"]
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(terms, min_size=1, max_size=6), st.integers(0, 600), st.integers())
def test_faces_fit_their_room_with_no_markup_left_open(terms, room, seed):
    (outcome,) = roll(parse("+".join(terms)), FairDice(random.Random(seed).randbytes))
    whole, text = write_faces(outcome, 100_000), write_faces(outcome, room)

    assert len(text) <= room
    assert not set("*~[]") & set(re.sub(r"(\*\*|~~)\d+!?\1|\[Frío\]", "", text))
    assert text == whole if len(whole) <= room else "…" in text or room == 0
