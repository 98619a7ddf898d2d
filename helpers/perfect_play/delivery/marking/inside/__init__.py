"""What runs beside a student's code, in the sandbox. Nothing that it reports is trusted."""
