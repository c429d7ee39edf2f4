import pytest

from mechanics.d6.rules import D6Rules
from mechanics.pools import HEALTH
from tests.samples import d6_sheet, edited


@pytest.mark.parametrize("feats", ["", "dote: recio"])
@pytest.mark.parametrize("points", [1, 8])
def test_typed_pv_are_the_maximum(points, feats):
    assert d6_sheet(f"Sectario pv{points} {feats}").size(HEALTH) == points


def test_losing_recio_leaves_at_least_one_pv():
    sheet = edited(d6_sheet("Sectario pv2 dote: recio"), "dote: -recio", D6Rules())
    assert sheet.size(HEALTH) == 1
