"""What the page shows, as trees that its script only has to draw."""
