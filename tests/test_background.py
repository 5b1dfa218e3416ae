import subprocess
import sys

PROGRAM = """
import threading, time
from lanhearts import background
background.PATIENCE_S = {patience_s}
background.in_background(lambda: ({work}, print("finished")))
"""


def run(work, patience_s):
    command = [sys.executable, "-c", PROGRAM.format(work=work, patience_s=patience_s)]
    return subprocess.check_output(command, text=True, timeout=120).strip()


def test_work_that_is_under_way_finishes_before_the_program_ends():
    assert run("time.sleep(0.2)", patience_s=60) == "finished"


def test_work_that_goes_on_does_not_keep_the_program():
    assert run("threading.Event().wait()", patience_s=0.1) == ""
