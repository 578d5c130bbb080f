"""The small booking graph of lesson 24's checks, and a probe of the lock around its turns."""

import operator
import time
from collections.abc import Callable
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

from course_lib.checking.databases import schema
from course_lib.checking.describe import brief
from course_lib.checking.graphs import on_thread
from course_lib.checking.trial import Trial

_TRY = "SELECT pg_try_advisory_lock(hashtext(%s))"
_FREE = "SELECT pg_try_advisory_xact_lock(hashtext(%s))"  # released as soon as it is answered


class _Seats(TypedDict):
    wish: str
    booked: Annotated[list[str], operator.add]


def seats(meanwhile: Callable[[], object] = lambda: None) -> StateGraph[_Seats]:
    def book(state: _Seats) -> dict[str, list[str]]:
        meanwhile()
        return {"booked": [state["wish"]]}

    return StateGraph(_Seats).add_node(book).add_edge(START, "book")


class _BookingFailed(Exception):
    pass


def takes_a_turn(t: Trial, *, busy: bool = False, fails: bool = False) -> None:
    name, wish = f"{t.word()}'s", t.word()
    during: list[tuple[bool, bool]] = []
    t.error_clues = {
        "^LockNotAvailable": "That waits for the lock. `pg_try_advisory_lock` answers at once.",
        "^SyntaxError.*(quoted|at or near)": "An id may hold a quote. Pass it as a `%s` parameter.",
    }
    with schema() as place, place.pool(2) as pool:

        def is_free(connection: Any) -> bool:
            return bool(connection.execute(_FREE, [name]).fetchone()[0])

        def meanwhile() -> None:
            idle = [pool.getconn() for _ in range(pool.get_stats()["pool_available"])]
            during.append((is_free(place.connection), any(map(is_free, idle))))
            for connection in idle:
                pool.putconn(connection)
            if fails:
                raise _BookingFailed("no seats")

        place.connection.execute(_TRY, [name if busy else t.word()])
        graph = seats(meanwhile).compile(InMemorySaver())
        try:
            got = t.call(graph=graph, pool=pool, thread_id=name, given={"wish": wish})
        except _BookingFailed as error:
            got = error
        t.ran += f", while another worker holds {'its' if busy else 'a different'} lock"
        t.ran += ", with a node that raises" * fails
        if busy:
            cause = "Try the lock on this thread's id. `fetchone()` gives a tuple: look inside."
            t.require(not during, "nothing runs", "the graph ran", otherwise=cause)
            t.equal(got, "busy", otherwise='When the lock is refused, return `"busy"`.')
            return
        t.require(
            len(during) == 1,
            "the graph runs once",
            f"it ran {len(during)} times",
            (got == "busy", "This thread was free. Run when the lock on its own id is granted."),
            otherwise="Once you hold the lock, invoke the graph once.",
        )
        t.require(
            during[0] == (False, False),
            "nobody else can take the lock during the turn",
            "another worker could" if during[0][0] else "another user of the pool could",
            (during[0][0], "Hold the lock on `hashtext(thread_id)` until `invoke` is over."),
            otherwise="The connection went back to the pool with its lock, and the next borrower "
            "owns both. Keep it for the whole turn.",
        )
        if fails:
            cause = "Let the error through. `finally` tidies up without catching it."
            t.require(isinstance(got, _BookingFailed), "the error", brief(got), otherwise=cause)
        else:
            wanted = {"wish": wish, "booked": [wish]}
            t.equal(got, wanted, otherwise="Return the result of invoking with `given`.")
            t.equal(
                graph.get_state(on_thread(name)).values, wanted, otherwise="Run on `thread_id`."
            )
        # The lock of a connection that was just closed lasts until the server has noticed.
        deadline = time.monotonic() + 0.5
        while not is_free(place.connection) and time.monotonic() < deadline:
            time.sleep(0.01)
        t.require(
            is_free(place.connection),
            "the thread is free afterwards",
            "it is still locked",
            (fails, "The error skipped the unlocking. Put that in a `finally`."),
            otherwise="A pooled connection stays open, and keeps its locks. Unlock on that same one.",
        )
        cause = "A connection was never handed back. Borrow it in `with pool.connection()`."
        lent = 2 - pool.get_stats()["pool_available"]
        t.require(not lent, "no connection is still borrowed", f"{lent} still is", otherwise=cause)
