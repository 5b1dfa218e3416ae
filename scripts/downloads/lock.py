"""The exact file and SHA-256 of everything that a download is made from.

python -m scripts.downloads.lock     pins the newest versions again; needs uv and micromamba
"""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

from scripts.downloads import fetch, tools
from scripts.downloads.targets import LINUX, PYTHON, ROOT, TARGETS, WINDOWS, BuildError, Target

LOCK = Path(__file__).with_name("lock.toml")
# Beside the game's own wheels: what the build runs on, and what the tests under Wine do.
_TOOLS = {LINUX: ["lief"], WINDOWS: ["playwright", "pytest", "pytest-xdist", "zxing-cpp"]}
# conda's Python depends on these for parts of the standard library that are left out.
_UNUSED = ("ca-certificates", "ld_impl", "ncurses", "pip", "readline", "tk", "tzdata", "zstd")


def pins(target: Target, group: str) -> dict[str, str]:
    """File names with their hashes. The groups are `conda`, `wheels` and `tools`."""
    locked = tomllib.loads(LOCK.read_text(encoding="utf-8"))
    if locked["dependencies"] != _dependencies():
        raise BuildError("The dependencies have changed; run python -m scripts.downloads.lock.")
    return dict(locked[target.name].get(group, {}))


def refresh() -> None:
    tools.require("uv", "micromamba")
    lines = ["# Written by python -m scripts.downloads.lock.", "dependencies = ["]
    lines += [*(f"    {json.dumps(each)}," for each in _dependencies()), "]"]
    for target in TARGETS:
        wheels = _newest_wheels(target, _dependencies())
        with_tools = _newest_wheels(target, _dependencies() + _TOOLS.get(target, []))
        groups = {
            "conda": _newest_python(target),
            "wheels": wheels,
            "tools": {name: digest for name, digest in with_tools.items() if name not in wheels},
        }
        for group, files in groups.items():
            if files:
                lines += ["", f"[{target.name}.{group}]"]
                lines += [f'"{name}" = "{digest}"' for name, digest in sorted(files.items())]
    LOCK.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _dependencies() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return list(project["project"]["dependencies"])


def _newest_python(target: Target) -> dict[str, str]:
    plan = json.loads(fetch.micromamba(target, "--dry-run", "--json", f"python={PYTHON}"))
    packages = plan["actions"]["LINK"]
    return {each["fn"]: each["sha256"] for each in packages if not each["name"].startswith(_UNUSED)}


def _newest_wheels(target: Target, requirements: list[str]) -> dict[str, str]:
    # uv reads environment markers as the target's; pip would read them as this machine's.
    resolve = ["uv", "pip", "compile", "-", "--only-binary=:all:", "--no-header", "--no-annotate"]
    resolve += [f"--python-platform={target.uv_platform}", f"--python-version={PYTHON}"]
    versions = tools.run(*resolve, stdin="\n".join(requirements))
    with tempfile.TemporaryDirectory() as folder:
        fetch.pip_download(target, versions, Path(folder))
        return {path.name: fetch.sha256(path) for path in Path(folder).iterdir()}


if __name__ == "__main__":
    try:
        refresh()
    except BuildError as error:
        sys.exit(str(error))
