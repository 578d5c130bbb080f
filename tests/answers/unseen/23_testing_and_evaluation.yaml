test_approval_rules:
  right:
  - code: |
      def test_approval_rules(build):
          from unittest.mock import Mock
          pay = Mock()
          graph = build(pay)
          for n, (amount, answer) in enumerate([(40, None), (100, None), (101, True), (101, False), (900, True)]):
              pay.reset_mock()
              config = thread(f"t{n}")
              list(graph.stream({"amount": amount}, config))
              if bool(graph.get_state(config).interrupts) != (answer is not None):
                  raise AssertionError("pause")
              if answer is not None:
                  pay.assert_not_called()
                  graph.invoke(Command(resume=answer), config)
              if answer is False:
                  pay.assert_not_called()
              else:
                  pay.assert_called_once_with(amount)
  wrong:
  - says: promise no `status`
    code: |
      def test_approval_rules(build):
          assert build(print).invoke({"amount": 100}, thread("1"))["status"] == "paid"
          for answer in (True, False):
              graph = build(print)
              assert "__interrupt__" in graph.invoke({"amount": 101}, thread("1"))
              assert graph.invoke(Command(resume=answer), thread("1"))["status"] == ("paid" if answer else "rejected")
  - says: a new list of payments
    code: |
      def test_approval_rules(build):
          paid = []
          graph = build(paid.append)
          assert "__interrupt__" not in graph.invoke({"amount": 100}, thread("1"))
          assert paid == [100]
          assert "__interrupt__" in graph.invoke({"amount": 101}, thread("2"))
          assert paid == []
  - says: not `refund_graph`
    code: |
      def test_approval_rules(build):
          paid = []
          assert "__interrupt__" not in refund_graph(paid.append).invoke({"amount": 100}, thread("1"))
          assert paid == [100]
predict_average:
  wrong:
  - says: one value, not a list
    code: |
      def predict_average():
          return {"scores": [True, False, None, None, None], "average": 0.5}
follows_trajectory:
  right:
  - code: |
      def follows_trajectory(outputs, reference_outputs):
          if "calls" not in outputs:
              return False
          if set(outputs["calls"]) & set(reference_outputs.get("forbidden", [])):
              return False
          rest = iter(outputs["calls"])
          return all(name in rest for name in reference_outputs["calls"])
  - code: |
      def follows_trajectory(outputs, reference_outputs):
          wanted = list(reference_outputs["calls"])
          try:
              for name in outputs["calls"]:
                  if wanted and name == wanted[0]:
                      wanted.pop(0)
                  elif name in reference_outputs.get("forbidden", ()):
                      return False
          except KeyError:
              return False
          return not wanted
  wrong:
  - says: even where no call was due
    code: |
      def follows_trajectory(outputs, reference_outputs):
          calls = outputs.get("calls", [])
          if set(calls) & set(reference_outputs.get("forbidden", [])):
              return False
          rest = iter(calls)
          return all(name in rest for name in reference_outputs["calls"])
  - says: only an extra one
    code: |
      def follows_trajectory(outputs, reference_outputs):
          if "calls" not in outputs or set(outputs["calls"]) & set(reference_outputs.get("forbidden", [])):
              return False
          return [c for c in outputs["calls"] if c in reference_outputs["calls"]] == reference_outputs["calls"]
  - says: Work on a copy
    code: |
      def follows_trajectory(outputs, reference_outputs):
          if "calls" not in outputs:
              return False
          wanted = reference_outputs["calls"]
          for name in outputs["calls"]:
              if name in reference_outputs.get("forbidden", ()):
                  return False
              if wanted and name == wanted[0]:
                  wanted.pop(0)
          return not wanted
  - says: is no crash
    code: |
      def follows_trajectory(outputs, reference_outputs):
          if not outputs.get("calls") or set(outputs["calls"]) & set(reference_outputs.get("forbidden", [])):
              return False
          rest = iter(outputs["calls"])
          return all(name in rest for name in reference_outputs["calls"])
