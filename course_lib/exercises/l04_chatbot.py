"""Lesson 04: messages, history and the system prompt."""

from typing import Any

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import add_messages

from course_lib.checking import talk
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Run
from course_lib.checking.spies import Spy, spy
from course_lib.checking.trial import Trial

history = Exercise(
    "predict_history",
    hints=(
        "Take the update's messages one at a time, and look only at their ids.",
        "A known id replaces that message where it stands. A new id, or none, is appended.",
        "One of the three replaces a message. The other two go on the end.",
    ),
)


@history.criterion("the texts, in order")
def _(t: Trial) -> None:
    current: Any = [HumanMessage("one", id="1"), AIMessage("two", id="2")]
    update: Any = [AIMessage("two", id="3"), HumanMessage("four", id="1"), HumanMessage("five")]
    merged: Any = add_messages(current, update)
    t.predicts(
        "texts",
        [message.text for message in merged],
        (["one", "two", "two", "four", "five"], "One of the new messages has an id already seen."),
        (["four", "two", "five"], "Messages are matched by id. The same text does not matter."),
        (["two", "two", "four", "five"], "A replacement stays in the place of the old message."),
        otherwise="For each new message ask: is its id in the list already?",
    )


converse = Exercise(
    "converse",
    hints=(
        "Loop over the lines. What do you need to keep from one lap to the next?",
        "The graph's result holds the whole history so far. The next input is that and one more.",
        'In the loop: `messages = graph.invoke({"messages": messages + [("user", line)]})'
        '["messages"]`, then collect `messages[-1].text`.',
    ),
)


def _converse(t: Trial) -> tuple[Spy, list[str], list[str], Any]:
    said, replies = [t.word() for _ in range(3)], [t.word() for _ in range(3)]
    model = spy(replies)
    return model, said, replies, t.call(graph=talk.chatbot(model), lines=list(said))


@converse.criterion("returns the text of each reply")
def _(t: Trial) -> None:
    model, _said, replies, got = _converse(t)
    talk.was_called(
        t,
        model,
        3,
        (not model.requests, "Invoke the `graph` that your function is given."),
        (len(model.requests) == 1, "Invoke the graph once for each line."),
    )
    t.equal(
        got,
        replies,
        (
            isinstance(got, list) and any(isinstance(item, AIMessage) for item in got),
            "Those are message objects. Take `.text` of each.",
        ),
        (got is None, "Nothing came back. Collect the replies in a list, and `return` it."),
        otherwise="After each run, the reply is the last message of the result.",
    )


@converse.criterion("each turn sees all that both sides have said")
def _(t: Trial) -> None:
    for _conversation in range(2):  # The second shows whether anything is left from the first.
        model, said, replies, _got = _converse(t)
        both = [
            x for u, a in zip(said, replies, strict=True) for x in (("user", u), ("assistant", a))
        ]
        sent = model.saw()
        talk.was_sent(
            t,
            sent,
            both[:-1],
            (len(sent) == 1, "Each run starts from nothing. Pass in the messages so far."),
            (sent == both[::2], "The model's own replies are missing from the history."),
            (
                sent[-5:] == both[:-1],
                "An earlier conversation is still there. Start with a new list.",
            ),
        )


chatbot = Exercise(
    "build_chatbot",
    hints=(
        "One node is enough. Think of two lists: the one you send, and the one you return.",
        "Define the node inside your function, so that it can use `model` and `system_prompt`. "
        "Send a new list that starts with the prompt. Return only the reply.",
        '`reply = model.invoke([SystemMessage(system_prompt)] + state["messages"])`, then '
        '`return {"messages": [reply]}`, in a `StateGraph(MessagesState)`.',
    ),
)


@chatbot.criterion("the model gets the prompt, then the whole history")
def _(t: Trial) -> None:
    model, prompt = spy(["One.", "Two."]), f"Sell tickets to {t.word()}. Reply as {{json}}."
    graph = t.graph(model=model.model, system_prompt=prompt)
    t.error_clues = {"missing variables": "A template reads `{...}` in the prompt as a variable."}
    for said in (talk.history(t), [("user", "Hello.")]):
        t.run(graph, talk.as_input(said))
        sent = model.saw()
        talk.was_sent(
            t,
            sent,
            [("system", prompt), *said],
            (("user", prompt) in sent, "A bare string is a user's message. Use `SystemMessage`."),
            (("system", prompt) not in sent, "The model was not sent `system_prompt`."),
            (("system", prompt) in sent[1:], "The prompt comes first, and only once."),
        )
    talk.was_called(t, model, 2)


def _one_turn(t: Trial, **more: Any) -> tuple[Run, list[talk.Line]]:
    """A run, and the history that it should leave."""
    said, reply = talk.history(t), t.word()
    run = t.run(t.graph(model=spy([reply]).model, **more), talk.as_input(said))
    return run, [*said, ("assistant", reply)]


@chatbot.criterion("the reply is appended")
def _(t: Trial) -> None:
    run, wanted = _one_turn(t, system_prompt="Be brief.")
    talk.holds(t, talk.without_system(talk.lines(run.get("messages"))), wanted)


