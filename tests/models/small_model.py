"""Runs the chat, streaming and memory lessons on a small language model, served on loopback.

python -m tests.models.small_model PATH_OF_THE_TRANSFORMERS_COMMAND
"""

import socket
import sys
import tempfile
from pathlib import Path

from course_lib import catalog
from course_lib.services import processes
from tests.models.rehearsal import rehearse

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def main(transformers):
    port = processes.free_port()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [transformers, "serve", MODEL, "--host", "127.0.0.1", "--port", str(port)]
    processes.start("transformers serve", command, listening)
    dotenv = f"COURSE_MODEL={MODEL}\nCOURSE_BASE_URL=http://127.0.0.1:{port}/v1"
    for lesson in (each for each in catalog.lessons() if each.name[:2] in ("04", "09", "10")):
        with tempfile.TemporaryDirectory() as folder:
            cells = rehearse(lesson, Path(folder), [dotenv])
        print(f"== {lesson.name}: no cell raised. They printed:")
        print(*(output.get("text", "") for cell in cells for output in cell.outputs), sep="")


if __name__ == "__main__":
    main(sys.argv[1])
