"""One table's own game: its amendments to the standard rulebook."""
