make_fare_tool:
  right:
  - code: |
      def make_fare_tool():
          class Q(BaseModel):
              train_number:str=Field(description="Train")
              travel_class:Literal["second","first"]=Field("second",description="Class")
          return StructuredTool.from_function(fare_for,name="get_fare",description="Fare of a train",args_schema=Q)
  - code: |
      def make_fare_tool():
          @tool
          def get_fare(
              train_number: Annotated[str, "A train number, such as T101"],
              travel_class: Annotated[Literal["first", "second"], "The class of travel"] = "second",
          ) -> int:
              """Get the fare for a train, in euros."""
              return fare_for(train_number, travel_class)
          return get_fare
  - code: |
      def make_fare_tool():
          class Query(BaseModel):
              train_number: str = Field(description="The train")
              travel_class: Literal["first", "second"] = Field(default="second", description="The class")
          @tool(args_schema=Query)
          def get_fare(train_number, travel_class):
              """Get a fare."""
              return fare_for(train_number, travel_class)
          return get_fare
  wrong:
  - says: Give the argument a `Literal` type
    code: |
      # case: str
      def make_fare_tool():
          @tool
          def get_fare(
              train_number: Annotated[str, "A train number, such as T101"],
              travel_class: Annotated[str, "The class of travel"] = "second",
          ) -> int:
              """Get the fare for a train, in euros."""
              return fare_for(train_number, travel_class)
          return get_fare
  - says: Pass both arguments on
    code: |
      # case: dropclass
      def make_fare_tool():
          @tool
          def get_fare(
              train_number: Annotated[str, "A train number, such as T101"],
              travel_class: Annotated[Literal["first", "second"], "The class of travel"] = "second",
          ) -> int:
              """Get the fare for a train, in euros."""
              return fare_for(train_number)
          return get_fare
  - says: needs `parse_docstring=True`
    code: |
      # case: noparse
      def make_fare_tool():
          @tool
          def get_fare(train_number: str, travel_class: Literal["first", "second"] = "second") -> int:
              """Get a fare.
              Args:
                  train_number: The train
                  travel_class: The class
              """
              return fare_for(train_number, travel_class)
          return get_fare
  - says: Give `travel_class` a default.
    code: |
      # case: default only in fn
      def make_fare_tool():
          class Query(BaseModel):
              train_number: str = Field(description="The train")
              travel_class: Literal["first", "second"] = Field(description="The class")
          @tool(args_schema=Query)
          def get_fare(train_number, travel_class="second"):
              """Get a fare."""
              return fare_for(train_number, travel_class)
          return get_fare
  - says: A train's number is a string, such as T101.
    code: |
      # case: int
      def make_fare_tool():
          @tool
          def get_fare(
              train_number: Annotated[int, "A train number, such as T101"],
              travel_class: Annotated[Literal["first", "second"], "The class of travel"] = "second",
          ) -> int:
              """Get the fare for a train, in euros."""
              return fare_for(train_number, travel_class)
          return get_fare
  - says: 'For `parse_docstring`, write a summary, an empty line, and then `Args:'
    code: |
      # case: noblank
      def make_fare_tool():
          @tool(parse_docstring=True)
          def get_fare(train_number: str, travel_class: Literal["first", "second"] = "second") -> int:
              """Get a fare.
              Args:
                  train_number: The train
                  travel_class: The class
              """
              return fare_for(train_number, travel_class)
          return get_fare
make_calculator:
  right:
  - code: |
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - code: |
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return float(node.value)
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except Exception as error:
                  raise ToolException(str(error))
          return calculator
  wrong:
  - says: A string is a `Constant` too
    code: |
      # case: anyconst
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - says: The only sign allowed in front
    code: |
      # case: anyunary
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - says: "`ZeroDivisionError` escaped"
    code: |
      # case: nozero
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except SyntaxError as error:
                  raise ToolException(str(error))
          return calculator
  - says: Start the walk at `ast.parse(expression, mode="eval").body`.
    code: |
      # case: nobody
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval"))
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - says: Start the walk at `ast.parse(expression, mode="eval").body`.
    code: |
      # case: nomode
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression).body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - says: That is allowed.
    code: |
      # case: intonly
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, int):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException("Only + - * / on numbers.")
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException(str(error))
          return calculator
  - says: The message is all that the model will learn.
    code: |
      # case: emptymsg
      def make_calculator():
          ops = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
          def walk(node):
              if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
                  return node.value
              if isinstance(node, ast.BinOp) and type(node.op) in ops:
                  return ops[type(node.op)](walk(node.left), walk(node.right))
              if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                  return -walk(node.operand)
              raise ToolException()
          @tool
          def calculator(expression: str) -> float:
              """Work out an arithmetic expression."""
              try:
                  return walk(ast.parse(expression, mode="eval").body)
              except (SyntaxError, ZeroDivisionError) as error:
                  raise ToolException()
          return calculator
