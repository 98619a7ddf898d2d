"""Marking a folder of handed-in lessons by running their answers. This is no sandbox.

`handed_in` reads the files, and `answers` cuts out of each just the `statements` that one exercise
needs. `processes` gives every answer to a `worker` of its own, and `marks` and `page` hold and show
what came of them. `command` joins these up.
"""
