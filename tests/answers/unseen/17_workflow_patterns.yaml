predict_valid_forms:
  wrong:
  - says: string of digits
    code: |
      def predict_valid_forms():
          return {"as_text": False, "no_train": False, "invented": True}
  - says: have a default
    code: |
      def predict_valid_forms():
          return {"as_text": True, "no_train": True, "invented": True}
fill_with_retries:
  right:
  - code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  form = model.with_structured_output(schema).invoke(prompt)
              except ValidationError as error:
                  prompt = f"{text}\n{error}"
                  continue
              if form is not None:
                  return form
          return None
  - code: |
      def fill_with_retries(model, schema, text, tries):
          filler = model.with_structured_output(schema, include_raw=True)
          messages = [("user", text)]
          while tries:
              tries -= 1
              try:
                  out = filler.invoke(messages)
              except ValidationError as error:
                  out = {"parsed": None, "parsing_error": error}
              if out["parsed"] is not None:
                  return out["parsed"]
              if out["parsing_error"]:
                  messages.append(("user", str(out["parsing_error"])))
  - code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  form = model.with_structured_output(schema, method="function_calling").invoke(prompt)
              except ValidationError as error:
                  prompt = f"{text}\n{error}"
                  continue
              if form is not None:
                  return form
          return None
  wrong:
  - says: "The call itself failed"
    code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  r = model.with_structured_output(schema).invoke(prompt)
                  if r is not None: return r
              except ValueError as e: prompt = f"{text}\n{e}"
  - says: Send `text` on every call
    code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  form = model.with_structured_output(schema).invoke(prompt)
              except ValidationError as error:
                  prompt = f"{error}"
                  continue
              if form is not None:
                  return form
          return None
  - says: nobody was told
    code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  form = model.with_structured_output(schema).invoke(prompt)
              except Exception as error:
                  prompt = f"{text}\n{error}"
                  continue
              if form is not None:
                  return form
          return None
  - says: failed try too
    code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries):
              try:
                  form = model.with_structured_output(schema).invoke(prompt)
              except ValidationError as error:
                  prompt = f"{text}\n{error}"
                  continue
              return form
          return None
  - says: the first one included
    code: |
      def fill_with_retries(model, schema, text, tries):
          prompt = text
          for _ in range(tries + 1):
              try:
                  form = model.with_structured_output(schema).invoke(prompt)
              except ValidationError as error:
                  prompt = f"{text}\n{error}"
                  continue
              if form is not None:
                  return form
          return None
