"""Each lesson that calls `chat_model()` survives a model that does what its text does not expect."""

import json
from dataclasses import replace

import nbformat
import pytest

from course_lib import catalog
from course_lib.models import practice
from course_lib.models.protocol import Turn
from tests.models.rehearsal import rehearse
from tests.models.servers import KEY, model_server
from tests.needs import require_lesson

WORDS = "Well… 你好 🚂 <b>I would rather not say.</b>\n\nAnything else?"


def calls_the_model(lesson):
    cells = nbformat.read(lesson.path, 4).cells
    return any("chat_model(" in cell.source for cell in cells if cell.cell_type == "code")


LESSONS = [lesson for lesson in catalog.lessons() if calls_the_model(lesson)]


def other_value(value, schema):
    if options := schema.get("enum"):
        return next((option for option in options if option != value), value)
    return not value if isinstance(value, bool) else value


def contrary(request):
    """The model's name says how it misbehaves. It still obeys a schema and a forced choice."""
    turn, habit = practice.respond(request), request.body["model"]
    if request.schema is not None and not turn.calls:
        fields = request.schema.get("properties", {})
        form = json.loads(turn.text)
        if habit == "no-tools":
            form = {key: other_value(value, fields.get(key, {})) for key, value in form.items()}
        return Turn(json.dumps(form))
    if request.tool_choice == "required":
        return turn
    if habit == "no-tools" or not turn.calls:
        return Turn(WORDS)
    if request.body.get("parallel_tool_calls") is False:
        return replace(turn, text=WORDS)
    as_text = {k: str(v) if type(v) is int else v for k, v in turn.calls[0].args.items()}
    return Turn(WORDS, (*turn.calls, replace(turn.calls[0], args=as_text)))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_no_cell_raises(lesson, tmp_path):
    require_lesson(lesson.name)
    with model_server(respond=contrary) as server:
        common = f"COURSE_BASE_URL={server.url}\nCOURSE_API_KEY={KEY}\nCOURSE_EMBEDDINGS=e\n"
        habits = []

        def settings():
            """The two habits differ only where a request has tools or a schema."""
            for habit in ("no-tools", "two-tools"):
                if not habits or any({"tools", "response_format"} & {*b} for _, b in server.heard):
                    habits.append(habit)
                    yield f"{common}COURSE_MODEL={habit}"

        cells = rehearse(lesson, tmp_path, settings())
    assert {body["model"] for _, body in server.heard} >= {*habits}
    assert "Model: no-tools at http" in str(cells[0].outputs), "the set-up cell names the model"
    shown = str([cell.outputs for cell in cells])
    assert KEY not in shown and "Stopped after 50 calls" not in shown


def test_each_cell_has_its_own_budget(tmp_path):
    cells = ["import course_lib; m = course_lib.chat_model()", *["m.batch(['Hi'] * 2)"] * 2]
    path = tmp_path / "n.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), path)
    with model_server() as server:
        dotenv = f"COURSE_MODEL=m\nCOURSE_BASE_URL={server.url}\nCOURSE_CALL_BUDGET=2"
        rehearse(replace(LESSONS[0], path=path), tmp_path, [dotenv])
    assert len(server.heard) == 4
