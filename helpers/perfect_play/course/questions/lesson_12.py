"""The questions of lesson 12."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "chomp_position": Question(
        ask="Which of these is the best position for Chomp?",
        right="A tuple of the rows' lengths",
        choices={
            "A tuple of the bites so far": (
                "It fixes the future, but different histories leave the same bar, so a memo "
                "would never hit."
            ),
            "The number of squares left": (
                "Three squares in a row win for the mover, but three in an L shape lose. This is "
                "the mistake of keying on `remaining`."
            ),
            "A tuple of the rows' lengths": (
                "What is left of a row always starts at the left edge, so the lengths fix the "
                "whole shape."
            ),
        },
    ),
    "chomp_first": Question(
        ask="On which rectangular bars does the first player win?",
        right="All but the single square",
        choices={
            "Those with an even number of squares": (
                "A bite can take any number of squares. On a single row of three, bite off "
                "two and win."
            ),
            "Only the square ones": "We have just won on 2 rows of 3.",
            "All but the single square": (
                "The next cell checks 35 bars, and a short argument covers the rest."
            ),
        },
    ),
}
