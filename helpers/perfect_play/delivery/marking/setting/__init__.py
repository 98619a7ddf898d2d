"""Homework of a lecturer's own. All of this runs outside the sandbox.

`assignment` reads their file, `cases` draws the inputs and answers them, `accepting` makes an
`accept` fit for students to see, and `handout` writes the notebook.
"""
