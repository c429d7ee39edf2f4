"""What must hold when a table changes its own rules, or undoes such a change."""

from bot.core.view import View
from bot.ui.actions import render_action
from mechanics.own.formulas import name_key
from mechanics.own.rules import PoolRule, Role, ScoreRule
from mechanics.own.sheet import Values

# The kinds of event whose cards show a roll.
ROLLS = {"rolled", "challenged", "countered", "attacked", "used"}


class RuleChanges:
    def __init__(self, watch):
        self.watch = watch
        # By character, kind and name: each score and pool as it was when it last had a rule.
        self._last_seen = {}
        # The size and the start that each pool first had, which no amendment makes it forget.
        self._first_frames = {}
        # The pools, by character and name, that have not always had one size and one role.
        self.unsettled = set()
        self.health_pool = ""
        # The pools that have become the health pool, or have stopped being it.
        self._recast_pools = set()

    def check(self):
        before, table = self.watch.before, self.watch.table
        if table.rules.kind != "propio":
            return
        numbers = dict(_numbers_at(table))
        self._forget_what_was_amended()
        if before.rules.lines != table.rules.lines:
            self.no_sheet_pays(numbers)
            self.past_rolls_stay()
        self._note_unsettled_pools(numbers)
        self._last_seen |= numbers

    def no_sheet_pays(self, numbers):
        """Every score and pool is as it was, even one whose rule has been away."""
        before, table = self.watch.before, self.watch.table
        assert table.characters.keys() == before.characters.keys(), "new rules cost a character"
        for id_, character in table.characters.items():
            for field in ("things", "conditions", "affinities"):
                was = getattr(before.characters[id_].sheet, field)
                assert getattr(character.sheet, field) == was, f"new rules cost a sheet its {field}"

        for key in numbers.keys() & self._last_seen.keys():
            (was, old_frame), (now, frame) = self._last_seen[key], numbers[key]
            id_, kind, name = key
            if kind == "pool":
                # Another maximum, or another start, rightly moves what is left.
                is_kept = now == was or frame != old_frame
            else:
                # A number that nobody typed follows its rule's start.
                is_kept = now == was or (was, now) == (old_frame, frame)
            who = table.characters[id_].name
            assert is_kept, f"new rules cost a sheet: {who} had {was} in {name}, and has {now}"

    def past_rolls_stay(self):
        """Every roll reads as it did, for the table and for each of its members."""
        before, table = self.watch.before, self.watch.table
        for story in self.watch.stories.values():
            for action in [each for each in story.actions.values() if each.event.kind in ROLLS]:
                for viewer in (None, *before.members.values()):
                    cards = [
                        render_action(View.at(each, story, action.id, viewer).whole)
                        for each in (before, table)
                    ]
                    was, now = [card and card.text for card in cards]
                    assert now == was, f"new rules changed a past roll:\n{was}\n\n{now}"

    def _forget_what_was_amended(self):
        """An undo or a correction may reach a number that is out of sight."""
        for entry, story in self.watch.new_entries:
            if story.root.event.kind == "rules-changed" or entry.id in story.actions:
                continue
            for key in [change.key for change in entry.changes if change.key[0] == "characters"]:
                self._last_seen = {
                    (id_, kind, name): seen
                    for (id_, kind, name), seen in self._last_seen.items()
                    if id_ != int(key[1]) or (len(key) > 4 and name != name_key(key[4]))
                }

    def _note_unsettled_pools(self, numbers):
        for key, (_, frame) in numbers.items():
            if key[1] == "pool" and self._first_frames.setdefault(key, frame) != frame:
                self.unsettled.add((key[0], key[2]))

        before, table = self.watch.before, self.watch.table
        was, now = [each.rules.roles.get(Role.HEALTH, "") for each in (before, table)]
        if now != was:
            self._recast_pools |= {name_key(was), name_key(now)}
        self.unsettled |= {(id_, pool) for id_ in table.characters for pool in self._recast_pools}
        self.health_pool = now


def _numbers_at(table):
    """Yield each typed number with its start, and each pool's points with its size and start."""
    for id_, character in table.characters.items():
        sheet = character.sheet
        bare = Values(table.rules, sheet, ())
        for rule in table.rules.all(ScoreRule):
            yield (id_, "score", name_key(rule.name)), (bare.of(rule.name), rule.start)
        for rule in table.rules.all(PoolRule):
            frame = sheet.size(rule.name), rule.starts_at
            yield (id_, "pool", name_key(rule.name)), (sheet.left(rule.name), frame)
            if not rule.formula:
                yield (id_, "maximum", name_key(rule.name)), (bare.of(rule.name), rule.low)
