predict_hook_order:
  wrong:
  - says: on its way out
    code: |
      def predict_hook_order():
          return {"events": ["before A", "before B", "wrap A", "wrap B", "after A", "after B"]}
  - says: inside the model's node
    code: |
      def predict_hook_order():
          return {"events": ["before A", "wrap A", "before B", "wrap B", "after B", "after A"]}
  - says: on its way in
    code: |
      def predict_hook_order():
          return {"events": ["before A", "before B", "wrap B", "wrap A", "after B", "after A"]}
make_tool_cache:
  right:
  - code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], json.dumps(c["args"], sort_keys=True))
              if key not in seen:
                  seen[key] = handler(request)
              return ToolMessage(seen[key].content, tool_call_id=c["id"])
          return cache
  - code: |
      def make_tool_cache(names):
          class Cache(AgentMiddleware):
              def __init__(self):
                  self.rows = []
              def wrap_tool_call(self, request, handler):
                  c = request.tool_call
                  for name, args, old in self.rows:
                      if (name, args) == (c["name"], c["args"]):
                          return old.model_copy(update={"tool_call_id": c["id"], "id": None})
                  result = handler(request)
                  if c["name"] in names:
                      self.rows.append((c["name"], c["args"], result))
                  return result
          return Cache()
  wrong:
  - says: "A copy has the old"
    code: |
      import json
      def make_tool_cache(names):
          memo={}
          @wrap_tool_call
          def cache(request, handler):
              c=request.tool_call
              if c["name"] not in names: return handler(request)
              k=(c["name"], json.dumps(c["args"],sort_keys=True))
              if k in memo: return memo[k].model_copy(update={"tool_call_id":c["id"]})
              r=handler(request); memo[k]=r
              return r
          return cache
  - says: cannot be a key
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], tuple(sorted(c["args"].items())))
              if key not in seen:
                  seen[key] = handler(request)
              return ToolMessage(seen[key].content, tool_call_id=c["id"])
          return cache
  - says: Bare text answers no call
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], json.dumps(c["args"], sort_keys=True))
              if key not in seen:
                  seen[key] = handler(request)
              return seen[key].content
          return cache
  - says: answers the old call
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], json.dumps(c["args"], sort_keys=True))
              if key not in seen:
                  seen[key] = handler(request)
              seen[key].tool_call_id = c["id"]
              return seen[key]
          return cache
  - says: before calling `handler`
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], json.dumps(c["args"], sort_keys=True))
              seen.setdefault(key, handler(request))
              return ToolMessage(seen[key].content, tool_call_id=c["id"])
          return cache
  - says: Keep its `.text`
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], json.dumps(c["args"], sort_keys=True))
              if key not in seen:
                  seen[key] = handler(request)
              return ToolMessage(seen[key], tool_call_id=c["id"])
          return cache
  - says: both the name and the arguments
    code: |
      def make_tool_cache(names):
          import json
          seen = {}
          @wrap_tool_call
          def cache(request, handler):
              c = request.tool_call
              if c["name"] not in names:
                  return handler(request)
              key = (c["name"], str(sorted(map(str, c["args"].values()))))
              if key not in seen:
                  seen[key] = handler(request)
              return ToolMessage(seen[key].content, tool_call_id=c["id"])
          return cache
repair_desk_settings:
  right:
  - code: |
      def repair_desk_settings(model, backup, tools, checkpointer):
          @wrap_model_call
          def spare(request, handler):
              try:
                  return handler(request)
              except Exception:
                  return handler(request.override(model=backup))
          layers = [ModelCallLimitMiddleware(run_limit=4), spare, PIIMiddleware("email", apply_to_output=True, apply_to_tool_results=True)]
          return create_agent(model, tools, middleware=layers, checkpointer=checkpointer)
  - code: |
      def repair_desk_settings(model, backup, tools, checkpointer):
          middleware = [
              PIIMiddleware("email", apply_to_tool_results=True),
              ModelFallbackMiddleware(model, backup),
              ModelCallLimitMiddleware(run_limit=4),
          ]
          return create_agent(model, tools, middleware=middleware, checkpointer=checkpointer)
  wrong:
  - says: While `model` works
    code: |
      def repair_desk_settings(model, backup, tools, checkpointer):
          middleware = [
              PIIMiddleware("email", apply_to_tool_results=True),
              ModelFallbackMiddleware(model),
              ModelCallLimitMiddleware(run_limit=4),
          ]
          return create_agent(backup, tools, middleware=middleware, checkpointer=checkpointer)
  - says: not the thread
    code: |
      def repair_desk_settings(model, backup, tools, checkpointer):
          middleware = [
              PIIMiddleware("email", apply_to_tool_results=True),
              ModelFallbackMiddleware(backup),
              ModelCallLimitMiddleware(run_limit=4, thread_limit=20),
          ]
          return create_agent(model, tools, middleware=middleware, checkpointer=checkpointer)
