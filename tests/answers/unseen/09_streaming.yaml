predict_pieces:
  right:
  - code: |
      def predict_pieces():
          return {"values": 3, "updates": 3, "last_log": ["paid"]}
  wrong:
  - says: Every node that runs is reported
    code: |
      def predict_pieces():
          return {"values": 3, "updates": 2, "last_log": ["paid"]}
  - says: each step that wrote to the state
    code: |
      def predict_pieces():
          return {"values": 4, "updates": 3, "last_log": ["paid"]}
  - says: before the reducer
    code: |
      def predict_pieces():
          return {"values": 3, "updates": 3, "last_log": ["reserved", "paid"]}
build_fare_search:
  right:
  - code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          def search(state):
              write = get_stream_writer()
              total = 0
              for done, leg in enumerate(state["legs"], 1):
                  total += lookup(leg)
                  write({"done": done, "of": len(state["legs"])})
              return {"total": total}
          return line(Search, search)
  - code: |
      def build_fare_search(lookup):
          from langgraph.graph import END
          class Search(TypedDict):
              legs: list[str]
              total: Annotated[int, operator.add]
              done: Annotated[int, operator.add]
          def one(state):
              fare = lookup(state["legs"][state["done"]])
              get_stream_writer()({"done": state["done"] + 1, "of": len(state["legs"])})
              return {"total": fare, "done": 1}
          def more(state):
              return "one" if state["done"] < len(state["legs"]) else END
          builder = StateGraph(Search).add_node(one)
          builder.add_conditional_edges(START, more, ["one", END])
          return builder.add_conditional_edges("one", more, ["one", END]).compile()
  wrong:
  - says: write it afterwards
    code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          def search(state):
              write = get_stream_writer()
              total = 0
              for done, leg in enumerate(state["legs"], 1):
                  write({"done": done, "of": len(state["legs"])})
                  total += lookup(leg)
              return {"total": total}
          return line(Search, search)
  - says: inside the node
    code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          write = get_stream_writer()
          def search(state):
              total = 0
              for done, leg in enumerate(state["legs"], 1):
                  total += lookup(leg)
                  write({"done": done, "of": len(state["legs"])})
              return {"total": total}
          return line(Search, search)
  - says: counts the lookups so far
    code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          def search(state):
              write = get_stream_writer()
              total = 0
              for done, leg in enumerate(state["legs"], 1):
                  total += lookup(leg)
                  write({"done": state["legs"].index(leg) + 1, "of": len(state["legs"])})
              return {"total": total}
          return line(Search, search)
  - says: Return the sum of `lookup(leg)` as `total`, a key of the schema.
    code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          def search(state):
              write = get_stream_writer()
              total = 0
              for done, leg in enumerate(state["legs"], 1):
                  total += lookup(leg)
                  yield {"done": done, "of": len(state["legs"])}
              return {"total": total}
          return line(Search, search)
  - says: The same dictionary was sent each time.
    code: |
      def build_fare_search(lookup):
          class Search(TypedDict):
              legs: list[str]
              total: int
          def search(state):
              write = get_stream_writer()
              total = 0
              note = {"done": 0, "of": len(state["legs"])}
              for done, leg in enumerate(state["legs"], 1):
                  total += lookup(leg)
                  note["done"] += 1
                  write(note)
              return {"total": total}
          return line(Search, search)
answer_tokens:
  right:
  - code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node and chunk.text:
                  yield chunk.text
  - code: |
      def answer_tokens(graph, given, node):
          pieces = graph.stream(given, stream_mode="messages")
          return (c.text for c, m in pieces if m["langgraph_node"] == node and c.text)
  wrong:
  - says: Skip the chunks that have no text
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node:
                  yield chunk.text
  - says: A list waits for the whole run
    code: |
      def answer_tokens(graph, given, node):
          for part in list(graph.stream(given, stream_mode="messages", version="v2")):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node and chunk.text:
                  yield chunk.text
  - says: Another node's words got through
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if chunk.text:
                  yield chunk.text
  - says: Nothing got through.
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == "answer" and chunk.text:
                  yield chunk.text
  - says: Nothing got through.
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node and chunk.type == "ai" and chunk.text:
                  yield chunk.text
  - says: Did you pass `version="v2"`?
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node and chunk.text:
                  yield chunk.text
  - says: A chunk that is only a space still counts as text.
    code: |
      def answer_tokens(graph, given, node):
          for part in graph.stream(given, stream_mode="messages", version="v2"):
              chunk, metadata = part["data"]
              if metadata["langgraph_node"] == node and chunk.text.strip():
                  yield chunk.text
page_feed:
  right:
  - code: |
      async def page_feed(graph, given):
          state = None
          async for part in graph.astream(given, stream_mode=["custom", "messages", "values"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", state
  - code: |
      async def page_feed(graph, given):
          state = None
          async for mode, data in graph.astream(given, stream_mode=["custom", "messages", "values"]):
              if mode == "custom":
                  yield "status", data
              elif mode == "messages":
                  chunk, metadata = data
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = data
          yield "done", state
  wrong:
  - says: must run just once
    code: |
      async def page_feed(graph, given):
          state = None
          async for part in graph.astream(given, stream_mode=["custom", "messages", "values"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", await graph.ainvoke(given)
  - says: yield it once, after the loop
    code: |
      async def page_feed(graph, given):
          state = None
          async for part in graph.astream(given, stream_mode=["custom", "messages", "values"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  yield "done", part["data"]
  - says: the last `"values"` part
    code: |
      async def page_feed(graph, given):
          state = None
          async for part in graph.astream(given, stream_mode=["custom", "messages", "updates"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", state
  - says: An `async def` node cannot run under `invoke` or `stream`.
    code: |
      async def page_feed(graph, given):
          state = None
          for part in graph.stream(given, stream_mode=["custom", "messages", "values"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", state
  - says: Read `astream` with `async for`.
    code: |
      async def page_feed(graph, given):
          state = None
          for part in graph.astream(given, stream_mode=["custom", "messages", "values"], version="v2"):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", state
  - says: Did you pass `version="v2"`?
    code: |
      async def page_feed(graph, given):
          state = None
          async for part in graph.astream(given, stream_mode=["custom", "messages", "values"]):
              if part["type"] == "custom":
                  yield "status", part["data"]
              elif part["type"] == "messages":
                  chunk, metadata = part["data"]
                  if chunk.text and metadata["langgraph_node"] == "answer":
                      yield "token", chunk.text
              else:
                  state = part["data"]
          yield "done", state
