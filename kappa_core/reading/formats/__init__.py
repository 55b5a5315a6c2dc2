"""From files, pasted text and Python objects to sheets of cells."""
