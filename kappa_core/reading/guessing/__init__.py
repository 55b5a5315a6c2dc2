"""From sheets to a plan: every shape proposes plans, one score ranks them, and doubt asks."""
