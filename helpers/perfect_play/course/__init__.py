"""A file for each lesson, with its exercises and questions; and the worksheets."""
