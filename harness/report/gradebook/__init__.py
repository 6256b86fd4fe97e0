"""A teacher's gradebook export: reading it, finding each submission's rows, and filling it in.

`sheet` reads the text, and `readers` tell which LMS wrote it and give a `layout`. `matching` finds
each submission's rows, `entries` decides what each row gets, and `export` writes the file.
"""

from harness.report.gradebook.export import Gradebook

__all__ = ["Gradebook"]
