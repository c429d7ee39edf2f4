"""The fields that a table's own game adds to a sheet's file."""

from bot.features.characters.sheet_files.format import SheetFiles

FILES = SheetFiles()
