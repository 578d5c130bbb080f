"""Runs a lesson's demos with a real model's settings, to see that no cell raises."""

import os
import re

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from course_lib import location, settings


def rehearse(lesson, folder, dotenvs):
    """Run it once for each text of .env, in one kernel. Returns the cells, with their outputs.

    Each text is asked for only when the run before it is over.
    """
    demos = [c for c in nbformat.read(lesson.path, 4).cells if c.cell_type == "code"]
    client = NotebookClient(
        nbformat.v4.new_notebook(),
        AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        timeout=600,
        extra_arguments=["--log-level=ERROR"],
    )
    shell = {k: v for k, v in os.environ.items() if not k.startswith("COURSE_")}
    environment = shell | {settings.IGNORE: "", location.VARIABLE: ""}
    cells = client.nb.cells
    with client.setup_kernel(cwd=folder, env=environment, cleanup_kc=True):
        for text in dotenvs:
            (folder / ".env").write_text(text, "utf-8")
            for demo in demos:
                code = re.sub(r"\ncheck\(\w+\)$", "", demo.source)
                cells.append(nbformat.v4.new_code_cell(code, metadata=demo.metadata))
                client.execute_cell(cells[-1], len(cells) - 1)
    return cells
