answer_calls:
  right:
    - code: |
        def answer_calls(message, tools):
            return [
                ToolMessage(tool.invoke(call["args"]), tool_call_id=call["id"])
                for call in message.tool_calls for tool in tools if tool.name == call["name"]
            ]
  wrong:
    - {says: "has no result", edit: ["message.tool_calls]", "message.tool_calls[:1]]"]}
    - {says: "the whole call", edit: ["invoke(call)", 'invoke(call["args"])']}
    - {says: "tool whose name it gives", edit: ['by_name[call["name"]]', "tools[0]"]}
    - says: "in the order of the calls"
      code: "def answer_calls(m, tools): return [t.invoke(c) for t in tools for c in m.tool_calls if c['name'] == t.name]"
  constant: [{returns: '[ToolMessage("Paris: 17.5 °C, dry.", tool_call_id="call_1")]'}]
predict_laps:
  right: [{returns: '{"act_runs": 2, "messages": 1 + 3 + 4}'}]
  wrong: [{says: "every reply played", edit: ["8", "9"]}]
build_react_agent:
  right:
    - code: |
        def build_react_agent(model, tools):
            from langchain.agents import create_agent
            return create_agent(model, tools)
    - code: |
        def build_react_agent(model, tools):
            from langgraph.types import Command
            async def think(state):
                reply = await model.bind_tools(tools).ainvoke([("system", "Help."), *state["messages"]])
                return Command(update={"messages": [reply]}, goto="do" if reply.tool_calls else END)
            def do(state):
                named = {tool.name: tool for tool in tools}
                return {"messages": [named[c["name"]].invoke(c) for c in state["messages"][-1].tool_calls]}
            builder = StateGraph(MessagesState).add_node(think).add_node(do)
            return builder.add_edge(START, "think").add_edge("do", "think").compile()
  wrong:
    - {says: "offered no tools", edit: ["model.bind_tools(tools)", "model"]}
    - {says: "back to the model", edit: ['"tools", "agent"', '"tools", END']}
    - {says: "Give the node that name", edit: ['"tools"', '"act"']}
    - {says: "Answer every call", edit: ["ToolNode(tools)", 'lambda s: {"messages": [t.invoke(c) for c in s["messages"][-1].tool_calls[:1] for t in tools if t.name == c["name"]]}']}
    - {says: "among the `tools` given", edit: ["ToolNode(tools)", "ToolNode([get_weather])"]}
    - {says: "without the call that it answers", edit: ['invoke(state["messages"])', 'invoke(state["messages"][-1:])']}
  constant: [{edit: ['with_tools.invoke(state["messages"])', 'AIMessage("get_fare says: T211 costs 28 euros in second class.")']}]
repair_agent:
  right:
    - {edit: ['builder.add_node("act", act)', 'builder.add_node("act", ToolNode(tools))']}
  wrong:
    - {says: "back to the model", edit: ['add_edge("act", "reason")', 'add_edge("act", END)']}
    - {says: "Answer every call", starter: true, edit: ['("act", END)', '("act", "reason")']}
    - {says: "Route such a reply to the tools", starter: true, edit: ['("act", END)', '("act", "reason")']}
    - {says: "offered no tools", edit: ["model.bind_tools(tools)", "model"]}
  constant: [{edit: ['model.bind_tools(tools).invoke(state["messages"])', 'AIMessage("28 euros.")']}]
build_careful_agent:
  right:
    - code: |
        def build_careful_agent(model, tools, max_calls):
            def agent(state):
                since = max(i for i, m in enumerate(state["messages"]) if m.type == "human")
                if sum(m.type == "ai" for m in state["messages"][since:]) == max_calls:
                    return {"messages": [AIMessage("I could not finish that.")]}
                return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}
            builder = StateGraph(MessagesState).add_node(agent).add_edge(START, "agent")
            builder.add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, ToolException)))
            return builder.add_conditional_edges("agent", tools_condition).add_edge("tools", "agent").compile()
  wrong:
    - {says: "lets a tool's exception through", edit: [", handle_tool_errors=(ValueError, ToolException)", ""]}
    - {says: "Name `ToolException` as well", edit: ["(ValueError, ToolException)", "ValueError"]}
    - {says: "hides bugs", edit: ["=(ValueError, ToolException)", "=True"]}
    - {says: "more often than `max_calls`", edit: ["< max_calls", "<= max_calls"]}
    - {says: "Count only this run's", edit: ['state["calls"] <', 'sum(m.type == "ai" for m in state["messages"]) <']}
    - {says: "after the tools have run", edit: ['tools_condition, ["tools", END]', 'lambda s: END if not s["messages"][-1].tool_calls else "tools" if s["calls"] < max_calls else "give_up"']}
    - {says: "An earlier run was counted", edit: ["    with_tools =", "    made = []\n    with_tools =", 'state["calls"] + 1', "made.append(1) or len(made)"]}
  constant: [{edit: ['with_tools.invoke(state["messages"])', 'AIMessage("I could not finish that.")']}]
