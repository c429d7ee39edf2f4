"""A character that was half built in a release can be finished today."""

import pytest

from bot.demo.posts import nested
from tests.properties.playing import use

pytestmark = pytest.mark.parametrize("upgraded_url", ["sqlite"], indirect=True)


async def test_every_step_that_was_open_goes_on_from_its_own_line(release, upgraded):
    steps = [
        (post, control)
        for post in release.messages
        for control in nested(post.components)
        if control.get("custom_id", "").startswith("build:")
    ]
    assert steps
    for post, control in steps:
        upgraded.discord.put_back(post)
        name = post.text.partition("/ficha crear ")[2].split()[0]
        assert f"||/ficha crear {name}" in await use(upgraded, post.only_for, post, control)
