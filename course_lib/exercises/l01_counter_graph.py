"""Lesson 01: state, nodes and edges."""

from collections.abc import Callable
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph

from course_lib.checking.exercise import Exercise
from course_lib.checking.trial import Trial

counter = Exercise(
    "build_counter",
    hints=(
        "Make a new builder inside the function, as for the one-node graph. What does a second step need?",
        "Each step needs `add_node`, and an edge that leads into it. Two nodes in a row take "
        "three edges. A node returns a dictionary, and your function returns the compiled graph.",
        'Write `double(state)` to return `{"count": ...}`, add both nodes, connect `START` to '
        '`"add_one"` to `"double"` to `END`, and end with `return builder.compile()`.',
    ),
)


@counter.criterion("runs `add_one`, then `double`")
def _(t: Trial) -> None:
    run = t.run(t.graph(), {"count": 3})
    t.takes_path(
        run,
        ["add_one", "double"],
        (run.path == ["double", "add_one"], "The edges run the nodes in the opposite order."),
        otherwise="Each node should run once. Draw the graph with `show` and follow the edges.",
    )


@counter.criterion("each node does its own step")
def _(t: Trial) -> None:
    run = t.run(t.graph(), {"count": t.rng.randint(5, 50)})
    steps: dict[str, Callable[[int], int]] = {"add_one": lambda n: n + 1, "double": lambda n: n * 2}
    t.require(
        set(steps) & set(run.path),
        "nodes named add_one and double",
        ", ".join(run.path) or "no node ran",
        otherwise="Give the nodes the names in the exercise.",
    )
    for visit in run.visits:
        if visit.node in steps:
            before = visit.state.get("count", 0)
            t.ran = f"node {visit.node} with count {before}"
            t.equal(
                visit.update.get("count"),
                steps[visit.node](before),
                (
                    visit.returned is None,
                    f"`{visit.node}` returns nothing. Return the new `count`.",
                ),
                otherwise=f"Check the arithmetic in `{visit.node}`, and that it reads the state.",
            )


@counter.criterion("`n` becomes `(n + 1) * 2`")
def _(t: Trial) -> None:
    graph = t.graph()
    for n in (3, 0, -t.rng.randint(2, 99), t.rng.randint(100, 999)):
        run = t.run(graph, {"count": n})
        t.ends_with(
            run,
            {"count": (n + 1) * 2},
            (run.get("count") == n * 2 + 1, "That is `n * 2 + 1`: the doubling came first."),
            (run.get("count") == n + 1, "One was added, but the doubling had no effect."),
            (run.get("count") == n * 2, "The number was doubled, but adding one had no effect."),
            otherwise="`add_one` only adds one, and `double` only doubles the `count` it is given.",
        )


shop = Exercise(
    "predict_shop",
    hints=(
        "Start at `START` and follow the edges. Ignore the order of the lines.",
        "Write the state down after each node. An update replaces the keys that it names.",
        "`sell_half` runs first, on a stock of 8. Then ask: does anything ever write `note`?",
    ),
)


class _Shop(TypedDict, total=False):
    stock: int
    sold: int
    note: str


