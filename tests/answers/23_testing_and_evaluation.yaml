test_approval_rules:
  right:
    - code: |
        def test_approval_rules(build):
            paid = []
            graph = build(paid.append)
            for n, (amount, answer) in enumerate([(1, None), (100, None), (101, False), (101, True), (900, True)]):
                paid.clear()
                graph.invoke({"amount": amount}, thread(str(n)))
                assert bool(graph.get_state(thread(str(n))).interrupts) == (amount > 100)
                if amount > 100:
                    assert not paid
                    graph.invoke(Command(resume=answer), thread(str(n)))
                assert paid == [amount] * (answer is not False)
  wrong:
    - {says: "both sides of the limit", edit: ["101", "250"]}
    - {says: "both sides of the limit", edit: ["100", "40"]}
    - {says: "Resume with `False` too", edit: [", (False, []))", ",)"]}
    - {says: "whole list of payments", edit: ["paid == [100]", "100 in paid"]}
    - {says: "there is no pause", edit: ['"__interrupt__" not in result and ', ""]}
    - {says: "fails a correct graph", edit: ["100", "101"]}
  constant: [{returns: "True"}]
predict_average:
  right: [{returns: "dict(average=1 / 2, scores=5)"}]
  wrong:
    - {says: "is that score averaged", edit: ["0.5", "0.2"]}
    - {says: "drops no example", edit: ['"scores": 5', '"scores": 2']}
follows_trajectory:
  right:
    - code: |
        def follows_trajectory(outputs, reference_outputs):
            calls = outputs.get("calls")
            if calls is None or set(calls) & set(reference_outputs.get("forbidden", ())):
                return False
            rest = iter(calls)
            return all(name in rest for name in reference_outputs["calls"])
  wrong:
    - {says: "in its order", edit: ["awaited and call == awaited[0]", "call in awaited", "awaited.pop(0)", "awaited.remove(call)"]}
    - {says: "must be made twice", edit: ['list(reference_outputs["calls"])', 'list(dict.fromkeys(reference_outputs["calls"]))']}
    - {says: "wherever it comes", edit: ["awaited.pop(0)", "awaited.pop(0)\n            if not awaited: break"]}
    - {says: "Use `.get`", edit: ['.get("forbidden", [])', '["forbidden"]']}
    - {says: "Score it `False`", edit: ['"calls" not in outputs', "not outputs"]}
  constant: [{returns: "True"}]
repair_judge:
  right:
    - code: |
        def repair_judge(model):
            def judged(inputs, outputs, reference_outputs):
                rule = ("system", f"Reply CORRECT or INCORRECT. The truth: {reference_outputs}")
                word = model.invoke([rule, ("user", f"{inputs} {outputs}")]).text.lower().strip(" .\n")
                return bool(["incorrect", "correct"].index(word))
            return judged
  wrong:
    - {says: "never shown the fact", edit: ["reference_outputs['fact']", "outputs['answer']"]}
    - {says: "Compare the whole reply", edit: ['verdict == "CORRECT"', '"CORRECT" in verdict']}
    - {says: "is no verdict", edit: ['raise ValueError(f"No verdict: {reply.text}")', "return False"]}
    - {says: "final full stop", edit: ['.removesuffix(".")', ""]}
  constant: [{returns: "lambda *given: False"}]
regression_gate:
  right:
    - code: |
        def regression_gate(before, after, critical, tolerance):
            old, new = ({q: sum(filter(None, s)) / len(s) for q, s in each.items()} for each in (before, after))
            blocked = (set(old) | set(critical)) - set(new)
            blocked |= {q for q in new if q in critical and any(s != 1 for s in after[q])}
            blocked |= {q for q in new if new[q] < old.get(q, 0) - tolerance}
            return sorted(blocked)
  wrong:
    - {says: "exactly `tolerance`", edit: ["> tolerance", ">= tolerance"]}
    - {says: "never run blocks", edit: ["{*before, *critical}", "{*before, *after}"]}
    - {says: "went missing blocks", edit: ["{*before, *critical}", "{*after, *critical}"]}
    - {says: "once, in sorted order", edit: ["{*before, *critical}", "[*before, *critical]"]}
    - {says: "once, in sorted order", edit: ["sorted(filter(blocks, {*before, *critical}))", "list(filter(blocks, before | dict.fromkeys(critical)))"]}
    - {says: "Compare means", edit: ["share(before[question]) - share(after[question])", "sum(filter(None, before[question])) / 2 - sum(filter(None, after[question])) / 2"]}
  constant: [{returns: '["refund", "train"]'}]

make_chat_target:
  right:
    - code: |
        def make_chat_target(desk):
            runs = iter(range(10**9))
            def target(inputs):
                config = thread(f"example-{next(runs)}")
                for line in inputs["lines"]:
                    messages = desk.invoke({"messages": [("user", line)]}, config)["messages"]
                start = max(i for i, m in enumerate(messages) if m.type == "human")
                calls = [m.name or c["name"] for m in messages[start:] for c in getattr(m, "tool_calls", [])]
                return {"answer": messages[-1].content, "calls": calls}
            return target
  wrong:
    - {says: "remembered an earlier run", edit: ["str(uuid4())", '"1"']}
    - {says: "remembered an earlier run", edit: ["str(uuid4())", 'str(inputs["lines"])']}
    - {says: "earlier lines are missing", edit: ['[line]}, config)', '[line]}, thread(str(uuid4())))']}
    - {says: "whole thread's calls", edit: ["messages[before:]", "messages"]}
    - {says: "every call in every reply", edit: ["in m.tool_calls]", "in m.tool_calls[:1]]"]}
  constant: [{returns: 'lambda inputs: {"answer": "28 euros", "calls": ["get_fare"]}'}]
