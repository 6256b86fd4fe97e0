"""The marking desk: a results folder, served to the tutors who settle and mark it."""
