"""The mistakes that the checker can name, each recognized by what the code does."""
