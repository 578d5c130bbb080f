build_seat_server:
  right:
    - code: |
        def build_seat_server(seats):
            from typing import Annotated
            async def count_them(train_number: Annotated[str, "Such as T101"]) -> str:
                return str(seats[train_number])
            async def take(train_number: str, count: int = 1):
                seats.update({train_number: seats[train_number] - count})
                return seats[train_number]
            server = FastMCP()
            server.tool(count_them, name="free_seats", description="Count.")
            server.tool(take, name="reserve_seats", description="Reserve.")
            return server
  wrong:
    - {says: "register it", edit: ["@server.tool\n    def free", "def free"]}
    - {says: "docstring", edit: ['"""Count the free seats on a train."""', ""]}
    - {says: "type hint", edit: ["count: int = 1", "count=1"]}
    - {says: "Default `count` to 1", edit: ["count: int = 1", "count: int"]}
    - {says: "Default `count` to 1", edit: ["count: int = 1", "count: int = 2"]}
    - {says: "Change `seats` itself", edit: ["seats[train_number] -= count\n        return seats[train_number]", "return seats[train_number] - count"]}
    - {says: "on each call", edit: ['server = FastMCP("seats")', 'server, seats = FastMCP("seats"), dict(seats)']}
    - {says: "returning the server", edit: ["return server", "return [free_seats, reserve_seats]"]}
  constant: [{edit: ["return seats[train_number]", "return 7"]}]
repair_mcp_session:
  right:
    - code: |
        async def repair_mcp_session(model, target, questions):
            import asyncio
            async with Client(target) as client:
                from langchain.mcp import as_langchain_tool
                agent = create_agent(model, [await as_langchain_tool(t, client) for t in await client.list_tools()])
                runs = [agent.ainvoke({"messages": [q]}) for q in questions]
                results = await asyncio.gather(*runs, return_exceptions=True)
            for result in results:
                if isinstance(result, Exception):
                    raise result
            return [result["messages"][-1].text for result in results]
  wrong:
    - {says: "async only", edit: ["await agent.ainvoke", "agent.invoke"]}
    - {says: "`await` is missing", edit: ["await agent.ainvoke", "(lambda c: c.close() or c)(agent.ainvoke", "[question]})", "[question]}))"]}
    - {says: "connects again", starter: true, edit: ["agent.invoke", "await agent.ainvoke"]}
    - {says: "each run's last message", edit: ["[-1]", "[-2]"]}
    - {says: "Start each afresh", edit: ["[question]}", "questions[: len(answers) + 1]}"]}
    - {says: "process left behind", edit: ["async with MCPAdapter(target) as adapter:", "if adapter := await MCPAdapter(target).__aenter__():", "    return answers", "    await adapter.__aexit__(None, None, None)\n    return answers"]}
  constant: [{edit: ['result["messages"][-1].text', '"get_fare says: 40"']}]
repair_refund_server:
  right:
    - starter: true
      edit:
        - "fare = bookings.pop(booking_id, 0)\n        pay(fare)"
        - "fare = bookings[booking_id]\n        try:\n            pay(fare)\n        except Exception:\n            raise RuntimeError('Try later.') from None\n        del bookings[booking_id]"
  wrong:
    - {says: "counts as a success", edit: ['raise ToolError(f"There is no booking {booking_id}.")', 'return f"No booking {booking_id}."', "-> int", ""]}
    - {says: "that you `raise`", edit: ["raise ToolError", "raise ValueError"]}
    - {says: "reached the model", edit: [", mask_error_details=True", ""]}
    - {says: "reached the model", edit: ["pay(bookings[booking_id])", "try: pay(bookings[booking_id])\n        except Exception as error: raise ToolError(str(error))"]}
    - {says: "only after `pay`", edit: ["pay(bookings[booking_id])\n        return bookings.pop(booking_id)", "pay(fare := bookings.pop(booking_id))\n        return fare"]}
    - {says: "Let the tool raise", edit: ["pay(bookings[booking_id])", "try: pay(bookings[booking_id])\n        except Exception: return 0"]}
    - {says: "and removed", edit: ["bookings.pop(booking_id)", "bookings[booking_id]"]}
  constant: [{edit: ["{booking_id}.", "B9."]}]
build_guarded_mcp_desk:
  right:
    - code: |
        async def build_guarded_mcp_desk(model, servers, trusted, checkpointer):
            tools, free = [], set()
            for name in servers:
                async with MCPAdapter(servers[name]) as adapter:
                    for tool in await adapter.list_tools():
                        tools.append(tool.model_copy(update={"name": f"{name}_{tool.name}"}))
                    for tool in await adapter.client.list_tools() if name in trusted else ():
                        if tool.annotations and tool.annotations.read_only_hint:
                            free.add(f"{name}_{tool.name}")
            rules = {t.name: t.name not in free and {"allowed_decisions": ["approve", "reject"]} for t in tools}
            return create_agent(model, tools, middleware=[HumanInTheLoopMiddleware(rules)], checkpointer=checkpointer)
  wrong:
    - {says: "its own claims", edit: ["name in trusted and ", ""]}
    - {says: "its own claims", edit: ["name in trusted", 'tool.metadata["mcp"]["server"]["name"] in trusted']}
    - {says: "a prefix does not prove", edit: ["name in trusted", 'any(tool.name.startswith(f"{each}_") for each in trusted)']}
    - {says: "may contain an underscore", edit: ["name in trusted", 'tool.name.rsplit("_")[0] in trusted']}
    - {says: "not marked read-only", edit: ['claims.get("read_only_hint")', 'claims.get("read_only_hint", True)']}
    - {says: "not marked read-only", edit: ['claims.get("read_only_hint")', '"read_only_hint" in claims']}
    - {says: "Look for `read_only_hint`", edit: ["read_only_hint", "readOnlyHint"]}
    - {says: "with a default", edit: ['.get("annotations", {})', '["annotations"]']}
    - {says: "Use `ClientGroup`", edit: ["ClientGroup({name: Client(server)})", "server"]}
    - {says: "`checkpointer`", edit: ["checkpointer=checkpointer", "checkpointer=InMemorySaver()"]}
  constant: [{edit: ["interrupt_on=ask", 'interrupt_on={"rail_get_fare": True, "offers_get_fare": True}']}]
