"""Results in; terminal text, pages and gradebooks out."""