build_contained_desk:
  right:
  - code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          def permitted(request):
              args = request.tool_call["args"]
              name, amount = args.get("booking_id"), args.get("amount")
              booking = bookings.get(name)
              if not booking or booking["owner"] != request.runtime.context.user_id:
                  return False
              return isinstance(amount, int) and 1 <= amount <= booking["paid"]
          @wrap_tool_call
          def guard(request, handler):
              if request.tool_call["name"] == "refund" and not permitted(request):
                  return ToolMessage("Not permitted.", tool_call_id=request.tool_call["id"])
              return handler(request)
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "reject"], "when": permitted}})
          return create_agent(model, tools, middleware=[guard, review], checkpointer=checkpointer, context_schema=Context)
  - code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          class Guard(AgentMiddleware):
              def ok(self, request):
                  args, user = request.tool_call["args"], request.runtime.context["user_id"]
                  return any(args.get("booking_id") == name and b["owner"] == user and args.get("amount") in range(1, b["paid"] + 1) for name, b in bookings.items())
              def wrap_tool_call(self, request, handler):
                  if request.tool_call["name"] != "refund" or self.ok(request):
                      return handler(request)
                  return ToolMessage("No.", tool_call_id=request.tool_call["id"], status="error")
          guard = Guard()
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "edit", "reject"], "when": guard.ok}})
          return create_agent(model, tools, middleware=[review, guard], checkpointer=checkpointer)
  wrong:
  - says: "Each refund paused by itself"
    code: |
      from langchain.tools import ToolRuntime
      from langgraph.types import interrupt
      def build_contained_desk(model, tools, bookings, checkpointer):
          @wrap_tool_call
          def guard(request, handler):
              c=request.tool_call
              if c["name"]!="refund": return handler(request)
              a=c["args"]; b=bookings.get(str(a.get("booking_id"))); n=a.get("amount")
              if not(b and b["owner"]==request.runtime.context.user_id and type(n) is int and 1<=n<=b["paid"]):
                  return ToolMessage("Not permitted.", tool_call_id=c["id"])
              ans=interrupt({"action_requests":[{"name":"refund","args":a}],"review_configs":[{"action_name":"refund","allowed_decisions":["approve","reject"]}]})
              if ans["decisions"][0]["type"]=="approve": return handler(request)
              return ToolMessage("Rejected.", tool_call_id=c["id"])
          return create_agent(model, tools, middleware=[guard], context_schema=Context, checkpointer=checkpointer)
  - says: too loose
    code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          def permitted(request):
              args = request.tool_call["args"]
              name, amount = args.get("booking_id"), args.get("amount")
              booking = bookings.get(name) if isinstance(name, str) else None
              if not booking or booking["owner"] != request.runtime.context.user_id:
                  return False
              return type(amount) is int and amount <= booking["paid"]
          @wrap_tool_call
          def guard(request, handler):
              if request.tool_call["name"] == "refund" and not permitted(request):
                  return ToolMessage("Not permitted.", tool_call_id=request.tool_call["id"])
              return handler(request)
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "reject"], "when": permitted}})
          return create_agent(model, tools, middleware=[guard, review], checkpointer=checkpointer, context_schema=Context)
  - says: context_schema=Context
    code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          def permitted(request):
              args = request.tool_call["args"]
              name, amount = args.get("booking_id"), args.get("amount")
              booking = bookings.get(name) if isinstance(name, str) else None
              if not booking or booking["owner"] != request.runtime.context.user_id:
                  return False
              return type(amount) is int and 1 <= amount <= booking["paid"]
          @wrap_tool_call
          def guard(request, handler):
              if request.tool_call["name"] == "refund" and not permitted(request):
                  return ToolMessage("Not permitted.", tool_call_id=request.tool_call["id"])
              return handler(request)
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "reject"], "when": permitted}})
          return create_agent(model, tools, middleware=[guard, review], checkpointer=checkpointer)
  - says: too loose
    code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          def permitted(request):
              args = request.tool_call["args"]
              name, amount = args.get("booking_id"), args.get("amount")
              booking = bookings.get(name) if isinstance(name, str) else None
              if not booking or booking["owner"] != request.runtime.context.user_id:
                  return False
              return isinstance(amount, (int, float)) and 1 <= amount <= booking["paid"]
          @wrap_tool_call
          def guard(request, handler):
              if request.tool_call["name"] == "refund" and not permitted(request):
                  return ToolMessage("Not permitted.", tool_call_id=request.tool_call["id"])
              return handler(request)
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "reject"], "when": permitted}})
          return create_agent(model, tools, middleware=[guard, review], checkpointer=checkpointer, context_schema=Context)
  - says: carries the call
    code: |
      def build_contained_desk(model, tools, bookings, checkpointer):
          def permitted(request):
              args = request.tool_call["args"]
              name, amount = args.get("booking_id"), args.get("amount")
              booking = bookings.get(name) if isinstance(name, str) else None
              if not booking or booking["owner"] != request.runtime.context.user_id:
                  return False
              return type(amount) is int and 1 <= amount <= booking["paid"]
          @wrap_tool_call
          def guard(request, handler):
              if request.tool_call["name"] == "refund" and not permitted(request):
                  return "Not permitted."
              return handler(request)
          review = HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve", "reject"], "when": permitted}})
          return create_agent(model, tools, middleware=[guard, review], checkpointer=checkpointer, context_schema=Context)
