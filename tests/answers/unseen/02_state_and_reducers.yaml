repair_till:
  right:
  - code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": ["bag"]}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
  - code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": Overwrite(state["basket"] + ["bag"])}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
  wrong:
  - says: The old items were added again
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": state["basket"] + ["bag"]}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
  - says: Go around it
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": ["bag"]}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": []}
          return line(Till, pack, pay)
  - says: keep the reducer
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: list[str]
              receipt: list[str]
          def pack(state):
              return {"basket": state["basket"] + ["bag"]}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": []}
          return line(Till, pack, pay)
  - says: That works by luck, behind the reducer's back.
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              state["basket"].append("bag")
              return {}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
  - says: That works by luck, behind the reducer's back.
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": ["bag"]}
          def pay(state):
              receipt = list(state["basket"])
              state["basket"].clear()
              return {"receipt": receipt}
          return line(Till, pack, pay)
  - says: '`receipt` has no reducer to go around, so it kept the `Overwrite` itse'
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": ["bag"]}
          def pay(state):
              return {"receipt": Overwrite(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
  - says: '`Overwrite` wraps the value of one key, not the node''s whole update.'
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": ["bag"]}
          def pay(state):
              return Overwrite({"receipt": list(state["basket"]), "basket": []})
          return line(Till, pack, pay)
  - says: The bag replaced the items.
    code: |
      def repair_till():
          class Till(TypedDict):
              basket: Annotated[list[str], operator.add]
              receipt: list[str]
          def pack(state):
              return {"basket": Overwrite(["bag"])}
          def pay(state):
              return {"receipt": list(state["basket"]), "basket": Overwrite([])}
          return line(Till, pack, pay)
merge_unique:
  right:
  - code: |
      def merge_unique(current, update):
          result = []
          for item in current + update:
              if item not in result:
                  result.append(item)
          return result
  - code: |
      def merge_unique(current, update):
          return list(dict.fromkeys(current + update))
  wrong:
  - says: '`update` itself repeats'
    code: |
      def merge_unique(current, update):
          return current + [x for x in update if x not in current]
  - says: '`current` itself repeats'
    code: |
      def merge_unique(current, update):
          result = list(current)
          for item in current + update:
              if item not in result:
                  result.append(item)
          return result
  - says: changed in place
    code: |
      def merge_unique(current, update):
          result = []
          current += update
          for item in current:
              if item not in result:
                  result.append(item)
          return result
build_booking:
  right:
  - code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - code: |
      def build_booking():
          class Booking(BaseModel):
              seats: Literal[1, 2, 3, 4, 5, 6]
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  wrong:
  - says: "Read its fields with a dot"
    code: |
      def build_booking():
          class B(BaseModel):
              seats:int=Field(ge=1,le=6)
              travel_class:Literal["first","second"]="second"
              price:int=0
          def price(s): return {"price": s.seats*(60 if s.get("travel_class")=="first" else 40)}
          return line(B,price)
  - says: Give `price` a default
    code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - says: '`seats` is required'
    code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(default=1, ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - says: The limits are too tight
    code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(ge=1, lt=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - says: Only a Pydantic schema validates.
    code: |
      def build_booking():
          @dataclass
          class Booking:
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - says: Node `quote` assigns to `price` in its `state`, which has no effect.
    code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              state.price = state.seats * (60 if state.travel_class == "first" else 40)
          return line(Booking, quote)
  - says: '`travel_class` may be left out, so it needs a default.'
    code: |
      def build_booking():
          class Booking(BaseModel):
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"]
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
  - says: A TypedDict has no defaults and checks nothing.
    code: |
      def build_booking():
          class Booking(TypedDict):
              seats: int = Field(ge=1, le=6)
              travel_class: Literal["first", "second"] = "second"
              price: int = 0
          def quote(state):
              return {"price": state.seats * (60 if state.travel_class == "first" else 40)}
          return line(Booking, quote)
build_quote:
  right:
  - code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: int
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
              return {"steps": ["find_discount"]}
          def settle(state):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, input_schema=In, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
  - code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: int
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              pass
          class Private(Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
              return {"steps": ["find_discount"]}
          def settle(state: Private):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, input_schema=In, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
  wrong:
  - says: can `settle` see `discount`
    code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: int
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
              return {"steps": ["find_discount"]}
          def settle(state: Out):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, input_schema=In, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
  - says: The caller's key got into the state
    code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: int
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
              return {"discount": 0, "steps": ["find_discount"]}
          def settle(state):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
  - says: Every node adds its name
    code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: int
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
          def settle(state):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, input_schema=In, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
  - says: The total was added to itself.
    code: |
      def build_quote():
          class In(TypedDict):
              fares: list[int]
          class Out(TypedDict):
              total: Annotated[int, operator.add]
              steps: Annotated[list[str], operator.add]
          class Work(In, Out):
              discount: int
          def add_up(state):
              return {"total": sum(state["fares"]), "steps": ["add_up"]}
          def find_discount(state):
              if len(state["fares"]) >= 3:
                  return {"discount": 10, "steps": ["find_discount"]}
              return {"steps": ["find_discount"]}
          def settle(state):
              return {"total": state["total"] - state.get("discount", 0), "steps": ["settle"]}
          builder = StateGraph(Work, input_schema=In, output_schema=Out)
          builder.add_sequence([add_up, find_discount, settle]).add_edge(START, "add_up")
          return builder.compile()
