"""Numbers in, numbers out. docs/methods.md gives each formula and its source."""
