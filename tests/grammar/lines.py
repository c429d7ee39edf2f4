"""Make up terms and lines from the declarations of the commands' grammars."""

from dataclasses import dataclass
from random import Random

from bot.games.d6.reading.feats import OwnWay
from bot.games.own.reading.things import Damage
from bot.games.own.system.holes import Bound, Formula, OutcomeLabel
from bot.gateway.syntax import Syntax, syntaxes
from bot.gateway.tree import import_features
from bot.grammar.grammar import HOLE, Grammar
from bot.grammar.holes import ListOf, Nested, Notation, Number, OneToken, Passage, Rest
from bot.grammar.new_names import NewName
from bot.grammar.reader import read
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import LINK
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell_term, spellings_of
from bot.reading.attacks import SixSided
from bot.reading.encounters import NameBeforeColon
from bot.reading.name_lists import Listed
from bot.reading.prices import Money
from bot.reading.sheet_holes import Blank
from bot.reading.thing_names import LeadingCount
from mechanics.refusal import Refusal

# It is no word of any grammar, nor near one.
JUNK = "zuxqo"
PLAIN_NAMES = ("Brújula", "Ojo de tigre", "Nube gris", "O'Hara", "Sala 7")
# These hold declared words, numbers and marks, so most grammars need them in quotes.
AWKWARD_NAMES = ("Daga +1", "Fuerza y honor", "3 deseos", "pv", "Nota: roja", "Tiro en secreto")
_TRIES = 60


@dataclass
class Maker:
    """Makes up what one grammar of one command reads, at a table with these names."""

    command: str
    syntax: Syntax
    grammar: Grammar
    names: Names
    random: Random
    new_names: tuple[str, ...] = PLAIN_NAMES

    def __str__(self):
        return f"/{self.command} ({self.grammar.name})"

    def read(self, line):
        """Return the reading of a line, or None if it is asked about."""
        try:
            return read(line, self.grammar, names=self.names)
        except Refusal:
            return None

    def terms(self, grammar=None):
        """Return terms that lack no slot, in the order of their slots."""
        grammar = grammar or self.grammar
        offered = [slot for slot in grammar.slots if slot.is_offered]
        for _ in range(_TRIES):
            wanted = self.random.choices(offered, k=self.random.randint(1, 4))
            subjects = [slot for slot in offered if slot.subject]
            if subjects and not any(slot.subject for slot in wanted):
                wanted.append(self.random.choice(subjects))
            terms = []
            for slot in sorted(wanted, key=offered.index):
                if grammar.is_open(slot.name, terms) and (term := self._term(grammar, slot)):
                    terms.append(term)
            if terms and not grammar.lacking(terms):
                return terms
        raise AssertionError(f"no terms can be made for {grammar.name}")

    def _term(self, grammar, slot):
        code = self.random.choice([*slot.forms])
        holes = HOLE.findall(self.random.choice(slot.forms[code]))
        values = {hole: self._value(grammar.holes[hole]) for hole in holes}
        return None if None in values.values() else Term(slot.name, code, values)

    def _value(self, hole):
        """Return a value for a hole, or None if the table has no name for it."""
        if isinstance(hole, Nested):
            return Reading(self.terms(hole.grammar))
        if isinstance(hole, ListOf):
            values = [self._value(hole.each) for _ in range(self.random.randint(1, 2))]
            # An effect takes in all that may be one more change, so its thing must close the list.
            if isinstance(values[0], Reading) and any(any(t.parts()) for t in values[0].terms):
                del values[1:]
            return None if None in values else values
        values = self._samples(hole)
        return self.random.choice(values) if values else None

    def _samples(self, hole):
        if isinstance(hole, Formula):
            named = (
                ["$/2"]
                if isinstance(hole, Bound)
                else ["10 + Nivel", "1d20 + $", "(4 - Ojo de tigre) / 2"]
            )
            return ["3", "12", *named]
        if hasattr(hole, "key") or hole.choices(self.names) is not None:
            choices = hole.choices(self.names)
            values = [*choices.shown] if choices else []
            return [[each] for each in values] if isinstance(hole, Listed) else values
        if isinstance(hole, Number):
            signs = (1, -1) if hole.may_be_signed or hole.must_be_signed else (1,)
            numbers = [sign * size for sign in signs for size in (1, 2, 3, 7, 12)]
            return [each for each in numbers if hole.least <= each <= hole.most]
        if isinstance(hole, Notation):
            return ["2d6", "1d6+2", *["3"] * hole.may_lack_dice]
        if isinstance(hole, OneToken):
            return ["https://example.org/a.png" if hole.kind == LINK else "salitre"]
        if isinstance(hole, NameBeforeColon):
            # A table's or an encounter's name ends at its colon, in quotes or not.
            return PLAIN_NAMES
        samples = {
            NewName: self.new_names,
            Rest: ["vino del norte"],
            Passage: ["vino del norte"],
            SixSided: [1, 3],
            LeadingCount: [2, 12],
            Money: ["gil", "piezas de oro"],
            OwnWay: ["garfio"],
            Blank: [""],
            Damage: ["3", "1d8 + DES"],
            OutcomeLabel: ["Éxito parcial", "Sí, pero…", "¡Pifia!"],
        }
        [values] = [values for kind, values in samples.items() if isinstance(hole, kind)]
        return values

    def any_line(self):
        """Return some terms in any of their spellings, and now and then in another order."""
        terms, texts = self.terms(), []
        if self.random.random() < 0.3:
            terms[1:] = self.random.sample(terms[1:], len(terms) - 1)
        for term in terms:
            spelling = self.random.choice(spellings_of(self.grammar, term))
            texts.append(spell_term(self.grammar, term, self.names, spelling=spelling))
        return self.grammar.between.join(texts)

    def valid_lines(self, count):
        """Yield lines of which every word is read, each with its reading."""
        for _ in range(count):
            for _ in range(_TRIES):
                reading = self.read(line := self.any_line())
                if reading and not reading.unread:
                    yield line, reading
                    break
            else:
                raise AssertionError(f"{self} reads none of its own lines, such as {line!r}")

    def whole(self, line):
        """Return a line as the command takes it."""
        return f"{self.syntax.lead} {line}".strip()


