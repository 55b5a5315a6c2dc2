"""One module per layout. Each has `read`, which gives a `Reading`, or None if it does not fit."""
