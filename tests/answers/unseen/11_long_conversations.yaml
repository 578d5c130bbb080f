repair_window:
  right:
  - code: |
      def repair_window(messages, limit):
          starts = [i for i, m in enumerate(messages) if m.type == "human"]
          for i in starts:
              if len(messages) - i <= limit:
                  return messages[i:]
          return messages[starts[-1]:]
  - code: |
      def repair_window(messages, limit):
          kept = trim_messages(messages, max_tokens=limit, token_counter=len, start_on="human")
          if kept:
              return kept
          i = len(messages) - 1
          while not isinstance(messages[i], HumanMessage):
              i -= 1
          return messages[i:]
  wrong:
  - says: "There is a gap"
    code: |
      def repair_window(messages, limit):
          turns=[]
          for m in messages:
              if isinstance(m,HumanMessage): turns.append([])
              turns[-1].append(m)
          out=turns.pop()
          for t in reversed(turns):
              if len(out)+len(t)<=limit: out=t+out
          return out
  - says: "return just that turn"
    code: |
      def repair_window(messages, limit):
          return trim_messages(messages, max_tokens=limit, token_counter=len, start_on="human") or messages
  - says: Nothing is left, not even the question
    code: |
      def repair_window(messages, limit):
          return trim_messages(messages, max_tokens=limit, token_counter=len, start_on="human")
  - says: That is more than the limit allows
    code: |
      def repair_window(messages, limit):
          i = max(0, len(messages) - limit)
          while messages[i].type != "human":
              i -= 1
          return messages[i:]
  - says: Exactly `limit` messages is allowed
    code: |
      def repair_window(messages, limit):
          starts = [i for i, m in enumerate(messages) if m.type == "human"]
          for i in starts:
              if len(messages) - i < limit:
                  return messages[i:]
          return messages[starts[-1]:]
  - says: There is a gap.
    code: |
      def repair_window(messages, limit):
          turns = []
          for m in messages:
              if m.type == "human":
                  turns.append([])
              turns[-1].append(m)
          kept = turns[-1]
          for turn in reversed(turns[:-1]):
              if len(turn) + len(kept) <= limit:
                  kept = turn + kept
          return kept
  - says: That is more than the limit allows.
    code: |
      def repair_window(messages, limit):
          humans = [m for m in messages if m.type == "human"]
          for m in humans:
              if len(messages) - messages.index(m) <= limit:
                  return messages[messages.index(m):]
          return messages[messages.index(humans[-1]):]
build_forgetful_chat:
  right:
  - code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              return {"messages": [model.invoke(state["messages"])]}
          def forget(state):
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:-2 * turns]]}
          return StateGraph(MessagesState).add_sequence([respond, forget]).add_edge(START, "respond").compile(checkpointer)
  - code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              reply = model.invoke(state["messages"])
              old = (state["messages"] + [reply])[:-2 * turns]
              return {"messages": [RemoveMessage(id=m.id) for m in old] + [reply]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile(checkpointer)
  wrong:
  - says: count the reply too
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:-2 * turns]] + [reply]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile(checkpointer)
  - says: A turn is two messages
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              return {"messages": [model.invoke(state["messages"])]}
          def forget(state):
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:-turns]]}
          return StateGraph(MessagesState).add_sequence([respond, forget]).add_edge(START, "respond").compile(checkpointer)
  - says: Pass your function's `checkpointer`
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              reply = model.invoke(state["messages"])
              old = (state["messages"] + [reply])[:-2 * turns]
              return {"messages": [RemoveMessage(id=m.id) for m in old] + [reply]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: Too much was removed.
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              return {"messages": [model.invoke(state["messages"])]}
          def forget(state):
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:len(state["messages"]) - 2 * turns]]}
          return StateGraph(MessagesState).add_sequence([respond, forget]).add_edge(START, "respond").compile(checkpointer)
  - says: The reply is missing.
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              return {"messages": [model.invoke(state["messages"])]}
          def forget(state):
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][2 * turns:]]}
          return StateGraph(MessagesState).add_sequence([respond, forget]).add_edge(START, "respond").compile(checkpointer)
  - says: Too little was sent.
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              return {"messages": [model.invoke(state["messages"])]}
          def forget(state):
              return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:-(2 * turns - 1)]]}
          return StateGraph(MessagesState).add_sequence([forget, respond]).add_edge(START, "forget").compile(checkpointer)
  - says: '`messages` needs `add_messages`.'
    code: |
      def build_forgetful_chat(model, turns, checkpointer):
          def respond(state):
              reply = model.invoke(state["messages"])
              old = (state["messages"] + [reply])[:-2 * turns]
              return {"messages": [RemoveMessage(id=m.id) for m in old] + [reply]}
          return StateGraph(Added).add_node(respond).add_edge(START, "respond").compile(checkpointer)
