"""A folder for each problem: its rules, solver, views, inputs and named mistakes."""
