build_refund_graph:
  right:
  - code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              if interrupt({"amount": state["amount"]}):
                  pay(state["amount"])
                  return {"status": "paid"}
              return {"status": "rejected"}
          return StateGraph(Refund).add_node(review).add_edge(START, "review").compile(checkpointer=checkpointer)
  - code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              ok = interrupt({"amount": state["amount"]})
              return Command(goto="payout" if ok is True else "reject")
          def payout(state):
              pay(state["amount"])
              return {"status": "paid"}
          b = StateGraph(Refund).add_node(review).add_node(payout)
          b.add_node("reject", lambda s: {"status": "rejected"})
          b.add_edge(START, "review")
          return b.compile(checkpointer)
  wrong:
  - says: "Does `line`"
    code: |
      def build_refund_graph(pay, checkpointer):
          class S(TypedDict):
              amount:int
              status:str
          def ask(s):
              if interrupt({"amount":s["amount"]}) is True:
                  pay(s["amount"]); return {"status":"paid"}
              return {"status":"rejected"}
          return line(S,ask)
  - says: Pass your function's `checkpointer`
    code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              if interrupt({"amount": state["amount"]}):
                  pay(state["amount"])
                  return {"status": "paid"}
              return {"status": "rejected"}
          return line(Refund, review)
  - says: It paid before asking
    code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              pay(state["amount"])
              if interrupt({"amount": state["amount"]}):
                  return {"status": "paid"}
              return {"status": "rejected"}
          return StateGraph(Refund).add_node(review).add_edge(START, "review").compile(checkpointer=checkpointer)
  - says: which the state does not have
    code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              return {"approved": interrupt({"amount": state["amount"]})}
          def settle(state):
              if state.get("approved"):
                  pay(state["amount"])
                  return {"status": "paid"}
              return {"status": "rejected"}
          return StateGraph(Refund).add_sequence([review, settle]).add_edge(START, "review").compile(checkpointer)
  - says: Node `review` returns `Command(goto=...)`, and also has a plain edge t
    code: |
      def build_refund_graph(pay, checkpointer):
          class Refund(TypedDict):
              amount: int
              status: str
          def review(state):
              ok = interrupt({"amount": state["amount"]})
              return Command(goto="payout" if ok is True else "reject")
          def payout(state):
              pay(state["amount"])
              return {"status": "paid"}
          b = StateGraph(Refund).add_node(review).add_node(payout)
          b.add_node("reject", lambda s: {"status": "rejected"})
          b.add_edge(START, "review").add_edge("review", "payout")
          return b.compile(checkpointer)
repair_cancellation:
  right:
  - code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              if interrupt(f"Cancel {state['booking']}?") != "yes":
                  return {"status": "kept"}
              try:
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              return {"status": "go" if interrupt({"booking": state["booking"]}) == "yes" else "kept"}
          def act(state):
              if state["status"] == "go":
                  try:
                      cancel(state["booking"])
                      return {"status": "cancelled"}
                  except Exception:
                      return {"status": "failed"}
          return line(Cancellation, confirm, act)
  wrong:
  - says: caught the pause
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              try:
                  if interrupt(f"Cancel {state['booking']}?") != "yes":
                      return {"status": "kept"}
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: Treat all else as no
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              if interrupt(f"Cancel {state['booking']}?") == "no":
                  return {"status": "kept"}
              try:
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: The string `"no"` is true
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              if not interrupt(f"Cancel {state['booking']}?"):
                  return {"status": "kept"}
              try:
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: Only exactly `"yes"` means yes.
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              if interrupt(f"Cancel {state['booking']}?") not in ("yes"):
                  return {"status": "kept"}
              try:
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: The call of `cancel` still needs its `try`, for any `Exception`.
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              try:
                  if interrupt(f"Cancel {state['booking']}?") != "yes":
                      return {"status": "kept"}
                  cancel(state["booking"])
              except ValueError:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: The call of `cancel` still needs its `try`, for any `Exception`.
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              try:
                  if interrupt(f"Cancel {state['booking']}?") != "yes":
                      return {"status": "kept"}
                  cancel(state["booking"])
              except (ValueError, RuntimeError, ConnectionError):
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
  - says: Only exactly `"yes"` means yes.
    code: |
      def repair_cancellation(cancel):
          class Cancellation(TypedDict):
              booking: str
              status: str
          def confirm(state):
              if interrupt(f"Cancel {state['booking']}?").lower() != "yes":
                  return {"status": "kept"}
              try:
                  cancel(state["booking"])
              except Exception:
                  return {"status": "failed"}
              return {"status": "cancelled"}
          return line(Cancellation, confirm)
