predict_runs:
  right:
  - code: |
      def predict_runs():
          return {"llm": 2, "tool": 3, "has_served": False}
  wrong:
  - says: has a child for each call
    code: |
      def predict_runs():
          return {"llm": 2, "tool": 1, "has_served": False}
  - says: Count the model's replies
    code: |
      def predict_runs():
          return {"llm": 1, "tool": 3, "has_served": False}
  - says: own parts report themselves
    code: |
      def predict_runs():
          return {"llm": 2, "tool": 3, "has_served": True}
make_payment:
  right:
  - code: |
      def make_payment(charge):
          def mask(a):
              return {**a, "card": a["card"][-4:].rjust(len(a["card"]), "*")}
          return traceable(charge, name="payment", run_type="tool", process_inputs=mask)
  - code: |
      def make_payment(charge):
          def pay(amount, card):
              real = card
              @traceable(run_type="tool")
              def payment(amount, card):
                  return charge(amount, real)
              return payment(amount, card[-4:].rjust(len(card), "*"))
          return pay
  wrong:
  - says: one `*` for each hidden character
    code: |
      def make_payment(charge):
          def mask(arguments):
              card = arguments["card"]
              return {"amount": arguments["amount"], "card": "*" * 12 + card[-4:]}
          @traceable(name="payment", run_type="tool", process_inputs=mask)
          def pay(amount, card):
              return charge(amount, card)
          return pay
  - says: The masked number was charged
    code: |
      def make_payment(charge):
          def mask(arguments):
              card = arguments["card"]
              return {"amount": arguments["amount"], "card": "*" * (len(card) - 4) + card[-4:]}
          @traceable(name="payment", run_type="tool")
          def pay(amount, card):
              card = "*" * (len(card) - 4) + card[-4:]
              return charge(amount, card)
          return pay
  - says: both a `name` and a `run_type`
    code: |
      def make_payment(charge):
          def mask(arguments):
              card = arguments["card"]
              return {"amount": arguments["amount"], "card": "*" * (len(card) - 4) + card[-4:]}
          @traceable(run_type="tool", process_inputs=mask)
          def pay(amount, card):
              return charge(amount, card)
          return pay
  - says: '`process_inputs` takes one dictionary of the arguments, and must retur'
    code: |
      def make_payment(charge):
          def mask(amount, card):
              return {"amount": amount, "card": "*" * (len(card) - 4) + card[-4:]}
          @traceable(name="payment", run_type="tool", process_inputs=mask)
          def pay(amount, card):
              return charge(amount, card)
          return pay
  - says: '`process_inputs` takes one dictionary of the arguments, and must retur'
    code: |
      def make_payment(charge):
          def mask(arguments):
              card = arguments["card"]
              arguments["card"] = "*" * (len(card) - 4) + card[-4:]
          @traceable(name="payment", run_type="tool", process_inputs=mask)
          def pay(amount, card):
              return charge(amount, card)
          return pay
  - says: '`process_inputs` takes one dictionary of the arguments, and must retur'
    code: |
      def make_payment(charge):
          def mask(arguments):
              card = arguments["card"]
              return "*" * (len(card) - 4) + card[-4:]
          @traceable(name="payment", run_type="tool", process_inputs=mask)
          def pay(amount, card):
              return charge(amount, card)
          return pay
ask_labelled:
  right:
  - code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": [channel], "metadata": {"user_id": user_id}}
          result = graph.invoke({"messages": [("user", question)]}, config)
          return result["messages"][-1].text
  - code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": ["v2", channel], "metadata": {"user_id": user_id, "channel": channel}}
          result = graph.invoke({"messages": [("user", question)]}, config)
          return result["messages"][-1].text
  wrong:
  - says: '`tags` is a list'
    code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": channel, "metadata": {"user_id": user_id}}
          result = graph.invoke({"messages": [("user", question)]}, config)
          return result["messages"][-1].text
  - says: Put `run_name` in the config
    code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": [channel], "metadata": {"user_id": user_id}}
          result = graph.invoke({"messages": [("user", question)], **config})
          return result["messages"][-1].text
  - says: started a trace of its own
    code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": [channel], "metadata": {"user_id": user_id}}
          result = trace(graph, {"messages": [("user", question)]}, config).runs[0].outputs
          return result["messages"][-1]["content"]
  - says: Return the `.text` of the last message.
    code: |
      def ask_labelled(graph, question, user_id, channel):
          config = {"run_name": "trip-desk", "tags": [channel], "metadata": {"user_id": user_id}}
          result = graph.invoke({"messages": [("user", question)]}, config)
          return result["messages"][1].text
