"""Marking a folder of handed-in lessons by running them.

`handed_in` reads the files and zips, `students` tells whose they are, and `notebooks` which lessons
they hold. `processes` gives each notebook to a `sandbox` of its own, where the modules of `inside`
run it from the top. Its `marks` come back as JSON, `journal` keeps them while the rest are marked,
and `spreadsheet` and `pages` show them. `command` joins these up.
"""
