"""The data on show as a table, and the edits that put its reading right."""
