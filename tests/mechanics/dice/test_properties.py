import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from mechanics.dice.limits import MAX_DICE, MAX_NUMBER, checked_bounds
from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome, roll
from mechanics.dice.source import FairDice
from mechanics.refusal import Refusal

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)
OUTCOMES = TypeAdapter(tuple[Outcome, ...])

scraps = st.sampled_from(
    re.findall(r"\S+| ", "d 3d 2d6 df d% 0 1 6 999 kh km dl ! e ro rr r mi t < > = + - * / ( ) [ ]")
    + re.findall(r"\S+", "{ } , x d66 ceil( abs( min")
)
pools = st.builds(
    "{}d{}{}{}{}{}".format,
    st.integers(3, 9),
    st.sampled_from([4, 6, 20, 1000]),
    st.sampled_from(["", "ro1", "rr<3"]),
    st.sampled_from(["", "!", "e=2"]),
    st.sampled_from(["", "kh2", "kl1", "dh1dl1"]),
    st.sampled_from(["", "mi2", "ma3", "t3"]),
)
functions = st.sampled_from(["", "", "ceil", "round", "abs"])
expressions = st.recursive(
    pools | st.sampled_from(["0", "2", "-7", "4df", "999999", "1d6[Frío]"]),
    lambda inner: (
        st.builds("{}({}{}{})".format, functions, inner, st.sampled_from("+-*/"), inner)
        | st.builds("{{{}, {}}}kh1".format, inner, inner)
    ),
    max_leaves=6,
)


@quick
@given(st.text() | st.lists(scraps, max_size=12).map("".join) | expressions, st.integers())
def test_any_text_is_refused_or_gives_a_result_that_can_be_stored(text, seed):
    try:
        notation = parse(text)
        outcomes = roll(notation, FairDice(random.Random(seed).randbytes))
    except Refusal as refusal:
        assert refusal.reason.startswith("dice-")  # noqa: PT017
        return
    low, high = checked_bounds(notation.expression)
    assert all(-MAX_NUMBER <= low <= outcome.total <= high <= MAX_NUMBER for outcome in outcomes)
    assert sum(len(list(outcome.faces())) for outcome in outcomes) <= MAX_DICE
    assert OUTCOMES.validate_json(OUTCOMES.dump_json(outcomes)) == outcomes


@quick
@given(pools, st.integers())
def test_a_pool_is_worth_its_faces_that_were_neither_rerolled_nor_dropped(text, seed):
    (outcome,) = roll(parse(text), FairDice(random.Random(seed).randbytes))
    (throw,) = outcome.throws
    struck = throw.rerolled + throw.dropped
    standing = [face for position, face in enumerate(throw.faces) if position not in struck]
    assert outcome.total == sum(map(throw.die.worth, standing))
