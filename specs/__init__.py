"""The built-in assignments. They are loaded by path, as a teacher's own are."""
