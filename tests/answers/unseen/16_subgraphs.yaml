predict_border:
  right:
  - code: |
      def predict_border():
          return {"points": 43, "level": 2}
  wrong:
  - says: whole final state
    code: |
      def predict_border():
          return {"points": 12, "level": 2}
  - says: has no `rounds`
    code: |
      def predict_border():
          return {"points": 43, "level": 3}
  - says: its result is added
    code: |
      def predict_border():
          return {"points": 22, "level": 2}
  - says: How many `rounds`
    code: |
      def predict_border():
          return {"points": 21, "level": 1}
repair_bill:
  right:
  - code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": after["items"][len(state["items"]) :], "total": after["total"] - state["total"]}

          return line(Bill, ticket, add_extras)
  - code: |
      def repair_bill(extras):
          from langgraph.types import Overwrite

          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": Overwrite(after["items"]), "total": Overwrite(after["total"])}

          return line(Bill, ticket, add_extras)
  wrong:
  - says: adds them again
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return after

          return line(Bill, ticket, add_extras)
  - says: adds them again
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": after["items"][1:], "total": after["total"] - state["total"]}

          return line(Bill, ticket, add_extras)
  - says: adds them again
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": after["items"][-1:], "total": after["total"] - state["total"]}

          return line(Bill, ticket, add_extras)
  - says: even if one is a repeat
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": [i for i in after["items"] if i not in state["items"]], "total": after["total"] - state["total"]}

          return line(Bill, ticket, add_extras)
  - says: Pass it both
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke({"train": state["train"]})
              return after

          return line(Bill, ticket, add_extras)
  - says: '`total` has a reducer too'
    code: |
      def repair_bill(extras):
          def ticket(state):
              return {"items": [state["train"]], "total": fare_for(state["train"])}

          def add_extras(state):
              after = extras.invoke(state)
              return {"items": after["items"][len(state["items"]) :], "total": after["total"] - fare_for(state["train"])}

          return line(Bill, ticket, add_extras)
build_checkout:
  right:
  - code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return {"seat": seat}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto, update={"seat": state["seat"]})

          return line(Order, hold, pay)
  - code: |
      def build_checkout(reserve, charge):
          class Mine(TypedDict):
              train: str
              held: str

          async def hold(state):
              if (seat := reserve(state["train"])) is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return Command(goto="pay", update={"held": seat})

          async def pay(state):
              goto = "confirm" if charge(state["held"]) else "release"
              return Command(graph=Command.PARENT, goto=[goto], update={"seat": state["held"]})

          return StateGraph(Mine).add_node(hold).add_node(pay).add_edge(START, "hold").compile()
  wrong:
  - says: "A router returned a `Command`"
    code: |
      def build_checkout(reserve, charge):
          def hold(s):
              return {"seat": reserve(s["train"])}
          def pay(s):
              return Command(graph=Command.PARENT, goto="confirm" if charge(s["seat"]) else "release", update={"seat": s["seat"]})
          return StateGraph(Order).add_node(hold).add_node(pay).add_edge(START,"hold").add_conditional_edges("hold",lambda s:"pay" if s["seat"] else Command(graph=Command.PARENT, goto="waiting_list")).compile()
  - says: Put `seat` in it
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return {"seat": seat}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto)

          return line(Order, hold, pay)
  - says: only with `graph=Command.PARENT`
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(goto="waiting_list")
              return {"seat": seat}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto, update={"seat": state["seat"]})

          return line(Order, hold, pay)
  - says: That node is the parent's
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(goto="waiting_list")
              return {"seat": seat}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(goto=goto, update={"seat": state["seat"]})

          return line(Order, hold, pay)
  - says: Return only what goes inside
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return {"seat": seat}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto, update={"seat": state["seat"]})

          return shop(line(Order, hold, pay))
  - says: '`pay` never ran'
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return Command(graph=Command.PARENT, update={"seat": seat})

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto, update={"seat": state["seat"]})

          return line(Order, hold, pay)
  - says: Reserve once
    code: |
      def build_checkout(reserve, charge):
          def hold(state):
              seat = reserve(state["train"])
              if seat is None:
                  return Command(graph=Command.PARENT, goto="waiting_list")
              return {"seat": reserve(state["train"])}

          def pay(state):
              goto = "confirm" if charge(state["seat"]) else "release"
              return Command(graph=Command.PARENT, goto=goto, update={"seat": state["seat"]})

          return line(Order, hold, pay)
