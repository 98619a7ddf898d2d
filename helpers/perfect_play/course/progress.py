"""Where a learner stands: a map of the course, what is due, and what comes next."""

from dataclasses import dataclass
from datetime import date
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perfect_play.course import journal
from perfect_play.course.folders import own_folder
from perfect_play.course.routes import LESSONS, ROUTES
from perfect_play.course.standing import Standing, due_on, standings
from perfect_play.tutor.pages import Fold, Table, Words

if TYPE_CHECKING:
    from perfect_play.drawing.picture import Picture


def progress(route: str | None = None) -> "Progress":
    """Where you stand in the course.

    A route is "main", "interview", "contests" or "everything". Your last choice is remembered.
    """
    if route is not None:
        route = str(route).strip().lower()
        if route not in ROUTES:
            raise ValueError(f"No route is called {route!r}. Choose from {', '.join(ROUTES)}.")
        journal.note("route", route)
    return progress_in(own_folder(), route)


def progress_in(folder: Path | None, route: str | None = None) -> "Progress":
    """Where the owner of a folder of lessons stands."""
    entries = journal.entries(folder) if folder else []
    chosen = [entry.name for entry in entries if entry.event == "route" and entry.name in ROUTES]
    found = standings(folder)
    route = route or [next(iter(ROUTES)), *chosen][-1]
    return Progress(found, route, due_on(date.today(), found), is_recorded=folder is not None)


@dataclass(frozen=True, repr=False)
class Progress:
    """As the last value of a cell, it displays itself."""

    exercises: dict[str, Standing]
    route: str
    due: list[str]
    is_recorded: bool

    @property
    def passed(self) -> set[str]:
        """The names of the exercises that have been passed."""
        return {name for name, standing in self.exercises.items() if standing.passed}

    @property
    def next(self) -> str | None:
        """The lesson to go on with: the route's first unfinished one, from the furthest begun."""
        lessons = self._lessons()
        road = [
            list(lessons[number].values()) for number in ROUTES[self.route] if number in lessons
        ]
        start = max((k for k, its in enumerate(road) if any(one.passed for one in its)), default=0)
        waiting = (one for its in road[start:] + road[:start] for one in its if not one.passed)
        return next((one.lesson for one in waiting), None)

    def _lessons(self) -> dict[int, dict[str, Standing]]:
        lessons: dict[int, dict[str, Standing]] = {}
        for name, standing in self.exercises.items():
            lessons.setdefault(int(standing.lesson[:2]), {})[name] = standing
        return lessons

    def _picture(self) -> "Picture":
        from perfect_play.course.course_map import Stop, draw_map  # networkx is slow to import.

        stops = {
            number: Stop(
                passed=sum(one.passed for one in its.values()),
                exercises=len(its),
                due=len(its.keys() & self.due),
                is_begun=any(one.begun for one in its.values()),
            )
            for number, its in self._lessons().items()
        }
        after = int(self.next[:2]) if self.next else None
        return draw_map(self._title(), stops, ROUTES[self.route], after)

    def _title(self) -> str:
        return f"You have passed {len(self.passed)} of {len(self.exercises)} exercises"

    def _blocks(self) -> list[Words | Fold]:
        blocks: list[Words | Fold] = []
        if self.due:
            count = f"{len(self.due)} {'exercise' if len(self.due) == 1 else 'exercises'}"
            blocks.append(Words(f"{count}. `review()` makes a notebook.", "Due for review:"))
        if rows := [self._row(name) for name, one in self.exercises.items() if one.begun]:
            table = Table(("Lesson", "Exercise", "So far", "Review"), tuple(rows))
            blocks.append(Fold("Each exercise that you have begun", (table,)))
        others = ", ".join(f'`progress("{name}")`' for name in ROUTES if name != self.route)
        blocks.append(Words(f"For another route: {others}."))
        if not self.is_recorded:
            blocks.append(Words("Checks are recorded only in your own folder of lessons."))
        return blocks

    def _row(self, name: str) -> tuple[str, ...]:
        one = self.exercises[name]
        sizes = {True: " at full size", False: ", but not at full size", None: ""}
        helped = ", after seeing the solution" if one.with_solution else ""
        state = f"passed{sizes[one.full_size]}{helped}" if one.passed else "not passed yet"
        return one.lesson[:2], name, state, "due" if name in self.due else str(one.due or "")

    def _onward(self) -> tuple[str, str]:
        if not self.next:
            return f'You have finished the route "{self.route}".', ""
        title = f"{self.next[:2]} {LESSONS[int(self.next[:2])].title}"
        return f'Next on the route "{self.route}":', title

    def __repr__(self) -> str:
        lines = [f"{self._title()}.", " ".join(self._onward()).strip()]
        return "\n\n".join([*lines, *(block.text() for block in self._blocks())])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        lead, title = map(escape, self._onward())
        link = f' <a href="{self.next}.ipynb">{title}</a>' if self.next else ""
        parts = [
            f'<p style="margin:0.4em 0"><strong>{lead}</strong>{link}</p>',
            *(block.html() for block in self._blocks()),
            self._picture().notebook_html(),
        ]
        return {"text/plain": repr(self), "text/html": f"<div>{''.join(parts)}</div>"}