repair_pricing:
  right:
  - code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              fares = [lookup(leg, state["travel_class"]) for leg in state["legs"]]
              return {"total": sum(f for f in fares if f > 0)}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  - code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              try:
                  return {"total": sum(lookup(leg, state["travel_class"]) for leg in state["legs"])}
              except ValueError as error:
                  raise ValueError(f"Unknown train: {error}")
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  wrong:
  - says: "paid for once"
    code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              fares={leg:lookup(leg,state["travel_class"]) for leg in state["legs"]}
              return {"total": sum(fares.values())}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  - says: just one lookup
    code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              paid = [leg for leg in state["legs"] if lookup(leg, state["travel_class"]) > 0]
              return {"total": sum(lookup(leg, state["travel_class"]) for leg in paid)}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  - says: takes the train first
    code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              return {"total": sum(lookup(state["travel_class"], leg) for leg in state["legs"])}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  - says: The error is swallowed
    code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              try:
                  return {"total": sum(lookup(leg, state["travel_class"]) for leg in state["legs"])}
              except ValueError:
                  return {"total": 0}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
  - says: A train that the trip uses twice was paid for once
    code: |
      def repair_pricing(lookup):
          class Trip(TypedDict):
              legs: list[str]
              travel_class: str
              total: int
          def price(state):
              return {"total": sum(lookup(leg, state["travel_class"]) for leg in set(state["legs"]))}
          return StateGraph(Trip).add_node(price).add_edge(START, "price").compile()
tokens_by_node:
  right:
  - code: |
      def tokens_by_node(root):
          def spent(run):
              return run.tokens + sum(spent(child) for child in run.children)
          totals = {}
          for node in root.children:
              if spent(node):
                  totals[node.name] = totals.get(node.name, 0) + spent(node)
          return totals
  - code: |
      def tokens_by_node(root):
          from collections import Counter
          totals = Counter()
          todo = [(node.name, node) for node in root.children]
          while todo:
              name, run = todo.pop()
              if run.run_type == "llm":
                  totals[name] += run.tokens
              todo += [(name, child) for child in run.children]
          return totals
  wrong:
  - says: Add them up
    code: |
      def tokens_by_node(root):
          def spent(run):
              return run.tokens + sum(spent(child) for child in run.children)
          totals = {}
          for node in root.children:
              if spent(node):
                  totals[node.name] = spent(node)
          return totals
  - says: several levels down
    code: |
      def tokens_by_node(root):
          def spent(run):
              return run.tokens + sum(child.tokens + sum(g.tokens for g in child.children) for child in run.children)
          totals = {}
          for node in root.children:
              if spent(node):
                  totals[node.name] = totals.get(node.name, 0) + spent(node)
          return totals
  - says: Leave out a node that spent nothing
    code: |
      def tokens_by_node(root):
          def spent(run):
              return run.tokens + sum(spent(child) for child in run.children)
          totals = {}
          for node in root.children:
              if True:
                  totals[node.name] = totals.get(node.name, 0) + spent(node)
          return totals
  - says: The keys are the names of `root.children`.
    code: |
      def tokens_by_node(root):
          totals = {}
          def walk(run):
              for child in run.children:
                  if child.tokens:
                      totals[run.name] = totals.get(run.name, 0) + child.tokens
                  walk(child)
          walk(root)
          return totals
  - says: The keys are the names of `root.children`.
    code: |
      def tokens_by_node(root):
          totals = {}
          def walk(run):
              if run.tokens:
                  name = run.metadata["langgraph_node"]
                  totals[name] = totals.get(name, 0) + run.tokens
              for child in run.children:
                  walk(child)
          walk(root)
          return totals
