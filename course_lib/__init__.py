"""Everything that a learner imports. The functions load what they need when first called."""

from course_lib.api import (
    chat,
    chat_model,
    check,
    embeddings,
    evaluation,
    hint,
    progress,
    renderer_url,
    review,
    scripted_model,
    show,
    solution,
    step,
    trace,
)
from course_lib.views.kernel import watch_cells

__all__ = [
    "chat",
    "chat_model",
    "check",
    "embeddings",
    "evaluation",
    "hint",
    "progress",
    "renderer_url",
    "review",
    "scripted_model",
    "show",
    "solution",
    "step",
    "trace",
]

watch_cells()
