"""What people decide about marks: the log of it, and the pure functions that apply it."""
