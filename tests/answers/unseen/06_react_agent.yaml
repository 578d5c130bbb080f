answer_calls:
  right:
  - code: |
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [by_name[call["name"]].invoke(call) for call in message.tool_calls]
  - code: |
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [ToolMessage(str(by_name[call["name"]].invoke(call["args"])), tool_call_id=call["id"]) for call in message.tool_calls]
  wrong:
  - says: in the order of the calls
    code: |
      # case: toolorder
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [t.invoke(call) for t in tools for call in message.tool_calls if t.name == call["name"]]
  - says: Those are bare results
    code: |
      # case: args
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [by_name[call["name"]].invoke(call["args"]) for call in message.tool_calls]
  - says: Loop over all of
    code: |
      # case: first
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [by_name[call["name"]].invoke(call) for call in message.tool_calls[:1]]
  - says: The wrong tool ran.
    code: |
      # case: weather
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [get_weather.invoke(call) for call in message.tool_calls]
  - says: '`invoke(call)` already returns a `ToolMessage`.'
    code: |
      # case: double
      def answer_calls(message, tools):
          by_name = {t.name: t for t in tools}
          return [ToolMessage(by_name[call["name"]].invoke(call), tool_call_id=call["id"]) for call in message.tool_calls]
build_react_agent:
  right:
  - code: |
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", lambda s: {"messages": [t.invoke(c) for c in s["messages"][-1].tool_calls for t in tools if t.name == c["name"]]})
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", lambda s: bool(s["messages"][-1].tool_calls), {True: "tools", False: END})
          builder.add_edge("tools", "agent")
          return builder.compile()
  - code: |
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("act", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition, {"tools": "act", END: END})
          builder.add_edge("act", "agent")
          return builder.compile()
  wrong:
  - says: Give the node that name
    code: |
      # case: act
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("act", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("act", "agent")
          return builder.compile()
  - says: The model was offered no tools
    code: |
      # case: unbound
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [model.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  - says: not sent the whole history
    code: |
      # case: last
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"][-1:])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  - says: The reply was filed as the user's.
    code: |
      # case: text
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"]).text]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  - says: The edges form a circle and none is conditional, so the run never reac
    code: |
      # case: plainedge
      def build_react_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_edge("agent", "tools")
          builder.add_edge("tools", "agent")
          return builder.compile()
repair_agent:
  right:
  - code: |
      def repair_agent(model, tools):
          model = model.bind_tools(tools)
          def agent(state):
              return {"messages": [model.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  - code: |
      def repair_agent(model, tools):
          def agent(state):
              return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  wrong:
  - says: An edge must lead from the tools back
    code: |
      # case: onlybind
      def repair_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", END)
          return builder.compile()
  - says: The model was offered no tools
    code: |
      # case: onlyedge
      def repair_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [model.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_edge("tools", "agent")
          return builder.compile()
  - says: Route such a reply to the tools
    code: |
      # case: second node
      def repair_agent(model, tools):
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          builder = StateGraph(MessagesState).add_node(agent).add_node("tools", ToolNode(tools))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_node("answer", agent).add_edge("tools", "answer")
          return builder.compile()
build_careful_agent:
  right:
  - code: |
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])]}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              last = max(i for i, m in enumerate(state["messages"]) if m.type == "human")
              return "give_up" if sum(m.type == "ai" for m in state["messages"][last:]) >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  wrong:
  - says: "Make a new `AIMessage` each time"
    code: |
      def build_careful_agent(model, tools, max_calls):
          class S(MessagesState):
              calls: int
          sorry = AIMessage("I could not finish that.")
          b = StateGraph(S)
          b.add_node("reset", lambda s: {"calls": 0})
          b.add_node("agent", lambda s: {"messages": [model.bind_tools(tools).invoke(s["messages"])], "calls": s["calls"] + 1})
          b.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          b.add_node("stop", lambda s: {"messages": [sorry]})
          b.add_edge(START, "reset").add_edge("reset", "agent").add_conditional_edges("agent", tools_condition)
          b.add_conditional_edges("tools", lambda s: "stop" if s["calls"] >= max_calls else "agent", ["stop", "agent"])
          return b.compile()
  - says: An earlier run was counted
    code: |
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: Every exception is being caught
    code: |
      # case: True
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=True))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: An earlier run was counted
    code: |
      # case: closure
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          used = []
          def agent(state):
              used.append(1)
              return {"messages": [bound.invoke(state["messages"])]}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if len(used) >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: Test the budget after the tools have run
    code: |
      # case: before tools
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", lambda s: END if not s["messages"][-1].tool_calls else "give_up" if s["calls"] >= max_calls else "tools")
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: It stopped early.
    code: |
      # case: toolcount
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              reply = bound.invoke(state["messages"])
              return {"messages": [reply], "calls": state.get("calls", 0) + len(reply.tool_calls)}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: Node `tools` has a router, and also has a plain edge to `agent`.
    code: |
      # case: leftedge
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          builder.add_edge("tools", "agent")
          return builder.compile()
  - says: The model was called more often than `max_calls`.
    code: |
      # case: hint
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state: MessagesState):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: It stopped early.
    code: |
      # case: ==-1
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls - 1 else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
  - says: Give `handle_tool_errors` a tuple, not a list.
    code: |
      # case: list
      def build_careful_agent(model, tools, max_calls):
          class State(MessagesState):
              calls: int
          bound = model.bind_tools(tools)
          def agent(state):
              return {"messages": [bound.invoke(state["messages"])], "calls": state.get("calls", 0) + 1}
          def give_up(state):
              return {"messages": [AIMessage("I could not finish that.")]}
          def after_tools(state):
              return "give_up" if state["calls"] >= max_calls else "agent"
          builder = StateGraph(State).add_node(agent).add_node(give_up)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=[ValueError]))
          builder.add_edge(START, "agent")
          builder.add_conditional_edges("agent", tools_condition)
          builder.add_conditional_edges("tools", after_tools, ["give_up", "agent"])
          return builder.compile()