repair_judge:
  right:
  - code: |
      def repair_judge(model):
          def judged(inputs, outputs, reference_outputs):
              reply = model.invoke(
                  "Does the answer agree with the fact? Reply CORRECT or INCORRECT.\n"
                  f"<question>{inputs['question']}</question>\n"
                  f"<fact>{reference_outputs['fact']}</fact>\n"
                  f"<answer>{outputs['answer']}</answer>"
              )
              word = reply.text.strip().rstrip(".").upper()
              if word not in ("CORRECT", "INCORRECT"):
                  raise ValueError(word)
              return word == "CORRECT"
          return judged
  - code: |
      def repair_judge(model):
          import re
          def grade(reference_outputs, outputs, inputs):
              reply = model.invoke([
                  ("system", f"Reply CORRECT or INCORRECT. The truth: {reference_outputs['fact']}"),
                  ("user", f"Q: {inputs['question']}\nA: {outputs['answer']}"),
              ])
              found = re.fullmatch(r"\s*(in)?correct\.?\s*", reply.text, re.I)
              if not found:
                  raise ValueError("no verdict")
              return not found[1]
          return grade
  wrong:
  - says: is no verdict
    code: |
      def repair_judge(model):
          def judged(inputs, outputs, reference_outputs):
              reply = model.invoke(f"Reply CORRECT or INCORRECT. {inputs['question']} <fact>{reference_outputs['fact']}</fact> <answer>{outputs['answer']}</answer>")
              if "INCORRECT" in reply.text.upper():
                  return False
              if "CORRECT" in reply.text.upper():
                  return True
              raise ValueError
          return judged
  - says: final full stop
    code: |
      def repair_judge(model):
          def judged(inputs, outputs, reference_outputs):
              reply = model.invoke(f"Reply CORRECT or INCORRECT. {inputs['question']} <fact>{reference_outputs['fact']}</fact> <answer>{outputs['answer']}</answer>")
              word = reply.text.rstrip(".").strip().upper()
              if word not in ("CORRECT", "INCORRECT"):
                  raise ValueError(word)
              return word == "CORRECT"
          return judged
  - says: comes from `reference_outputs`
    code: |
      def repair_judge(model):
          def judged(inputs, outputs, reference_outputs):
              reply = model.invoke(f"Reply CORRECT or INCORRECT. {inputs['question']} <fact>{outputs['answer']}</fact> <answer>{reference_outputs['fact']}</answer>")
              word = reply.text.strip().rstrip(".").upper()
              if word not in ("CORRECT", "INCORRECT"):
                  raise ValueError(word)
              return word == "CORRECT"
          return judged
  - says: With no verdict
    code: |
      def repair_judge(model):
          def judged(inputs, outputs, reference_outputs):
              reply = model.invoke(f"Reply CORRECT or INCORRECT. {inputs['question']} <fact>{reference_outputs['fact']}</fact> <answer>{outputs['answer']}</answer>")
              return {"CORRECT": True, "INCORRECT": False}[reply.text.strip().rstrip(".").upper()]
          return judged
regression_gate:
  right:
  - code: |
      def regression_gate(before, after, critical, tolerance):
          blocked = {q for q in [*before, *critical] if q not in after}
          for q, scores in after.items():
              if q in before and share(before[q]) - share(scores) > tolerance:
                  blocked.add(q)
              if q in critical and any((s or 0) < 1 for s in scores):
                  blocked.add(q)
          return sorted(blocked)
  - code: |
      def regression_gate(before, after, critical, tolerance):
          def avg(scores):
              return sum(filter(None, scores)) / len(scores)
          def blocks(q):
              if q not in after:
                  return True
              return avg(after[q]) < (1 if q in critical else avg(before[q]) - tolerance)
          return list(filter(blocks, sorted(before.keys() | critical)))
  wrong:
  - says: never run blocks
    code: |
      def regression_gate(before, after, critical, tolerance):
          return sorted(q for q in before if q not in after or share(before[q]) - share(after[q]) > tolerance or (q in critical and share(after[q]) < 1))
  - says: A rise is no regression
    code: |
      def regression_gate(before, after, critical, tolerance):
          return sorted(q for q in {*before, *critical} if q not in after or (q in before and abs(share(before[q]) - share(after[q])) > tolerance) or (q in critical and share(after[q]) < 1))
  - says: score 1 every time
    code: |
      def regression_gate(before, after, critical, tolerance):
          return sorted(q for q in {*before, *critical} if q not in after or (q in before and share(before[q]) - share(after[q]) > tolerance) or (q in critical and not all(after[q])))
  - says: no percentage
    code: |
      def regression_gate(before, after, critical, tolerance):
          return sorted(q for q in {*before, *critical} if q not in after or (q in before and share(after[q]) < share(before[q]) * (1 - tolerance)) or (q in critical and share(after[q]) < 1))
make_chat_target:
  right:
  - code: |
      import itertools
      _n = itertools.count()
      def make_chat_target(desk):
          def target(inputs):
              config = thread(f"eval-{next(_n)}")
              for line in inputs["lines"]:
                  seen = len(desk.get_state(config).values.get("messages", []))
                  messages = desk.invoke({"messages": [{"role": "user", "content": line}]}, config)["messages"]
              return {"answer": messages[-1].text, "calls": [m.name for m in messages[seen:] if m.type == "tool"]}
          return target
  wrong:
  - says: "Make a new id for it"
    code: |
      def make_chat_target(desk):
          def target(inputs):
              config = thread(str(uuid4()))
              for line in inputs["lines"]:
                  messages = desk.invoke({"messages": [line]})["messages"]
              start = max(i for i, m in enumerate(messages) if m.type == "human")
              calls = [c["name"] for m in messages[start:] if m.type == "ai" for c in m.tool_calls]
              return {"answer": messages[-1].text, "calls": calls}
          return target
  - says: "whole thread's calls"
    code: |
      def make_chat_target(desk):
          def target(inputs):
              config = thread(str(uuid4()))
              for line in inputs["lines"]:
                  messages = desk.invoke({"messages": [line]}, config)["messages"]
              start = [m.text for m in messages].index(line)
              calls = [c["name"] for m in messages[start:] if m.type == "ai" for c in m.tool_calls]
              return {"answer": messages[-1].text, "calls": calls}
          return target
  - says: "once for each line"
    code: |
      def make_chat_target(desk):
          def target(inputs):
              config = thread(str(uuid4()))
              messages = desk.invoke({"messages": inputs["lines"]}, config)["messages"]
              start = max(i for i, m in enumerate(messages) if m.type == "human")
              calls = [c["name"] for m in messages[start:] if m.type == "ai" for c in m.tool_calls]
              return {"answer": messages[-1].text, "calls": calls}
          return target
