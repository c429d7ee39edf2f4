import re

import pytest

from mechanics.dice.notation import parse
from mechanics.dice.tokens import DICE_TERM
from mechanics.refusal import Refusal


@pytest.mark.parametrize(
    "term",
    "3d d20 d% df 4df 4d6kh3 1d6! 2d6r1 4d6xyz 3d6ro<3 3d6ro<=2 5d6!>4 1.5d6 1d6.5 2dados".split(),  # noqa: SIM905
)
def test_a_term_is_found_with_all_that_is_glued_to_it(term):
    assert re.findall(DICE_TERM, f"tiro {term} ahora") == [term]


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("de dano dif dado dfi d gd9 2do 2da", []),
        ("1d6+2d8-d4*3d/d%", ["1d6", "2d8", "d4", "3d", "d%"]),
        ("1d20>=15", ["1d20"]),
        ("6x4d6", ["4d6"]),
        ("(2d6)[fuego] 1d4.", ["2d6", "1d4"]),
    ],
)
def test_where_terms_begin_and_end(line, terms):
    assert re.findall(DICE_TERM, line) == terms


LIMITS = [
    ("999999999d", "too-many", []),
    ("500d6 + 501d6", "too-many", []),
    ("11x 100d6", "too-many", []),
    ("101x 1d6", "repeats", []),
    ("0x 1d6", "repeats", []),
    ("1d10001", "sides", []),
    ("1d0", "sides", []),
    ("0d6", "no-dice", []),
    ("(" * 21 + "1" + ")" * 21, "too-deep", []),
    ("1+" * 150 + "1", "too-long", []),
    ("1000000000000", "number-too-big", []),
    ("d10000*d10000*d10000/9", "number-too-big", []),
    ("-999999*1d6!*1000", "number-too-big", []),
    ("1d6mi1000000000000", "number-too-big", []),
]
IMPOSSIBLE = [
    ("1d/0", "zero-divisor", []),
    ("6/(1d6-3)", "zero-divisor", []),
    ("1d1!", "endless-explosion", []),
    ("1d6e<4e>3", "endless-explosion", []),
    ("1d6rr<7", "endless-reroll", []),
    ("1d2rr2rr1", "endless-reroll", []),
    ("1d6e7", "no-such-face", []),
    ("1d6rr>6", "no-such-face", []),
    ("4d6kh0", "nothing-kept", []),
    ("1d6d8", "nothing-kept", []),
    ("4d6km1", "no-middle", []),
    ("3d6!km1", "no-middle", []),
    ("1d6mi5ma2", "crossed-clamp", []),
    ("4df!", "fudge-operator", []),
    ("4d6ro1rr2", "operator-clash", ["4d6ro1", "4d6rr2"]),
]
SLIPS = [
    ("2d6 *)", "missing-value", []),
    ("2d6 +", "missing-value", ["2d6"]),
    ("2d6 ×\n", "missing-value", ["2d6"]),
    ("2d6 + * 2", "missing-value", []),
    ("((2d6 + 1", "brackets", ["((2d6 + 1))"]),
    ("2d6) + 1", "brackets", ["2d6 + 1"]),
    ("2d6 3", "missing-sign", ["2d6 + 3"]),
    ("2(1d6)", "missing-sign", ["2 * (1d6)", "2 + (1d6)"]),
    ("1 + 4d6xyz + 2", "unknown-operator", []),
    ("2d6dano", "unknown-operator", []),
    ("1d20 + 5 x3", "times-or-repeats", ["(1d20 + 5) * 3", "3x 1d20 + 5"]),
    ("2 d6", "missing-sign", ["2d6"]),
    ("2d6ro", "missing-number", []),
    ("2d6[fuego", "label", []),
    ("2d6 + ٣", "unexpected", []),
    ("1d6 * 1.5", "decimal", []),
    ("1.5d6", "decimal", []),
]
AVRAE = [
    ("4d6p1", "select-by-face", ["4d6dl1"]),
    ("4d6k>3", "select-by-face", []),
    ("4d6kh1kl1", "operator-clash", ["4d6kh1", "4d6kl1"]),
    ("4d6kh3ro1", "operator-order", ["4d6ro1kh3"]),
    ("1d6ra6", "other-explosion", []),
    ("(1d6, 1d8)ro1", "group", []),
    ("1d6 % 2", "arithmetic", []),
    ("1d20 + 2 < 5", "comparison", []),
]
DICE_MAIDEN = [
    ("6 4d6", "missing-sign", ["6x 4d6", "6 + 4d6"]),
    ("2d20 + 5 kh1", "loose-operator", ["2d20kh1 + 5"]),
    ("8d6 d4", "missing-sign", ["8d6 + d4", "8d6dl4"]),
    ("4d6r2", "which-reroll", ["4d6ro<=2", "4d6rr2"]),
    ("3d6e", "which-explosion", ["3d6!"]),
    ("3d10e8", "which-explosion", ["3d10e>=8", "3d10e=8"]),
    ("5d10t8f1", "other-count", []),
    ("5d10t8b1", "other-count", []),
    ("6d10tl6", "other-count", []),
    ("+d20 + 3", "advantage", ["2d20kh1 + 3", "+1d20 + 3"]),
    ("-d20", "advantage", ["2d20kl1", "-1d20"]),
    ("+d%", "advantage", ["2d%kl1", "+1d%"]),
]
ROLL20 = [
    ("2x 2d6r1[Fuego]", "which-reroll", ["2x 2d6ro1[Fuego]", "2x 2d6rr1[Fuego]"]),
    ("2d6r<2", "which-reroll", ["2d6rr<=2", "2d6rr<2", "2d6ro<=2"]),
    ("2d6ro<2", "strict-comparison", ["2d6ro<=2", "2d6ro1"]),
    ("3d6!>5", "which-explosion", ["3d6e>=5", "3d6e>5"]),
    ("1d6!3", "which-explosion", ["1d6e>=3", "1d6e=3"]),
    ("5d6!!", "other-explosion", ["5d6!"]),
    ("5d6!p", "other-explosion", []),
    ("3d6>5", "glued-comparison", ["3d6t5", "3d6 >= 6"]),
    ("1d20cs>18", "display-only", ["1d20"]),
    ("8d6sd", "display-only", ["8d6"]),
    ("{4d6}k1", "group", []),
    ("(2)d6", "computed", []),
    ("2d(6)", "computed", []),
    ("sqrt(1d6)", "arithmetic", []),
    ("1d6**2", "arithmetic", []),
    ("[[1d6]]", "label", []),
]


@pytest.mark.parametrize(
    ("text", "cause", "fixes"), LIMITS + IMPOSSIBLE + SLIPS + AVRAE + DICE_MAIDEN + ROLL20
)
def test_a_refusal_names_its_cause_and_offers_lines_that_work(text, cause, fixes):
    with pytest.raises(Refusal) as caught:
        parse(text)
    assert (caught.value.reason, list(caught.value.fixes)) == (f"dice-{cause}", fixes)
    for fix in fixes:
        notation, _, _difficulty = fix.partition(" >= ")
        assert parse(notation).tokens