def makers(ctx, seed):
    """Yield a maker for each grammar of each command at a table."""
    import_features()
    for command, kinds in syntaxes(ctx.table.rules.kind).items():
        for syntax in kinds:
            names = syntax.names_at(ctx, {})
            for grammar in syntax.grammars:
                random = Random(f"{seed} {command} {grammar.name}")
                yield Maker(command, syntax, grammar, names, random)


def with_word(line, word):
    """Return the line with a word put in at each of its spaces, and at each end."""
    words = line.split()
    return [" ".join([*words[:at], word, *words[at:]]) for at in range(len(words) + 1)]


# Each of these, many times over, gives a reader much to try.
PIECES = (
    "x2 ",
    "y ",
    "2 ",
    "a ",
    "+1 ",
    "1d6+",
    "(",
    "(1",
    ", ",
    "a y ",
    "de ",
    "1d ",
    '"a" ',
    "a-",
)
PIECES += ("zu ", "fuerz ", "1;", "[a]", "{1,", "e\u0301", "||", "1d6 ", "-")


def hard_lines(maker, length):
    """Yield lines of a length that repeat one piece: alone, after a valid line, and before it."""
    [(valid, _)] = maker.valid_lines(1)
    length -= len(maker.whole("x")) - 1
    own = [maker.any_line() + joint for joint in (" ", ", ", " y ")]
    for piece in (*PIECES, *own):
        filler = piece * length
        yield filler[:length]
        yield f"{valid} {filler}"[:length]
        yield f"{filler} {valid}"[-length:]
