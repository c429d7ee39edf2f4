"""A table's own rules, their changes, and the ways to write them."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from bot.core.context import Context
from bot.core.view import View
from bot.games.own.system.grammars import GRAMMARS, lead_of
from bot.games.own.system.play import RulesChanged, own_rules
from bot.games.own.system.reading import write_rule
from bot.games.own.system.texts import write_text
from bot.text.prose import FORM_MARK, MAX_PROSE
from bot.ui.actions import Run, render_event
from bot.ui.card import (
    FRAMED_ROOM,
    MENU_ROOM,
    Button,
    Card,
    File,
    Form,
    Menu,
    Option,
    Question,
    page_buttons,
)
from bot.ui.fields import title_of
from bot.ui.markup import Markup, escape, file_stem, join, width
from bot.ui.presses import Press
from bot.ui.steps import (
    StartingPoint,
    new_character_button,
    own_scores_button,
    starting_buttons,
)
from bot.ui.words import say, say_plain
from mechanics.dice.limits import MAX_LENGTH
from mechanics.own.changing import MAX_RULES
from mechanics.own.rules import Group, NumberRule, OutcomeRule, OwnRules, Rule, ScoreRule
from mechanics.refusal import Refusal

PUT = "sistema poner"
# What a page leaves for its title and its notes.
_PAGE_ROOM = FRAMED_ROOM - 400
# What a proposal lists of each kind of change.
_MOST_LISTED = 12


class ShowRules(Press, code="rules"):
    page: int = 0


class EditRule(Press, code="rule-edit"):
    """A menu whose values are those of `rule_id`."""


class RemoveRule(Press, code="rule-remove"):
    """A menu whose values are those of `rule_id`."""


class OpenText(Press, code="rules-text"):
    """Opens the text box: for more rules or, if it `is_whole`, with all of them to edit."""

    is_whole: bool
    # Whether it starts with the text that was last refused.
    is_retry: bool = False


class TextSent(Press, code="rules-typed"):
    is_whole: bool


class ScoresSent(Press, code="rules-scores-typed"):
    """The answers of `scores_form`."""


class Confirm(Press, code="rules-confirm"):
    """Carries out one of the ways that a proposal offers."""

    proposal: int
    way: int


def rule_id(rule: Rule) -> str:
    """Return what names a rule in a menu, wherever later changes move it."""
    return str(crc32(write_rule(rule).encode()))


def rule_with_id(rules: OwnRules, wanted: str) -> Rule:
    """Return the rule that a menu names, or refuse one that has changed since."""
    for rule in rules.lines:
        if rule_id(rule) == wanted:
            return rule
    raise Refusal("button-stale")


def _item(rule: Rule) -> Markup:
    return Markup(f"- {escape(write_rule(rule))}")


def rules_card(ctx: Context, page: int = 0) -> Card:
    """Return a page of the table's rules. The GM's has the controls that change them."""
    rules = own_rules(ctx)
    title = say("rules-title", name=ctx.table.name, count=len(rules.lines), limit=MAX_RULES)
    add = Button(say("rules-add"), Run(PUT, FORM_MARK), "primary")
    if not rules.lines and ctx.is_gm:
        return Card([title, say("step-own-rules")], [*starting_buttons(), add])
    if not rules.lines:
        return Card([title, say("rules-none")])

    pages = _paginate(rules.lines)
    page = max(0, min(page, len(pages) - 1))
    shown = pages[page]
    lines = [title, *map(_item, shown)]
    if sum(isinstance(rule, OutcomeRule) for rule in shown) > 1:
        lines.append(say("rules-order"))
    if len(pages) > 1:
        lines.append(say("page-number", number=page + 1, total=len(pages)))
    turns = page_buttons(ShowRules, page, len(pages))
    if not ctx.is_gm:
        return Card(lines, turns, overflows=True)

    buttons = [
        add,
        Button(say("form-edit"), OpenText(is_whole=True)),
        Button(say("rules-export"), Run("sistema exportar", "")),
    ]
    options = [Option(escape(write_rule(rule)), rule_id(rule)) for rule in shown]
    menus = [
        Menu(say("rules-edit-one"), EditRule(), options),
        Menu(say("rules-remove-some"), RemoveRule(), options, takes_many=True),
    ]
    return Card(lines, buttons + turns, menus, overflows=True)


def _paginate(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Return the rules in pages, each of which fits in a card and in a menu."""
    pages: list[list[Rule]] = [[]]
    used = 0
    for rule in rules:
        size = width(_item(rule)) + 1
        if len(pages[-1]) == MENU_ROOM or used + size > _PAGE_ROOM:
            pages.append([])
            used = 0
        pages[-1].append(rule)
        used += size
    return pages


