"""`course grade`: every student's notebooks through an executor, and into the gradebook."""

import hashlib
import json
import os
import secrets
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from course_lib import catalog
from course_lib.errors import CourseError
from course_lib.grading import collect, export, lms, notebook, roster, supervise
from course_lib.grading.book import Book
from course_lib.grading.job import NOT_GRADED, Job, Outcome, checks_digest, entries

_Outcomes = dict[str, Outcome]
_MAY_BE_WORK = (".pdf", ".html", ".py", ".doc", ".docx", ".rar", ".7z", ".tar", ".gz")


@dataclass(frozen=True)
class Options:
    lessons: tuple[str, ...] = ()  # by default, every lesson that somebody handed in
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    seed: int | None = None
    confined: bool = True
    scheduler: str | None = None
    student: str | None = None  # if all of the files are one student's


@dataclass
class _Version:
    file: str
    lesson: str
    notebook: notebook.Notebook
    job: str
    outcomes: "Future[_Outcomes] | _Outcomes"


@dataclass
class _Pending:
    student: collect.Student
    notebooks: list[tuple[str, notebook.Notebook]]  # each with its file's name
    problems: list[str]
    versions: list[_Version] = field(default_factory=list)


def grade(path: Path, out: Path, options: Options) -> export.Summary:
    names = [lesson.name for lesson in catalog.lessons()]
    chosen = {catalog.match_lesson(name, names) for name in options.lessons}
    if out.resolve() == path.resolve():
        raise CourseError(
            "--out must be a folder of its own, so that the submissions stay as they are."
        )
    if options.gradebook and not chosen:  # Or one student who works ahead lowers every other mark.
        raise CourseError("With --gradebook, name the --lessons that the assignment is out of.")
    with ExitStack() as stack:
        students = collect.students(path, out, stack, one=options.student)
        table = roster.load(options.gradebook) if options.gradebook else None
        if table:
            lms.column_of(table, options.column)
        listed = roster.load(options.roster) if options.roster else table
        people = roster.people(listed) if listed else None
        _identify(people or [], table, {each.key: each.name for each in students})  # Fail early.

        book = stack.enter_context(closing(Book(out, create=True)))
        seed = book.get("seed", secrets.randbits(48)) if options.seed is None else options.seed
        book.set("seed", seed)
        if table:
            assignment = {"column": options.column, "lessons": sorted(chosen)}
            book.set("gradebook", {"table": asdict(table), **assignment})
        if options.roster:
            book.set("has_roster", True)
        # A gradebook stands in for a roster, but does not displace one from an earlier run.
        if people is not None and (options.roster or not book.get("has_roster")):
            book.set("people", [asdict(person) for person in people])
        if chosen:
            book.set("lessons", sorted({*book.get("lessons", ()), *chosen}))

        template = Job((), "", seed, checks_digest(), options.confined)
        executor, width = stack.enter_context(_executor(options.scheduler))
        waiting: deque[_Pending] = deque()
        bare = "Running the notebooks..." if options.student else None
        with tqdm(desc="Grading", total=len(students), unit="student", bar_format=bare) as bar:
            for student in students:
                pending = _gather(student, path.resolve(), chosen, book)
                waiting.append(_submit(pending, chosen, template, book, executor))
                # A window, so that memory does not grow with the class.
                while len(waiting) > (20 * width if student is not students[-1] else 0):
                    _enter(waiting.popleft(), book)
                    bar.update()
        book.set("roster", {})
        saved = [roster.Person(p["name"], tuple(p["ids"])) for p in book.get("people", ())]
        table = roster.Table(**kept["table"]) if (kept := book.get("gradebook")) else None
        shown, lms_ids = _identify(saved, table, book.students())
        book.set("roster", shown)
        book.set("lms_ids", lms_ids)
        return export.export(book)


