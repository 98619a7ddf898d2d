"""Each kind of slip in `costs.py`: an edit of that very kind undoes it."""

import ast

import pytest

from perfect_play import compare, program
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.tutor.attempts import Attempt, define
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Inputs
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.candidates import every_edit
from perfect_play.tutor.repair.costs import Slip
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.verdict import try_all

# The body of `f(row, k)`, with ; for a new line and > for an indent. «As written|as meant».
SLIPS = {
    "OPERATOR": "return row[0] «<|<=» k",
    "TWIN": "return «min|max»(row)",
    "RELATIVE": "return len(«set|tuple»(row))",
    "SPELLING": "total = sum(row); return «totl|total»",
    "VARIABLE": "n = len(row); return k + 2 * «k|n»",
    "OPPOSITE": "return k > 1 or «True|False»",
    "NEXT_NUMBER": "return k % «3|4»",
    "SMALL_BOUND": "return min(k * 30, «100|200»)",
    "MODULUS": "return k**40 % «988244353|998244353»",
    "REMAINDER": "mod = 7; return k * 3«| % mod»",
    "ONE_CELL": "return «row[0]|min(row)»",
    "CLAMP": "return «k - 3|max(0, k - 3)»",
    "START": "best = «7|0»; return max(best, k)",
    "RARE_START": "n = len(row); best = «0|n»; return best + k",
    "COMPUTED_START": "best = «0|row[0]»; return best + k",
    "ORDER": "return divmod(«k, 3|3, k»)",
    "BRACKETS": "return 7 % «k + 1|(k + 1)»",
    "BRACKET_PLACE": "return row«(0)|[0]»",
    "NEGATION": "return «|not »k > 2",
    "OFF_BY_ONE": "return sum(range(k«| + 1»))",
    "ONE_MORE": "return max(k«| + 1», row[0])",
    "SHIFTED_USE": "return k«| + 1» == row[0]",
    "SIGN": "return «k|-k»",
    "SURPLUS": "return k« + len(row)|»",
    "COMPARISON": "lead = k - 2; return lead«| >= 0»",
    "BIT": "return «|1 << »k",
    "INDEX": "i = k % 2; return «i|row[i]»",
    "TERM": "n = len(row); return k«| - n»",
    "RARE_TERM": "n = len(row); return k«| * n»",
    "NO_ANSWER": "b = min(row[k:], default=inf); return b«| if b < float('inf') else -1»",
    "SHARED_ROWS": "t = «[[0]] * 2|[[0] for _ in range(2)]»; t[0][0] = k; return t",
    "CONVERSION": "return «row|sorted(row)»",
    "RESHAPING": "return «|[0] + »row",
    "LOOP": "return [i for i in «range(k)|reversed(range(k))»]",
    "LOOP_OVER": "return [i for i in «row|range(len(row))»]",
    "PASTED": "return row[0] * row[-1], «row[0]|row[-1]»",
    "NEIGHBOUR": "return k + 2, max(«k * k|k + 2», 0)",
    "ARGUMENT": "return sum(range(«1, |»k, 9))",
    "NAMED_ARGUMENT": "return sum(row«|, k»)",
    "SLICE": "return row[«k:|:k»]",
    "NO_RETURN": "«print(k)|return k»",
    "OVERWRITE": "t = 0; for x in row:; >t «=|+=» x; return t",
    "FORM": "«|row = »sorted(row); return row",
    "KEYWORD": "«if|while» k > 1:; >k -= 2; return k",
    "NESTING": "t = []; «for a in row:; >for b in 1, k:|for b in 1, k:; >for a in row:»; "
    ">>t.append(a * b); return t",
    "ELSE": "for x in row:; >if x > k:; >>return x«; >else:; >>return 0|»; return -1",
    "INDENT": "t = 0; for x in row:; >t += x; «>|»return t",
    "PLACE": "t = 1; «t *= 2; t += k|t += k; t *= 2»; return t",
    "EXTRA_LINE": "«k += 1; |»return k",
    "DEFAULT": "def g(seen=«[]|None»):; «|>if seen is None:; >>seen = []; »>seen.append(k); "
    ">return len(seen); return g() + g()",
    "RESET": "«|f.cache_clear(); »return f.cache_info().currsize",
    "KEY": "t = {}; for x in row:; >if «k|x» not in t:; >>t[«k|x»] = 1; return len(t)",
    "SCOPE": "def g():; «|>nonlocal k; »>k = 0; g(); return k",
    "ENDING": "if k > 2:; >return True«|; return False»",
    "UNDOING": "t = [1]; t.append(k); n = sum(t); «|t.pop(); »return n, t",
    "MISSING_LINE": "«|row.sort(); »return row",
    "BASE_CASE": "«|if k == 0:; >return 1; »return 12 // k",
    "GUARD": "«|if sum(row) < k:; >return False; »return True",
    "SAME_HEAD": "return «k + 1|len(row) * 3 + row[0]»",
    "SAME_SEAT": "return «k|sum(row) // len(row)»",
}
OF_PROGRAMS = {
    Slip.WORD: ["print(«'YES'|'Yes'» if n % 2 else 'No')"],
    Slip.PRINTING: ["row = [n, n]\nprint(«|*»row)", "«print(n)\n|»print(2 * n)"],
}
ROWS = ([3, 1, 2], [2, 2], [1, 5, 4, 4], [1, 1])
INPUTS = Inputs("", lambda: [(row, k) for k in range(1, 7) for row in ROWS] + [([2, 9], 0)])


