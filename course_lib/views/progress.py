"""The whole course at a glance."""

from dataclasses import dataclass

from course_lib.workspace.scores import Standing, first_unfinished


@dataclass(frozen=True, repr=False)
class ProgressCard:
    lessons: tuple[Standing, ...]
    saved: bool
    here: str = ""

    @property
    def points(self) -> int:
        return sum(standing.points for standing in self.lessons)

    @property
    def max_points(self) -> int:
        return sum(standing.max_points for standing in self.lessons)

    @property
    def current(self) -> Standing | None:
        return first_unfinished(self.lessons)

    @property
    def in_hand(self) -> list[Standing]:
        """The row that a card opens with: the lesson being worked on, or else the next."""
        here = [standing for standing in self.lessons if standing.lesson.name == self.here]
        return here or [self.current or self.lessons[-1]]

    @property
    def summary(self) -> str:
        passed = sum(standing.passed for standing in self.lessons)
        total = sum(len(standing.lesson.exercises) for standing in self.lessons)
        return f"{passed} of {total} exercises passed, {self.points} of {self.max_points} points"

    @property
    def footnote(self) -> str:
        return "" if self.saved else "Not in a workspace, so this is not saved: run `course start`."

    def __repr__(self) -> str:
        # ASCII only, for consoles that are not UTF-8.
        width = max(len(standing.lesson.name) for standing in self.lessons)
        lines = [self.summary]
        for standing in self.lessons:
            bar = "#" * (10 * standing.points // standing.max_points)
            count = f"{standing.passed} of {len(standing.lesson.exercises)}"
            lines.append(f"  {standing.lesson.name:<{width}}  [{bar:.<10}]  {count}")
        if self.current:
            lines.append(f"Next: {self.current.left[0]} in {self.current.lesson.name}.ipynb")
        else:
            lines.append("You have passed every exercise.")
        return "\n".join([*lines, self.footnote]).rstrip()

    def _repr_html_(self) -> str:
        from course_lib.views.html import render  # Spares `course progress` the import of Jinja.

        return render("progress", card=self)
