"""From bytes to `Ratings`: files give sheets, a layout gives variables, labels give categories."""
