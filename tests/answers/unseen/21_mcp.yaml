build_seat_server:
  right:
  - code: |
      def build_seat_server(seats):
          from typing import Annotated
          from pydantic import Field

          async def look(train_number: str):
              return seats[train_number]

          async def take(train_number: str, count: Annotated[int, Field(ge=1)] = 1):
              seats[train_number] -= count
              return await look(train_number)

          app = FastMCP()
          app.tool(take, name="reserve_seats", description="Take seats.")
          app.tool(look, name="free_seats", description="Count seats.")
          return app
  wrong:
  - says: not a copy
    code: |
      def build_seat_server(seats):
          seats = dict(seats)
          server = FastMCP("seats")

          @server.tool
          def free_seats(train_number: str) -> int:
              """Say how many seats are free."""
              return seats[train_number]

          @server.tool
          def reserve_seats(train_number: str, count: int = 1) -> int:
              """Reserve seats, and say how many are left."""
              seats[train_number] -= count
              return seats[train_number]

          return server
  - says: type hint
    code: |
      def build_seat_server(seats):
          server = FastMCP("seats")

          @server.tool
          def free_seats(train_number: str) -> int:
              """Say how many seats are free."""
              return seats[train_number]

          @server.tool
          def reserve_seats(train_number: str, count=1) -> int:
              """Reserve seats, and say how many are left."""
              seats[train_number] -= count
              return seats[train_number]

          return server
  - says: Change `seats` itself
    code: |
      def build_seat_server(seats):
          server = FastMCP("seats")

          @server.tool
          def free_seats(train_number: str) -> int:
              """Say how many seats are free."""
              return seats[train_number]

          @server.tool
          def reserve_seats(train_number: str, count: int = 1) -> int:
              """Reserve seats, and say how many are left."""
              return seats[train_number] - count

          return server
  - says: register it
    code: |
      def build_seat_server(seats):
          from langchain_core.tools import tool
          server = FastMCP("seats")

          @tool
          def free_seats(train_number: str) -> int:
              """Say how many seats are free."""
              return seats[train_number]

          @tool
          def reserve_seats(train_number: str, count: int = 1) -> int:
              """Reserve seats, and say how many are left."""
              seats[train_number] -= count
              return seats[train_number]

          return server
repair_mcp_session:
  right:
  - code: |
      async def repair_mcp_session(model, target, questions):
          from contextlib import AsyncExitStack

          answers = []
          async with AsyncExitStack() as stack:
              adapter = await stack.enter_async_context(MCPAdapter(target))
              agent = create_agent(model, await adapter.list_tools(), checkpointer=InMemorySaver())
              for n, question in enumerate(questions):
                  config = {"configurable": {"thread_id": str(n)}}
                  async for state in agent.astream({"messages": [question]}, config, stream_mode="values"):
                      pass
                  answers.append(state["messages"][-1].text)
          return answers
  - code: |
      async def repair_mcp_session(model, target, questions):
          async with MCPAdapter(target) as adapter:
              agent = create_agent(model, await adapter.list_tools())
              results = await agent.abatch([{"messages": [question]} for question in questions])
          return [result["messages"][-1].text for result in results]
  wrong:
  - says: Start each afresh
    code: |
      async def repair_mcp_session(model, target, questions):
          from contextlib import AsyncExitStack

          answers = []
          async with AsyncExitStack() as stack:
              adapter = await stack.enter_async_context(MCPAdapter(target))
              agent = create_agent(model, await adapter.list_tools(), checkpointer=InMemorySaver())
              for n, question in enumerate(questions):
                  config = {"configurable": {"thread_id": "1"}}
                  async for state in agent.astream({"messages": [question]}, config, stream_mode="values"):
                      pass
                  answers.append(state["messages"][-1].text)
          return answers
repair_refund_server:
  right:
  - code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds")

          @server.tool
          async def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              fare = bookings.pop(booking_id, None)
              if fare is None:
                  raise ValueError(f"Unknown: {booking_id!r}")
              try:
                  pay(fare)
              except Exception as error:
                  bookings[booking_id] = fare
                  raise ToolError("The payment failed.") from error
              return fare

          return server
  wrong:
  - says: "that you `raise`"
    code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds", mask_error_details=True)
          @server.tool
          def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              if booking_id not in bookings: return ToolError(f"There is no booking {booking_id}.")
              pay(bookings[booking_id])
              return bookings.pop(booking_id)
          return server
  - says: A free ticket
    code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds", mask_error_details=True)

          @server.tool
          def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              if not bookings.get(booking_id):
                  raise ToolError(f"There is no booking {booking_id}.")
              pay(bookings[booking_id])
              return bookings.pop(booking_id)

          return server
  - says: reached the model
    code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds")

          @server.tool
          async def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              fare = bookings.pop(booking_id, None)
              if fare is None:
                  raise ValueError(f"Unknown: {booking_id!r}")
              try:
                  pay(fare)
              except Exception as error:
                  bookings[booking_id] = fare
                  raise ToolError(f"The payment failed: {error}") from error
              return fare

          return server
  - says: reached the model
    code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds")

          @server.tool
          async def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              fare = bookings.pop(booking_id, None)
              if fare is None:
                  raise ValueError(f"Unknown: {booking_id!r}")
              try:
                  pay(fare)
              except ConnectionError as error:
                  bookings[booking_id] = fare
                  raise ToolError("The payment failed.") from error
              return fare

          return server
  - says: return type does not allow
    code: |
      def repair_refund_server(bookings, pay):
          server = FastMCP("refunds", mask_error_details=True)

          @server.tool
          def refund(booking_id: str) -> int:
              """Refund a booking, and say how many euros were paid."""
              if booking_id not in bookings:
                  return f"Error: there is no booking {booking_id}."
              pay(bookings[booking_id])
              return bookings.pop(booking_id)

          return server
build_guarded_mcp_desk:
  right:
  - code: |
      async def build_guarded_mcp_desk(model, servers, trusted, checkpointer):
          safe = set()
          for name in trusted & set(servers):
              async with Client(servers[name]) as client:
                  for tool in await client.list_tools():
                      if tool.annotations and tool.annotations.read_only_hint:
                          safe.add(f"{name}_{tool.name}")
          group = ClientGroup({name: Client(server) for name, server in servers.items()})
          tools = await MCPAdapter(group).list_tools()
          ask = {t.name: t.name not in safe and {"allowed_decisions": ["approve", "reject"]} for t in tools}
          return create_agent(model, tools, middleware=[HumanInTheLoopMiddleware(ask)], checkpointer=checkpointer)
  wrong:
  - says: "a prefix does not prove"
    code: |
      async def build_guarded_mcp_desk(model, servers, trusted, checkpointer):
          tools = await MCPAdapter(ClientGroup({n: Client(s) for n,s in servers.items()})).list_tools()
          def safe(t):
              owner = max((n for n in servers if t.name.startswith(n+"_")), key=len)
              return owner in trusted and (t.metadata["mcp"]["tool"].get("annotations") or {}).get("read_only_hint")
          return create_agent(model, tools, middleware=[HumanInTheLoopMiddleware({t.name:True for t in tools if not safe(t)})], checkpointer=checkpointer)