build_triage:
  right:
  - code: |
      def build_triage(model, desks, person):
          class Pick(BaseModel):
              desk: Literal[*desks] | None = Field(description="Null if no desk fits")
          class S(TypedDict):
              message: str
              reply: str
          def go(s):
              f = try_form(model, Pick, s["message"])
              return {"reply": desks.get(f and f.desk, person)(s["message"])}
          return StateGraph(S).add_node(go).add_edge(START,"go").compile()
  - code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              desk: str
              reply: str

          class Pick(BaseModel):
              desk: Literal[*desks, "other"]

          def sort(state):
              form = try_form(model, Pick, state["message"])
              return {"desk": form.desk if form else "other"}

          builder = StateGraph(State).add_node(sort).add_edge(START, "sort")
          for name, desk in desks.items():
              builder.add_node(name, lambda state, desk=desk: {"reply": desk(state["message"])})
          builder.add_node("other", lambda state: {"reply": person(state["message"])})
          builder.add_conditional_edges("sort", lambda state: state["desk"], [*desks, "other"])
          return builder.compile()
  - code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              reply: str

          class Pick(BaseModel):
              name: Literal[*desks] | None = Field(description="Null if none fits")

          def answer(state):
              form = try_form(model, Pick, [("system", "Sort this."), ("user", state["message"])])
              return {"reply": desks.get(form and form.name, person)(state["message"])}

          return StateGraph(State).add_node(answer).add_edge(START, "answer").compile()
  wrong:
  - says: sees only the last value
    code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              desk: str
              reply: str

          class Pick(BaseModel):
              desk: Literal[*desks, "other"]

          def sort(state):
              form = try_form(model, Pick, state["message"])
              return {"desk": form.desk if form else "other"}

          builder = StateGraph(State).add_node(sort).add_edge(START, "sort")
          for name, desk in desks.items():
              builder.add_node(name, lambda state: {"reply": desk(state["message"])})
          builder.add_node("other", lambda state: {"reply": person(state["message"])})
          builder.add_conditional_edges("sort", lambda state: state["desk"], [*desks, "other"])
          return builder.compile()
  - says: Add a catch-all
    code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              desk: str
              reply: str

          class Pick(BaseModel):
              desk: Literal[*desks]

          def sort(state):
              form = try_form(model, Pick, state["message"])
              return {"desk": form.desk if form else "other"}

          builder = StateGraph(State).add_node(sort).add_edge(START, "sort")
          for name, desk in desks.items():
              builder.add_node(name, lambda state, desk=desk: {"reply": desk(state["message"])})
          builder.add_node("other", lambda state: {"reply": person(state["message"])})
          builder.add_conditional_edges("sort", lambda state: state["desk"], [*desks, "other"])
          return builder.compile()
  - says: a `Literal` made from
    code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              desk: str
              reply: str

          class Pick(BaseModel):
              desk: str

          def sort(state):
              form = try_form(model, Pick, state["message"])
              return {"desk": form.desk if form else "other"}

          builder = StateGraph(State).add_node(sort).add_edge(START, "sort")
          for name, desk in desks.items():
              builder.add_node(name, lambda state, desk=desk: {"reply": desk(state["message"])})
          builder.add_node("other", lambda state: {"reply": person(state["message"])})
          builder.add_conditional_edges("sort", lambda state: state["desk"], [*desks, "other"])
          return builder.compile()
  - says: the result is `None`
    code: |
      def build_triage(model, desks, person):
          class State(TypedDict):
              message: str
              desk: str
              reply: str

          class Pick(BaseModel):
              desk: Literal[*desks, "other"]

          def sort(state):
              form = try_form(model, Pick, state["message"])
              return {"desk": form.desk}

          builder = StateGraph(State).add_node(sort).add_edge(START, "sort")
          for name, desk in desks.items():
              builder.add_node(name, lambda state, desk=desk: {"reply": desk(state["message"])})
          builder.add_node("other", lambda state: {"reply": person(state["message"])})
          builder.add_conditional_edges("sort", lambda state: state["desk"], [*desks, "other"])
          return builder.compile()
repair_tour:
  right:
  - code: |
      def repair_tour(model, describe, most):
          def assign(state):
              cities = list(dict.fromkeys(state["cities"]))[:most]
              return [Send("visit", {"city": city}) for city in cities] or "assemble"

          return tour_graph(model, describe, assign)
  - code: |
      def repair_tour(model, describe, most):
          def assign(state):
              seen = []
              for city in state["cities"]:
                  if city not in seen and len(seen) < most:
                      seen.append(city)
              if not seen:
                  return [Send("assemble", {"parts": []})]
              return [Send("visit", {"city": city}) for city in seen]

          return tour_graph(model, describe, assign)
  wrong:
  - says: Drop the repeats first
    code: |
      def repair_tour(model, describe, most):
          def assign(state):
              cities = list(dict.fromkeys(state["cities"][:most]))
              return [Send("visit", {"city": city}) for city in cities] or "assemble"

          return tour_graph(model, describe, assign)
  - says: in the plan's order
    code: |
      def repair_tour(model, describe, most):
          def assign(state):
              cities = list(set(state["cities"]))[:most]
              return [Send("visit", {"city": city}) for city in cities] or "assemble"

          return tour_graph(model, describe, assign)
  - says: Send an empty plan to `assemble`
    code: |
      def repair_tour(model, describe, most):
          def assign(state):
              cities = list(dict.fromkeys(state["cities"]))[:most]
              return [Send("visit", {"city": city}) for city in cities] or END

          return tour_graph(model, describe, assign)
  - says: Any name counts
    code: |
      def repair_tour(model, describe, most):
          def assign(state):
              cities = list(dict.fromkeys(state["cities"]))[:most]
              return [Send("visit", {"city": city}) for city in cities if city in CITIES] or "assemble"

          return tour_graph(model, describe, assign)