build_specialist:
  right:
  - code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [asked, said], "answer": said.text}

          return line(Specialist, reply, checkpointer=True)
  - code: |
      def build_specialist(model):
          class Specialist(TypedDict):
              question: str
              answer: str
              past: Annotated[list, operator.add]

          def note(state):
              return {"past": [("user", state["question"])]}

          def reply(state):
              text = model.invoke(state["past"]).text
              return {"past": [("assistant", text)], "answer": text}

          return line(Specialist, note, reply, checkpointer=True)
  wrong:
  - says: starts afresh
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [asked, said], "answer": said.text}

          return line(Specialist, reply)
  - says: even with a saver of its own
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [asked, said], "answer": said.text}

          return line(Specialist, reply, checkpointer=InMemorySaver())
  - says: both the question and the reply
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [said], "answer": said.text}

          return line(Specialist, reply, checkpointer=True)
  - says: not who said them
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [asked, said.text], "answer": said.text}

          return line(Specialist, reply, checkpointer=True)
  - says: reply's `.text`
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*state["messages"], asked])
              return {"messages": [asked, said], "answer": said}

          return line(Specialist, reply, checkpointer=True)
  - says: not in a Python variable
    code: |
      def build_specialist(model):
          class Specialist(MessagesState):
              question: str
              answer: str

          past = []

          def reply(state):
              asked = {"role": "user", "content": state["question"]}
              said = model.invoke([*past, asked])
              past.extend([asked, said])
              return {"answer": said.text}

          return line(Specialist, reply, checkpointer=True)
build_group_booking:
  right:
  - code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"kept": kept}

          one = line(One, hold, confirm)

          def traveller(job):
              result = one.invoke(job)
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - code: |
      def build_group_booking(reserve, release, checkpointer):
          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(job):
              return Command(goto=Send("confirm", {"name": job[1], "seat": reserve(*job)}))

          def confirm(job):
              if interrupt(job):
                  return {"seats": {job["name"]: job["seat"]}}
              release(job["seat"])

          builder = StateGraph(Group).add_node(hold).add_node(confirm)
          builder.add_conditional_edges(START, lambda s: [Send("hold", (s["train"], n)) for n in s["names"]])
          return builder.compile(checkpointer=checkpointer)
  wrong:
  - says: Wrap it, and return only `seats`
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              seats: dict

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"seats": {state["name"]: state["seat"]} if kept else {}}

          one = line(One, hold, confirm)

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node("traveller", one).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - says: share one saved state
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"kept": kept}

          one = line(One, hold, confirm, checkpointer=True)

          def traveller(job):
              result = one.invoke(job)
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - says: Reserve in a node of its own
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"kept": kept}

          one = line(One, hold, confirm)

          def traveller(job):
              result = one.invoke({**job, "seat": reserve(job["train"], job["name"])})
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - says: a reducer that merges
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: dict

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"kept": kept}

          one = line(One, hold, confirm)

          def traveller(job):
              result = one.invoke(job)
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - says: Call `release(seat)` once
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              return {"kept": kept}

          one = line(One, hold, confirm)

          def traveller(job):
              result = one.invoke(job)
              if not result["kept"]:
                  release(job["name"])
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=checkpointer)
  - says: Pass your function's `checkpointer`
    code: |
      def build_group_booking(reserve, release, checkpointer):
          class One(TypedDict):
              train: str
              name: str
              seat: str
              kept: bool

          class Group(TypedDict):
              train: str
              names: list[str]
              seats: Annotated[dict, operator.or_]

          def hold(state):
              return {"seat": reserve(state["train"], state["name"])}

          def confirm(state):
              kept = interrupt({"name": state["name"], "seat": state["seat"]})
              if not kept:
                  release(state["seat"])
              return {"kept": kept}

          one = line(One, hold, confirm)

          def traveller(job):
              result = one.invoke(job)
              return {"seats": {job["name"]: result["seat"]} if result["kept"] else {}}

          def everyone(state):
              return [Send("traveller", {"train": state["train"], "name": name}) for name in state["names"]]

          builder = StateGraph(Group).add_node(traveller).add_conditional_edges(START, everyone)
          return builder.compile(checkpointer=InMemorySaver())
