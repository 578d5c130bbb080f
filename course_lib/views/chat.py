"""`chat`: a chat box for any graph whose state has `messages`."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from course_lib.errors import CourseError
from course_lib.views.approvals import Question
from course_lib.views.conversation import Conversation
from course_lib.views.explanation import summary
from course_lib.views.html import render
from course_lib.views.live import LiveView

_REDRAW_SECONDS = 0.04  # A fast model would otherwise flood the page with updates.
_DOUBLE_CLICK_SECONDS = 0.3


class Chat(LiveView):
    def __init__(self, graph: Any, lines: Iterable[str], thread: str | None, context: Any) -> None:
        self.conversation = Conversation(graph, thread, context)
        for line in lines:
            self.conversation.say(line)

    def __repr__(self) -> str:
        lines = [f"{who:>7}: {text}" for who, text in self.conversation.lines()]
        return "\n".join([f"Thread {self.conversation.thread}", *lines])

    def _repr_html_(self) -> str:
        talk = self.conversation
        return render("transcript", lines=[("thread", talk.thread), *talk.lines()])

    def _build(self) -> Any:
        return _Box(self.conversation).widget


class _Box:
    def __init__(self, talk: Conversation) -> None:
        import ipywidgets as widgets

        self.talk = talk
        self.asked: Question | None = None
        self.drawn_at = self.asked_at = 0.0
        self.drawing = False
        talk.on_change = self.stream
        wide = {"flex": "1 1 10em", "width": "auto", "min_width": "0"}

        def button(text: str, action: Callable[[], None], style: str = "") -> Any:
            made = widgets.Button(description=text, button_style=style, layout={"width": "auto"})
            made.on_click(lambda _: self.act(action))
            return made

        self.picker = widgets.Dropdown(description="Thread", layout=wide)
        self.picker.observe(self.pick, "value")
        self.transcript = widgets.HTML()
        self.line = widgets.Text(placeholder="Type a message and press Enter", layout=wide)
        self.line.on_msg(lambda *_: self.act(self.send))  # Enter is a text box's only message.
        self.edit = widgets.Textarea(placeholder="Your own answer: text or JSON", layout=wide)
        self.sends = widgets.HTML()
        self.choices = {
            "approve": button("Approve", lambda: self.decide("approve"), "success"),
            "edit": button("Send edit", lambda: self.decide("edit")),
            "reject": button("Reject", lambda: self.decide("reject"), "danger"),
        }
        self.edit.observe(self.guard_edit, "value")
        wrap = {"flex_flow": "row wrap"}
        self.review = widgets.VBox(
            [widgets.HBox([self.edit, *self.choices.values()], layout=wrap), self.sends]
        )
        self.entry = widgets.HBox([self.line, button("Send", self.send, "primary")])
        # Reversed, so that the box stays scrolled to the newest line.
        scroller = {"max_height": "28em", "overflow": "hidden auto", "flex_flow": "column-reverse"}
        self.transcript.layout = {"flex": "none", "width": "auto"}
        top = widgets.HBox([self.picker, button("New thread", talk.open)])
        parts = [top, widgets.Box([self.transcript], layout=scroller), self.review, self.entry]
        self.widget = widgets.VBox(parts, layout={"max_width": "52em"}).add_class("course-chat")
        self.draw()

    def act(self, action: Callable[[], None]) -> None:
        """Run a control's action. An error in a callback would otherwise be seen by nobody."""
        try:
            action()
        except Exception as error:
            self.talk.error = str(error) if isinstance(error, CourseError) else summary(error)
        self.draw()

    def pick(self, change: Any) -> None:
        if change.new not in (None, self.talk.thread) and not self.drawing:
            self.act(lambda: self.talk.open(change.new))

    def guard_edit(self, _: object = None) -> None:
        """Approve would send the call as it was, and drop an edit without a word."""
        asked = self.asked
        self.choices["approve"].disabled = bool(asked and self.edit.value != asked.draft)

    def send(self) -> None:
        text, self.line.value = self.line.value.strip(), ""
        if text:
            self.talk.say(text)

    def decide(self, choice: str) -> None:
        # A second click, made while the first was running, must not answer the next question.
        question = self.talk.question
        if question and time.monotonic() - self.asked_at > _DOUBLE_CLICK_SECONDS:
            edited = choice == "edit"
            self.talk.decide(
                question.edited(self.edit.value) if edited else getattr(question, choice)
            )

    def stream(self) -> None:
        if time.monotonic() - self.drawn_at > _REDRAW_SECONDS:
            self.transcript.value = render("transcript", lines=self.talk.lines())
            self.drawn_at = time.monotonic()

    def draw(self) -> None:
        question = self.talk.question
        self.transcript.value = render("transcript", lines=self.talk.lines())
        self.drawing = True
        self.picker.options, self.picker.value = list(self.talk.threads), self.talk.thread
        self.drawing = False
        self.review.layout.display = None if question else "none"
        self.entry.layout.display = "none" if question else None
        if question and question is not self.asked:
            self.asked, self.asked_at = question, time.monotonic()
            self.edit.value = question.draft
            self.guard_edit()
            self.edit.layout.display = None if "edit" in question.allowed else "none"
            self.sends.value = render("sends", question=question)
            for choice, control in self.choices.items():
                control.layout.display = None if choice in question.allowed else "none"
