"""The random player's quick games, and a fault put back for each oracle to find."""

import re
from dataclasses import replace

import pytest

from bot.core import secrets, timeline
from bot.features.amendments.undo import play as undo
from bot.features.data.campaigns import play
from bot.features.dice.rolls.play import Rolled
from bot.features.story.recap import cards as recap
from bot.games.own.game import OwnGame
from bot.gateway import showing, watching
from bot.gateway.registry import COMMANDS
from bot.gateway.tree import import_features
from mechanics.sheet import BaseSheet
from tests.properties.random_play import game
from tests.properties.random_play.game import GAMES, moves_of, played

STEPS = 120
OWN = game.FIRST_OWN_SEED
# Every game begins or ends with these.
AROUND_PLAY = {"mesa crear", "mesa exportar", "mesa importar"}


@pytest.mark.parametrize("seed", [8, 1, 2, 3, OWN + 1, OWN + 4])
async def test_the_oracles_hold(tmp_path, caplog, seed):
    # Twins may rightly part at any step, so the next seeds are played until a pair stays together.
    for each in range(seed, seed + 80, 8):
        (folder := tmp_path / str(each)).mkdir()
        games, compared = await played(each, folder, caplog, STEPS)
        assert games[0].watch.table.sequence > 30
        if compared > 30 or len(games) == 1:
            return
    pytest.fail("no twins stayed together for long enough to be compared")


def test_every_command_is_among_the_moves():
    import_features()
    lines = [line for name in GAMES for _, line in moves_of(name)]
    for top in COMMANDS.values():
        for command in getattr(top, "commands", [top]):
            typed = ".*".join(["/", *command.qualified_name.split()])
            is_typed = any(re.search(typed, line) for line in lines)
            assert is_typed or command.qualified_name in AROUND_PLAY, command.qualified_name


def keep_moves(patch, pattern):
    """Play only some moves, for a fault that would take many games to meet among them all."""

    def kept(name):
        return [move for move in moves_of(name) if re.search(pattern, move[1])]

    patch.setattr(game, "moves_of", kept)


def old_copies_stay_live(patch):
    edit = showing.sending.edit

    async def unless_a_pointer(interaction, location, card):
        if not (card and "⤵️" in card.text):
            await edit(interaction, location, card)

    patch.setattr(showing.sending, "edit", unless_a_pointer)


def private_copies_are_not_redrawn(patch):
    async def nothing(interaction, card_id):
        pass

    patch.setattr(showing, "redraw_private_copies", nothing)


def later_harm_counts_only_as_far_as_it_fitted(patch):
    def replayed(sheet, reserve, before, after):
        return sheet.moved(reserve, before.used - after.used)

    patch.setattr(BaseSheet, "with_move_replayed", replayed)
    keep_moves(patch, r"^gm> /(ajustar «pv|deshacer «ajustar / t)")


def nobody_is_whispered_to(patch):
    patch.setattr(
        showing, "WATCHERS", [w for w in showing.WATCHERS if w is not watching.tell_players]
    )
    keep_moves(patch, "secreto:sí")


def a_hidden_difficulty_is_in_the_history(patch):
    sight = secrets.sight

    def generous(table, action, viewer):
        seen = sight(table, action, viewer)
        return secrets.Sight.FULL if viewer and seen is secrets.Sight.TOTAL else seen

    patch.setattr(secrets, "sight", generous)
    keep_moves(patch, "oculta:dificultad")


def a_private_thread_is_in_everyones_recap(patch):
    patch.setattr(recap, "can_find_card", lambda *_: True)
    keep_moves(patch, "private:")


def an_export_drops_the_notes(patch):
    for_export = play.for_export

    def forgetful(table, gm):
        cast = [replace(each, notes="") for each in table.all_characters]
        return for_export(table.with_characters(*cast), gm)

    patch.setattr(play, "for_export", forgetful)


def a_refusal_names_the_action_itself(patch):
    def blocked(story, action, target):
        raise timeline.Blocked(target.id)

    patch.setattr(undo, "_check_nothing_builds_on", blocked)


def a_sheet_forgets_its(field):
    def fault(patch):
        fitted = OwnGame.fitted

        def forgetful(self, sheet):
            kept = {k: v for k, v in getattr(sheet, field).items() if k in self.rules.numbers}
            return fitted(self, replace(sheet, **{field: kept}))

        patch.setattr(OwnGame, "fitted", forgetful)
        keep_moves(patch, "THE_SCORE_RULE|THE_POOL_RULE")

    fault.__name__ = f"a_sheet_forgets_its_{field}"
    return fault


def a_roll_loses_a_removed_score(patch):
    redacted_for = Rolled.redacted_for

    def without_lost_scores(self, view):
        kept = [each for each in self.roll.modifiers if each.source in view.rules.numbers]
        return redacted_for(replace(self, roll=replace(self.roll, modifiers=tuple(kept))), view)

    patch.setattr(Rolled, "redacted_for", without_lost_scores)
    keep_moves(patch, "THE_SCORE_RULE")


FAULTS = [
    (old_copies_stay_live, 2, "several live messages"),
    (private_copies_are_not_redrawn, 2, "a private copy is stale"),
    (later_harm_counts_only_as_far_as_it_fitted, 4, r"has \d+ of \w+, and not"),
    (nobody_is_whispered_to, 11, "was sent nothing"),
    (a_hidden_difficulty_is_in_the_history, 56, "a secret shows"),
    (a_private_thread_is_in_everyones_recap, 56, "a secret shows"),
    (an_export_drops_the_notes, 18, "other sheets"),
    (a_refusal_names_the_action_itself, 2, "round in a circle"),
    (a_sheet_forgets_its("scores"), OWN + 5, "new rules cost a sheet"),
    (a_sheet_forgets_its("pools"), OWN + 5, "new rules cost a sheet"),
    (a_roll_loses_a_removed_score, OWN + 5, "new rules changed a past roll"),
]


@pytest.mark.parametrize(("fault", "seed", "found"), FAULTS, ids=[f[0].__name__ for f in FAULTS])
async def test_each_oracle_finds_its_fault(tmp_path, caplog, monkeypatch, fault, seed, found):
    import_features()
    fault(monkeypatch)

    async def some_games():
        # New moves change every game, so the next seeds of the same kind are tried too.
        for each in range(seed, seed + 80, 8):
            (folder := tmp_path / str(each)).mkdir()
            await played(each, folder, caplog, STEPS)

    with pytest.raises(AssertionError, match=found):
        await some_games()
