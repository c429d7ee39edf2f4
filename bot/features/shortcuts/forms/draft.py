"""Hold a form that is being filled, and turn it into the line of its command."""

from collections.abc import Sequence

from bot.features.shortcuts.forms.pages import Entry, Page
from bot.features.shortcuts.forms.questions import Blank
from bot.grammar.grammar import HOLE, Grammar
from bot.grammar.reader import has_text, reads_as, write
from bot.grammar.terms import Term
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell
from bot.ui.fields import NONE, field_for
from bot.ui.markup import Markup
from mechanics.refusal import Refusal
from mechanics.sheet import without

# The name of the comment's field, among those of the command's options.
COMMENT = "#"
# The library keeps an entry's other terms if a line gives only these.
_ENTRY_HEADING = ("name", "price", "notes")


class Draft:
    """A form for one command. Its root page also has fields for the command's other options."""

    def __init__(self, draft_id: int, command_name: str, lead: str, root: Page) -> None:
        self.id = draft_id
        self.command_name = command_name
        # The word that its line begins with, if the command takes several kinds of line.
        self.lead = lead
        self.root = root
        self.has_card = False
        self.shows_line = False
        # What is being edited, and whether the command is sent only what changes in it.
        self.before: Sequence[Term] = ()
        self.sends_only_changes = False
        # What the edited thing has besides, which the form shows and cannot change.
        self.reminder: Markup | None = None
        # The pages that buttons have named, and the blanks of each Discord form that was opened.
        self.pages: list[Page] = []
        self.asked: dict[int, Sequence[Blank]] = {}

    def number_of(self, page: Page) -> int:
        """Return the number by which buttons name a page."""
        if page not in self.pages:
            self.pages.append(page)
        return self.pages.index(page)

    def extras(self) -> dict[str, Entry]:
        """Return the filled entries that are no part of the grammar: options, and the comment."""
        slots = self.root.grammar.by_name
        return {each.field.slot: each for each in self.root.filled if each.field.slot not in slots}

    def answered_options(self) -> dict[str, str]:
        """Return the command's options that the form has filled, as they were answered."""
        extras = without(self.extras(), COMMENT)
        return {name: entry.answers[entry.keys[0]] for name, entry in extras.items()}

    def to_line(self, names: Names) -> str:
        """Return the command's line, having checked that it reads as the form says."""
        grammar, terms = self.root.grammar, self.root.to_terms(names)
        subjects = [term for term in terms if term.slot in grammar.subjects]
        # Under another name, what was being edited is a new thing, and needs all its terms.
        if self.before and all(term in self.before for term in subjects):
            terms += self._removals(terms)
            if self.sends_only_changes:
                changes = [term for term in terms if term not in self.before]
                terms = changes + subjects if changes else []
        if not terms:
            raise Refusal("form-unchanged")

        line = f"{self.lead} {_write_checked(grammar, terms, names)}".strip()
        comment = self.extras().get(COMMENT)
        return f"{line} # {comment.to_term(names).value}" if comment else line

    def _removals(self, terms: Sequence[Term]) -> list[Term]:
        """Return the terms that take away what has been emptied, or refuse what none can."""
        grammar = self.root.grammar
        removals = []
        for old in self.before:
            field = field_for(grammar, old)
            values = [term.value for term in terms if term.slot == old.slot]
            is_kept = old.value in values if self.root.takes_several(field) else bool(values)
            if is_kept:
                continue
            if spellings := grammar.by_name[old.slot].forms.get(NONE):
                removals.append(Term(old.slot, NONE, dict.fromkeys(HOLE.findall(spellings[0]), "")))
            elif self.sends_only_changes or all(term.slot in _ENTRY_HEADING for term in terms):
                raise Refusal("form-kept", label=field.label.text)
        return removals


def _write_checked(grammar: Grammar, terms: Sequence[Term], names: Names) -> str:
    """Return the canonical line, or refuse terms that no line would be read as."""
    # A text takes the rest of the line as it is, with its own lines, so it needs no checking.
    texts = [term for term in terms if has_text(grammar, term)]
    others = [term for term in terms if term not in texts]
    line = write(grammar, others, names=names)
    if len(texts) > 1 or (others and not reads_as(grammar, line, others, names)):
        raise Refusal("form-unwritable")
    return grammar.between.join(filter(None, [line, spell(grammar, texts, names)]))
