predict_direct:
  right:
  - code: |
      def predict_direct():
          return {"types": ["human", "ai", "tool", "ai", "tool"]}
  wrong:
  - says: never saved
    code: |
      def predict_direct():
          return {"types": ["system", "human", "ai", "tool", "ai", "tool"]}
  - says: the model is not called again
    code: |
      def predict_direct():
          return {"types": ["human", "ai", "tool", "ai", "tool", "ai"]}
  - says: Only the tool that is marked
    code: |
      def predict_direct():
          return {"types": ["human", "ai", "tool"]}
build_personal_desk:
  right:
  - code: |
      def build_personal_desk(model, tools, notes):
          @wrap_model_call
          def prompt(request, call_model):
              note = notes.get(request.runtime.context.user_id, "No note.")
              return call_model(request.override(messages=[SystemMessage(note), *request.messages]))
          return create_agent(model, tools, middleware=[prompt], context_schema=Context)
  - code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context["user_id"], "")
          return create_agent(model, tools, middleware=[prompt])
  wrong:
  - says: A user may have no note
    code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes[request.runtime.context.user_id]
          return create_agent(model, tools, middleware=[prompt], context_schema=Context)
  - says: Pass `context_schema=Context`
    code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context.user_id, "")
          return create_agent(model, tools, middleware=[prompt])
  - says: That note is out of date
    code: |
      def build_personal_desk(model, tools, notes):
          notes = dict(notes)
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context.user_id, "")
          return create_agent(model, tools, middleware=[prompt], context_schema=Context)
  - says: The model was offered no tools.
    code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context.user_id, "")
          return create_agent(model, middleware=[prompt], context_schema=Context)
  - says: The prompt function must always return a string.
    code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return notes.get(request.runtime.context.user_id)
          return create_agent(model, tools, middleware=[prompt], context_schema=Context)
  - says: Decorate the function with `@dynamic_prompt`, and pass it in the `midd
    code: |
      def build_personal_desk(model, tools, notes):
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context.user_id, "")
          return create_agent(model, tools, middleware=[prompt], context_schema=Context)
  - says: Decorate the function with `@dynamic_prompt`, and pass it in the `midd
    code: |
      def build_personal_desk(model, tools, notes):
          @dynamic_prompt
          def prompt(request):
              return "You work at a trip desk. " + notes.get(request.runtime.context.user_id, "")
          return create_agent(model, tools, system_prompt=prompt, context_schema=Context)
repair_cancel_tool:
  right:
  - code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context.user_id:
                  return f"You have no booking {booking_id}."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - code: |
      def repair_cancel_tool(bookings):
          from langchain_core.tools import ToolException
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context.user_id:
                  raise ToolException("You have no such booking.")
              del bookings[booking_id]
              return "Cancelled."
          cancel_booking.handle_tool_error = True
          return cancel_booking
  wrong:
  - says: The two refusals differ
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if booking_id not in bookings:
                  return "Unknown booking."
              if bookings.get(booking_id) != runtime.context.user_id:
                  return "There is no such booking."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: Check the owner first
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if booking_id not in bookings:
                  return "There is no such booking."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: The user is not in the state
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.state["user_id"]:
                  return "There is no such booking."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: The model must be told that nothing was cancelled, or it will report a
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context.user_id:
                  return
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: Return the refusal as text, for the model to read.
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context.user_id:
                  raise ValueError("There is no such booking.")
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: '`runtime` needs its type hint, `ToolRuntime[Context]`.'
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context.user_id:
                  return "There is no such booking."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
  - says: Compare the owner with
    code: |
      def repair_cancel_tool(bookings):
          @tool
          def cancel_booking(booking_id: str, runtime: ToolRuntime[Context]) -> str:
              """Cancel one of the traveller's bookings."""
              if bookings.get(booking_id) != runtime.context:
                  return "There is no such booking."
              del bookings[booking_id]
              return "Cancelled."
          return cancel_booking
build_basket_agent:
  right:
  - code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              return Command(update={"basket": [train_number], "messages": [result]})
          @tool
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state["basket"])
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  - code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, call_id: Annotated[str, InjectedToolCallId]) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=call_id)
              return Command(update={"basket": [train_number], "messages": [result]})
          @tool
          def basket_total(state: Annotated[dict, InjectedState]) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in state.get("basket", []))
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  wrong:
  - says: "The basket itself is wrong"
    code: |
      def build_basket_agent(model):
          class S(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, state: Annotated[dict, InjectedState], cid: Annotated[str, InjectedToolCallId]) -> Command:
              """Add a train."""
              return Command(update={"basket":state.get("basket",[])+[train_number],"messages":[ToolMessage("Added", tool_call_id=cid)]})
          @tool
          def basket_total(state: Annotated[dict, InjectedState]) -> str:
              """Total."""
              return str(sum(fare_for(t) for t in state.get("basket",[])))
          return create_agent(model,[add_ticket,basket_total],state_schema=S)
  - says: Give it a reducer
    code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: list[str]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              return Command(update={"basket": runtime.state.get("basket", []) + [train_number], "messages": [result]})
          @tool
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state.get("basket", []))
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  - says: Old tickets were added again
    code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              return Command(update={"basket": runtime.state["basket"] + [train_number], "messages": [result]})
          @tool
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state["basket"])
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  - says: through a `Command`
    code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              return {"basket": [train_number], "messages": [result]}
          @tool
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state["basket"])
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  - says: The state is read-only.
    code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              runtime.state["basket"].append(train_number)
              return "Added."
          @tool
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state["basket"])
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
  - says: The run ended on a tool's result, which the model never read.
    code: |
      def build_basket_agent(model):
          class Basket(AgentState):
              basket: Annotated[list[str], operator.add]
          @tool
          def add_ticket(train_number: str, runtime: ToolRuntime) -> Command:
              """Add a ticket to the basket."""
              result = ToolMessage(f"Added {train_number}.", tool_call_id=runtime.tool_call_id)
              return Command(update={"basket": [train_number], "messages": [result]})
          @tool(return_direct=True)
          def basket_total(runtime: ToolRuntime) -> int:
              """Total the basket."""
              return sum(fare_for(train) for train in runtime.state["basket"])
          return create_agent(model, [add_ticket, basket_total], state_schema=Basket)
