"""Lesson 14: the store."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from langgraph.store.base import BaseStore, Op, Result, SearchOp
from langgraph.store.memory import InMemoryStore

from course_lib.checking import agents, tooling
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial
from course_lib.models.embeddings import WordEmbeddings

_PRACTICALLY_ALL = 20_000  # A larger `limit` is accepted as meaning everything.
_NO_USER = (
    "Another user's data came back. The namespace must be a tuple with the context's `user_id`."
)
_CONTEXT_ERRORS = agents.CONTEXT_ERRORS | {
    "dictionary update sequence element": "A dictionary is needed here. A store's value must be one.",
    "'>' not supported.*NoneType": (
        'An item has no score. The index reads the field `"text"`, and `search` needs `query=`.'
    ),
    "'Item' object is not|'SearchItem' object is not": "The saved dictionary is the item's `.value`.",
}

store = Exercise(
    "predict_store",
    hints=(
        "List each namespace and key that is written. How many are different?",
        "`put` on an existing key replaces the whole value. A prefix is matched part by part.",
        '`number % 4` takes four values. The profile is under `("mei",)` too.',
    ),
)


def _experiment() -> BaseStore:
    items = InMemoryStore()
    items.put(("mei", "profile"), "main", {"seat": "window", "meal": "vegan"})
    items.put(("mei", "profile"), "main", {"seat": "aisle"})
    items.put(("meike", "profile"), "main", {"seat": "window"})
    for number in range(12):
        items.put(("mei", "trips"), str(number % 4), {"number": number})
    return items


@store.criterion("the profile")
def _(t: Trial) -> None:
    (item,) = _experiment().search(("mei", "profile"))
    t.predicts(
        "profile", item.value, otherwise="`put` replaces the whole value. It does not merge."
    )


@store.criterion("the number found")
def _(t: Trial) -> None:
    t.predicts(
        "found",
        len(_experiment().search(("mei",))),
        (10, "The limit is ten, but are there that many? Look at the keys."),
        (6, "A prefix matches whole parts, and `meike` is not `mei`."),
        otherwise="Count the different keys in every namespace that begins with that part.",
    )


notes = Exercise(
    "build_notes_graph",
    hints=(
        "One node can save and then search. Which namespace, and which key?",
        "The namespace needs the user, and each note needs a key that no other has. `search` "
        "returns only one page.",
        "Use `str(uuid4())` as the key. Then call `search(namespace, limit=100, offset=len(notes))` "
        "until it returns nothing. Remember `context_schema` and `compile(store=store)`.",
    ),
)


def _notes(t: Trial, graph: Graph, user: str, note: str, wanted: list[str], cause: str) -> None:
    t.error_clues = _CONTEXT_ERRORS
    got = t.run(graph, {"note": note}, context={"user_id": user}).get("notes")
    t.require(
        isinstance(got, list) and all(isinstance(item, str) for item in got),
        "a list of strings under notes",
        brief(got),
        otherwise="Return `notes`, with the text taken out of each item's `.value`.",
    )
    if Counter(got) == Counter(wanted):
        return
    stored = str([item.value for item in graph.store.search((), limit=99)]) if graph.store else ""
    t.fail(
        f"{brief(wanted)}, in any order",
        brief(got),
        (set(got) - set(wanted), _NO_USER),
        (
            note not in got and len(got) == len(wanted) - 1 < 10,
            "Save the new note before you search.",
        ),
        (
            10 < len(wanted) < 99 and stored and any(each not in stored for each in wanted),
            "A note was overwritten in the store. Each needs a key that no other has had.",
        ),
        cause,
    )


@notes.criterion("keeps a user's notes in the store, repeats too")
def _(t: Trial) -> None:
    items, a, b = InMemoryStore(), t.word(), f"{t.word()}. And more."
    graph = t.graph(store=items)
    _notes(t, graph, "mei", a, [a], "Save the note, and return it among the notes.")
    _notes(
        t, graph, "mei", b, [a, b], "A note was lost. `put` replaces, so each needs its own key."
    )
    _notes(
        t, graph, "mei", a, [a, b, a], "A repeat replaced the first. The text cannot be the key."
    )
    elsewhere = "The notes are not in the given `store`, or a new graph reuses the same keys."
    t.require(
        items.search(()),
        "items under a namespace in the store",
        "none",
        otherwise=f"{elsewhere} Is the namespace a tuple? `(user_id,)` needs its comma.",
    )
    _notes(t, t.graph(store=items), "mei", "later", [a, b, a, "later"], elsewhere)


@notes.criterion("keeps users apart")
def _(t: Trial) -> None:
    graph = t.graph(store=InMemoryStore())
    saved: dict[str, list[str]] = {}
    for user in ("u1", "u12", "U1", "u1"):
        saved.setdefault(user, []).append(note := t.word())
        _notes(t, graph, user, note, saved[user], "Each user gets all of their own notes.")


class _WatchedStore(InMemoryStore):
    """Notes the largest page that was asked for."""

    largest_page = 0

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        ops = list(ops)
        pages = [op.limit for op in ops if isinstance(op, SearchOp)]
        self.largest_page = max([self.largest_page, *pages])
        return super().batch(ops)

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return self.batch(ops)


@notes.criterion("returns them all, however many")
def _(t: Trial) -> None:
    items = _WatchedStore()
    graph = t.graph(store=items)
    saved: list[str] = []
    cause = "`search` returns one page, of ten unless you give a `limit`. Read on with `offset`."
    for _turn in range(12):
        saved.append(t.word())
        _notes(t, graph, "mei", saved[-1], saved, cause if len(saved) > 10 else "A note was lost.")
    # Where each note is one item, copies of one can fill the answer's own page without more runs.
    page, found = items.largest_page, items.search((), limit=100)
    item = next((item for item in found if saved[0] in str(item.value)), None)
    if item and len(found) == len(saved) and saved[0] not in item.key and page <= _PRACTICALLY_ALL:
        for number in range(page):
            items.put(item.namespace, str(10**6 + number), item.value)
        _notes(t, graph, "mei", "last", [*saved, *[saved[0]] * page, "last"], cause)


profile = Exercise(
    "repair_profile",
    hints=(
        "Try three changes for one user, and then one for another user.",
        "Look closely at the namespace, and at what is saved as against what is returned.",
        "The first part should be `runtime.context.user_id`, and `put` should save `profile`.",
    ),
)


def _changes(t: Trial, *steps: tuple[str, str]) -> None:
    """Each step is a user and the field that they change. Each runs on a newly built graph."""
    t.error_clues = _CONTEXT_ERRORS
    items = InMemoryStore()
    profiles: dict[str, dict[str, str]] = {}
    for user, field in steps:
        changes = {field: t.word()}
        profiles[user] = profiles.get(user, {}) | changes
        run = t.run(t.graph(store=items), {"changes": changes}, context={"user_id": user})
        got = run.get("profile") if isinstance(run.get("profile"), dict) else {}
        others = {v for name, held in profiles.items() if name != user for v in held.values()}
        t.ends_with(
            run,
            {"profile": profiles[user]},
            (others & set(map(str, got.values())), _NO_USER),
            (got.keys() == profiles[user].keys(), "An old value won. The changes go on top."),
            otherwise="`put` replaces the whole value. Save the old fields and the changes, as one.",
        )


@profile.criterion("keeps earlier fields, and replaces changed ones")
def _(t: Trial) -> None:
    _changes(t, ("mei", "seat"), ("mei", "meal"), ("mei", "city"), ("mei", "seat"))


@profile.criterion("each user has a profile of their own")
def _(t: Trial) -> None:
    _changes(t, ("mei", "seat"), ("omar", "meal"), ("mei", "city"))


topics = Exercise(
    "TopicEmbeddings",
    hints=(
        "Write `embed_query` first. The other method can call it.",
        "Lower the text and split it into words. Then count, for each topic, the words that are in it.",
        '`words = re.findall("[a-z]+", text.lower())`, then '
        "`[float(sum(word in topic for word in words)) for topic in self.topics]`.",
    ),
)


def _topics(t: Trial) -> tuple[Any, list[str]]:
    a, b, c = words = [t.word() for _ in range(3)]
    t.error_clues = {
        "abstract": "An `Embeddings` class needs both `embed_query` and `embed_documents`."
    }
    return t.call(topics=[{a, b}, {c}, {"zzz"}]), words


@topics.criterion("`embed_query` counts each topic's words")
def _(t: Trial) -> None:
    embed, (a, b, c) = _topics(t)
    made = t.ran
    for text, vector, cause in (
        (f"{a} and {b} or {c}", [2, 1, 0], "Return one number for each topic, in their order."),
        (f"{c} {c}", [0, 2, 0], "A word that is repeated counts each time."),
        (f"{a.upper()} too", [1, 0, 0], "Lower the text before you look for words."),
        (f"{a}, {c}!", [1, 1, 0], "`split` leaves punctuation on a word. Use `re.findall`."),
        (f"un{a}ish", [0, 0, 0], "Count whole words, not parts of longer ones."),
    ):
        t.ran = f"{made}.embed_query({text!r})"
        t.equal(embed.embed_query(text), [float(n) for n in vector], otherwise=cause)


@topics.criterion("`embed_documents` gives one list for each text")
def _(t: Trial) -> None:
    embed, (a, _b, c) = _topics(t)
    t.ran += f".embed_documents({[c, f'{a} {a.title()}.']})"
    t.equal(
        embed.embed_documents([c, f"{a} {a.title()}."]),
        [[0.0, 1.0, 0.0], [2.0, 0.0, 0.0]],
        otherwise="Embed each text by the same rule as a query, and return a list of the lists.",
    )


memory = Exercise(
    "make_memory_tools",
    hints=(
        "Each tool needs two things that the model must not choose. One parameter brings both.",
        "Add `runtime: ToolRuntime[Context]`. Which key makes a repeated fact replace itself? "
        'The index reads the field `"text"`.',
        '`put((user_id, "facts"), fact, {"text": fact})`, and `search((user_id, "facts"), '
        "query=query, limit=3)`, keeping the items whose `.score` is above 0.",
    ),
)


class _Desk:
    """The learner's two tools, in a graph with an indexed store."""

    def __init__(self, t: Trial) -> None:
        self.t = t
        t.error_clues = _CONTEXT_ERRORS
        made = t.call()
        t.require(
            isinstance(made, list | tuple),
            "a list of two tools",
            brief(made),
            otherwise="End with `return [remember, recall]`.",
        )
        tools = {tool.name: tool for tool in (tooling.as_tool(t, item) for item in made)}
        t.equal(sorted(tools), ["recall", "remember"], otherwise="Give the tools these names.")
        for name, argument in (("remember", "fact"), ("recall", "query")):
            t.equal(
                list(tooling.parameters(tools[name])),
                [argument],
                otherwise=f"Those are the arguments of `{name}` that the model sees, and can set. "
                "Take the user and the store from `runtime: ToolRuntime[Context]`.",
            )
        # So many dimensions that two words of a check do not share one by chance.
        embed = WordEmbeddings(2048)
        self.store = InMemoryStore(index={"embed": embed, "dims": embed.dims, "fields": ["text"]})
        self.graph = agents.tool_runner(list(tools.values()), self.store)

    def use(self, user: str, name: str, **args: str) -> str:
        return agents.use_as(self.t, self.graph, user, name, **args)

    def recalls(
        self, user: str, query: str, facts: list[str], wanted: list[str], cause: str
    ) -> None:
        """Of all the `facts`, the answer quotes just the `wanted` ones, once each."""
        said = self.use(user, "recall", query=query)
        self.t.require(
            not said.startswith(("['", '["')),
            "one string",
            brief(said),
            otherwise="`recall` returned a list. Join the facts into one text.",
        )
        found = [fact for fact in facts for _ in range(said.count(fact))]
        self.t.require(
            sorted(found) == sorted(wanted),
            f"a text with {brief(wanted)}" if wanted else "none of the facts",
            brief(said),
            (
                not self.store.search(()),
                "Nothing was saved in the graph's store. Use `runtime.store`.",
            ),
            (
                not any("text" in item.value for item in self.store.search(())),
                'The index reads the field `"text"`, so save the fact under that name.',
            ),
            (
                wanted and not found and len(self.store.search(())) == len(facts),
                "The facts are saved, but none came back. Search the namespace that you save in, "
                "and drop only a score of 0.",
            ),
            otherwise=cause,
        )


