"""Applies a plan: gathers the cells that it names into variables. Nothing here guesses."""
