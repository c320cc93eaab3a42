"""The man page and the completion scripts, in the real `man` and the real shells."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import unittest

from harness import Case


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


class Usage(Case):
    def options(self):
        """Each command's long options, as its --help lists them."""
        commands = re.findall(r"(?m)^  (\w+)  ", self.beamcheck("--help").stdout)
        self.assertIn("conform", commands)
        return {command: set(re.findall(r"(?m)^ +(?:-\w, ?)? *(--[\w-]+)",
                                        self.beamcheck(command, "--help").stdout))
                for command in commands}

    def output_of(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                                env={**os.environ, "HOME": str(self.folder)}, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def script(self, shell, name="completion"):
        return self.write(name, self.beamcheck("--completion", shell).stdout)

    def check_offers(self, offers):
        for command, options in self.options().items():
            self.assertIn(command, offers("beamcheck "))
            self.assertEqual(offers(f"beamcheck {command} --"), options)
        self.assertEqual(offers("beamcheck ver"), {"verify"})
        self.assertEqual(offers("beamcheck verify logs --report j"), {"json", "junit"})
        self.assertEqual(offers("beamcheck conform --report "), {"text", "json", "junit"})
        self.assertEqual(offers("beamcheck play --seed 1 l"), {"laser-reflect"})
        self.assertEqual(offers("beamcheck --completion z"), {"zsh"})

    @needs("groff")
    def test_the_man_page_has_every_option_under_its_command(self):
        page = self.write("beamcheck.1", self.beamcheck("--man").stdout)
        text = self.output_of("groff", "-man", "-ww", "-Kutf8", "-Tutf8", "-P-cbou", "-rLL=200n",
                              page)
        _, *parts = re.split(r"(?m)^   beamcheck (\w+) \[OPTION.*", text)
        listed = {command: {"--help", *re.findall(r"(?m)^ {7}(?:-\w, )?(--[\w-]+)", section)}
                  for command, section in zip(parts[::2], parts[1::2])}
        self.assertEqual(listed, self.options())
        for example in re.findall(r"(?m)^  (beamcheck .*)", self.beamcheck("conform", "-h").stdout):
            self.assertIn(example, text)

    def test_bash(self):
        script = self.script("bash")

        def offers(line):
            words = line.split(" ")
            return set(self.output_of("bash", "-c", f"""source {shlex.quote(str(script))}
                COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
                _beamcheck beamcheck {shlex.join([words[-1], words[-2]])}
                echo "${{COMPREPLY[@]}}" """).split())

        self.check_offers(offers)
        self.assertEqual(offers("beamcheck verify --report = cs"), {"csv"})
        self.assertEqual(offers("beamcheck verify --levels "), set())  # Bash then offers files.

    @needs("fish")
    def test_fish(self):
        self.script("fish")
        self.write("levels.json", "")

        def offers(line):
            lines = self.output_of("fish", "-c", f"source completion; complete -C '{line}'")
            # It also offers what holds the word, after what starts with it.
            words = {offer.split("\t")[0] for offer in lines.splitlines()}
            return {word for word in words if word.startswith(line.split(" ")[-1])}

        self.check_offers(offers)
        self.assertEqual(offers("beamcheck serve --levels lev"), {"levels.json"})

    @needs("zsh")
    def test_zsh(self):
        """It completes only in a terminal, so this types a tab there and runs the line."""
        self.script("zsh", "functions/_beamcheck")
        self.write("levels.json", "")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        shell = subprocess.Popen(["zsh", "-f", "-i"], cwd=self.folder, start_new_session=True,
                                 stdin=theirs, stdout=theirs, stderr=theirs,
                                 env={**os.environ, "TERM": "xterm"})
        os.close(theirs)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)

        def typed(keys):
            os.write(ours, keys.encode() + b"\n")
            shown = b""
            while not (ran := re.search(rb"RAN:(.*):END", shown)):
                self.assertTrue(select.select([ours], [], [], 60)[0], shown)
                shown += os.read(ours, 4096)
            return ran[1].decode()

        typed("bindkey -e; fpath=(functions $fpath); autoload compinit; compinit -u -D;"
              'beamcheck() { print "RAN"":$*:END"; }; beamcheck')
        self.assertEqual(typed("beamcheck ver\t--rep\tju\tlev\t"),
                         "verify --report=junit levels.json")
        self.assertEqual(typed("beamcheck --comp\tf\t"), "--completion=fish")
        self.assertEqual(typed("beamcheck play l\t"), "play laser-reflect")
        for command in self.options():
            self.assertEqual(typed(f"beamcheck {command} --hel\t"), f"{command} --help")
