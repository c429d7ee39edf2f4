"""Rules about the source that keep secrecy in one place."""

import ast
from pathlib import Path

import pytest

import bot
from bot.core.corrections import Correctable
from bot.core.events import Event, SharedEvent
from bot.core.journal import Joinable
from bot.core.view import Redactable
from bot.features.dice.requests.answers import AsksForRolls
from bot.gateway.tree import import_features

ROOT = Path(bot.__file__).parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in ROOT.rglob("*.py")
}
OUTWARD = ("bot.ui", "bot.gateway", "discord")


def is_secrecy(node):
    """Return whether an expression is `Secrecy.X` or `x.secrecy`, or a collection of those."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(is_secrecy, node.elts))
    text = ast.unparse(node)
    return text.startswith("Secrecy.") or text.endswith((".secrecy", ".secrecy.value"))


def compares_secrecy(source):
    if "ecrecy" not in source:
        return False
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and any(map(is_secrecy, [node.left, *node.comparators])):
            return True
        if isinstance(node, ast.MatchValue) and is_secrecy(node.value):
            return True
    return False


def shows_the_truth(path, source):
    """Return whether a module that draws or talks to Discord reads `View.truth`."""
    is_outward = path.startswith(("ui/", "gateway/")) or any(
        f"from {each}" in source or f"import {each}" in source for each in OUTWARD
    )
    return is_outward and ".truth" in source


def test_only_one_module_compares_a_secrecy():
    assert [path for path in SOURCES if compares_secrecy(SOURCES[path])] == ["core/secrets.py"]


@pytest.mark.parametrize(
    "source",
    [
        "action.secrecy is Secrecy.OPEN",
        "kind in (Secrecy.OWN, Secrecy.BLIND)",
        "one.secrecy != other.secrecy",
        "match kind:\n case Secrecy.OPEN: pass",
    ],
)
def test_a_comparison_of_secrecy_is_found(source):
    assert compares_secrecy(source)


def test_nothing_that_draws_or_sends_reads_past_what_its_viewer_may_know():
    assert len(SOURCES) > 300
    assert [path for path, source in SOURCES.items() if shows_the_truth(path, source)] == []
    assert shows_the_truth("features/x/cards.py", "from bot.ui.card import Card\nview.truth")


@pytest.mark.parametrize("base", [SharedEvent, Joinable, AsksForRolls, Redactable, Correctable])
def test_an_event_with_a_hook_has_the_base_that_gets_it_called(base):
    import_features()
    own = {*vars(base), *base.__annotations__} - {*dir(base.__base__), "comment"}
    hooks = [name for name in own if not name.startswith("_")]
    hooked = [kind for kind in Event.KINDS.values() if any(hasattr(kind, name) for name in hooks)]
    assert hooked
    assert [kind for kind in hooked if not issubclass(kind, base)] == []


def test_an_event_with_a_character_has_it_among_its_subjects():
    import_features()
    kinds = Event.KINDS.values()
    with_who = [kind for kind in kinds if "who" in {*dir(kind), *kind.__dataclass_fields__}]
    assert with_who
    assert [kind for kind in with_who if kind.subjects is Event.subjects] == []
