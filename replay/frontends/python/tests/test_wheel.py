"""The wheel stands alone, describes itself, and says what a build from source lacks."""

import ast
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import beamcheck
from beamcheck import _core, envs
from support import BIN, CORPUS, ROOT

[WHEEL] = ROOT.glob("build/wheel/whole/*.whl")
# What every manylinux system has.
SYSTEMS = r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so"


def run(*command, status=0, **options):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            **options)
    assert result.returncode == status, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """An environment with only the wheel and NumPy, far from the checkout."""
    folder = tmp_path_factory.mktemp("fresh env")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(BIN / "pip", "--python", folder / "bin" / "python", "install", "--no-deps", "--no-index",
        "--no-compile", WHEEL)
    [packages] = folder.glob("lib/*/site-packages")
    for part in Path(numpy.__file__).parents[1].glob("numpy*"):
        (packages / part.name).symlink_to(part)
    (folder / "run.json").write_bytes(min(CORPUS.glob("golden/*/*.json")).read_bytes())
    return folder


def test_the_base_package_needs_only_numpy(fresh):
    def call(*command, **options):
        return run(*command, cwd=fresh, env={"PATH": str(fresh / "bin")}, **options)

    assert call("python", "-c", "import beamcheck; print(*beamcheck.verify('run.json'))"
                ).startswith("pass run.json")
    assert call("beamcheck", "verify", "run.json").startswith("pass run.json")
    assert f" {beamcheck.__version__} " in call("beamcheck", "--version")
    assert ".[mcp]" in call("beamcheck-mcp", status=2)
    requirements = [line for line in importlib.metadata.requires("beamcheck")
                    if "extra" not in line]
    assert [re.match(r"\w+", line)[0] for line in requirements] == ["numpy"]


@pytest.mark.skipif("manylinux" not in WHEEL.name, reason="in conda, the wheel uses its libraries")
def test_it_carries_every_library_that_it_needs(fresh):
    binaries = [*fresh.glob("lib/*/site-packages/beamcheck/_core*.so"),
                *fresh.glob("lib/*/site-packages/beamcheck_program/beamcheck")]
    assert len(binaries) == 2
    for binary in binaries:
        found = re.findall(r"(\S+) => (.*)", run("ldd", binary))
        outside = [name for name, path in found if not path.startswith(str(fresh))]
        assert len(outside) < len(found)
        assert [name for name in outside if not re.match(SYSTEMS, name)] == []


def test_a_missing_library_is_named_with_the_line_that_installs_it(tmp_path):
    said = run(BIN / "pip", "wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", tmp_path,
               *(f"--config-settings=cmake.define.CMAKE_DISABLE_FIND_PACKAGE_{package}=ON"
                 for package in ("simdjson", "hwy")), ROOT, status=1)
    assert "were not found: simdjson, hwy" in " ".join(said.split())
    assert re.search(r"sudo apt install .*libhwy-dev .*libsimdjson-dev", said)


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_stub_names_all_that_is_compiled():
    folder = Path(beamcheck.__file__).parent
    assert (folder / "py.typed").exists()
    stub = ast.parse((folder / "_core.pyi").read_text())
    named = [node for node in stub.body if hasattr(node, "name")]
    assert {node.name for node in named} | {"version"} == public(dir(_core))
    for node in (node for node in named if isinstance(node, ast.ClassDef)):
        assert public(member.name for member in node.body) == public(dir(getattr(_core, node.name)))


def test_every_public_name_has_a_docstring():
    things = [getattr(beamcheck, name) for name in beamcheck.__all__ if not name.isupper()]
    for kind in (beamcheck.Game, beamcheck.Verdict, envs._Dealer, envs._Env, envs._VectorEnv):
        things += [getattr(kind, name) for name in public(vars(kind)) - {"metadata"}]
    assert [thing for thing in things if not inspect.getdoc(thing)] == []