@chatbot.criterion("the prompt stays out of the state")
def _(t: Trial) -> None:
    run, wanted = _one_turn(t, system_prompt="Be brief.")
    talk.holds(t, run.get("messages"), wanted)


desk = Exercise(
    "repair_desk",
    hints=(
        "Look in three places: the schema, what the model is sent, and what the node returns.",
        "A history needs a reducer. The model needs all of it. And a reply has a role.",
        'Annotate `messages` with `add_messages`, send `state["messages"]` whole, and return '
        "`[reply]`.",
    ),
)


@desk.criterion("the model gets the whole history")
def _(t: Trial) -> None:
    model, said = spy(["Yes."]), talk.history(t)
    t.run(t.graph(model=model.model), talk.as_input(said))
    talk.was_sent(t, model.saw(), said)


@desk.criterion("the result keeps the history")
def _(t: Trial) -> None:
    run, wanted = _one_turn(t)
    got = talk.lines(run.get("messages"))
    if [text for _, text in got] != [text for _, text in wanted]:
        talk.holds(t, got, wanted)


@desk.criterion("the reply is the model's message")
def _(t: Trial) -> None:
    run, wanted = _one_turn(t)
    t.equal(
        talk.lines(run.get("messages"))[-1:],
        wanted[-1:],
        otherwise="The model's words must keep the model's role. Return the `AIMessage` itself.",
    )


metered = Exercise(
    "build_metered_desk",
    hints=(
        "There are three parts: a state with two more keys, a choice, and a sum.",
        "Test the budget before calling the model, with a router on `START` or an `if` in the "
        "node. `tokens` may be absent, unless a reducer starts it at 0.",
        "With `tokens: Annotated[int, operator.add]`, the node returns the reply and just that "
        'reply\'s `usage_metadata["total_tokens"]`. Decline when `tokens >= budget`.',
    ),
)


def _metered(t: Trial, budget: int, **state: Any) -> tuple[Spy, Run, list[talk.Line]]:
    model, said = spy(["Platform 4."]), talk.history(t)
    graph = t.graph(model=model.model, budget=budget)
    given = {"traveller": "Mei", **state, **talk.as_input(said)}
    return model, t.run(graph, given, note=f"with budget={budget}"), said


@metered.criterion("the prompt names the traveller, and stays out of the state")
def _(t: Trial) -> None:
    name = t.word().title()
    model, run, said = _metered(t, 500, traveller=name, tokens=0)
    talk.was_called(t, model, 1)
    role, text = model.saw()[0]
    t.require(
        role == "system" and name in text,
        f"a first message with the role system, that contains {name!r}",
        f"{role}: {text}",
        otherwise='Make the prompt inside the node, from `state["traveller"]`, and send it first.',
    )
    talk.was_sent(t, talk.without_system(model.saw()), said)
    talk.holds(t, run.get("messages"), [*said, ("assistant", "Platform 4.")])


@metered.criterion("adds the reply's tokens to the total")
def _(t: Trial) -> None:
    for state in ({}, {"tokens": t.rng.randint(200, 400)}):
        model, run, _said = _metered(t, 500, **state)
        talk.was_called(t, model, 1, (not model.requests, "It declined below the `budget` given."))
        before, (cost,) = state.get("tokens", 0), model.tokens
        t.ends_with(
            run,
            {"tokens": before + cost},
            (run.get("tokens") == cost, "That is the last reply alone. Add it to the total."),
            (
                before and run.get("tokens") == 2 * before + cost,
                "The old total was counted twice. With a reducer, return only the new tokens.",
            ),
            otherwise='Add the reply\'s `usage_metadata["total_tokens"]`.',
        )


@metered.criterion("at the budget, declines without calling the model")
def _(t: Trial) -> None:
    budget = t.rng.randint(200, 400)
    for tokens in (budget + 50, budget):
        model, run, said = _metered(t, budget, tokens=tokens)
        talk.was_called(
            t,
            model,
            0,
            (tokens == budget, "The budget is spent when `tokens` equals it. Test with `>=`."),
            (True, "The budget was spent. Test it before calling the model, not after."),
        )
        talk.holds(
            t, run.get("messages"), [*said, ("assistant", "Please start a new conversation.")]
        )
        t.ends_with(run, {"tokens": tokens}, otherwise="Declining costs nothing.")
    said = talk.lines(run.get("messages"))
    again = t.run(run.graph, {**run.output, "messages": [*run.get("messages"), ("user", "Why?")]})
    talk.holds(
        t,
        again.get("messages"),
        [*said, ("user", "Why?"), said[-1]],
        (
            len(again.get("messages")) == len(said) + 1,
            "The second refusal replaced the first, since it is the same object with the same id. "
            "Make a new `AIMessage` each time.",
        ),
    )
    model, run, said = _metered(t, budget, tokens=budget - 1)
    talk.was_called(
        t, model, 1, (not model.requests, "One token was left, so the model may answer.")
    )
    talk.holds(t, run.get("messages"), [*said, ("assistant", "Platform 4.")])
