"""Marking handed-in notebooks by running them.

`handed_in` reads the files and zips, and `notebooks` tells what they hold. `students` tells whose
they are, from the names of `platforms` and from the `class_list`. `processes` gives each notebook
to a `sandbox` of its own, where the modules of `inside` run it from the top. Its `marks` come back
as JSON, `journal` keeps them while the rest are marked, and `results` and `pages` show them.

Homework of one's own is made in `setting`. `for_credit` marks it in two runs, of which `credit` is
the one that decides the points. `command` joins these up.
"""
