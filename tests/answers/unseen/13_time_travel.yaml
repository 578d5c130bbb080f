snapshot_before:
  right:
  - code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if node in s.next:
                  return s
  - code: |
      def snapshot_before(graph, config, node):
          history = list(graph.get_state_history(config))
          parents = [s.parent_config for s in history]
          for s in history:
              if node in s.next and s.config in parents:
                  return s
  wrong:
  - says: may name several nodes
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if s.next == (node,):
                  return s
  - says: return the first match
    code: |
      def snapshot_before(graph, config, node):
          for s in reversed(list(graph.get_state_history(config))):
              if node in s.next:
                  return s
  - says: Return the snapshot itself
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if node in s.next:
                  return s.values
  - says: No node of exactly that name was ever next, so return `None`.
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if node in str(s.next):
                  return s
  - says: The newest snapshot's `.next` is empty.
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if s.next[0] == node:
                  return s
  - says: Nothing was found.
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(thread):
              if node in s.next:
                  return s
  - says: Nothing was found.
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if node in s.next:
                  return s
              return None
  - says: The node is not in that snapshot's `.next`.
    code: |
      def snapshot_before(graph, config, node):
          for s in graph.get_state_history(config):
              if node in s.next:
                  return graph.get_state(s.parent_config)
repair_rebooking:
  right:
  - code: |
      def repair_rebooking(graph, config, train):
          graph.update_state(config, {"train": train}, as_node="choose")
          return graph.invoke(None, config)
  - code: |
      def repair_rebooking(graph, config, train):
          s = next(s for s in graph.get_state_history(config) if "quote" in s.next)
          return graph.invoke(None, graph.update_state(s.config, {"train": train}))
  wrong:
  - says: The old price was charged
    code: |
      def repair_rebooking(graph, config, train):
          graph.update_state(config, {"train": train}, as_node="quote")
          return graph.invoke(None, config)
  - says: The old log was added to itself
    code: |
      def repair_rebooking(graph, config, train):
          graph.update_state(config, {**graph.get_state(config).values, "train": train}, as_node="choose")
          return graph.invoke(None, config)
  - says: Continue with `None`
    code: |
      def repair_rebooking(graph, config, train):
          graph.update_state(config, {"train": train}, as_node="choose")
          return graph.invoke({}, config)
  - says: The price was set by hand.
    code: |
      def repair_rebooking(graph, config, train):
          graph.update_state(config, {"train": train, "price": fare_for(train)}, as_node="quote")
          return graph.invoke(None, config)
undo_turn:
  right:
  - code: |
      def undo_turn(graph, config):
          s = graph.get_state(config)
          while s.metadata["source"] != "input":
              s = graph.get_state(s.parent_config)
          graph.update_state(s.parent_config, {"messages": []})
  - code: |
      def undo_turn(graph, config):
          messages = graph.get_state(config).values["messages"]
          last = max(i for i, m in enumerate(messages) if m.type == "human")
          for s in graph.get_state_history(config):
              if not s.next and s.values["messages"] == messages[:last]:
                  graph.update_state(s.config, {"messages": []})
                  return
  wrong:
  - says: "The flat history still has"
    code: |
      def undo_turn(graph, config):
          s=next(s for s in graph.get_state_history(config) if s.metadata["source"]=="input")
          graph.update_state(s.parent_config, {"messages":[]})
  - says: Removing messages leaves the other keys
    code: |
      def undo_turn(graph, config):
          from langchain_core.messages import RemoveMessage
          messages = graph.get_state(config).values["messages"]
          last = max(i for i, m in enumerate(messages) if m.type == "human")
          graph.update_state(config, {"messages": [RemoveMessage(id=m.id) for m in messages[last:]]})
  - says: An undo adds a checkpoint of its own
    code: |
      def undo_turn(graph, config):
          ends = [s for s in graph.get_state_history(config) if not s.next]
          graph.update_state(ends[1].config, {"messages": []})
  - says: Use `update_state`, not `invoke`
    code: |
      def undo_turn(graph, config):
          s = graph.get_state(config)
          while s.metadata["source"] != "input":
              s = graph.get_state(s.parent_config)
          graph.invoke(None, s.config)
  - says: The old values went through the reducers.
    code: |
      def undo_turn(graph, config):
          s = graph.get_state(config)
          while s.metadata["source"] != "input":
              s = graph.get_state(s.parent_config)
          graph.update_state(s.parent_config, s.values)
  - says: 'This undo changed nothing.'
    code: |
      def undo_turn(graph, config):
          s = graph.get_state(config)
          while s.metadata["source"] != "input":
              s = graph.get_state(s.parent_config)
          graph.update_state(s.config, {"messages": []})
  - says: 'This undo changed nothing.'
    code: |
      def undo_turn(graph, config):
          s = graph.get_state(graph.get_state(config).parent_config)
          while s.next:
              s = graph.get_state(s.parent_config)
          graph.update_state(s.config, {"messages": []})
  - says: '`.parent_config` is a config.'
    code: |
      def undo_turn(graph, config):
          s = graph.get_state(config)
          while s.metadata["source"] != "input":
              s = s.parent_config
          graph.update_state(s.parent_config, {"messages": []})