def _identify(
    people: list[roster.Person], gradebook: roster.Table | None, students: dict[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    in_lms = roster.people(gradebook) if gradebook else []
    shown = roster.match(people, students)
    everyone = {key: key for key in shown} | students  # An absent student can be given points too.
    return shown, roster.lms_ids(in_lms, people, everyone)


@contextmanager
def _executor(scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    if scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise CourseError(
                '--scheduler needs Dask. Add it with: pip install ".[dask]"'
            ) from None
        with Client(scheduler, timeout=20) as client:  # type: ignore[no-untyped-call]
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        return
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    pool = ThreadPoolExecutor(cores)
    supervise.stopping.clear()
    try:
        yield pool, cores
    finally:
        supervise.stopping.set()
        pool.shutdown(cancel_futures=True)
        supervise.stopping.clear()


def _submit(
    pending: _Pending, chosen: set[str], template: Job, book: Book, executor: Executor
) -> _Pending:
    for name, found in pending.notebooks:
        for lesson in (each for each in found.lessons if each in chosen or not chosen):
            job = replace(template, cells=found.code, lesson=lesson)
            key = hashlib.sha256(json.dumps(asdict(job)).encode()).hexdigest()
            outcomes = book.recall(key) or executor.submit(supervise.run, job)
            pending.versions.append(_Version(name, lesson, found, key, outcomes))
    return pending


def _gather(student: collect.Student, source: Path, chosen: set[str], book: Book) -> _Pending:
    """With the notebooks from other zips and folders, so that grading one again undoes nothing."""
    problems: list[str] = []
    found = list(_notebooks(student, problems))
    book.keep(student.key, source, found)
    for name, other in book.kept(student.key, besides=source):
        if all(other != each for _, each in found):
            found.append((name, other))
    has = {lesson for _, each in found for lesson in each.lessons}
    files = [name for file in student.files if (name := file.name.rpartition("/")[2])]
    # One that is named after a lesson, whose notebook is here too, is a printout of it.
    documents = [
        name
        for name in files
        if name.lower().endswith(_MAY_BE_WORK) and not any(lesson in name for lesson in has)
    ]
    if documents and not (chosen and chosen <= has):
        problems.append(f"Only notebooks are graded, and not: {', '.join(documents[:5])}.")
    if files and not has and not problems:
        problems.append(f"No answer to any exercise is in: {', '.join(files[:5])}.")
    if chosen and has and has.isdisjoint(book.get("lessons")):
        problems.append(f"Only other lessons were handed in: {', '.join(sorted(has))}.")
    return _Pending(student, found, problems)


def _notebooks(
    student: collect.Student, problems: list[str]
) -> Iterator[tuple[str, notebook.Notebook]]:
    for handed_in in student.files:
        try:
            for file in collect.notebooks(handed_in):
                try:
                    yield file.name, notebook.read(file.read())
                except CourseError as error:
                    problems.append(f"{file.name} was not graded: {error}.")
        except CourseError as error:
            problems.append(f"{handed_in.name} was not graded: {error}.")


def _finish(version: _Version, book: Book) -> _Outcomes:
    if isinstance(version.outcomes, dict):
        return version.outcomes
    try:
        outcomes = version.outcomes.result()
    except CourseError:
        raise
    except Exception as error:  # A fault of ours, or a job that Dask gave up on.
        failed = Outcome(NOT_GRADED, f"The grader failed: {type(error).__name__}: {error}")
        return {entry.id: failed for entry in entries(version.lesson)}
    book.remember(version.job, outcomes)
    return outcomes


def _enter(pending: _Pending, book: Book) -> None:
    """Of several versions of a lesson the best counts, since a file's date proves nothing."""
    answers = []
    lessons = sorted({version.lesson for version in pending.versions})
    for lesson in lessons:
        graded = [(v, _finish(v, book)) for v in pending.versions if v.lesson == lesson]
        # One that could not be graded might be the best, so it outranks the others.
        version, outcomes = max(
            reversed(graded),
            key=lambda pair: sum(
                float("inf") if o.points is None else o.points for o in pair[1].values()
            ),
        )
        which = f"Of {len(graded)} versions the best was used: {version.file}." * (len(graded) > 1)
        for name, outcome in outcomes.items():
            as_text = name in version.notebook.as_text and outcome.status == "not attempted"
            message = (
                "It is in a Markdown or raw cell, which does not run."
                if as_text
                else outcome.message
            )
            outcome = replace(outcome, message=f"{message} {which}".strip())
            answers.append((name, outcome, version.notebook.cells.get(name, "")))
    if not set(lessons) <= set(known := book.get("lessons", ())):
        book.set("lessons", sorted({*known, *lessons}))
    book.enter(pending.student.key, pending.student.name, " ".join(pending.problems), answers)
