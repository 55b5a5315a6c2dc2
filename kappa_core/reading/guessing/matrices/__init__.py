"""The parts of a printed matrix: its counts, labels and totals."""
