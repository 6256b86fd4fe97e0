"""Works out an assignment's [wording] from a sample of its output, as a teacher pastes it.

`reading` is the way in. `pasted` cleans the text, `keys` finds what was typed, and the assignment's
own reader splits it into runs. `fitting` then plays those on the reference with a marker for each
message (`slots`), gives the sample's lines to the markers (`placing`), learns each message's text
(`templates`), and plays the runs again with those texts to prove them (`replay`).
"""
