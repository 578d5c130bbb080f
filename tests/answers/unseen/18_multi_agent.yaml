predict_team_histories:
  wrong:
  - says: one number for each
    code: |
      def predict_team_histories():
          return {"specialist": [2, 2], "supervisor": 4}
make_specialist_tool:
  right:
  - code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type == "human"]
              return agent.invoke({"messages": [*said, ("user", task)]})["messages"][-1].text

          return ask
  wrong:
  - says: "Only the task arrived"
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said=[m for m in runtime.state["messages"] if m.type=="user"]
              return agent.invoke({"messages":[*said, task]})["messages"][-1].text
          return ask
  - says: "Give it its type"
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime) -> str:
              said=[m for m in runtime.state["messages"] if m.type=="user"]
              return agent.invoke({"messages":[*said, task]})["messages"][-1].text
          return ask
  - says: Only user messages
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type != "tool"]
              return agent.invoke({"messages": [*said, ("user", task)]})["messages"][-1].text

          return ask
  - says: every one of the traveller's
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type == "human"]
              return agent.invoke({"messages": [said[-1], ("user", task)]})["messages"][-1].text

          return ask
  - says: none of its other work
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type == "human"]
              return agent.invoke({"messages": [*said, ("user", task)]})["messages"][-1]

          return ask
  - says: must be a user message
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type == "human"]
              return agent.invoke({"messages": [*said, ("ai", task)]})["messages"][-1].text

          return ask
  - says: joined into one
    code: |
      def make_specialist_tool(agent, name, description):
          @tool(name, description=description)
          def ask(task: str, runtime: ToolRuntime) -> str:
              said = [m for m in runtime.state["messages"] if m.type == "human"]
              return agent.invoke({"messages": ["\n".join([*(m.text for m in said), task])]})["messages"][-1].text

          return ask
  - says: cannot await a tool
    code: |
      def make_specialist_tool(agent, name, description):
          from typing import Annotated

          from langgraph.prebuilt import InjectedState

          @tool(name, description=description)
          async def ask(task: str, history: Annotated[list, InjectedState("messages")]):
              said = [m.text for m in history if m.type == "human"]
              return (await agent.ainvoke({"messages": said + [task]}))["messages"][-1].text

          return ask
repair_handoff:
  right:
  - code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if len(messages[-1].tool_calls) > 1:
                  return "Call this tool on its own."
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [*messages, done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
  - code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if any(c["id"] != runtime.tool_call_id for c in messages[-1].tool_calls):
                  return Command(update={"messages": [ToolMessage("One call at a time.", tool_call_id=runtime.tool_call_id)]})
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [*messages, done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
  wrong:
  - says: left behind in the subgraph
    code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if len(messages[-1].tool_calls) > 1:
                  return "Call this tool on its own."
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [messages[-1], done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
  - says: from a reply with other calls
    code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if any(c["name"] != f"transfer_to_{target}" for c in messages[-1].tool_calls):
                  return "Call this tool on its own."
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [*messages, done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
  - says: Only the last message's calls
    code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if any(len(getattr(m, "tool_calls", [])) > 1 for m in messages):
                  return "Call this tool on its own."
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [*messages, done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
  - says: cannot tell why
    code: |
      def repair_handoff(target):
          @tool(f"transfer_to_{target}", description=f"Transfer the traveller to the {target} desk.")
          def transfer(runtime: ToolRuntime):
              messages = runtime.state["messages"]
              if len(messages[-1].tool_calls) > 1:
                  return
              done = ToolMessage("Transferred.", tool_call_id=runtime.tool_call_id)
              update = {"messages": [*messages, done], "active": target}
              return Command(goto=target, graph=Command.PARENT, update=update)

          return transfer
build_budgeted_team:
  right:
  - code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish":
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": [AIMessage("A colleague will take over.")]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": 0}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, member(agent)).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
  - code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          from langgraph.types import Send

          def route(state):
              name = choose(state["messages"])
              if name == "finish":
                  return END
              turns = [m.type for m in reversed(state["messages"])].index("human")
              return Send("work", {"name": name, **state}) if turns < budget else "give_up"

          def work(job):
              return {"messages": [specialists[job["name"]].invoke({"messages": job["messages"]})["messages"][-1]]}

          builder = StateGraph(MessagesState).add_node(work)
          builder.add_node("give_up", lambda state: {"messages": [AIMessage("A colleague will take over.")]})
          builder.add_conditional_edges(START, route).add_conditional_edges("work", route)
          return builder.compile(checkpointer=checkpointer)
  wrong:
  - says: "They shared one count"
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          used = [0]
          def sup(s):
              c = choose(s["messages"])
              if s["messages"][-1].type == "human": used[0] = 0
              if c == "finish": return Command(goto=END)
              if used[0] >= budget: return Command(goto=END, update={"messages":[AIMessage("A colleague will take over.")]})
              used[0] += 1
              return Command(goto=c)
          b = StateGraph(MessagesState).add_node(sup).add_edge(START,"sup")
          for n,a in specialists.items():
              b.add_node(n, lambda s,a=a: {"messages":[a.invoke({"messages":s["messages"]})["messages"][-1]]}).add_edge(n,"sup")
          return b.compile(checkpointer)
  - says: "Earlier questions used up"
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class S(MessagesState):
              used: int
          def sup(s):
              c = choose(s["messages"])
              if c=="finish": return Command(goto=END, update={"used":0})
              if s.get("used",0)>=budget: return Command(goto=END, update={"used":0,"messages":[AIMessage("A colleague will take over.")]})
              return Command(goto=c, update={"used": s.get("used",0)+1})
          b=StateGraph(S).add_node(sup).add_edge(START,"sup")
          for n,a in specialists.items():
              b.add_node(n, lambda s,a=a: {"messages": a.invoke({"messages":s["messages"]})["messages"][-1:]}).add_edge(n,"sup")
          return b.compile(checkpointer=checkpointer)
  - says: Start the count again
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish":
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": [AIMessage("A colleague will take over.")]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": state.get("turns", 0)}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, member(agent)).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
  - says: Add only its last message
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish":
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": [AIMessage("A colleague will take over.")]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": 0}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, agent).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
  - says: Ask before testing
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish" and state["turns"] < budget:
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": [AIMessage("A colleague will take over.")]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": 0}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, member(agent)).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
  - says: defined in a loop
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish":
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": [AIMessage("A colleague will take over.")]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": 0}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, lambda state: member(agent)(state)).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
  - says: filed as the user's
    code: |
      def build_budgeted_team(choose, specialists, budget, checkpointer):
          class Team(MessagesState):
              turns: int

          def supervise(state):
              name = choose(state["messages"])
              if name == "finish":
                  return Command(goto=END)
              if state["turns"] >= budget:
                  return Command(goto=END, update={"messages": ["A colleague will take over."]})
              return Command(goto=name, update={"turns": state["turns"] + 1})

          def member(agent):
              return lambda state: {"messages": agent.invoke({"messages": state["messages"]})["messages"][-1:]}

          builder = StateGraph(Team).add_node("reset", lambda state: {"turns": 0}).add_node(supervise)
          for name, agent in specialists.items():
              builder.add_node(name, member(agent)).add_edge(name, "supervise")
          return builder.add_edge(START, "reset").add_edge("reset", "supervise").compile(checkpointer=checkpointer)
