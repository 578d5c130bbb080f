thread_for_customer:
  right:
  - code: |
      def thread_for_customer(client, customer):
          offset = 0
          while page := client.threads.search(limit=50, offset=offset):
              for each in page:
                  if each["metadata"].get("customer") == customer:
                      return each["thread_id"]
              offset += 50
          return client.threads.create(metadata={"customer": customer, "channel": "app"})["thread_id"]
  wrong:
  - says: "only the newest ten"
    code: |
      def thread_for_customer(client, customer):
          for t in client.threads.search():
              if t["metadata"].get("customer") == customer: return t["thread_id"]
          return client.threads.create(metadata={"customer": customer})["thread_id"]
  - says: Search before you create
    code: |
      def thread_for_customer(client, customer):
          found = [t for t in client.threads.search() if t["metadata"].get("customer") == customer]
          if found:
              return found[0]["thread_id"]
          return client.threads.create(metadata={"customer": customer})["thread_id"]
stream_reply:
  wrong:
  - says: the `.event` of a chunk
    code: |
      def stream_reply(client, assistant, thread_id, text):
          for part in client.runs.stream(thread_id, assistant, input=says(text), stream_mode="messages-tuple"):
              if part.event == "error":
                  raise RuntimeError(part.data["message"])
              if part.event == "messages-tuple":
                  chunk, about = part.data
                  if about["langgraph_node"] == "model" and chunk["content"]:
                      yield chunk["content"]
ensure_assistant:
  right:
  - code: |
      def ensure_assistant(client, graph_id, name, context):
          everything = client.assistants.search(limit=1000)
          found = {(a["graph_id"], a["name"]): a for a in everything}.get((graph_id, name))
          found = found or client.assistants.create(graph_id=graph_id, name=name, context=context)
          if found["context"] != context:
              found = client.assistants.update(found["assistant_id"], context=context)
          return found["assistant_id"]
  wrong:
  - says: unless you set `limit`
    code: |
      def ensure_assistant(client, graph_id, name, context):
          for each in client.assistants.search(graph_id=graph_id):
              if each["name"] == name:
                  if each["context"] != context:
                      client.assistants.update(each["assistant_id"], context=context)
                  return each["assistant_id"]
          return client.assistants.create(graph_id, name=name, context=context)["assistant_id"]
  - says: unless you set `limit`
    code: |
      def ensure_assistant(client, graph_id, name, context):
          for each in client.assistants.search(graph_id=graph_id, name=name):
              if each["name"] == name:
                  if each["context"] != context:
                      client.assistants.update(each["assistant_id"], context=context)
                  return each["assistant_id"]
          return client.assistants.create(graph_id, name=name, context=context)["assistant_id"]
repair_for_server:
  right:
  - code: |
      def repair_for_server(look_up):
          class Quote(TypedDict):
              train: str
              fare: int

          async def quote(state, runtime):
              fare = await asyncio.to_thread(look_up, state["train"])
              await runtime.store.aput(("quotes",), state["train"], {"fare": fare})
              return {"fare": fare}

          return StateGraph(Quote).add_node(quote).add_edge(START, "quote").compile()
  - code: |
      def repair_for_server(look_up):
          class Quote(TypedDict):
              train: str
              fare: int

          def quote(state, runtime):
              fare = look_up(state["train"])
              runtime.store.put(("quotes",), state["train"], {"fare": fare})
              return {"fare": fare}

          return StateGraph(Quote).add_node(quote).add_edge(START, "quote").compile()
  wrong:
  - says: await its `aput`
    code: |
      def repair_for_server(look_up):
          class Quote(TypedDict):
              train: str
              fare: int

          async def quote(state, runtime):
              fare = await asyncio.to_thread(look_up, state["train"])
              runtime.store.put(("quotes",), state["train"], {"fare": fare})
              return {"fare": fare}

          return StateGraph(Quote).add_node(quote).add_edge(START, "quote").compile()
  - says: function and its argument apart
    code: |
      def repair_for_server(look_up):
          class Quote(TypedDict):
              train: str
              fare: int

          async def quote(state, runtime):
              fare = await asyncio.to_thread(look_up(state["train"]))
              runtime.store.put(("quotes",), state["train"], {"fare": fare})
              return {"fare": fare}

          return StateGraph(Quote).add_node(quote).add_edge(START, "quote").compile()
  - says: Nothing reached
    code: |
      def repair_for_server(look_up):
          class Quote(TypedDict):
              train: str
              fare: int

          def quote(state, runtime):
              fare = look_up(state["train"])
              InMemoryStore().put(("quotes",), state["train"], {"fare": fare})
              return {"fare": fare}

          return StateGraph(Quote).add_node(quote).add_edge(START, "quote").compile()
deliver_message:
  wrong:
  - says: "A failed thread still has"
    code: |
      def deliver_message(client, assistant, thread_id, text):
          if client.threads.get_state(thread_id)["next"]:
              client.runs.create(thread_id, assistant, command={"resume": text})
          else:
              client.runs.create(thread_id, assistant, input=says(text), multitask_strategy="rollback" if text.startswith("Correction:") else "enqueue")
  - says: starts with `Correction:`
    code: |
      def deliver_message(client, assistant, thread_id, text):
          status = client.threads.get(thread_id)["status"]
          if status == "interrupted":
              client.runs.create(thread_id, assistant, command={"resume": text})
          elif status == "busy" and "Correction:" in text:
              client.runs.create(thread_id, assistant, input=says(text), multitask_strategy="rollback")
          else:
              client.runs.create(thread_id, assistant, input=says(text))
  - says: Create one run
    code: |
      def deliver_message(client, assistant, thread_id, text):
          status = client.threads.get(thread_id)["status"]
          if status == "interrupted":
              client.runs.create(thread_id, assistant, command={"resume": text})
          elif status == "busy" and text.startswith("Correction:"):
              client.runs.create(thread_id, assistant, input=says(text), multitask_strategy="rollback")
          elif status in ("idle", "busy"):
              client.runs.create(thread_id, assistant, input=says(text))
