"""From bytes to `Ratings`: files give sheets, a plan gives variables, labels give categories."""
