import subprocess
import sys

READER = """
import os
from lanhearts import eventloop
from lanhearts.ui.console import Console

async def echo():
    async for line in Console().lines():
        print(line, os.read(0, 1), flush=True)

eventloop.run(echo())
"""


def test_a_library_that_probes_standard_input_does_not_wait_behind_the_reading_thread():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", READER], encoding="utf-8", **pipes) as process:
        try:
            print("one", file=process.stdin, flush=True)
            assert process.stdout.readline() == "one b''\n"
            assert process.communicate("two\n", timeout=120)[0] == "two b''\n"
        finally:
            process.kill()
