"""Works out an assignment's [wording] from a sample of its output, as a teacher pastes it."""
