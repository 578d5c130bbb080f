"""Messages that reach a served thread at every kind of moment, for lesson 25's last exercise."""

from typing import Any

from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios import served
from course_lib.exercises.scenarios.served import new_thread, said, settle, thread_after


def _deliver(t: Trial, client: Any, thread: str, text: str, when: str) -> None:
    t.error_clues["ConflictError|409"] = "The thread was busy, and `reject` loses the message."
    before = {run["run_id"] for run in client.runs.list(thread)}
    try:
        t.call(client=client, assistant="chat", thread_id=thread, text=text)
    finally:
        t.ran = f"deliver_message(client, 'chat', thread_id, {text!r}), {when}"
    new = [run["status"] for run in client.runs.list(thread) if run["run_id"] not in before]
    cause = "Create one run on the thread, with `client.runs.create`."
    t.require(len(new) == 1, "one new run", f"{len(new)} new runs", otherwise=cause)


def idle_or_paused(t: Trial) -> None:
    client = served.client()
    answers = {thread_after(client, "Book"): lead + t.word() for lead in ("", "Correction: ")}
    idle, failed = new_thread(client), thread_after(client, "Fail")
    with served.holding(client, t.word()) as text:
        _deliver(t, client, idle, text, "on an idle thread")
        status = client.threads.get(idle)["status"]
        cause = "Do not wait for the run. `runs.create` returns at once."
        t.require(status == "busy", "a run that is under way", "it is over", otherwise=cause)
    settle(client, idle)
    cause = "An idle thread has no question to answer. Send the text as `input`."
    t.equal(said(client, idle), [text, f"Noted: {text}"], otherwise=cause)
    settle(client, failed)
    _deliver(t, client, failed, t.word(), "on a thread whose status is 'error'")
    sent = client.runs.list(failed)[0]["kwargs"]["input"]
    cause = "A failed thread still has a `next`, but no question. Send the text as `input`."
    t.require(sent, "a new message", "a run with no input", otherwise=cause)
    for paused, answer in answers.items():
        settle(client, paused)
        _deliver(t, client, paused, answer, "on a thread that asks 'Which train?'")
    cause = "New input drops the question. Send the text itself as the `resume` of a `command`."
    for paused, answer in answers.items():
        settle(client, paused)
        t.ran = f"deliver_message with {answer!r}, on a thread that asks 'Which train?'"
        t.equal(said(client, paused), ["Book", f"Booked: {answer}"], otherwise=cause)


def waits_its_turn(t: Trial) -> None:
    client, text = served.client(), f"Thanks. Correction: {t.word()}"
    thread = thread_after(client, "Book a seat")
    settle(client, thread)
    with served.holding(client, t.word()) as answer:
        client.runs.create(thread, "chat", command={"resume": answer})
        _deliver(t, client, thread, text, "while the answer to a question is being handled")
    settle(client, thread)
    t.equal(
        got := said(client, thread),
        ["Book a seat", f"Booked: {answer}", text, f"Noted: {text}"],
        (
            text not in got,
            "It was sent as a second answer. A busy thread still lists its question.",
        ),
        otherwise="The run in progress was cancelled. Only a correction may do that, and "
        "a correction starts with `Correction:`.",
    )


def correction(t: Trial) -> None:
    client, text = served.client(), f"Correction: {t.word()}"
    with served.holding(client, t.word()) as first:
        thread = thread_after(client, first)
        served.until(lambda: said(client, thread))
        _deliver(t, client, thread, text, f"while {first!r} is being handled")
        served.await_cancellation(client, thread)
    settle(client, thread)
    t.equal(
        got := said(client, thread),
        [text, f"Noted: {text}"],
        (
            f"Noted: {first}" in got,
            "The first run was allowed to finish. Cancel it, with a run that has `input`.",
        ),
        (first in got, "`interrupt` keeps what the first run had saved. Which strategy does not?"),
        otherwise="Send the correction as `input`, like any other message.",
    )