def _shop() -> dict[str, Any]:
    builder = StateGraph(_Shop)
    builder.add_node("restock", lambda state: {"stock": state["stock"] + 10})
    builder.add_node(
        "sell_half", lambda state: dict.fromkeys(("stock", "sold"), state["stock"] // 2)
    )
    builder.add_edge(START, "sell_half").add_edge("sell_half", "restock")
    return builder.compile().invoke({"stock": 8, "sold": 1})


@shop.criterion("the final `stock`")
def _(t: Trial) -> None:
    t.predicts(
        "stock",
        _shop()["stock"],
        (9, "That takes the nodes in the order in which they were added. Follow the edges."),
        (18, "`restock` sees the stock that the node before it left, not the input."),
        otherwise="Follow the edges from `START`, and write down `stock` after each node.",
    )


@shop.criterion("the final `sold`")
def _(t: Trial) -> None:
    t.predicts(
        "sold",
        _shop()["sold"],
        (5, "An update replaces the old value. It is not added to it."),
        (2, "Both values in that update are worked out from the same, old, `stock`."),
        otherwise="What is `stock` at the moment when `sell_half` runs?",
    )


@shop.criterion("whether there is a `note`")
def _(t: Trial) -> None:
    t.predicts(
        "has_note",
        "note" in _shop(),
        otherwise="Look at `greeting` in the steps above. When does a key of the schema appear in the state?",
    )


receipt = Exercise(
    "build_receipt",
    hints=(
        "Begin with the schema. Which keys come in, and which do the nodes write?",
        "The schema needs all five keys. A key that nobody has written does not exist, so "
        '`state["discount"]` can fail.',
        '`multiply` returns `{"subtotal": ...}`. `deduct` returns `{"total": ...}`, from '
        '`state["subtotal"]` and `state.get("discount", 0)`.',
    ),
)


@receipt.criterion("`multiply` writes the subtotal, and then `deduct` runs")
def _(t: Trial) -> None:
    price, quantity = t.rng.randint(5, 40), t.rng.randint(3, 9)
    run = t.run(t.graph(), {"price": price, "quantity": quantity, "discount": 2})
    t.takes_path(run, ["multiply", "deduct"], otherwise="Draw the graph and follow its edges.")
    t.ends_with(
        run,
        {"subtotal": price * quantity},
        (
            "__root__" in run.graph.channels,
            "With `dict` as the schema, each update replaces the whole state.",
        ),
        otherwise="It is price times quantity.",
    )
    t.require(
        all("subtotal" in visit.update for visit in run.visits if visit.node == "multiply"),
        "subtotal in the update of multiply",
        "another node wrote it",
        otherwise="Give each node its own job: `multiply` writes `subtotal`.",
    )


@receipt.criterion("takes off a discount, and keeps the input")
def _(t: Trial) -> None:
    graph = t.graph()
    for price, quantity, discount in ((4, 3, 2), (t.rng.randint(20, 90), 7, t.rng.randint(3, 19))):
        given = {"price": price, "quantity": quantity, "discount": discount}
        run = t.run(graph, given)
        t.ends_with(
            run,
            {"total": price * quantity - discount, **given},
            (run.get("total") == price * quantity, "The discount was not taken off."),
            otherwise="`total` is `subtotal` less `discount`, and no node changes the input's keys.",
        )


@receipt.criterion("works with no discount")
def _(t: Trial) -> None:
    price = t.rng.randint(5, 40)
    t.ends_with(
        t.run(t.graph(), {"price": price, "quantity": 3}),
        {"total": price * 3},
        otherwise="With no discount, `total` must still be written, and equals `subtotal`.",
    )


badge = Exercise(
    "repair_badge",
    hints=(
        "Run `show(repair_badge())`. Then `step` through it, with the example's input.",
        "One node has no edge into it, one never returns its update, and one writes a key "
        "that the schema lacks.",
        "Add `badge` to the schema, make `shout` return a dictionary, and point the edge "
        "that leaves `join` at `shout`.",
    ),
)


@badge.criterion("runs `join`, `shout` and `frame`, once each")
def _(t: Trial) -> None:
    run = t.run(t.graph(), {"first": "Ada", "last": "Lovelace"})
    t.takes_path(
        run,
        ["join", "shout", "frame"],
        (run.path.count("frame") > 1, "Two edges lead to `frame`, and both are followed."),
        otherwise="Draw the graph. It should be one straight line.",
    )


@badge.criterion("the result has the badge")
def _(t: Trial) -> None:
    graph = t.graph()
    for first, last in (("Ada", "Lovelace"), (t.word().title(), t.word().title())):
        run = t.run(graph, {"first": first, "last": last})
        name = f"{first} {last}".upper()
        t.ends_with(
            run,
            {"full_name": name, "badge": f"[ {name} ]"},
            (run.get("badge") == f"[ {first} {last} ]", "`frame` ran before `shout` had run."),
            otherwise="`shout` must run, and return the name in capitals, before `frame` reads it.",
        )


pipeline = Exercise(
    "build_pipeline",
    hints=(
        "Two jobs: turn a function of a number into a node, and connect each node to the last.",
        "Keep a variable for the previous node's name, starting at `START`. Beware that a "
        "function defined in a loop reads the loop's variables when it is called, not when made.",
        "Write a helper `as_node(function)` that returns a node. In the loop, add the node, add an "
        "edge from `previous`, and move `previous` on. After the loop, connect `previous` to `END`.",
    ),
)


def _steps(t: Trial, length: int) -> list[tuple[str, Callable[[int], int]]]:
    def linear(a: int, b: int) -> Callable[[int], int]:
        def function(n: int) -> int:
            return a * n + b

        function.__doc__ = f"{a} * n + {b}"
        return function

    t.error_clues = {
        "unsupported operand.*'dict'": (
            "A step's function was given the whole state. It takes a number, so it is not a node "
            "yet: wrap it in one that reads and writes `count`."
        )
    }
    return [(t.word(), linear(index + 2, t.rng.randint(1, 99))) for index in range(length)]


@pipeline.criterion("runs one node for each step, in order")
def _(t: Trial) -> None:
    for length in (1, 4):
        steps = _steps(t, length)
        names = [name for name, _ in steps]
        run = t.run(t.graph(steps=steps), {"count": 1}, note=f"with steps named {', '.join(names)}")
        t.require(
            length == 1 or names[1] in run.graph.nodes or names[0] not in run.graph.nodes,
            f"{length} nodes",
            "only the first",
            otherwise="The loop ended after one lap. Is the `return` inside it?",
        )
        t.takes_path(run, names, otherwise="Each node needs one edge, from the node before it.")


@pipeline.criterion("applies every function to `count`")
def _(t: Trial) -> None:
    graph = t.graph(steps=(steps := _steps(t, 3)))
    for start in (3, t.rng.randint(4, 99)):
        right = last_only = start
        for _name, function in steps:
            right, last_only = function(right), steps[-1][1](last_only)
        sums = ", then ".join(str(function.__doc__) for _name, function in steps)
        run = t.run(graph, {"count": start}, note=f"with the steps {sums}")
        t.ends_with(
            run,
            {"count": right},
            (
                run.get("count") == last_only,
                "Every node applied the last function. A function defined in a loop looks up the "
                "loop's variable when it runs, after the loop has ended. Make each node in a call of "
                "a helper function, which gets a variable of its own.",
            ),
            otherwise="Each node passes `count` to its function, and returns the result as `count`.",
        )


@pipeline.criterion("with no steps, `count` is unchanged")
def _(t: Trial) -> None:
    t.error_clues = {
        "IndexError|entrypoint|UnboundLocalError|at least one node": (
            "An empty list has no first or last step. One edge can go from `START` to `END`."
        )
    }
    n = t.rng.randint(1, 99)
    t.ends_with(
        t.run(t.graph(steps=[]), {"count": n}), {"count": n}, otherwise="Nothing should run."
    )
