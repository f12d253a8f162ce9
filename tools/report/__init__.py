"""A recording as one page, a table or a TextGrid."""
