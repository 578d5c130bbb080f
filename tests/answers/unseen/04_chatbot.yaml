predict_history:
  right:
  - code: |
      def predict_history():
          return {'texts': ['four', 'two', 'two', 'five']}
  wrong:
  - says: an id already seen
    code: |
      def predict_history():
          return {'texts': ['one', 'two', 'two', 'four', 'five']}
  - says: matched by id
    code: |
      def predict_history():
          return {'texts': ['four', 'two', 'five']}
  - says: stays in the place
    code: |
      def predict_history():
          return {'texts': ['two', 'two', 'four', 'five']}
converse:
  right:
  - code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = graph.invoke({"messages": history + [("user", line)]})["messages"]
              replies.append(history[-1].text)
          return replies
  - code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history.append(("user", line))
              replies.append(graph.invoke({"messages": history})["messages"][-1].text)
              history.append(("assistant", replies[-1]))
          return replies
  wrong:
  - says: Each run starts from nothing
    code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = graph.invoke({"messages": [("user", line)]})["messages"]
              replies.append(history[-1].text)
          return replies
  - says: own replies are missing
    code: |
      def converse(graph, lines):
          return [graph.invoke({"messages": lines[:i + 1]})["messages"][-1].text for i in range(len(lines))]
  - says: Take `.text`
    code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = graph.invoke({"messages": history + [("user", line)]})["messages"]
              replies.append(history[-1])
          return replies
  - says: The words are right, but not the roles.
    code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history.append(line)
              replies.append(graph.invoke({"messages": history})["messages"][-1].text)
              history.append(replies[-1])
          return replies
  - says: Nothing came back.
    code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = graph.invoke({"messages": history + [("user", line)]})["messages"]
              replies.append(history[-1].text)
          print(replies)
  - says: That `AIMessage` is an object, even if a dictionary went in.
    code: |
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = graph.invoke({"messages": history + [("user", line)]})["messages"]
              replies.append(history[-1]["content"])
          return replies
  - says: Your code called a model that the check did not give it, perhaps throu
    code: |
      chatbot = StateGraph(Chat).add_node(respond).add_edge(START, "respond").compile()
      def converse(graph, lines):
          history, replies = [], []
          for line in lines:
              history = chatbot.invoke({"messages": history + [("user", line)]})["messages"]
              replies.append(history[-1].text)
          return replies
build_chatbot:
  right:
  - code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": [model.invoke([SystemMessage(system_prompt)] + state["messages"])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": state["messages"] + [model.invoke([SystemMessage(system_prompt)] + state["messages"])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  wrong:
  - says: A bare string
    code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": [model.invoke([system_prompt] + state["messages"])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: got into the state
    code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              state["messages"].insert(0, SystemMessage(system_prompt))
              return {"messages": [model.invoke(state["messages"])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: filed as the user's words
    code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": [model.invoke([SystemMessage(system_prompt)] + state["messages"]).text]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: The model takes one flat list of messages.
    code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": [model.invoke([SystemMessage(system_prompt), state["messages"]])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: The model takes one flat list of messages.
    code: |
      def build_chatbot(model, system_prompt):
          def respond(state):
              return {"messages": [model.invoke(SystemMessage(system_prompt) + state["messages"])]}
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
  - says: Your code called a model that the check did not give it, perhaps throu
    code: |
      def build_chatbot(model, system_prompt):
          return StateGraph(MessagesState).add_node(respond).add_edge(START, "respond").compile()
repair_desk:
  right:
  - code: |
      def repair_desk(model):
          class Desk(TypedDict):
              messages: Annotated[list, add_messages]
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": [reply]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - code: |
      def repair_desk(model):
          class Desk(TypedDict):
              messages: list
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": state["messages"] + [reply]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  wrong:
  - says: The reply replaced the history
    code: |
      def repair_desk(model):
          class Desk(TypedDict):
              messages: list
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": [reply]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: keep the model's role
    code: |
      def repair_desk(model):
          class Desk(TypedDict):
              messages: Annotated[list, add_messages]
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": [HumanMessage(reply.text)]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: there twice
    code: |
      def repair_desk(model):
          class Desk(TypedDict):
              messages: Annotated[list, operator.add]
          def respond(state):
              reply = model.invoke(state["messages"])
              return {"messages": state["messages"] + [reply]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
build_metered_desk:
  right:
  - code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: int
          def respond(state):
              spent = state.get("tokens", 0)
              if spent >= budget:
                  return {"messages": [AIMessage("Please start a new conversation.")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: Annotated[int, operator.add]
          def respond(state):
              reply = model.invoke([("system", "Name: " + state["traveller"])] + state["messages"])
              return {"messages": reply, "tokens": reply.usage_metadata["total_tokens"]}
          b = StateGraph(Desk).add_node(respond)
          b.add_node("stop", lambda s: {"messages": [AIMessage("Please start a new conversation.")]})
          b.add_conditional_edges(START, lambda s: s["tokens"] < budget, {True: "respond", False: "stop"})
          return b.compile()
  wrong:
  - says: "The second refusal replaced the first"
    code: |
      def build_metered_desk(model, budget):
          class M(MessagesState):
              traveller:str; tokens:int
          STOP=AIMessage("Please start a new conversation.")
          def n(s):
              t=s.get("tokens",0)
              if t>=budget: return {"messages":[STOP]}
              r=model.invoke([SystemMessage(f"You help {s['traveller']}."),*s["messages"]])
              return {"messages":[r],"tokens":t+r.usage_metadata["total_tokens"]}
          return StateGraph(M).add_node(n).add_edge(START,"n").compile()
  - says: Test with `>=`
    code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: int
          def respond(state):
              spent = state.get("tokens", 0)
              if spent > budget:
                  return {"messages": [AIMessage("Please start a new conversation.")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: counted twice
    code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: Annotated[int, operator.add]
          def respond(state):
              spent = state.get("tokens", 0)
              if spent >= budget:
                  return {"messages": [AIMessage("Please start a new conversation.")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: Look at its type hint
    code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: int
          def respond(state: MessagesState):
              spent = state.get("tokens", 0)
              if spent >= budget:
                  return {"messages": [AIMessage("Please start a new conversation.")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: The last message has other words.
    code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: int
          def respond(state):
              spent = state.get("tokens", 0)
              if spent >= budget:
                  return {"messages": [AIMessage("Please start a new conversation")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
  - says: It declined below the `budget` given.
    code: |
      def build_metered_desk(model, budget):
          class Desk(MessagesState):
              traveller: str
              tokens: int
          def respond(state):
              spent = state.get("tokens", 0)
              if spent >= 100:
                  return {"messages": [AIMessage("Please start a new conversation.")]}
              reply = model.invoke([SystemMessage(f"You help {state['traveller']}."), *state["messages"]])
              return {"messages": [reply], "tokens": spent + reply.usage_metadata["total_tokens"]}
          return StateGraph(Desk).add_node(respond).add_edge(START, "respond").compile()
