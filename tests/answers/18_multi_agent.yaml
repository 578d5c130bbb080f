predict_team_histories:
  right: [{returns: "dict(supervisor=6, specialist=(4, 4))"}]
  wrong:
    - {says: "remember one call in the next", edit: ["[4, 4]", "[4, 8]"]}
    - {says: "The rest stays in the tool", edit: [": 6", ": 12"]}
make_specialist_tool:
  right:
    - code: |
        def make_specialist_tool(agent, name, description):
            from typing import Annotated
            from langchain.tools import InjectedState
            from langchain_core.tools import StructuredTool
            def run(task: str, messages: Annotated[list, InjectedState("messages")]):
                texts = [("user", m.text) for m in messages if m.type == "human"]
                *_, last = agent.stream({"messages": texts + [("user", task)]}, stream_mode="values")
                return last["messages"][-1].content
            return StructuredTool.from_function(run, name=name, description=description)
  wrong:
    - {says: "Only user messages", edit: [' if message.type == "human"', ""]}
    - {says: "Only user messages", edit: ['== "human"', '!= "tool"']}
    - {says: "every one of the traveller's", edit: ["[*said, task]", "[said[-1], task]"]}
    - {says: "The task is missing", edit: ["[*said, task]", "said"]}
    - {says: "the task last", edit: ["[*said, task]", "[task, *said]"]}
    - {says: "none of its other work", edit: ["[-1].text", ""]}
    - {says: "A supervisor picks by these", edit: ["@tool(name, ", "@tool("]}
  constant: [{edit: ['agent.invoke({"messages": [*said, task]})["messages"][-1].text', '"Price T101."']}]
repair_handoff:
  right:
    - code: |
        def repair_handoff(target):
            @tool("transfer_to_" + target, description="Hand over.")
            def transfer(runtime: ToolRuntime):
                turn = next(m for m in reversed(runtime.state["messages"]) if m.type == "ai")
                if any(c["id"] != runtime.tool_call_id for c in turn.tool_calls):
                    return ToolMessage("One at a time.", tool_call_id=runtime.tool_call_id)
                messages = runtime.state["messages"] + [ToolMessage("Done.", tool_call_id=runtime.tool_call_id)]
                return Command(graph=Command.PARENT, goto=[target], update=dict(active=target, messages=messages))
            return transfer
  wrong:
    - {says: "from a reply with other calls", edit: ["> 1", "> 9"]}
    - {says: "from a reply with other calls", edit: ["len(messages[-1].tool_calls)", 'sum("transfer" in c["name"] for c in messages[-1].tool_calls)']}
    - {says: "left behind in the subgraph", edit: ["[*messages, done]", "[done]"]}
    - {says: "left behind in the subgraph", edit: ["[*messages, done]", "[messages[-1], done]"]}
    - {says: "needs a `ToolMessage`", edit: ["[*messages, done]", "messages"]}
    - {says: "Keep the starter's", edit: ['f"transfer_to_{target}"', "target"]}
    - {says: "must still set `active`", edit: [', "active": target', ""]}
    - {says: "alone in its reply", edit: ["> 1", ">= 1"]}
  constant: [{edit: ['"active": target', '"active": "policy"']}]
build_budgeted_team:
  right:
    - code: |
        def build_budgeted_team(choose, specialists, budget, checkpointer):
            class Team(MessagesState):
                next: str
            def spent(state):
                return [m.type for m in reversed(state["messages"])].index("human")
            async def work(state):
                result = await specialists[state["next"]].ainvoke({"messages": state["messages"]})
                return {"messages": result["messages"][-1:]}
            def route(state):
                return END if state["next"] == "finish" else "work" if spent(state) < budget else "stop"
            builder = StateGraph(Team).add_node(work).add_edge(START, "pick").add_edge("work", "pick")
            builder.add_node("pick", lambda state: {"next": choose(state["messages"])})
            builder.add_node("stop", lambda state: {"messages": [("ai", "A colleague will take over.")]})
            return builder.add_conditional_edges("pick", route).compile(checkpointer)
  wrong:
    - {says: "Start the count again", edit: ['{"turns": 0}', '{"turns": state.get("turns", 0)}']}
    - {says: "more than `budget` turns", edit: [">= budget", "> budget"]}
    - {says: "allow the full `budget`", edit: [">= budget", ">= budget - 1"]}
    - {says: "never stops", edit: ['state["turns"] + 1', 'state["turns"]']}
    - {says: "Add only its last message", edit: ["consult(agent))", "agent)"]}
    - {says: "Ask before testing the budget", edit: ['name == "finish"', 'name == "finish" and state["turns"] < budget']}
    - {says: "defined in a loop", edit: ["consult(agent))", "lambda state: consult(agent)(state))"]}
    - {says: "whole shared history", edit: ['{"messages": state["messages"]}', '{"messages": state["messages"][-1:]}']}
    - {says: "not the whole state", edit: ['choose(state["messages"])', "choose(state)"]}
  constant: [{edit: [">= budget", ">= 2"]}]
