"""What is installed, fetched or packaged works with nothing from the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BEAMCHECK_BUILD"])
ENGINE_LIBRARIES = {"fmt", "hwy", "tl-expected"}
REPLAY_LIBRARIES = {"absl", "Iconv", "LibArchive", "nlohmann_json", "re2", "simdjson", "TBB",
                    "ZLIB"}
CONSUMER_SAYS = """\
Cannot go to the next level: the beam leaves the grid. Steer it to the target at row 1, col 3 first.
Best score: 16
Same clues: true
"""
VERIFIER_SAYS = """\
in memory: pass
logs/false.json: mismatch
  step 0: score is 0, not 3
"""
USAGE = {"man/man1/beamcheck.1": "--man",
         "bash-completion/completions/beamcheck.bash": "--completion=bash",
         "fish/vendor_completions.d/beamcheck.fish": "--completion=fish",
         "zsh/vendor-completions/_beamcheck": "--completion=zsh"}
# Links only if the libraries are position-independent, as a Python module needs them to be.
SHARED_LIBRARY = """
add_library(module SHARED main.cpp)
target_link_libraries(module PRIVATE beamcheck::replay -Wl,--no-undefined)
"""


def without(packages):
    """The options with which CMake acts as if these were not installed."""
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


class Scratch(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="beamcheck package ")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def call(self, *command, status=0):
        result = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def check_program(self, prefix):
        run = {"steps": [{"action": {"type": "place", "row": 3, "col": 3, "orientation": "/"},
                          "expect": {"score": 1}}]}
        (self.folder / "true.json").write_text(json.dumps(run))
        (self.folder / "false.json").write_text(json.dumps(run).replace('"score": 1', '"score": 0'))
        program = prefix / "bin" / "beamcheck"
        self.call(program, "verify", "true.json")
        self.call(program, "verify", "false.json", "--report", "html", "-o", "out.html", status=1)
        page = (self.folder / "out.html").read_text(encoding="utf-8")
        for part in ("false.json", "<style>", "function ", "</html>"):
            self.assertIn(part, page)
        logs = prefix / "share" / "doc" / "beamcheck" / "corpus" / "agents"
        self.assertRegex(self.call(program, "verify", logs, "--levels", "builtin", status=1),
                         r"(?s)board is false.*\n  1 +scripted-optimal")
        for file, option in USAGE.items():
            self.assertEqual((prefix / "share" / file).read_text("utf-8"),
                             self.call(program, option))

    def check_consumer(self, *options):
        """Returns its build folder."""
        shutil.copytree(ROOT / "docs" / "examples" / "consumer", self.folder / "consumer")
        self.call("cmake", "-S", "consumer", "-B", "build", *options)
        self.call("cmake", "--build", "build", "--parallel", "2")
        self.assertEqual(self.call(self.folder / "build" / "consumer"), CONSUMER_SAYS)
        return self.folder / "build"

    def check_verifier(self, *options):
        """Returns the command that compiled the example."""
        source = shutil.copytree(ROOT / "docs" / "examples" / "verifier", self.folder / "verifier")
        with (source / "CMakeLists.txt").open("a") as file:
            file.write(SHARED_LIBRARY)
        self.call("cmake", "-S", source, "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  *without(["CLI11", "httplib"]), *options)
        self.call("cmake", "--build", "build", "--parallel", "2")
        (self.folder / "logs").mkdir()
        (self.folder / "logs" / "false.json").write_text('{"start": {"score": 3}, "steps": []}')
        self.assertEqual(self.call(self.folder / "build" / "verifier", "logs", status=1),
                         VERIFIER_SAYS)

        commands = json.loads((self.folder / "build" / "compile_commands.json").read_text())
        [own] = [entry["command"] for entry in commands if "/verifier.dir/" in entry["command"]]
        self.assertNotRegex(own, "SIMDJSON|FMT_|-Wshadow")
        return own

    def commit_a_copy(self):
        """Returns the option that makes an example fetch it."""
        origin = self.folder / "origin"
        shutil.copytree(ROOT, origin, ignore=shutil.ignore_patterns(".*", "build*", "corpus"))
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost",
               "-c", "commit.gpgsign=false"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--message=Copy")
        return f"-DBEAMCHECK_GIT=file://{origin}"


class Installed(Scratch):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")

    def test_the_program_runs(self):
        self.check_program(self.prefix)

    def test_find_package_finds_the_engine(self):
        cache = self.check_consumer(f"-DCMAKE_PREFIX_PATH={self.prefix}") / "CMakeCache.txt"
        self.assertIn(f"beamcheck_DIR:PATH={self.prefix}", cache.read_text())

    def test_the_engine_needs_none_of_the_verifiers_libraries(self):
        self.check_consumer(f"-DCMAKE_PREFIX_PATH={self.prefix}", *without(REPLAY_LIBRARIES))

    def test_a_program_written_for_the_first_release_still_builds_and_runs(self):
        shutil.copy(ROOT / "corpus" / "compat" / "headers.cpp", self.folder)
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(old LANGUAGES CXX)\n"
            "find_package(beamcheck 0.1 REQUIRED)\nadd_executable(old headers.cpp)\n"
            "target_link_libraries(old PRIVATE beamcheck::engine)\n")
        self.call("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "build")
        self.call("build/old")

    def test_find_package_finds_the_verifier(self):
        self.check_verifier(f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def check_finding(self, *command):
        """It must find the planted bug, shrink it to a small grid, draw it and save it."""
        said = self.call("env", "BEAMCHECK_FAILURE=failure.json", *command, "-seed=1",
                         "-runs=1000000", "-error_exitcode=1", status=1)
        self.assertRegex(said, r'Violation: at the start: beamEnd is "loop".*\nFrom row.*\n  \S+\n')
        failure = self.folder / "failure.json"
        self.assertLessEqual(len("".join(json.loads(failure.read_text())["levels"][0]["grid"])), 16)
        self.assertIn("beamEnd", self.call(self.prefix / "bin" / "beamcheck", "verify", failure,
                                           status=1))
        failure.unlink()

    @unittest.skipUnless(shutil.which("clang++"), "libFuzzer needs clang")
    def test_the_fuzzing_example_finds_its_bug(self):
        source = shutil.copytree(ROOT / "docs" / "examples" / "fuzzing", self.folder / "fuzzing")
        self.call("cmake", "-S", source, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                  "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++",
                  *without(REPLAY_LIBRARIES))
        self.call("cmake", "--build", "build", "--parallel", "2")
        self.check_finding("build/fuzz_c")
        self.check_finding("build/fuzz_cpp")
        self.assertIn('beamEnd is "loop"',
                      self.call("env", "RC_PARAMS=seed=1", "build/property", status=1))

        # Without CMake, and once more without the bug.
        # By a relative path, because pkg-config 0.29 does not escape the spaces in its own folder.
        [folder] = (path.relative_to(self.folder) for path in self.prefix.rglob("pkgconfig"))
        flags = shlex.split(self.call("env", f"PKG_CONFIG_PATH={folder}", "pkg-config", "--cflags",
                                      "--libs", "beamcheck"))
        compile_c = ("clang", "-std=c99", "-Wall", "-Werror", "-fsanitize=fuzzer", "fuzzing/fuzz.c",
                     "fuzzing/tracer.c", *flags)
        self.call(*compile_c)
        self.check_finding("./a.out")
        tracer = source / "tracer.c"
        tracer.write_text(tracer.read_text().replace(" || length > level->rows * level->cols", ""))
        self.call(*compile_c)
        self.call("./a.out", "-seed=1", "-runs=50000")

    def ask_for(self, components, *options, status=0):
        """Returns what CMake says, on one line."""
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(asker LANGUAGES CXX)\n"
            f"find_package(beamcheck REQUIRED {components})\n"
            'message(STATUS "replay: ${beamcheck_replay_FOUND}")\n')
        said = self.call("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                         *options, status=status)
        return " ".join(said.split())

    def test_components(self):
        self.assertIn("replay: TRUE", self.ask_for("COMPONENTS engine replay"))
        self.assertIn("replay: FALSE", self.ask_for("COMPONENTS engine"))
        self.assertIn("engine and replay, not relay", self.ask_for("COMPONENTS relay", status=1))
        lacking = without(["simdjson", "TBB"])
        self.assertIn("replay: FALSE", self.ask_for("OPTIONAL_COMPONENTS replay", *lacking))
        self.assertIn("these packages were not found: simdjson, TBB",
                      self.ask_for("COMPONENTS replay", *lacking, status=1))

    def test_the_package_does_not_name_the_checkout(self):
        files = list(self.prefix.rglob("*.cmake"))
        self.assertTrue(files)
        for file in files:
            self.assertNotIn(str(ROOT), file.read_text(), file)

    def test_each_header_stands_alone(self):
        headers = list((self.prefix / "include" / "beamcheck").rglob("*.hpp"))
        self.assertTrue(headers)
        self.call(os.environ["CXX"], "-std=c++20", "-fsyntax-only", "-I", self.prefix / "include",
                  *headers)


class Fetched(Scratch):
    def searches(self, *options):
        """Configures again, and returns the arguments of each search that beamcheck makes."""
        self.call("cmake", "build", *options, "--trace-expand", "--trace-format=json-v1",
                  "--trace-redirect=trace.jsonl")
        calls = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines()[1:])
        return [call["args"] for call in calls if "beamcheck-src" in call["file"]
                and re.match("find_|pkg_", call["cmd"])]

    def test_fetch_content_needs_only_the_engines_libraries(self):
        build = self.check_consumer(self.commit_a_copy(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertEqual([file.name for file in build.rglob("*.a")], ["libbeamcheck_engine.a"])

        # Neither our warnings, our private headers nor our files are pushed on the consumer.
        commands = json.loads((build / "compile_commands.json").read_text())
        [own] = [entry["command"] for entry in commands if entry["file"].endswith("/main.cpp")]
        self.assertNotIn("-Wshadow", own)
        self.assertEqual(re.findall(r'beamcheck-src([^" ]*)', own), ["/engine/include"])
        self.call("cmake", "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

        searches = self.searches()
        self.assertEqual({args[0] for args in searches if "REQUIRED" in args}, ENGINE_LIBRARIES)
        # RE2 is looked for by its files only where it has no CMake package.
        self.assertEqual({args[0] for args in searches} - {"RE2_INCLUDE_DIR", "RE2_LIBRARY"},
                         ENGINE_LIBRARIES | REPLAY_LIBRARIES | {"UTFCPP_INCLUDE_DIR"})
        self.assertEqual({args[0] for args in self.searches("-DBEAMCHECK_REPLAY=OFF")},
                         ENGINE_LIBRARIES)

        said = self.call("cmake", build, "-DBEAMCHECK_REPLAY=ON", *without(REPLAY_LIBRARIES))
        self.assertIn("beamcheck::replay is unavailable", said)
        self.call("cmake", "--build", build, "--parallel", "2")
        self.assertEqual(self.call(build / "consumer"), CONSUMER_SAYS)


class FetchedVerifier(Scratch):
    def test_fetch_content_gives_the_verifier(self):
        # Unoptimised, to compile quickly.
        own = self.check_verifier(self.commit_a_copy(), "-DCMAKE_BUILD_TYPE=None",
                                  "-DCMAKE_CXX_FLAGS=-O0")
        self.assertEqual(re.findall(r'beamcheck-src([^" ]*)', own), ["/replay/include"])


class Packaged(Scratch):
    def test_each_package_holds_a_program_that_runs(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
        [tarball] = self.folder.glob("packages/*.tar.gz")
        self.call("tar", "-xf", tarball)
        self.check_program(self.folder / tarball.name.removesuffix(".tar.gz"))

        if Path("/etc/debian_version").exists() and os.environ["BEAMCHECK_IN_CONDA"] == "OFF":
            [deb] = self.folder.glob("packages/*.deb")
            self.check_deb(deb)

    def check_deb(self, deb):
        self.call("dpkg-deb", "--extract", deb, "deb")
        self.check_program(self.folder / "deb" / "usr")
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        for library in ("libabsl", "libarchive", "libc6", "libcpp-httplib", "libhwy", "libre2",
                        "libsimdjson", "libtbb", "zlib"):
            self.assertIn(library, depends)
        recommends = self.call("dpkg-deb", "--field", deb, "Recommends")
        for library in ("libabsl", "libarchive", "libexpected", "libfmt", "libhwy", "libre2",
                        "libsimdjson", "libtbb", "nlohmann-json3", "zlib1g"):
            self.assertIn(f"{library}-dev", recommends)
