import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.markup import Markup, escape, flatten, unescape
from bot.ui.words import say

UNSEEN = "\u200b"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone", f"@{UNSEEN}everyone"),
        ("<@&1>", f"\\<@{UNSEEN}&1>"),
        ("**Ana_", "\\*\\*Ana\\_"),
        ("[x](http://a.b)", f"\\[x\\](http:{UNSEEN}//a.b)"),
        ("discord.gg/x", f"discord.gg{UNSEEN}/x"),
        ("`a` ||b ~~c~~ \\", "\\`a\\` \\|\\|b \\~\\~c\\~\\~ \\\\"),
        ("||*a*|| b||", "||\\*a\\*|| b\\|\\|"),
        ("# a", "\\# a"),
        ("> a", "\\> a"),
        ("-# a", "\\-# a"),
        ("12. a", "12\\. a"),
    ],
)
def test_users_text_is_neither_markup_nor_a_mention_nor_a_link(typed, sent):
    assert escape(typed) == sent


@settings(max_examples=200, derandomize=True, database=None)
@given(st.text("a1 \\*_~`|[]<>@#-.:/", max_size=12))
def test_escaped_text_reads_back_as_it_was_typed(text):
    assert unescape(escape(text)) == flatten(escape(text)) == text


def test_a_sentence_tells_markup_from_the_same_text_typed():
    assert say("quoted", text=Markup("**a**")) == "«**a**»"
    assert say("quoted", text="**a**") == "«\\*\\*a\\*\\*»"
