"""Lesson 24: PostgreSQL, Redis, tidying, and turns that overlap."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver

from course_lib.checking.databases import Schema, redis_prefix, schema
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.seats import seats, takes_a_turn
from course_lib.services import postgres, redis

_SECONDS = 8.0


worker = Exercise(
    "repair_worker",
    hints=(
        "Try the example. Then ask of each thing that the graph keeps: where does it live, and "
        "who made its tables?",
        "Saver and store both belong in PostgreSQL, and each has its own `setup`. Writes must be "
        "committed, and a lone connection never comes back.",
        'Open a `ConnectionPool` with `kwargs={"autocommit": True}`. Give it to a `PostgresSaver` '
        "and a `PostgresStore`, set both up, and compile with them.",
    ),
    needs=(postgres.throwaway,),
    seconds=_SECONDS,
)


def _worker(t: Trial, place: Schema) -> Graph:
    t.error_clues = {
        'relation "checkpoint': "The saver's tables do not exist yet. Call its `setup()`.",
        'relation "store': "The store has tables of its own. Call its `setup()` too.",
        "inside a transaction block": "`setup` needs autocommit. A pool takes it in `kwargs`.",
        "connection is closed|^PoolClosed": "The graph outlives your function, so its "
        "connections must stay open. Do not open them in a `with`.",
    }
    graph = t.graph(builder=seats(), url=place.url)
    place.close_later(graph.checkpointer, graph.store)
    t.require(
        graph.checkpointer and graph.store is not None,
        "a graph with a checkpointer and a store",
        "no store" if graph.checkpointer else "no checkpointer",
        otherwise="Pass `compile` both a `checkpointer` and a `store`.",
    )
    return graph


def _made_table(t: Trial, place: Schema, name: str) -> None:
    cause = "It was saved elsewhere, perhaps through the notebook's `pool`. Open one for `url`."
    t.require(place.has_table(name), f"a table {name!r} at `url`", "none", otherwise=cause)


@worker.criterion("starts on an empty schema, and workers share their threads")
def _(t: Trial) -> None:
    with schema() as place:
        name, wishes = t.word(), [t.word(), t.word()]
        first = _worker(t, place)
        t.run(first, {"wish": wishes[0]}, thread=name, sync=True)
        second = _worker(t, place)
        note = f"after another worker booked {wishes[0]!r} on it"
        t.ends_with(
            t.run(second, {"wish": wishes[1]}, thread=name, sync=True, note=note),
            {"booked": wishes},
            otherwise="The second worker cannot see the first one's turn. Save it in PostgreSQL, "
            "at the `url` that you are given.",
        )
        _made_table(t, place, "checkpoints")


@worker.criterion("workers share their store")
def _(t: Trial) -> None:
    with schema() as place:
        key, value = t.word(), {"text": t.word()}
        first: Any = _worker(t, place)
        first.store.put(("notices",), key, value)
        second: Any = _worker(t, place)
        t.ran = f"store.put of {brief(value)} in one worker, then store.get in another"
        item = second.store.get(("notices",), key)
        t.equal(
            item and item.value,
            value,
            otherwise="Each worker has a store of its own. Use a `PostgresStore` at `url`.",
        )
        _made_table(t, place, "store")


@worker.criterion("recovers when the server hangs up")
def _(t: Trial) -> None:
    import psycopg

    with schema() as place:
        graph: Any = _worker(t, place)
        reads: dict[str, Callable[[], object]] = {
            "checkpointer": lambda: graph.get_state(on_thread("1")),
            "store": lambda: graph.store.get(("notices",), "1"),
        }
        for part, read in reads.items():
            read()
            t.ran = f"a read from the {part}; the server hung up; then more reads"
            place.hang_up()
            failures = 0
            for _attempt in range(12):  # enough to come round to it in a pool
                try:
                    read()
                except psycopg.OperationalError:
                    failures += 1
            t.require(
                failures <= 1,
                "at most one read fails",
                f"{failures} of 12 failed",
                otherwise=f"The {part} has a lone connection, which stays dead. Give it a pool.",
            )


kiosk = Exercise(
    "build_kiosk_saver",
    hints=(
        "Start from the options in the cell above. Which of them must change, and what is missing?",
        "`default_ttl` is in minutes, and may be a fraction. A new prefix has no indexes yet.",
        'Make `RedisSaver(url, ttl={"default_ttl": seconds / 60, "refresh_on_read": True}, ...)` '
        "with two different prefixes, call its `setup()`, and return it.",
    ),
    needs=(redis.throwaway,),
    seconds=_SECONDS,
)


@contextmanager
def _kiosk(t: Trial) -> Iterator[tuple[Graph, Any, str, int]]:
    """After one turn on a thread named as the prefix: the graph, a client, the prefix, the TTL."""
    seconds = 60 * t.rng.randint(20, 59) + t.rng.randint(25, 35)
    t.error_clues = {
        "(?i)no such index|index.* not found": "The search indexes are missing. Call `setup()`.",
        "^AttributeError: .Document.": "Each prefix also names an index, so they must differ.",
    }
    with redis_prefix() as (url, prefix, client):
        saver = t.call(url=url, prefix=prefix, seconds=seconds)
        t.require(
            isinstance(saver, BaseCheckpointSaver),
            "a RedisSaver",
            brief(saver),
            (hasattr(saver, "__enter__"), "`from_conn_string` is for a `with`. Call `RedisSaver`."),
            otherwise="Return the saver itself. `setup()` returns nothing.",
        )
        graph = seats().compile(saver)
        t.ran += ", then a turn of a graph with that saver"
        graph.invoke({"wish": t.word(), "booked": []}, on_thread(prefix))
        t.require(
            client.keys(f"*{prefix}*"),
            "the thread is saved in Redis",
            "no keys",
            otherwise="Return a `RedisSaver` for the `url` that you are given.",
        )
        yield graph, client, prefix, seconds


@kiosk.criterion("is ready to use, and keeps to its prefix")
def _(t: Trial) -> None:
    with _kiosk(t) as (graph, client, prefix, _seconds):
        kinds = {key.partition(":")[0] for key in client.keys(f"*{prefix}*")} - {"write_keys_zset"}
        strays = sorted(kind for kind in kinds if not kind.startswith(prefix))
        t.require(
            not strays,
            "keys that start with the prefix",
            f"keys that start with {brief(strays)}",
            otherwise="Build both `checkpoint_prefix` and `checkpoint_write_prefix` on `prefix`, "
            "the one that your function is given.",
        )
        t.ran += ", then get_state_history"
        t.equal(
            len(list(graph.get_state_history(on_thread(prefix)))),
            3,
            otherwise="The history is wrong. Each prefix also names an index, so they must differ.",
        )


@kiosk.criterion("a thread expires after `seconds`")
def _(t: Trial) -> None:
    with _kiosk(t) as (_graph, client, prefix, seconds):
        left = max(client.ttl(key) for key in client.keys(f"*{prefix}*"))
        t.require(
            seconds - _SECONDS <= left <= seconds + 1,
            f"{seconds} seconds to live",
            "no expiry" if left < 0 else f"about {round(left, -1)} seconds",
            (left < 0, 'Nothing expires. Pass `ttl={"default_ttl": ...}`.'),
            (left > 50 * seconds, "`default_ttl` is in minutes, and you are given seconds."),
            otherwise="Turn `seconds` into minutes without rounding. A fraction is allowed.",
        )


@kiosk.criterion("a read starts the time again")
def _(t: Trial) -> None:
    with _kiosk(t) as (graph, client, prefix, _seconds):
        keys = client.keys(f"*{prefix}*")
        for key in keys:
            client.expire(key, 30)
        t.ran += ", then get_state when 30 seconds are left"
        graph.get_state(on_thread(prefix))
        t.require(
            max(map(client.ttl, keys)) > 30,
            "the full time to live",
            "no more than before",
            otherwise='Put `"refresh_on_read": True` in `ttl`, beside `"default_ttl"`.',
        )


tidy = Exercise(
    "tidy_threads",
    hints=(
        "`saver.list(None)` gives many checkpoints for each thread. Which of them tells its age?",
        "Use two loops. The first notes each thread's age, from the first of its checkpoints that "
        "comes up. The second deletes and prunes.",
        "`ages.setdefault(thread_id, now - datetime.fromisoformat(ts))`. Then compare each age with "
        "`timedelta(days=30)`, and only after that with `timedelta(days=1)`.",
    ),
    needs=(postgres.throwaway,),
    seconds=_SECONDS,
)
_DAY, _MINUTE = timedelta(days=1), timedelta(minutes=1)


class _TellingLock:
    """Stands in for the saver's lock, on which a call from inside `list` would wait for ever."""

    def __init__(self, t: Trial) -> None:
        self.t, self.lock = t, threading.RLock()
        self.held = False

    def __enter__(self) -> None:
        self.lock.acquire()
        if self.held:
            self.lock.release()
            cause = "The saver is still busy with `list`. Read it to the end before you act."
            self.t.fail("the function returns", "it would wait for ever", cause)
        self.held = True

    def __exit__(self, *_: object) -> None:
        self.held = False
        with suppress(RuntimeError):  # An abandoned `list` may be closed by another thread.
            self.lock.release()


