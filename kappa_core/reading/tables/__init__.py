"""What the layouts of tables share: the header, what each column holds, and joining by unit."""
