desk_that_answers:
  wrong:
  - says: "Name `ToolException`"
    code: |
      from langgraph.prebuilt import ToolNode, tools_condition
      @tool
      def read_policy(topic: Literal[*POLICIES]) -> str:
          """Read a policy."""
          return POLICIES[topic]
      def desk_that_answers(model, bookings, checkpointer):
          tools = [find_trains, get_fare, read_policy]
          def think(s): return {"messages": [model.bind_tools(tools).invoke(s["messages"])]}
          return StateGraph(MessagesState, context_schema=Context).add_node(think).add_node("tools", ToolNode(tools, handle_tool_errors=(ValueError, KeyError))).add_edge(START, "think").add_conditional_edges("think", tools_condition).add_edge("tools", "think").compile(checkpointer)
  - says: the one entry
    code: &on_create_agent |
      def make(model, bookings, checkpointer):
          @tool
          def read_policy(topic: str) -> str:
              """Read a policy."""
              return POLICIES.get(topic, f"The topics are {list(POLICIES)}.")

          @tool
          def book_ticket(train_number: str, runtime: ToolRuntime[Context]) -> str:
              """Book a ticket."""
              key = f"{runtime.state['messages'][-1].id}/{runtime.tool_call_id}"
              return f"Booked {bookings.book(runtime.context.user_id, train_number, key).id}."

          def owned(runtime):
              return [booking.id for booking in bookings.of(runtime.context.user_id)]

          @tool
          def my_bookings(runtime: ToolRuntime[Context]) -> str:
              """List bookings."""
              return ", ".join(owned(runtime)) or "None."

          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel a booking."""
              if booking_id not in owned(runtime):
                  return "You have no such booking."
              bookings.cancel(booking_id)
              return "Cancelled."

          @tool
          def read_notice(train_number: str) -> str:
              """Read a notice."""
              return bookings.notice(train_number)

          @tool
          def send_ticket(booking_id: str, address: str, runtime: ToolRuntime[Context]) -> str:
              """Send a ticket."""
              if booking_id not in owned(runtime):
                  return "That is not your ticket."
              if address not in bookings.addresses(runtime.context.user_id):
                  return "That address is not confirmed."
              bookings.send_ticket(booking_id, address)
              return "Sent."

          tools = [find_trains, get_fare, read_policy, book_ticket, my_bookings, cancel_booking, read_notice, send_ticket]
          rule = {"allowed_decisions": ["approve", "reject"]}
          layers = [
              ToolErrorMiddleware(lambda error, request: str(error) if isinstance(error, ValueError) else None),
              HumanInTheLoopMiddleware({"book_ticket": rule, "cancel_booking": rule}),
              SummarizationMiddleware(model, trigger=("tokens", 2000), keep=("messages", 2)),
          ]
          return create_agent(model, tools, middleware=layers, context_schema=Context, checkpointer=checkpointer)

      desk_that_answers = desk_that_books = desk_that_survives = desk_for_many = desk_that_doubts = whole_desk = make
    edit:
    - POLICIES.get(topic, f"The topics are {list(POLICIES)}.")
    - str(POLICIES)
desk_that_survives:
  right:
  - code: |
      def make(model, bookings, checkpointer):
          @tool
          def read_policy(topic: str) -> str:
              """Read a policy."""
              return POLICIES.get(topic, f"The topics are {list(POLICIES)}.")

          @tool
          def book_ticket(train_number: str, runtime: ToolRuntime[Context]) -> str:
              """Book a ticket."""
              answer = interrupt({"name": "book_ticket", "args": {"train_number": train_number}})
              if answer["type"] != "approve":
                  return answer["message"]
              key = f"{runtime.state['messages'][-1].id}/{runtime.tool_call_id}"
              return f"Booked {bookings.book(runtime.context.user_id, train_number, key).id}."

          def owned(runtime):
              return [booking.id for booking in bookings.of(runtime.context.user_id)]

          @tool
          def my_bookings(runtime: ToolRuntime[Context]) -> str:
              """List bookings."""
              return ", ".join(owned(runtime)) or "None."

          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel a booking."""
              if booking_id not in owned(runtime):
                  return "You have no such booking."
              answer = interrupt({"name": "cancel_booking", "args": {"booking_id": booking_id}})
              if answer["type"] != "approve":
                  return answer["message"]
              bookings.cancel(booking_id)
              return "Cancelled."

          @tool
          def read_notice(train_number: str) -> str:
              """Read a notice."""
              return bookings.notice(train_number)

          @tool
          def send_ticket(booking_id: str, address: str, runtime: ToolRuntime[Context]) -> str:
              """Send a ticket."""
              if booking_id not in owned(runtime):
                  return "That is not your ticket."
              if address not in bookings.addresses(runtime.context.user_id):
                  return "That address is not confirmed."
              bookings.send_ticket(booking_id, address)
              return "Sent."

          tools = [find_trains, get_fare, read_policy, book_ticket, my_bookings, cancel_booking, read_notice, send_ticket]
          from langgraph.prebuilt import ToolNode, tools_condition
          from langchain_core.messages import ToolMessage

          def think(state):
              return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

          builder = StateGraph(MessagesState, context_schema=Context).add_node(think)
          builder.add_node("tools", ToolNode(tools, handle_tool_errors=ValueError))
          builder.add_edge(START, "think").add_conditional_edges("think", tools_condition).add_edge("tools", "think")
          return builder.compile(checkpointer=checkpointer)

      desk_that_survives = make
