"""The questions of lesson 16."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "two_limits": Question(
        ask="A problem has up to 1,000 recipes, each made from some of 12 ingredients. What is "
        "the state most likely to hold?",
        right="A subset of the ingredients",
        choices={
            "A subset of the recipes": "You choose recipes, but 1,000 bits are far too many.",
            "A subset of the ingredients": (
                "Look for the limit that is oddly small. 4,096 masks, each with 1,000 recipes to "
                "try, make about 4 million steps."
            ),
            "An interval of the recipes": (
                "There are few enough of those, but an interval helps only if things lie in a "
                "row, and their neighbours matter."
            ),
        },
    ),
    "memo_changes_it": Question(
        ask="Your brute force is right. You give it a memo, and `compare` finds an input on which "
        "the answer has changed. What do you suspect first?",
        right="The key leaves something out",
        choices={
            "The base case is wrong": "The brute force has the same base case, and it is right.",
            "The key holds too much": "That makes a memo slow, but never wrong.",
            "The key leaves something out": (
                "Two situations with different answers are sharing an entry. Ask again what a "
                "friend would need to be told."
            ),
        },
    ),
}