build_notice_editor:
  right:
  - code: |
      def build_notice_editor(writer, judge, rounds):
          class State(TypedDict):
              task: str
              drafts: Annotated[list[str], operator.add]
              scores: Annotated[list[int], operator.add]
              feedback: str
              notice: str
              approved: bool

          def write(state):
              prompt = "\n".join([state["task"], *state["drafts"][-1:], state.get("feedback", "")])
              return {"drafts": [writer.invoke(prompt).text]}

          def review(state):
              form = try_form(judge, Review, state["task"] + "\n" + state["drafts"][-1])
              if form is None:
                  return {"scores": [0], "feedback": ""}
              return {"scores": [form.score], "feedback": form.feedback}

          def again(state):
              return "pick" if state["scores"][-1] >= 8 or len(state["scores"]) >= rounds else "write"

          def pick(state):
              best = max(state["scores"])
              return {"notice": state["drafts"][state["scores"].index(best)], "approved": best >= 8}

          builder = StateGraph(State).add_sequence([write, review]).add_node(pick)
          return builder.add_edge(START, "write").add_conditional_edges("review", again).compile()
  - code: |
      def build_notice_editor(writer, judge, rounds):
          from langgraph.types import Command

          class State(TypedDict):
              task: str
              talk: list
              turn: int
              best: int
              notice: str
              approved: bool

          def turn(state):
              talk = state.get("talk") or [("user", state["task"])]
              draft = writer.invoke(talk).text
              form = try_form(judge, Review, [("system", state["task"]), ("user", draft)])
              score = form.score if form else 0
              update = {"turn": state.get("turn", 0) + 1, "approved": score >= 8}
              update["talk"] = [talk[0], ("ai", draft), ("user", form.feedback if form else "Again.")]
              if score > state.get("best", -1):
                  update |= {"best": score, "notice": draft}
              return Command(update=update, goto=END if score >= 8 or update["turn"] == rounds else "turn")

          return StateGraph(State).add_node(turn).add_edge(START, "turn").compile()
  wrong:
  - says: about an earlier draft
    code: |
      def build_notice_editor(writer, judge, rounds):
          class State(TypedDict):
              task: str
              drafts: Annotated[list[str], operator.add]
              scores: Annotated[list[int], operator.add]
              feedback: str
              notice: str
              approved: bool

          def write(state):
              prompt = "\n".join([state["task"], *state["drafts"][-1:], state.get("feedback", "")])
              return {"drafts": [writer.invoke(prompt).text]}

          def review(state):
              form = try_form(judge, Review, state["task"] + "\n" + state["drafts"][-1])
              if form is None:
                  return {"scores": [0]}
              return {"scores": [form.score], "feedback": form.feedback}

          def again(state):
              return "pick" if state["scores"][-1] >= 8 or len(state["scores"]) >= rounds else "write"

          def pick(state):
              best = max(state["scores"])
              return {"notice": state["drafts"][state["scores"].index(best)], "approved": best >= 8}

          builder = StateGraph(State).add_sequence([write, review]).add_node(pick)
          return builder.add_edge(START, "write").add_conditional_edges("review", again).compile()
  - says: the earliest wins
    code: |
      def build_notice_editor(writer, judge, rounds):
          class State(TypedDict):
              task: str
              drafts: Annotated[list[str], operator.add]
              scores: Annotated[list[int], operator.add]
              feedback: str
              notice: str
              approved: bool

          def write(state):
              prompt = "\n".join([state["task"], *state["drafts"][-1:], state.get("feedback", "")])
              return {"drafts": [writer.invoke(prompt).text]}

          def review(state):
              form = try_form(judge, Review, state["task"] + "\n" + state["drafts"][-1])
              if form is None:
                  return {"scores": [0], "feedback": ""}
              return {"scores": [form.score], "feedback": form.feedback}

          def again(state):
              return "pick" if state["scores"][-1] >= 8 or len(state["scores"]) >= rounds else "write"

          def pick(state):
              best = max(state["scores"])
              return {"notice": max(zip(state["scores"], state["drafts"]))[1], "approved": best >= 8}

          builder = StateGraph(State).add_sequence([write, review]).add_node(pick)
          return builder.add_edge(START, "write").add_conditional_edges("review", again).compile()
  - says: Every draft scored 0
    code: |
      def build_notice_editor(writer, judge, rounds):
          from langgraph.types import Command

          class State(TypedDict):
              task: str
              talk: list
              turn: int
              best: int
              notice: str
              approved: bool

          def turn(state):
              talk = state.get("talk") or [("user", state["task"])]
              draft = writer.invoke(talk).text
              form = try_form(judge, Review, [("system", state["task"]), ("user", draft)])
              score = form.score if form else 0
              update = {"turn": state.get("turn", 0) + 1, "approved": score >= 8}
              update["talk"] = [talk[0], ("ai", draft), ("user", form.feedback if form else "Again.")]
              if score > state.get("best", 0):
                  update |= {"best": score, "notice": draft}
              return Command(update=update, goto=END if score >= 8 or update["turn"] == rounds else "turn")

          return StateGraph(State).add_node(turn).add_edge(START, "turn").compile()
  - says: latest draft
    code: |
      def build_notice_editor(writer, judge, rounds):
          from langgraph.types import Command

          class State(TypedDict):
              task: str
              talk: list
              turn: int
              best: int
              notice: str
              approved: bool

          def turn(state):
              talk = state.get("talk") or [("user", state["task"])]
              draft = writer.invoke(talk[:1]).text
              form = try_form(judge, Review, [("system", state["task"]), ("user", draft)])
              score = form.score if form else 0
              update = {"turn": state.get("turn", 0) + 1, "approved": score >= 8}
              update["talk"] = [talk[0], ("ai", draft), ("user", form.feedback if form else "Again.")]
              if score > state.get("best", -1):
                  update |= {"best": score, "notice": draft}
              return Command(update=update, goto=END if score >= 8 or update["turn"] == rounds else "turn")

          return StateGraph(State).add_node(turn).add_edge(START, "turn").compile()
  - says: latest draft
    code: |
      def build_notice_editor(writer, judge, rounds):
          class State(TypedDict):
              task: str
              drafts: Annotated[list[str], operator.add]
              scores: Annotated[list[int], operator.add]
              feedback: str
              notice: str
              approved: bool

          def write(state):
              prompt = "\n".join([state["task"], *state["drafts"][:1], state.get("feedback", "")])
              return {"drafts": [writer.invoke(prompt).text]}

          def review(state):
              form = try_form(judge, Review, state["task"] + "\n" + state["drafts"][-1])
              if form is None:
                  return {"scores": [0], "feedback": ""}
              return {"scores": [form.score], "feedback": form.feedback}

          def again(state):
              return "pick" if state["scores"][-1] >= 8 or len(state["scores"]) >= rounds else "write"

          def pick(state):
              best = max(state["scores"])
              return {"notice": state["drafts"][state["scores"].index(best)], "approved": best >= 8}

          builder = StateGraph(State).add_sequence([write, review]).add_node(pick)
          return builder.add_edge(START, "write").add_conditional_edges("review", again).compile()
