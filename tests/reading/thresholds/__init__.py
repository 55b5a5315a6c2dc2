"""What is read on each side of the numbers that decide it."""
