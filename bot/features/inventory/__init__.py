"""Things: carried, kept in the library, or bought."""