make_weather_tool:
  right:
  - code: |
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              if not response.is_success:
                  raise ToolException("The weather service failed.")
              temperature = response.json()["current"]["temperature_2m"]
              return f"{city}: {temperature} °C"
          return get_weather
  - code: |
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              try:
                  response.raise_for_status()
              except Exception as error:
                  raise ToolException(str(error))
              temperature = response.json()["current"]["temperature_2m"]
              return f"It is {temperature}°C."
          return get_weather
  wrong:
  - says: "`HTTPStatusError` escaped"
    code: |
      # case: raisefor
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              response.raise_for_status()
              temperature = response.json()["current"]["temperature_2m"]
              return f"{city}: {temperature} °C"
          return get_weather
  - says: Give the number as it came, without rounding.
    code: |
      # case: round
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              if not response.is_success:
                  raise ToolException("The weather service failed.")
              temperature = response.json()["current"]["temperature_2m"]
              return f"{city}: {round(temperature)} °C"
          return get_weather
  - says: Pick out the one number
    code: |
      # case: whole
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              if not response.is_success:
                  raise ToolException("The weather service failed.")
              temperature = response.json()["current"]["temperature_2m"]
              return str(response.json())
          return get_weather
  - says: The number is under `"current"`.
    code: |
      # case: units
      def make_weather_tool(client):
          @tool
          def get_weather(city: str) -> str:
              """Get the current weather in a city."""
              if city not in CITIES:
                  raise ToolException(f"Unknown city: {city}")
              latitude, longitude = CITIES[city]
              response = client.get(FORECAST_URL, params={"latitude": latitude, "longitude": longitude, "current": "temperature_2m"})
              if not response.is_success:
                  raise ToolException("The weather service failed.")
              temperature = response.json()["current_units"]["temperature_2m"]
              return f"{city}: {temperature} °C"
          return get_weather
verify_refund_tool:
  right:
  - code: |
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0), (60, 5, 30), (0, 30, 0)]:
              assert refund_tool.invoke({"fare": fare, "hours_before": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
  - code: |
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0), (60, 5, 30)]:
              assert refund_tool.invoke({"fare": fare, "hours_before": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
  wrong:
  - says: "swallows your own"
    code: |
      def verify_refund_tool(refund_tool):
          f=40
          for h,e in [(100,f),(24,f),(23,f//2),(0,f//2),(-1,0)]:
              assert refund_tool.invoke({"fare":f,"hours_before":h})==e
          try:
              refund_tool.invoke({"fare":-2,"hours_before":30})
              assert False
          except Exception: pass
  - says: Test on both sides of each border
    code: |
      # case: no23
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 0, 20), (40, -1, 0), (60, 5, 30), (0, 30, 0)]:
              assert refund_tool.invoke({"fare": fare, "hours_before": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
  - says: The test must fail when no
    code: |
      # case: swallow
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0), (60, 5, 30), (0, 30, 0)]:
              assert refund_tool.invoke({"fare": fare, "hours_before": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
              assert False
          except Exception:
              pass
  - says: Try two different fares
    code: |
      # case: one fare
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0)]:
              assert refund_tool.invoke({"fare": fare, "hours_before": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
  - says: The tool's arguments are named `fare` and `hours_before`.
    code: |
      # case: key
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0), (60, 5, 30), (0, 30, 0)]:
              assert refund_tool.invoke({"fare": fare, "hours": hours}) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
  - says: A tool is not called directly.
    code: |
      # case: direct
      def verify_refund_tool(refund_tool):
          for fare, hours, expected in [(40, 100, 40), (40, 24, 40), (40, 23, 20), (40, 0, 20), (40, -1, 0), (60, 5, 30), (0, 30, 0)]:
              assert refund_tool(fare, hours) == expected
          try:
              refund_tool.invoke({"fare": -2, "hours_before": 30})
          except ValidationError:
              return
          raise AssertionError("a negative fare was accepted")