def kinds_card() -> Card:
    """Return the ways to add rules: a form for each kind, and the two that take several."""
    options = []
    for kind, grammar in GRAMMARS.items():
        title = title_of(grammar, f"{PUT} {lead_of(kind)}")
        options.append(Option(title, f"{lead_of(kind)} {FORM_MARK}", say(f"rules-kind.{kind}")))
    buttons = [own_scores_button(), Button(say("rules-several"), OpenText(is_whole=False))]
    return Card([say("rules-which")], buttons, [Menu(say("rules-kinds"), Run(PUT, ""), options)])


def text_form(is_whole: bool, text: str) -> Form:
    """Return the text box, or refuse a text that it would cut."""
    if width(text) > MAX_PROSE:
        raise Refusal("rules-too-long-to-edit", limit=MAX_PROSE)
    label, example = say("rules-text"), say("rules-text.example")
    question = Question(label, example, MAX_PROSE, answer=text, is_long=True)
    return Form(say("rules-edit" if is_whole else "rules-several"), TextSent(is_whole), [question])


def scores_form(asks_for_dice: bool, answers: Sequence[str] = ()) -> Form:
    """Return the form for a GM's own attributes and skills, and for the dice if there are none."""
    attributes, skills, dice = [*answers, "", "", ""][:3]
    questions = [
        Question(say(message), say(f"{message}.example"), MAX_LENGTH, False, answer)
        for message, answer in (("rules-attributes", attributes), ("rules-skills", skills))
    ]
    if asks_for_dice:
        chosen = dice or StartingPoint.BANDS
        options = [
            Option(say(f"rules-dice.{each}"), each, is_chosen=each == chosen)
            for each in StartingPoint
        ]
        questions.append(Question(say("rules-dice"), "", MAX_LENGTH, options=options))
    return Form(say("step-own-scores"), ScoresSent(), questions)


def export_card(ctx: Context) -> Card:
    """Return the rules in a text file."""
    rules = own_rules(ctx)
    if not rules.lines:
        raise Refusal("no-rules")
    heading = say_plain("rules-file-heading", name=ctx.table.name)
    name = file_stem(say_plain("rules-file-name", name=ctx.table.name))
    file = File(f"{name}.txt", f"{heading}\n{write_text(rules.lines)}\n".encode())
    return Card([say("rules-exported", count=len(rules.lines))], files=[file])


@render_event.register
def render_rules_changed(event: RulesChanged, view: View) -> Card:
    buttons = [Button(say("rules-see"), Run("sistema ver", ""))]
    if any(isinstance(rule, ScoreRule) and rule.group is not Group.VALUES for rule in event.added):
        buttons.insert(0, new_character_button())
    changes = list(_describe_changes(event, "rules-done", MAX_RULES)) or [say("rules-reordered")]
    return Card(changes, buttons)


def proposal_card(proposal: int, event: RulesChanged, may_only_add: bool) -> Card:
    """Return what a change would do. `may_only_add` offers it without its removals too."""
    buttons = [Button(say("rules-confirm"), Confirm(proposal, 0), "danger")]
    if may_only_add:
        buttons.append(Button(say("rules-only-add"), Confirm(proposal, 1), "primary"))
    lines = [
        say("rules-proposal"),
        say("rules-lowers-pools") if event.lowers_pools else None,
        *_describe_changes(event, "rules-would", _MOST_LISTED),
    ]
    return Card(lines, buttons, overflows=True)


def _describe_changes(event: RulesChanged, message: str, most: int) -> Iterator[Markup]:
    """Yield what a change loses, and then what it adds. `message` has the headings."""
    sections = {
        "removed": [escape(write_rule(rule)) for rule in event.removed],
        "replaced": [
            say("rules-replacement", old=write_rule(old), new=write_rule(new))
            for old, new in event.replaced
        ],
        "added": [escape(write_rule(rule)) for rule in event.added],
    }
    for name, items in sections.items():
        heading = say(f"{message}.{name}", count=len(items))
        if len(items) == 1:
            yield join(heading, items[0], by=": ")
        elif items:
            yield heading
            yield from (Markup(f"- {item}") for item in items[:most])
        if len(items) > most:
            yield say("rules-more", count=len(items) - most)
    if any(isinstance(rule, NumberRule) for rule in event.removed):
        yield say("rules-numbers-kept")
