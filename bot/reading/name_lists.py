"""The holes that take a list of names: `Bruno, Elena y el goblin 1`."""

from dataclasses import dataclass

from bot.grammar.grammar import JOINT, Source
from bot.grammar.holes import Found, Known
from bot.grammar.tokens import MARK, NUMBER, Line
from bot.grammar.vocabulary import Names, listed_words
from bot.text.names import without_number
from bot.text.words import codes, word_set


@dataclass(frozen=True)
class Listed(Known):
    """One or more of the table's names, each with its article or without. Its value is a list."""

    def read(self, source: Source, at: int) -> Found:
        listed: list[str] = []
        end = at
        while at < len(source.line.tokens):
            found = self._copy_at(source, at, listed) or self._name_at(source, at)
            if found is None:
                break
            name, end = found
            listed.append(name)
            at = _skip("characters.joiners", source.line, end)
            if at == end:
                break
        return [(listed, end)] if listed else ()

    def write(self, value: object, names: Names, quoted: bool) -> str:
        assert isinstance(value, list)
        return ", ".join(Known.write(self, name, names, quoted) for name in value)

    def _copy_at(self, source: Source, at: int, listed: list[str]) -> tuple[str, int] | None:
        """Return the copy that only a number names, as in `al goblin 1 y al 2`, with its end."""
        tokens, vocabulary = source.line.tokens, self.choices(source.names)
        at = _skip("characters.articles", source.line, at)
        if not (listed and vocabulary and at < len(tokens) and tokens[at].kind == NUMBER):
            return None

        shared = without_number(listed[-1])
        name, end = f"{shared} {tokens[at].text}", at + 1
        if shared == listed[-1] or name not in vocabulary.shown:
            return None
        # In `al goblin 1 y 2 de daño`, it counts something else.
        if any(term.end > end for term in source.forms_at(at)):
            return None
        has_article = tokens[at - 1].text in word_set("characters.articles")
        return (name, end) if has_article or end == len(tokens) or _ends_name(source, end) else None

    def _name_at(self, source: Source, at: int) -> tuple[str, int] | None:
        """Return the name that starts at a token, with its end."""
        tokens, found = source.line.tokens, [*super().read(source, at)]
        if at < (after_article := _skip("characters.articles", source.line, at)) < len(tokens):
            found += super().read(source, after_article)
        found += self._ordinal_at(source, after_article)
        if not found:
            return None
        name, end = max(found, key=lambda each: each[1])
        # `a mi hermana` is not `a mí`.
        is_cut_short = source.line.text(at, end).lower() in word_set("common.binding")
        if is_cut_short and end < len(tokens) and not _ends_name(source, end):
            return None
        return name, end

    def _ordinal_at(self, source: Source, at: int) -> Found:
        """Find Lobo 2 in `al segundo lobo`. With no article, «segundo» is a word of attacks."""
        line, vocabulary = source.line, self.choices(source.names)
        if not (vocabulary and 0 < at < len(line.tokens) - 1 and line.is_binding(at - 1)):
            return ()
        number = codes("characters.ordinals").get(line.tokens[at].text)
        if number is None:
            return ()
        for _, end in vocabulary.find(line.tokens, at + 1):
            numbered = Line.of(f"{line.text(at + 1, end)} {number}").tokens
            return [(name, end) for name, n in vocabulary.find(numbered, 0) if n == len(numbered)]
        return ()


class OpenListed(Listed):
    """A list that also takes names that are not in the vocabulary, to be looked up later."""

    is_free = True

    def _name_at(self, source: Source, at: int) -> tuple[str, int] | None:
        known = super()._name_at(source, at)
        end = known[1] if known else at
        while end < len(source.line.tokens) and not _ends_name(source, end):
            end += 1
        source.spend(end - at)
        if known and known[1] == end:
            return known
        return (source.line.text(at, end), end) if end > at else None


def _skip(words: str, line: Line, at: int) -> int:
    """Return the end of one of the locale's listed words if it starts at a token, or that token."""
    found = listed_words(words).find(line.tokens, at) if at < len(line.tokens) else []
    return found[0][1] if found else at


def _ends_name(source: Source, at: int) -> bool:
    """Return whether a token begins a joining word, a `word:` or a declared form."""
    line = source.line
    if line.is_glued(at) and line.tokens[at].kind != MARK:
        return False
    if any(token.text == ":" for token in line.tokens[at : at + 2]):
        return True
    if _skip("characters.after-a-name", line, at) > at:
        return True
    return any(term.slot not in (JOINT, "bare-target") for term in source.forms_at(at))
