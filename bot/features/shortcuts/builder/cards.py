"""The frame that every game's steps are shown in."""

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, shelved
from bot.features.inventory.library.summaries import summary
from bot.features.shortcuts.builder.drafts import Draft, library_edit, library_gear
from bot.features.shortcuts.builder.presets import preset_labels
from bot.text.names import MAX_NAME
from bot.ui.building import Choice, Step
from bot.ui.card import MENU_ROOM, Button, Card, Form, Menu, Option, Question
from bot.ui.layout import lay_out
from bot.ui.markup import escape, join, unescape
from bot.ui.presses import Press
from bot.ui.refusals import problem_list
from bot.ui.style import sheet_facts, style_of
from bot.ui.words import has_message, say
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

# The line is the card's whole state. It is under a spoiler, for whoever cares to see it.
_COMMAND, _SPOILER = "/ficha crear ", "||"
# Begins the value of an option that edits nothing yet, and opens a further menu.
FURTHER = "?"
# The buttons that put a thing back share one row with the two that turn the page.
_MOST_DROPS = 3
# With more things than that, this opens a menu of them in place of those that add one.
_DROPPING = "drop"


class NameGiven(Press, code="name-given"):
    pass


class Build(Press, code="build"):
    """Applies `edit` and then whatever a menu has picked, and shows a step."""

    # The user id of whoever the GM builds it for, or 0.
    player: int
    step: int
    # Tells apart the menus of one message.
    menu: int = 0
    edit: str = ""


class Preset(Press, code="build-preset"):
    """One of the catalogue's ready-made characters, in place of the draft."""

    player: int
    number: int


class AskFor(Press, code="build-ask"):
    """Opens the form for what follows a key of the line, such as `tribu`."""

    player: int
    step: int
    key: str


class Answered(AskFor, code="build-answer"):
    pass


class Finish(Press, code="build-finish"):
    player: int
    is_forced: bool


def builder_card(draft: Draft, player: int, number: int = 0, further: str = "") -> Card:
    """Return the card of one step of a draft. Step -1, or any past the end, is the review."""
    game, problems = draft.game, draft.problems
    is_dropping = further == _DROPPING
    sheet = draft.character.sheet
    steps = style_of(game.rules.kind).steps(game, sheet, "" if is_dropping else further)
    # The game's own steps are followed by that of the gear, if there is any, and by the review.
    has_gear_step = draft.gear or shelved(game.library, Shelf.THING)
    last = len(steps) + 1 if has_gear_step else len(steps)
    if not 0 <= number < last:
        number, step = last, _review_step(draft)
    elif number == len(steps):
        step = _gear_step(draft, is_dropping)
    else:
        step = steps[number]

    buttons = [Button(text, Build(player, number, edit=edit)) for text, edit in step.edits]
    buttons += [Button(text, AskFor(player, number, key)) for text, key in step.forms]
    hint = None
    if number == 0:
        ready_made = preset_labels(game)
        buttons += [Button(escape(name), Preset(player, at)) for at, name in enumerate(ready_made)]
        hint = say("builder-presets") if ready_made else None
    else:
        buttons.append(Button(say("page-previous"), Build(player, number - 1)))
    if number < last:
        buttons.append(Button(say("page-next"), Build(player, number + 1), "primary"))
    elif problems:
        buttons.append(Button(say("builder-force"), Finish(player, True), "danger"))
    else:
        buttons.append(Button(say("builder-finish"), Finish(player, False), "success"))
    menus = [
        Menu(each.prompt, Build(player, number, at, each.clears), each.options, bool(each.clears))
        for at, each in enumerate(step.choices, 1)
    ]

    name = draft.character.name
    title = say("builder-title", name=name, number=number + 1, total=last + 1, title=step.title)
    # A line that is longer than anyone may type is of no use as a command.
    caption = say("builder-line" if len(draft.line) <= MAX_LENGTH else "builder-draft")
    line = f"-# {caption} {_SPOILER}{_COMMAND}{escape(draft.line)}{_SPOILER}"
    warning = [say("builder-problems"), problem_list(problems)] if problems else []
    lines = [title, line, *step.lines, hint, *warning]
    return Card(lines, [button for button in buttons if button.press.fits], menus)


def _gear_step(draft: Draft, is_dropping: bool) -> Step:
    facts = sheet_facts(draft.character.sheet, draft.game.rules)
    held = lay_out(fact for fact in facts if fact.section in ("abilities", "gear", "spells"))
    taken = [thing.value("name") for thing in draft.gear]
    menus = [
        Choice(say(f"builder-{kind}"), [library_option(each, draft.game) for each in left])
        for kind, entries in library_gear(draft).items()
        if (left := [definition for definition in entries if definition.name not in taken])
    ]
    drops = [(say("builder-drop", dote=name), library_edit(Shelf.THING, name)) for name in taken]
    lines = [say("builder-gear-help"), *held]
    if not draft.has_room_for_gear:
        menus = []
        lines.append(say("builder-gear-full"))

    if len(drops) > _MOST_DROPS and (is_dropping or not menus):
        # The newest are the last, so each one comes into a full menu as others leave it.
        options = [Option(label, edit) for label, edit in drops[-MENU_ROOM:]]
        adding = [(say("builder-add-more"), "")] if menus else []
        return Step(
            say("builder-gear"), lines, [Choice(say("builder-drop-which"), options)], adding
        )
    if len(drops) > _MOST_DROPS:
        drops = [(say("builder-drop-some"), f"{FURTHER}{_DROPPING}")]
    return Step(say("builder-gear"), lines, menus, drops)


def library_option(entry: Definition, game: AnyGame, is_chosen: bool = False) -> Option:
    """Return the menu option that takes an entry of the library."""
    about = join(summary(entry, game), entry.notes) or None
    return Option(escape(entry.name), library_edit(entry.shelf, entry.name), about, is_chosen)


def _review_step(draft: Draft) -> Step:
    # The dice of PV are still to be rolled.
    facts = [
        f for f in sheet_facts(draft.character.sheet, draft.game.rules) if f.section != "pools"
    ]
    return Step(say("builder-review"), [*lay_out(facts), say("builder-review-help")])


def shown_line(content: str) -> str:
    """Return the creation line under a card's title. Until 0.2.0 it was not under a spoiler."""
    for line in content.split("\n"):
        if line.startswith("-# ") and _COMMAND in line:
            return unescape(line.partition(_COMMAND)[2].removesuffix(_SPOILER))
    raise Refusal("button-gone")


def name_form() -> Form:
    question = Question(
        say("builder-name"), say("builder-name-example"), MAX_NAME, is_required=False
    )
    return Form(say("builder-start"), NameGiven(), [question])


def key_form(press: AskFor, name: str, modifiers: str) -> Form:
    """Return the form for what follows a key, such as a tribe, with its answers so far."""
    message = f"builder-form-{press.key}"
    questions = [Question(say("builder-name"), say(f"{message}.name"), MAX_NAME, answer=name)]
    if has_message(f"{message}.modifiers"):
        example = say(f"{message}.modifiers")
        questions.append(Question(say("builder-modifiers"), example, 60, False, modifiers))
    return Form(say(message), Answered(press.player, press.step, press.key), questions)
