import subprocess
import sys

SCORE = """
import sys, normeval
normeval.evaluate(["the Oslo"], [["Oslo"]], "squad-official")
print(*sys.modules)
"""


def test_the_default_policy_imports_no_heavy_steps_or_libraries():
    run = subprocess.run([sys.executable, "-c", SCORE], capture_output=True, text=True, check=True)
    imported = set(run.stdout.split())
    assert "normeval.steps.text.words" in imported
    assert not imported & {"regex", "babel", "normeval.steps.engine.shortcuts"}
