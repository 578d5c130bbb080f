build_notes_graph:
  right:
  - code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime):
              old = store.get(("notes",), runtime.context["user_id"])
              notes = (old.value["all"] if old else []) + [state["note"]]
              store.put(("notes",), runtime.context["user_id"], {"all": notes})
              return {"notes": notes}
          return StateGraph(Notes).add_node(save).add_edge(START, "save").compile()
  wrong:
  - says: "Write `store=store`"
    code: |
      class N(TypedDict):
          note:str
          notes:list[str]
      def build_notes_graph(store):
          def n(s, runtime: Runtime[Context]):
              ns=(runtime.context.user_id,"notes"); runtime.store.put(ns,str(uuid4()),{"text":s["note"]}); out=[]
              while p:=runtime.store.search(ns,offset=len(out)): out+=[i.value["text"] for i in p]
              return {"notes":out}
          return StateGraph(N,context_schema=Context).add_node(n).add_edge(START,"n").compile(store)
  - says: "A note was overwritten"
    code: |
      class N(TypedDict):
          note:str
          notes:list[str]
      def build_notes_graph(store):
          def n(s, runtime: Runtime[Context]):
              ns=(runtime.context.user_id,"notes"); runtime.store.put(ns,str(len(runtime.store.search(ns))),{"text":s["note"]}); out=[]
              while p:=runtime.store.search(ns,offset=len(out)): out+=[i.value["text"] for i in p]
              return {"notes":out}
          return StateGraph(N,context_schema=Context).add_node(n).add_edge(START,"n").compile(store=store)
  - says: Read on with `offset`
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = runtime.store.search(ns, limit=100)
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: The text cannot be the key
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, state["note"], {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: Another user's data came back
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = ("notes",)
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: The graph has a checkpointer, so every run needs a `thread_id`.
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(checkpointer=InMemorySaver(), store=store)
  - says: The notes are not in the given `store`, or a new graph reuses the same
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id)
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: A dictionary is needed here.
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, str(uuid4()), state["note"])
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: A note was lost.
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
              notes: list[str]
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, "note", {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
  - says: Node `save` returned the key `notes`, which the state does not have, s
    code: |
      def build_notes_graph(store):
          class Notes(TypedDict):
              note: str
          def save(state, runtime: Runtime[Context]):
              ns = (runtime.context.user_id, "notes")
              runtime.store.put(ns, str(uuid4()), {"text": state["note"]})
              items = []
              while page := runtime.store.search(ns, limit=50, offset=len(items)):
                  items += page
              return {"notes": [i.value["text"] for i in items]}
          return StateGraph(Notes, context_schema=Context).add_node(save).add_edge(START, "save").compile(store=store)
repair_profile:
  right:
  - code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = (runtime.context.user_id, "profile")
              old = get_store().get(namespace, "main")
              profile = {**(old.value if old else {}), **state["changes"]}
              get_store().put(namespace, "main", profile)
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  - code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = ("profiles",)
              old = runtime.store.get(namespace, runtime.context.user_id)
              profile = {**(old.value if old else {}), **state["changes"]}
              runtime.store.put(namespace, runtime.context.user_id, profile)
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  wrong:
  - says: Another user's data came back
    code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = ("user_id", "profile")
              old = get_store().get(namespace, "main")
              profile = {**(old.value if old else {}), **state["changes"]}
              get_store().put(namespace, "main", profile)
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  - says: '`put` replaces the whole value'
    code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = (runtime.context.user_id, "profile")
              old = get_store().get(namespace, "main")
              profile = {**(old.value if old else {}), **state["changes"]}
              get_store().put(namespace, "main", state["changes"])
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  - says: An old value won.
    code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = (runtime.context.user_id, "profile")
              old = get_store().get(namespace, "main")
              profile = {**state["changes"], **(old.value if old else {})}
              get_store().put(namespace, "main", profile)
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  - says: The user is not in the state.
    code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = (state["user_id"], "profile")
              old = get_store().get(namespace, "main")
              profile = {**(old.value if old else {}), **state["changes"]}
              get_store().put(namespace, "main", profile)
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
  - says: '`put` replaces the whole value.'
    code: |
      def repair_profile(store):
          class State(TypedDict):
              changes: dict
              profile: dict
          def update(state, runtime: Runtime[Context]):
              namespace = (runtime.context.user_id, "profile")
              old = get_store().get(namespace, "main")
              profile = {**(old.value if old else {}), **state["changes"]}
              get_store().put(namespace, "main", {"profile": profile})
              return {"profile": profile}
          builder = StateGraph(State, context_schema=Context).add_node(update).add_edge(START, "update")
          return builder.compile(store=store)
TopicEmbeddings:
  right:
  - code: |
      import re
      class TopicEmbeddings(Embeddings):
          def __init__(self, topics):
              self.topics = topics
          def embed_query(self, text):
              words = re.findall("[a-z]+", text.lower())
              return [float(sum(w in topic for w in words)) for topic in self.topics]
          def embed_documents(self, texts):
              return [self.embed_query(t) for t in texts]
  - code: |
      import re
      class TopicEmbeddings(Embeddings):
          def __init__(self, topics):
              self.topics = topics
          def embed_query(self, text):
              words = re.findall("[a-z]+", text.lower())
              return [len([w for w in words if w in topic]) for topic in self.topics]
          def embed_documents(self, texts):
              return [self.embed_query(t) for t in texts]
  wrong:
  - says: Lower the text
    code: |
      import re
      class TopicEmbeddings(Embeddings):
          def __init__(self, topics):
              self.topics = topics
          def embed_query(self, text):
              words = re.findall("[a-z]+", text)
              return [float(sum(w in topic for w in words)) for topic in self.topics]
          def embed_documents(self, texts):
              return [self.embed_query(t) for t in texts]
  - says: repeated counts each time
    code: |
      import re
      class TopicEmbeddings(Embeddings):
          def __init__(self, topics):
              self.topics = topics
          def embed_query(self, text):
              words = re.findall("[a-z]+", text.lower())
              return [float(len(topic & set(words))) for topic in self.topics]
          def embed_documents(self, texts):
              return [self.embed_query(t) for t in texts]
  - says: Count whole words
    code: |
      import re
      class TopicEmbeddings(Embeddings):
          def __init__(self, topics):
              self.topics = topics
          def embed_query(self, text):
              words = re.findall("[a-z]+", text.lower())
              return [float(sum(text.lower().count(w) for w in topic)) for topic in self.topics]
          def embed_documents(self, texts):
              return [self.embed_query(t) for t in texts]
make_memory_tools:
  right:
  - code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              if not runtime.store.search(ns, filter={"text": fact}):
                  runtime.store.put(ns, str(uuid4()), {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score) or "Nothing found."
          return [recall, remember]
  wrong:
  - says: A repeat was saved as a new item.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, str(uuid4()), {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: drop items that score 0
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items)
          return [remember, recall]
  - says: Another user's data came back
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, store: Annotated[BaseStore, InjectedStore()]) -> str:
              """Remember a fact about the user."""
              ns = ("user", "facts")
              store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, store: Annotated[BaseStore, InjectedStore()]) -> str:
              """Recall facts about the user."""
              items = store.search(("user", "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: A repeat was saved as a new item.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              if fact not in [i.value["text"] for i in runtime.store.search(ns)]:
                  runtime.store.put(ns, str(uuid4()), {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: Different facts got the same key.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact[:20], {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: '`recall` returned a list.'
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return [i.value["text"] for i in items if i.score > 0]
          return [remember, recall]
  - says: An item has no score.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"fact": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["fact"] for i in items if i.score > 0)
          return [remember, recall]
  - says: In a tool, the type is `ToolRuntime[Context]`.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: Runtime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: Runtime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: The facts are saved, but none came back.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "memories")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0)
          return [remember, recall]
  - says: The facts are saved, but none came back.
    code: |
      def make_memory_tools():
          @tool
          def remember(fact: str, runtime: ToolRuntime[Context]) -> str:
              """Remember a fact about the user."""
              ns = (runtime.context.user_id, "facts")
              runtime.store.put(ns, fact, {"text": fact})
              return "Saved."
          @tool
          def recall(query: str, runtime: ToolRuntime[Context]) -> str:
              """Recall facts about the user."""
              items = runtime.store.search((runtime.context.user_id, "facts"), query=query, limit=3)
              return "\n".join(i.value["text"] for i in items if i.score > 0.5)
          return [remember, recall]
