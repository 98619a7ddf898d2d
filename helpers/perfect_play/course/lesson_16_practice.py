"""Lesson 16: twelve problems from a blank page. Their hints follow the steps of lesson 13."""

from perfect_play.course.lesson_13_finding_the_state import MAKE_A_TABLE
from perfect_play.problems.assorted import inputs, reasons, solutions
from perfect_play.problems.assorted.inputs import drawn, letters, rows, texts
from perfect_play.tutor.exercise import Exercise, source_of
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Section, Words

LESSON = "16_practice"

EXERCISES = (
    Exercise(
        name="digit_duel",
        lesson=LESSON,
        hints=(
            "The limits: 20,000 allows a few steps for each number, but not a recursion that "
            "is thousands of calls deep.",
            "The sentence and the state: `wins[k]` says whether the mover wins when the board "
            "shows k. Nothing else about the past matters.",
            "The recipe: k wins if one of its two moves leaves a loss. 0 loses. Moves make the "
            "number smaller, so fill the table upward. `str(k)` gives the digits.",
        ),
        solution=source_of(solutions.digit_duel),
        explanation="A game whose position is one number, as in lesson 01. The moves depend on "
        "the position, so there is no simple pattern, but the rule is the same. It costs O(n).",
        reference=solutions.digit_duel,
        inputs=counts(1, 130, 209, 345, 1000, 1987, 20_000),
        evidence=reasons.digit_duel,
        if_slow=MAKE_A_TABLE,
    ),
    Exercise(
        name="cheese_shop",
        lesson=LESSON,
        hints=(
            "The limits: 150 is too many for subsets, and allows a state of two numbers. The "
            "decision is which end to sell today.",
            "The sentence and the state: `takings(i, j)` is the most that `cheeses[i..j]` can "
            "still bring in. Does your friend need to be told the day?",
            "The recipe: the day is 1 more than the number sold. Take the better end: today's "
            "price, plus the takings from the rest. An empty shelf brings in 0.",
        ),
        solution=source_of(solutions.cheese_shop),
        explanation="An interval that loses an end. Its length fixes the day, so the day adds no "
        "states. With no opponent, the rest is added, not subtracted. It costs O(n²).",
        reference=solutions.cheese_shop,
        inputs=rows((5, 8, 20), 1, 99, [5, 9, 1, 1, 6], drawn(150, 1, 99)),
        evidence=reasons.cheese_shop,
    ),
    Exercise(
        name="count_schedules",
        lesson=LESSON,
        hints=(
            "The limits: 12 tasks have 479 million orders, but only 4,096 subsets. The decision "
            "is which task to do next.",
            "The sentence and the state: `ways[mask]` counts the orders in which the tasks in "
            "the mask can be done first. What may come next does not depend on their order.",
            "The recipe: a task may come next if it is not in the mask, and all that it waits "
            "for are. Add `ways[mask]` to the larger mask. Mask 0 holds 1, so count up.",
        ),
        solution=source_of(solutions.count_schedules),
        explanation="Counting over masks. Rules that contradict each other need no special "
        "case: the full mask is never reached, and keeps its 0. It costs O(n·2ⁿ).",
        reference=solutions.count_schedules,
        inputs=inputs.SCHEDULES,
        evidence=reasons.count_schedules,
    ),
    Exercise(
        name="keep_or_give",
        lesson=LESSON,
        hints=(
            "The limits: 5,000 slices suggest a state of one number, and a loop in place of a "
            "recursion.",
            "The sentence and the state: `margin[i]` is the margin on `slices[i:]` for whoever "
            "holds the knife. It need not say who that is.",
            "The recipe: if you keep the slice, `margin[i + 1]` is your opponent's, so subtract "
            "it. If you give the slice, it counts against you, but `margin[i + 1]` is yours.",
        ),
        solution=source_of(solutions.keep_or_give),
        explanation="A game in which turns need not alternate. The minus sign belongs to a change "
        "of mover, so it appears only when the knife changes hands. It costs O(n).",
        reference=solutions.keep_or_give,
        inputs=rows((5, 8, 20), 1, 99, drawn(5000, 1, 99)),
        evidence=reasons.keep_or_give,
        if_slow=MAKE_A_TABLE,
    ),
    Exercise(
        name="pair_rounds",
        lesson=LESSON,
        hints=(
            "The limits: 12 numbers suggest subsets. The decision is which two to take in this "
            "round.",
            "The sentence and the state: `score(mask)` is the most that can still be scored once "
            "the numbers in the mask have gone. The count of its bits gives the round.",
            "The recipe: try every pair of unused numbers. Add the round times their `gcd` to "
            "the score of the mask with both bits on. The full mask scores 0.",
        ),
        solution="from math import gcd\n" + source_of(solutions.pair_rounds),
        explanation="A mask in which a move sets two bits. Saving the best pair for the last "
        "round can spoil two other pairs, so greed fails. It costs O(n²·2ⁿ).",
        reference=solutions.pair_rounds,
        inputs=rows((4, 6, 9), 1, 99, [12, 18, 8, 45], drawn(12, 1, 99), longest=8).where(
            lambda numbers: len(numbers) % 2 == 0
        ),
        evidence=reasons.pair_rounds,
    ),
    Exercise(
        name="leftovers",
        lesson=LESSON,
        hints=(
            "The limits: 150 numbers allow a state of two indices. The decision is which end "
            "to drop.",
            "The sentence and the state: `margin[i][j]` is the mover's margin on `row[i..j]`. "
            "The scores so far do not belong in it.",
            "The recipe: an option is the sum of what you leave, minus the margin of what you "
            "leave. Prefix sums give the first. A single number has margin 0.",
        ),
        solution=source_of(solutions.leftovers),
        explanation="A game on an interval. The two scores no longer have a fixed sum, but each "
        "player plays for the margin, so one number still serves both. It costs O(n²).",
        reference=solutions.leftovers,
        inputs=rows((5, 8, 20), 1, 99, [5, 3, 1, 4, 2], drawn(150, 1, 99)),
        evidence=reasons.leftovers,
        methods=("stoneGameVII",),
    ),
    Exercise(
        name="word_chain",
        lesson=LESSON,
        hints=(
            "The limits: 11 words suggest subsets, with room for something more. Would a friend "
            "who knew only which words were used know the legal moves?",
            "The sentence and the state: `margin(letter, mask)` is the mover's margin when the "
            "words in the mask are used, and the next must start with this letter.",
            "The recipe: an option is a word's length, minus the margin of what it leaves. With "
            "no option the margin is 0. A player who can move must, even at a loss.",
        ),
        solution=source_of(solutions.word_chain),
        explanation="A game on a mask and a place, like the tour with an opponent. The last "
        "letter is all that matters of the last word. It costs O(n²·2ⁿ) at most.",
        reference=solutions.word_chain,
        inputs=inputs.WORDS,
        evidence=reasons.word_chain,
    ),
    Exercise(
        name="heirlooms",
        lesson=LESSON,
        hints=(
            "The limits: any item may be taken, so a state would be a subset, and 500 items "
            "rule that out. There must be a rule. Write the brute force, and look for it.",
            "The decision: taking an item gains you its worth to you, and also denies your "
            "opponent its worth to them. How far does the margin swing on who gets it?",
            "It swings by `first[i] + second[i]`, for either player. Try always taking the "
            "largest swing, and hold that to your brute force with `compare`.",
        ),
        solution=source_of(solutions.heirlooms),
        explanation="This one needs no table. Pretend that the second player starts with "
        "everything: each item that the first takes then adds both its worths to the margin. So "
        "both are picking from one heap of swings. By always taking the largest, the first gets "
        "at least the 1st, 3rd, 5th… largest, and the second at least the 2nd, 4th, 6th…, so "
        "neither can do better.",
        reference=solutions.heirlooms,
        inputs=inputs.WORTHS,
        evidence=reasons.heirlooms,
        if_slow=(
            Words("No memo can hold every subset of this many items. Look for a rule."),
            Section("13_finding_the_state", "When it does not apply"),
        ),
    ),
    Exercise(
        name="lighter_half",
        lesson=LESSON,
        hints=(
            "The limits: 50 numbers allow a state of two indices with a loop inside. The "
            "decision is where to cut.",
            "The sentence and the state: `score(i, j)` is the most that can still be scored "
            "from `row[i..j]`. What you keep is always such a stretch.",
            "The recipe: for each cut, add the lighter part's sum to that part's own score. If "
            "the sums are equal, try both parts. A single number scores 0.",
        ),
        solution=source_of(solutions.lighter_half),
        explanation="A split point, of which only one half is played on. The most even cut "
        "scores most now, but may leave a part that cuts badly. It costs O(n³).",
        reference=solutions.lighter_half,
        inputs=rows(
            (5, 10, 20),
            0,
            99,
            [6, 3, 3],
            [3, 3, 6],
            [2, 2, 3, 5],
            drawn(50, 0, 99),
            [0] * 24 + [7, 7] + [0] * 24,
        ),
        evidence=reasons.lighter_half,
        methods=("stoneGameV",),
    ),
    Exercise(
        name="cheapest_kits",
        lesson=LESSON,
        hints=(
            "The limits: there are two. 40 kits have too many subsets, but 10 tools do not.",
            "The sentence and the state: `paid[mask]` is the least that buys just the tools in "
            "the mask. Your friend need not know which kits they came in.",
            "The recipe: turn each kit into a mask. Buying it leads from `mask` to `mask | kit`. "
            "Mask 0 costs 0, and the others start dearer than any answer. Count the masks up.",
            "If you recurse, skip any kit that adds no new tool: it leads back to the same mask.",
        ),
        solution=source_of(solutions.cheapest_kits),
        explanation="The mask is of what you need, not of what you choose from. A kit bought "
        "twice only wastes money, so nothing has to forbid it. It costs O(kits·2ⁿ).",
        reference=solutions.cheapest_kits,
        inputs=inputs.SHOPS,
        evidence=reasons.cheapest_kits,
    ),
    Exercise(
        name="clear_pairs",
        lesson=LESSON,
        hints=(
            "The limits: 50 tiles allow intervals with a loop inside. But the first removal "
            "joins the two sides, so think about the last.",
            "The sentence and the state: `most(i, j)` is the most tiles that can be removed from "
            "`tiles[i..j]` by itself. When can tiles i and j go as a pair?",
            "They can if they are close enough, and everything between them can go: that is, if "
            "`most(i + 1, j - 1)` is `j - i - 1`.",
            "The recipe: if the ends do not go as a pair, there is a split point that no pair "
            "straddles. Try each `most(i, k) + most(k + 1, j)`. Fewer than two tiles give 0.",
        ),
        solution=source_of(solutions.clear_pairs),
        explanation="Matching ends and a split point in one recurrence. Pairs nest like "
        "brackets, so either one pair encloses the whole interval, or the interval falls into "
        "two independent parts. It costs O(n³).",
        reference=solutions.clear_pairs,
        inputs=rows(
            (5, 6, 7, 9),
            1,
            9,
            [5, 6, 7, 4],
            [3, 4, 5, 6, 2, 9],
            drawn(50, 1, 9),
            [*drawn(49, 1, 3), 9],
        ),
        evidence=reasons.clear_pairs,
    ),
    Exercise(
        name="fewest_strokes",
        lesson=LESSON,
        hints=(
            "The limits: 50 planks allow intervals with a loop inside. Do not put the paint "
            "that is already on the fence into the state.",
            "The sentence and the state: `strokes(i, j)` is the fewest strokes that paint "
            "`fence[i..j]` by itself. The stroke that colours plank i may as well go on first.",
            "If planks i and j want the same colour, that first stroke can run on to j for "
            "nothing, underneath all the others. So plank j is free.",
            "The recipe: equal ends give `strokes(i, j - 1)`. Otherwise try every split, "
            "`strokes(i, k) + strokes(k + 1, j)`. One plank takes one stroke.",
        ),
        solution=source_of(solutions.fewest_strokes),
        explanation="Matching ends, or else a split point. If the ends differ, cut after the "
        "last plank on which the first stroke still shows: no other stroke crosses that plank, "
        "so the two sides are independent. It costs O(n³).",
        reference=solutions.fewest_strokes,
        inputs=texts("rgbgr", "rgrg", "abcabc", "abacdc", letters(50, "abcdef")),
        evidence=reasons.fewest_strokes,
        methods=("strangePrinter",),
    ),
)
