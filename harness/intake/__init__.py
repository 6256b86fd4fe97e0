"""Files, folders, zips and LMS downloads in; submissions out."""
