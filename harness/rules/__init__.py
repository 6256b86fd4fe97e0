"""Source in; flags out. Only the syntax tree is read, and nothing runs."""
