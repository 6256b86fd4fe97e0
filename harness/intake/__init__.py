"""Reads files, folders, archives and LMS downloads as submissions, and finds the program in each.

`discover` is the way in. It lists a path (`listing`, `unpacking`), and tells a class from one
student's work (`lms`, `class_folder`). A `Submission` is read only when it is graded: that takes
programs out of documents (`wrappers`), and gives `program` the files to choose from. `source` and
`salvage` parse them. Nothing here runs a student's code.
"""