def _span(age: timedelta) -> str:
    parts = ((age.days, "day"), (age.seconds // 60, "minute"))
    return " and ".join(f"{number} {unit}{'s' * (number > 1)}" for number, unit in parts if number)


def _tidies(t: Trial, *threads: tuple[timedelta, str], began: timedelta = _MINUTE) -> None:
    """Each thread has an age and a due fate. Its earlier checkpoints are older by `began`."""
    from langgraph.checkpoint.postgres import PostgresSaver

    now = datetime(2021, 1, 1, tzinfo=UTC) + timedelta(hours=t.rng.randint(0, 9000))
    named = {t.word(): each for each in t.rng.sample(threads, len(threads))}
    t.error_clues = {"sequence of thread IDs": "`prune` takes a list of ids, even for one thread."}
    with schema() as place:
        saver: Any = PostgresSaver(place.connection)
        saver.setup()
        graph = seats().compile(saver)
        for name, (age, _fate) in named.items():
            graph.invoke({"wish": name, "booked": []}, on_thread(name))
            place.connection.execute(
                "UPDATE checkpoints SET checkpoint = jsonb_set(checkpoint, '{ts}', to_jsonb("
                "CASE metadata->>'step' WHEN '1' THEN %s ELSE %s END)) WHERE thread_id = %s",
                [(now - age).isoformat(), (now - age - began).isoformat(), name],
            )
        saver.lock = _TellingLock(t)
        t.call(saver=saver, now=now)
        for name, (age, fate) in named.items():
            query = "SELECT 1 FROM checkpoints WHERE thread_id = %s"
            left = place.connection.execute(query, [name]).rowcount
            got = {0: "deleted", 1: "pruned"}.get(left, "left alone")
            t.ran = f"tidy_threads on a thread whose newest checkpoint is {_span(age)} old"
            t.ran += f", and its first {_span(age + began)}" * (began > _MINUTE)
            t.require(
                got == fate,
                f"it is {fate}",
                f"it was {got}",
                (
                    began > _MINUTE and fate != "deleted" and got != "left alone",
                    "Judge a thread by its newest checkpoint alone. `list` gives that one first.",
                ),
                (fate == "deleted" and got == "pruned", "Over 30 days, by however little: delete."),
                (fate == "pruned" and got == "deleted", "Delete only when over 30 days."),
                (fate == "left alone", "Touch a thread only when it is more than a day old."),
                otherwise="Compare each thread's whole age, `now` minus its `ts`, with a "
                "`timedelta`, and act on it. `.days` rounds down.",
            )


@tidy.criterion("deletes threads older than 30 days")
def _(t: Trial) -> None:
    stale = [(30 * _DAY + _MINUTE, "deleted"), (t.rng.randint(40, 400) * _DAY, "deleted")]
    _tidies(t, *stale, (_MINUTE, "left alone"))


@tidy.criterion("prunes those older than a day, and leaves the rest")
def _(t: Trial) -> None:
    _tidies(t, (_DAY, "left alone"), (_DAY + _MINUTE, "pruned"), (30 * _DAY, "pruned"))


@tidy.criterion("goes by a thread's newest checkpoint")
def _(t: Trial) -> None:
    _tidies(t, (_MINUTE, "left alone"), (5 * _DAY, "pruned"), began=60 * _DAY)


overlap = Exercise(
    "predict_overlap",
    hints=(
        "For each of the four runs, write down what `booked` holds when it starts.",
        "A run loads the latest checkpoint once, at its start, and never looks again.",
        "Reducers merge updates within one run, and never two runs. `later` starts from the "
        "checkpoint that was saved last. Whose is that, and what did that run know?",
    ),
)


def _overlap() -> tuple[list[str], list[str]]:
    graph: Graph = seats().compile(InMemorySaver())
    mei = on_thread("mei")
    graph.invoke({"wish": "1A"}, mei)
    slow = graph.stream({"wish": "2B"}, mei, stream_mode="values")
    next(slow)
    quick = graph.invoke({"wish": "3C"}, mei)
    list(slow)
    return quick["booked"], graph.invoke({"wish": "4D"}, mei)["booked"]


@overlap.criterion("what the quick worker returns")
def _(t: Trial) -> None:
    cause = "It starts from what is saved, and adds its own seat. Has the slow `book` run yet?"
    t.predicts("quick", _overlap()[0], otherwise=cause)


@overlap.criterion("what the thread holds afterwards")
def _(t: Trial) -> None:
    cause = "Nothing merges two runs. Which one saved last, and what had it loaded?"
    t.predicts("later", _overlap()[1], otherwise=cause)


turns = Exercise(
    "take_turn",
    hints=(
        "A lock belongs to a connection. What happens to it when that connection goes back to the pool?",
        "Borrow one connection for the whole turn, and lock and unlock on it. `fetchone()` gives "
        "a tuple, and `(False,)` is true.",
        'Inside `with pool.connection() as connection:`, try the lock, and return `"busy"` if that '
        "fails. Then `try:` invoke, and `finally:` unlock.",
    ),
    needs=(postgres.throwaway,),
    seconds=_SECONDS,
)


@turns.criterion("holds the lock for the whole turn, and no longer")
def _(t: Trial) -> None:
    takes_a_turn(t)


@turns.criterion('a thread that another worker holds is "busy"')
def _(t: Trial) -> None:
    takes_a_turn(t, busy=True)


@turns.criterion("a turn that raises leaves the thread free")
def _(t: Trial) -> None:
    takes_a_turn(t, fails=True)