run_to_end:
  right:
  - code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          while "__interrupt__" in result:
              answers = {q.id: ask(q.value) for q in result["__interrupt__"]}
              result = graph.invoke(Command(resume=answers), config)
          return result
  - code: |
      def run_to_end(graph, given, config, ask):
          graph.invoke(given, config)
          while graph.get_state(config).interrupts:
              answers = {q.id: ask(q.value) for q in graph.get_state(config).interrupts}
              graph.invoke(Command(resume=answers), config)
          return graph.get_state(config).values
  wrong:
  - says: The graph is still paused
    code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          if "__interrupt__" in result:
              answers = {q.id: ask(q.value) for q in result["__interrupt__"]}
              result = graph.invoke(Command(resume=answers), config)
          return result
  - says: Several interrupts are waiting
    code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          while "__interrupt__" in result:
              answers = ask(result["__interrupt__"][0].value)
              result = graph.invoke(Command(resume=answers), config)
          return result
  - says: the question's `.value`
    code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          while "__interrupt__" in result:
              answers = {q.id: ask(q) for q in result["__interrupt__"]}
              result = graph.invoke(Command(resume=answers), config)
          return result
  - says: A question came back.
    code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          while "__interrupt__" in result:
              answers = {q.id: ask(q.value) for q in result["__interrupt__"]}
              graph.invoke(Command(resume=answers), config)
          return result
  - says: Key each answer by its question's `.id`, and return the last `invoke`'
    code: |
      def run_to_end(graph, given, config, ask):
          result = graph.invoke(given, config)
          while "__interrupt__" in result:
              answers = {q.value: ask(q.value) for q in result["__interrupt__"]}
              result = graph.invoke(Command(resume=answers), config)
          return result
build_reviewed_agent:
  right:
  - code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) if c["name"] in risky else {"type": "approve"} for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  - code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def pending(state):
              last = max(i for i, m in enumerate(state["messages"]) if m.type == "ai")
              return state["messages"][last].tool_calls[len(state["messages"]) - last - 1:]
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = pending(state)[:1]
              results = []
              for call in calls:
                  answer = {"type": "approve"}
                  if call["name"] in risky:
                      answer = interrupt({"name": call["name"], "args": call["args"]})
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_conditional_edges("tools", lambda s: "tools" if pending(s) else "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  wrong:
  - says: "given the whole call"
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          m=model.bind_tools(tools); by={t.name:t for t in tools}
          def agent(s): return {"messages":[m.invoke(s["messages"])]}
          def run(s):
              calls=s["messages"][-1].tool_calls; out=[]
              ask=lambda c: interrupt({"name":c["name"],"args":c["args"]}) if c["name"] in risky else {"type":"approve"}
              for c,a in zip(calls,[ask(c) for c in calls]):
                  if a["type"]=="reject": out.append(ToolMessage(a["message"],tool_call_id=c["id"]))
                  else: out.append(by[c["name"]].invoke(a.get("args",c["args"])))
              return {"messages":out}
          return StateGraph(MessagesState).add_node(agent).add_node("tools",run).add_edge(START,"agent").add_edge("tools","agent").add_conditional_edges("agent",tools_condition).compile(checkpointer)
  - says: A call ran twice
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              results = []
              for call in calls:
                  answer = {"type": "approve"}
                  if call["name"] in risky:
                      answer = interrupt({"name": call["name"], "args": call["args"]})
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  - says: Ask only about calls
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  - says: a tool call had no result
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) if c["name"] in risky else {"type": "approve"} for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      continue
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  - says: Pass your function's `checkpointer` to `compile`
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) if c["name"] in risky else {"type": "approve"} for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=InMemorySaver())
  - says: An edited call must run with the arguments in the answer, and no other
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) if c["name"] in risky else {"type": "approve"} for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": {**call["args"], **answer["args"]}}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent").add_edge("tools", "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
  - says: The run ended on a tool's result, which the model never read.
    code: |
      def build_reviewed_agent(model, tools, risky, checkpointer):
          with_tools = model.bind_tools(tools)
          by_name = {t.name: t for t in tools}
          def agent(state):
              return {"messages": [with_tools.invoke(state["messages"])]}
          def act(state):
              calls = state["messages"][-1].tool_calls
              answers = [interrupt({"name": c["name"], "args": c["args"]}) if c["name"] in risky else {"type": "approve"} for c in calls]
              results = []
              for call, answer in zip(calls, answers):
                  if answer["type"] == "approve":
                      results.append(by_name[call["name"]].invoke(call))
                  elif answer["type"] == "edit":
                      results.append(by_name[call["name"]].invoke({**call, "args": answer["args"]}))
                  else:
                      results.append(ToolMessage(answer["message"], tool_call_id=call["id"]))
              return {"messages": results}
          b = StateGraph(MessagesState).add_node(agent).add_node("tools", act)
          b.add_edge(START, "agent")
          b.add_conditional_edges("agent", tools_condition)
          return b.compile(checkpointer=checkpointer)