def one_side(text, side):
    pieces = text.replace("»", "«").split("«")
    return "".join(p.split("|")[side] if k % 2 else p for k, p in enumerate(pieces))


def source(kind, side):
    body = one_side(SLIPS[kind], side)
    lines = (line.lstrip(">").rjust(len(line) + 3 * depth(line)) for line in body.split("; "))
    head = "@cache\ndef f(row, k):\n" if kind == "RESET" else "def f(row, k):\n"
    return head + "".join(f"    {line}\n" for line in lines)


def depth(line):
    return len(line) - len(line.lstrip(">"))


def syntax(text):
    try:
        return ast.dump(ast.parse(text))
    except SyntaxError:
        return None


@pytest.mark.parametrize(
    "slip", [s for s in Slip if s not in OF_PROGRAMS], ids=lambda slip: slip.name
)
def test_each_kind_of_slip_is_undone_by_an_edit_of_its_kind(slip):
    written, meant = source(slip.name, 0), source(slip.name, 1)
    inputs = Inputs("", lambda: [(1, 1), (2, 2)]) if slip is Slip.RESET else INPUTS
    if slip is Slip.ORDER or slip is Slip.BRACKETS:
        inputs = inputs.where(lambda row, k: k > 0)
    with like_a_judge() as printout:
        exercise = Exercise(name="f", reference=define(meant, ["f"]), solution=meant, inputs=inputs)
        behaviour = Behaviour(Attempt(define(written, ["f"]), ["f"]), exercise, printout)
        failure, _ = try_all(behaviour)
        edits = every_edit(behaviour, failure, Program(behaviour.attempt))
        assert syntax(meant) in {syntax(each.text) for each in edits if each.edit.slip is slip}


@pytest.mark.parametrize(("slip", "text"), [(s, t) for s in OF_PROGRAMS for t in OF_PROGRAMS[s]])
def test_each_kind_of_slip_in_what_a_program_prints_is_undone(slip, text):
    written, meant = (one_side(f"n = int(input())\n{text}", side) for side in (0, 1))
    report = compare(program(written), program(meant), [str(n) for n in range(30)])
    assert (report.pointer.kind, syntax(report.repair)) == (slip.name, syntax(meant))