desk_for_many:
  wrong:
  - says: Compare whole ids
    code: *on_create_agent
    edit:
    - not in owned(runtime)
    - not in str(owned(runtime))
whole_desk:
  right:
  - code: &by_hand |
      from langchain_core.messages import HumanMessage, RemoveMessage, SystemMessage, ToolMessage
      from langgraph.prebuilt import tools_condition
      from langgraph.runtime import Runtime

      class DeskState(MessagesState):
          summary: str

      def make(model, bookings, checkpointer):
          @tool
          def read_policy(topic: str):
              """Read a policy."""
          @tool
          def book_ticket(train_number: str):
              """Book a ticket."""
          @tool
          def my_bookings():
              """List bookings."""
          @tool
          def cancel_booking(booking_id: str):
              """Cancel a booking."""
          @tool
          def read_notice(train_number: str):
              """Read a notice."""
          @tool
          def send_ticket(booking_id: str, address: str):
              """Send a ticket."""
          bound = model.bind_tools([find_trains, get_fare, read_policy, book_ticket, my_bookings, cancel_booking, read_notice, send_ticket])

          def perform(call, user, key):
              name, args = call["name"], call["args"]
              mine = [booking.id for booking in bookings.of(user)]
              if "booking_id" in args and args["booking_id"] not in mine:
                  raise ValueError("No such booking.")
              if name == "book_ticket":
                  return bookings.book(user, args["train_number"], key=key)
              if name == "cancel_booking":
                  return bookings.cancel(args["booking_id"])
              if name == "send_ticket":
                  if args["address"] not in bookings.addresses(user):
                      raise ValueError("Not confirmed.")
                  return bookings.send_ticket(**args)
              if name == "my_bookings":
                  return mine
              if name == "read_notice":
                  return bookings.notice(args["train_number"])
              if name == "read_policy":
                  return POLICIES[args["topic"]]
              return {"find_trains": find_trains, "get_fare": get_fare}[name].invoke(args)

          def act(state, runtime: Runtime[Context]):
              last = state["messages"][-1]
              risky = [c for c in last.tool_calls if c["name"] in ("book_ticket", "cancel_booking")]
              answers = {c["id"]: interrupt({"name": c["name"], "args": c["args"]}) for c in risky}
              results = []
              for index, call in enumerate(last.tool_calls):
                  answer = answers.get(call["id"], {"type": "approve"})
                  try:
                      text = perform(call, runtime.context.user_id, f"{last.id}:{index}") if answer["type"] == "approve" else answer["message"]
                  except (ValueError, KeyError) as error:
                      text = error
                  results.append(ToolMessage(str(text), tool_call_id=call["id"]))
              return {"messages": results}

          def shorten(state):
              if sum(len(m.text) for m in state["messages"]) < 7000:
                  return {}
              old = state["messages"][:-1]
              summary = model.invoke([*old, HumanMessage(f"Summarise. So far: {state.get('summary', '')}")]).text
              return {"summary": summary, "messages": [RemoveMessage(id=m.id) for m in old]}

          def think(state):
              return {"messages": [bound.invoke([SystemMessage(f"You are a desk. {state.get('summary', '')}"), *state["messages"]])]}

          builder = StateGraph(DeskState, context_schema=Context).add_sequence([shorten, think]).add_node("tools", act)
          builder.add_edge(START, "shorten").add_conditional_edges("think", tools_condition).add_edge("tools", "think")
          return builder.compile(checkpointer=checkpointer)

      desk_that_answers = desk_that_books = desk_that_survives = desk_for_many = desk_that_doubts = whole_desk = make
  wrong:
  - says: unless you set `keep`
    code: *on_create_agent
    edit:
    - ', keep=("messages", 2)'
    - ''
  - says: with no tools bound
    code: *by_hand
    edit:
    - summary = model.invoke
    - summary = bound.invoke
  - says: a count of messages
    code: *on_create_agent
    edit:
    - '{runtime.state[''messages''][-1].id}'
    - '{runtime.config[''configurable''][''thread_id'']}/{len(runtime.state[''messages''])}'
  - says: Summarise sooner
    code: *by_hand
    edit:
    - < 7000
    - < 12000
    - '[*old, HumanMessage'
    - '[*state["messages"], HumanMessage'
