predict_runs:
  right: [{returns: "dict(has_served=False, tool=3, llm=2)"}]
  wrong: [{says: "a child for each call", edit: ['"tool": 3', '"tool": 1']}]
make_payment:
  right:
    - code: |
        def make_payment(charge):
            hide = lambda a: {"amount": a["amount"], "card": "*" * (len(a["card"]) - 4) + a["card"][-4:]}
            return traceable(run_type="tool", name="payment", process_inputs=hide)(charge)
  wrong:
    - {says: "Mask it in `process_inputs`", edit: [", process_inputs=mask", ""]}
    - {says: "masked number was charged", edit: ["charge(amount, card)", 'charge(amount, mask({"card": card})["card"])']}
    - {says: "both a `name` and a `run_type`", edit: [' run_type="tool",', ""]}
    - {says: "one `*` for each", edit: ["len(card)", "16"]}
  constant: [{returns: 'lambda amount, card: "ok"'}]
ask_labelled:
  right:
    - edit: ['graph.invoke({"messages": [("user", question)]}, config)', 'graph.with_config(config).invoke({"messages": question})']
  wrong:
    - {says: "Put `run_name`", edit: ['"run_name"', '"name"']}
    - {says: "with the value of `channel`", edit: ["[channel]", '["channel"]']}
    - {says: "with the key `user_id`", edit: ['{"user_id": user_id}', '{"user": user_id}']}
    - {says: "not `trace`", edit: ["graph.invoke(", "trace(graph, ", "config)[", "config).result["]}
  constant: [{returns: '"Noted."'}]
repair_pricing:
  right:
    - edit: ['sum(lookup(leg, state["travel_class"]) for leg in state["legs"])', 'sum([lookup(train_number=x, travel_class=state["travel_class"]) for x in state["legs"]])']
  wrong:
    - {says: "just one lookup", starter: true, edit: ["lookup(travel_class, leg)", "lookup(leg, travel_class)"]}
    - {says: "swallowed", starter: true, edit: ["lookup(travel_class, leg)", "lookup(leg, travel_class)"]}
    - {says: "takes the train first", starter: true, edit: ["return 50", "raise"]}
    - {says: "that is passed in", edit: ["sum(lookup", "sum(fare_for"]}
  constant: [{returns: 'constant_graph({"total": 68})'}]
tokens_by_node:
  right:
    - code: |
        def tokens_by_node(root):
            totals, todo = {}, [(node.name, node) for node in root.children]
            while todo:
                name, run = todo.pop()
                todo += [(name, child) for child in run.children]
                if run.run_type == "llm":
                    totals[name] = totals.get(name, 0) + run.tokens
            return totals
  wrong:
    - {says: "Add them up", edit: ["totals.get(node.name, 0) + ", ""]}
    - {says: "calls itself", edit: ["spent(child) for", "child.tokens for"]}
    - {says: "spent nothing", edit: [" if tokens}", "}"]}
  constant: [{returns: '{"agent": 310}'}]