build_summarising_chat:
  right:
  - code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          def desk(state):
              summary = state.get("summary", "")
              reply = model.invoke(([("system", f"So far: {summary}")] if summary else []) + state["messages"])
              everything = state["messages"] + [reply]
              if len(everything) <= limit:
                  return {"messages": [reply]}
              old = everything[:-2]
              text = "\n".join([summary, *(m.text for m in old), "Summarise this."])
              return {"summary": summariser.invoke(text).text, "messages": [reply, *(RemoveMessage(id=m.id) for m in old)]}
          return StateGraph(Summarised).add_node(desk).add_edge(START, "desk").compile(checkpointer)
  wrong:
  - says: The first summary is lost
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([*old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: when there are more than `limit` messages
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) >= limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: which the state does not have
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(MessagesState).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: Call `summariser` once, after the reply, when there are more than `lim
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          def desk(state):
              summary = state.get("summary", "")
              reply = model.invoke(([("system", f"So far: {summary}")] if summary else []) + state["messages"])
              everything = state["messages"] + [reply]
              if len(state["messages"]) <= limit:
                  return {"messages": [reply]}
              old = everything[:-2]
              text = "\n".join([summary, *(m.text for m in old), "Summarise this."])
              return {"summary": summariser.invoke(text).text, "messages": [reply, *(RemoveMessage(id=m.id) for m in old)]}
          return StateGraph(Summarised).add_node(desk).add_edge(START, "desk").compile(checkpointer)
  - says: The last two messages stay in the state, so leave them out of the summ
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *state["messages"], "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: '`summary` is the whole `.text` of the latest summary, and stays until '
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text[:120], "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: '`model` only answers.'
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = model.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: '`summary` is the whole `.text` of the latest summary, and stays until '
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": state.get("summary", "") + reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: '`summary` is the whole `.text` of the latest summary, and stays until '
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          def desk(state):
              summary = state.get("summary", "")
              reply = model.invoke(([("system", f"So far: {summary}")] if summary else []) + state["messages"])
              everything = state["messages"] + [reply]
              if len(everything) <= limit:
                  return {"messages": [reply], "summary": ""}
              old = everything[:-2]
              text = "\n".join([summary, *(m.text for m in old), "Summarise this."])
              return {"summary": summariser.invoke(text).text, "messages": [reply, *(RemoveMessage(id=m.id) for m in old)]}
          return StateGraph(Summarised).add_node(desk).add_edge(START, "desk").compile(checkpointer)
  - says: Call `summariser` once, after the reply, when there are more than `lim
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [*system, model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
  - says: 'Once there is a summary, send it first, as a system message, and keep '
    code: |
      def build_summarising_chat(model, summariser, limit, checkpointer):
          class State(MessagesState):
              summary: str
          def respond(state: MessagesState):
              summary = state.get("summary", "")
              system = [SystemMessage(summary)] if summary else []
              return {"messages": [model.invoke(system + state["messages"])]}
          def summarise(state):
              old = state["messages"][:-2]
              reply = summariser.invoke([SystemMessage(state.get("summary", "")), *old, "Summarise this."])
              return {"summary": reply.text, "messages": [RemoveMessage(id=m.id) for m in old]}
          def route(state):
              return "summarise" if len(state["messages"]) > limit else END
          builder = StateGraph(State).add_node(respond).add_node(summarise).add_edge(START, "respond")
          builder.add_conditional_edges("respond", route)
          return builder.compile(checkpointer)
