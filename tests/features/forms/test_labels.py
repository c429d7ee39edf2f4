"""Every offered slot has a label, and every field and group of every form can be filled."""

import pytest

from bot.core.context import Context
from bot.core.registry import System
from bot.features.shortcuts.forms import questions
from bot.features.shortcuts.forms.cards import form_card
from bot.features.shortcuts.forms.options import CommandDraft
from bot.features.shortcuts.forms.pages import Page
from bot.gateway.calls import Call
from bot.gateway.syntax import syntaxes
from bot.gateway.tree import import_features
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.ui.card import MENU_ROOM
from bot.ui.fields import fields_of, hole_label, labels, usage_lines, with_nested
from mechanics.refusal import Refusal
from tests.properties.playing import table_of

import_features()
EVERY_GRAMMAR = [
    grammar
    for game in System
    for own in syntaxes(game).values()
    for syntax in own
    for grammar in with_nested(*syntax.grammars)
]
TABLES = {
    "d6": """
        gm> /mesa crear d6 nombre:La casa
        gm> /mesa ajustes técnicas Pilotar
        gm> /biblioteca guardar horror Profundo 5d
        gm> /biblioteca guardar pnj Sectario pv8
        gm> /biblioteca guardar dote Nervios de acero voluntad+1
        dice> 4
        gm> /ficha crear Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate
        gm> /equipo poner Katana arma mediana, Botiquín efecto: pv +1d
        """,
    "fantasia": """
        gm> /mesa crear fantasia nombre:Cristales
        gm> /biblioteca guardar pnj Goblin pv8
        gm> /ficha crear Terra men1 agi1 sue1
        gm> /equipo poner Espada 2d, Poción efecto: pv +2d
        """,
    "propio": """
        gm> /mesa crear propio nombre:Mareas
        gm> [d20]
        gm> /biblioteca guardar pnj Pirata fue9
        gm> /ficha crear Mara fue9
        gm> /equipo poner Espada con FUE daño: 1d8, Poción efecto: vida +2d4
        """,
}
# A walk that tries fewer of a game's fields than these has missed some forms.
FEWEST_FIELDS = {"d6": 300, "fantasia": 300, "propio": 150}
# What a person might answer, for the holes that take no plain name.
ANSWERS = {"d": "2d", "damage": "2d+1", "dice": "2d6+3", "link": "https://example.org/a.png"}
ANSWERS |= dict.fromkeys(["amount", "count", "int", "n", "points", "signed", "target"], "7")
ANSWERS |= dict.fromkeys(["value", "low", "high", "modifier"], "2")


def test_an_offered_slot_with_no_label_is_an_error():
    with pytest.raises(KeyError, match=r"roll\.advantage"):
        fields_of(Grammar("unlabelled", [Slot("roll.advantage")], holes=HOLES))


@pytest.mark.parametrize("grammar", dict.fromkeys(EVERY_GRAMMAR), ids=lambda each: each.name)
def test_every_offered_slot_and_hole_has_a_label(grammar):
    fields = fields_of(grammar)
    assert len(usage_lines(grammar, MENU_ROOM)) == len({field.label.text for field in fields}) > 0
    for field in fields:
        assert all(hole_label(hole).text for hole in field.holes)
        assert len(set(field.codes.values())) == len(field.codes) <= MENU_ROOM
    # Fields that share a label are taken for one, so they must fill one slot.
    assert len({(f.label.text, f.slot) for f in fields}) == len({f.label.text for f in fields})


def test_no_label_is_left_over():
    slots = [(grammar, slot) for grammar in EVERY_GRAMMAR for slot in grammar.slots]
    used = {slot.section for _, slot in slots if slot.is_offered}
    used |= {f"{grammar.name} {slot.name}" for grammar, slot in slots}
    assert labels()["slots"].keys() - used == set()
    names = {grammar.name for grammar in EVERY_GRAMMAR}
    assert {key.split()[-1] for key in [*labels()["groups"], *labels()["more-groups"]]} <= names


@pytest.fixture(params=TABLES)
def game(request):
    return request.param


@pytest.fixture
async def forms(game, console):
    """A maker of each command's blank form, with the names that the GM has for it."""
    await console.play(TABLES[game])
    table = await table_of(console)
    ctx = Context(table=table, actor=table.member(table.gms[0]))
    commands = {each.qualified_name: each for each in console.bot.tree.walk_commands()}

    def maker(name, syntax):
        draft = CommandDraft(1, Call(commands[name], {}), syntax)
        return draft, draft.names_at(ctx)

    own = syntaxes(game)
    return [lambda n=name, s=syntax: maker(n, s) for name in own for syntax in own[name]]


def fill(page, field, names, code=None):
    """Answer a field as a person might, and then whatever its page must have besides."""
    entry = page.add(field)
    if entry.page:
        complete(entry.page, names)
    for key in () if entry.page else entry.keys:
        choices = questions.choices_of(field, key, names)
        entry.answers[key] = code or next(iter(choices), None) or ANSWERS.get(key, "Zafiro")
    return entry


def complete(page, names):
    for _ in page.fields:
        filled = {each.field.slot for each in page.filled}
        slots = page.grammar.by_name
        wanted = [slots[s].needs or slots[s].after for s in filled & slots.keys()]
        wanted = [each for each in wanted if each and each not in filled]
        if not wanted and filled.isdisjoint(page.grammar.subjects):
            wanted = page.grammar.subjects
        usable = [f for f in page.offered if f.slot in wanted and not page.rival_of(f)]
        if not usable:
            return
        fill(page, usable[0], names)


def routes(page, seen=()):
    """Yield each field, with the numbers of the nested fields that lead to it."""
    for number, field in enumerate(page.fields):
        if field in page.offered:
            yield (number,)
            if field.inner and field.inner not in seen:
                for rest in routes(Page(field.inner), (*seen, field.inner)):
                    yield number, *rest


async def test_every_field_gives_a_line_that_reads_as_it_was_filled(game, forms):
    wrong, tried = [], 0
    for blank in forms:
        for *outer, last in routes(blank()[0].root):
            draft, names = blank()
            pages = [draft.root]
            for number in outer:
                pages.append(pages[-1].add(pages[-1].fields[number]).page)
            field = pages[-1].fields[last]
            if not questions.can_be_filled(field, names):
                continue
            fill(pages[-1], field, names)
            for page in reversed(pages):
                complete(page, names)
            tried += 1
            try:
                draft.to_line(names)
            except Refusal as refusal:
                if refusal.reason != "form-unchanged":
                    wrong.append((draft.root.title, form_card(draft, draft.root, names).text))
    assert tried > FEWEST_FIELDS[game]
    assert not wrong, "\n".join(map(str, wrong))


async def test_every_group_fits_one_discord_form_and_names_real_fields(forms):
    for blank in forms:
        draft, names = blank()
        nested = with_nested(draft.root.grammar)[1:]
        for page in draft.root, *(Page(each, parent=draft.root) for each in nested):
            for group in questions.groups_of(draft.command_name, page).values():
                asked = [
                    each.question(names) for each in questions.group_blanks(page, group, names)
                ]
                assert len(asked) <= questions.MOST_QUESTIONS, (draft.root.title, group)
                assert len({each.label for each in asked}) == len(asked), (draft.root.title, group)
                slots = {field.slot for field in page.fields}
                assert {route.split()[0].split(",")[0] for route in group} <= slots
            assert len(page.offered) <= MENU_ROOM, (draft.root.title, page.grammar.name)