def _facts(t: Trial, *subjects: str) -> list[str]:
    return [
        f"{subject} number {t.rng.randint(100, 999)}{index}."
        for index, subject in enumerate(subjects)
    ]


@memory.criterion("recalls what is relevant, and nothing else")
def _(t: Trial) -> None:
    desk, facts = _Desk(t), _facts(t, "Window seat", "Vegan meal")
    for fact in facts:
        desk.use("mei", "remember", fact=fact)
    cause = "Give each fact its own key, pass `query=` to `search`, and drop items that score 0."
    desk.recalls("mei", "seat", facts, facts[:1], cause)
    desk.recalls("mei", "bicycle", facts, [], cause)


@memory.criterion("gives the best three at most")
def _(t: Trial) -> None:
    desk = _Desk(t)
    facts = _facts(t, "Slow train", "Night train", "Early train", "Night train", "Night train")
    for fact in facts:
        desk.use("mei", "remember", fact=fact)
    best = [fact for fact in facts if "Night" in fact]
    desk.recalls("mei", "night train", facts, best, "Search with the `query`, and with `limit=3`.")


@memory.criterion("a repeated fact is kept once")
def _(t: Trial) -> None:
    desk, facts = _Desk(t), _facts(t, *["On a long journey I always ask for seat"] * 12)
    for fact in [*facts, facts[0], facts[-1]]:
        desk.use("mei", "remember", fact=fact)
    saved = len(desk.store.search((), limit=99))
    t.ran = "remember, with 12 facts that begin alike, and then the first and last again"
    t.require(
        saved == 12,
        "12 items in the store",
        str(saved),
        (saved > 12, "A repeat was saved as a new item. Make the key from the fact."),
        otherwise="Different facts got the same key. Make it from the whole fact.",
    )


@memory.criterion("keeps users apart")
def _(t: Trial) -> None:
    desk, facts = _Desk(t), _facts(t, "Window seat", "Aisle seat")
    desk.use("mei", "remember", fact=facts[0])
    desk.use("omar", "remember", fact=facts[1])
    desk.recalls("omar", "seat", facts, facts[1:], _NO_USER)
