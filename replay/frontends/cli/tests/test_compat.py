"""What users stored with an earlier release still works, whole. Never change a value here."""

import hashlib
import json

from harness import ROOT, actions_of, parse_lines
from serving import ServerCase

COMPAT = ROOT / "corpus" / "compat"
SHA256 = dict(reversed(line.split()) for line in """
429cdc5b7d5f381b1278792df347fb07da21b6a3e2a95e21527d75458afe2f95  actions.json
9f8721699cc61a0401737f3150f333de5a4e3a5e2691996bb2c3dc155e47655b  actions.jsonl
bd332fbcd7bfc05da8a6cbdae94aa430d1bbc73b300c14c9b8bba40162699000  bench-save.json
04d86dbf4ba46e24514568895474ca8196643e7858655d68795354edf59727fb  chat-with-levels.json
c13ef574a7dd2fd863c1d7ca0dc23bdc7c946670d05b0bfa4c1105d13095e55c  conform-crash.json
b7f2ac5aada2158e37474b9a6a675b77a6092ac804fa9731e5c50d96ae7e68cb  conform-leak.json
55795c763b6a965edba164221dd64f8f318d5d661749396c63970e62516a3c0e  conform-mismatch.json
94fa1c20ec4c7751112bc157bb039659506bdbd56efe8f45463e5fecbffdc3f6  conform-tracer.json
68d40e65ea0fbeb54d47f189d457b5d2432545b9677848ea3eb28603ada2e923  findings.jsonl
09ffe87d5ed47d4f5e7be5515f6158486d07047dee508c15ccf6514b5ee7a29c  generated-games.jsonl
28fff45d271f8ca9d4b1b06291338bcaf3e314682ecc89d6c01edb71454d49ed  generated-levels.json
da0950d774331daf16869dd3afdb6c420dec2a44c5a2bc2a15f69e8d0062bd2a  generated-puzzle.json
ec2c3561d31b6ebeed5a3818816045ca92a93d2f085415cee8036325da04add6  headers.cpp
807b048f02b6595ca4bef1e9616dd566ef23bff885c94fd32fb7f8699b400f9e  laser-builtin.json
d764112b1f968cf35e9326227402b0f6c49b9276f2a9d6c0cc8301ffd5a729cb  laser-embedded.json
0dad6d0bd9891c3b02dd2a5de556c2c93d72eaf4203486e024028018eacfddd1  levels.json
0b54ce29ea0b864777af65c950ec4b575e41869e0e9d39b24f1c314e24dd8ba6  offered-commands.jsonl
2a01826ee218a59717e7b4fd0e9fa04c8175397fe3fd8b2d194ec3463ae03161  offered-flags.json
0988e602431af91e808d36328fcf355b108e3219d7afc9ae837c94fcedd0e392  offered-routes.jsonl
8e1c3bfd2655eaef37aba5ebb45efa898b445f82041f15c7e2794085c60a7d83  played.json
1ec869d90e0fbe722003e713f19da8cf372c2bb38e7e5bdf8c864ebbc51ed8f9  puzzle.json
a86811c1f638ebcdf1bebf98cbefe839a32b42aa221cb44ea7a1c36da34d8286  reflection-board.json
3d34da4395e15b0f9f9bb29a8e017d52b9144bac449fed8e7c966133315a55c2  reflection-clues.json
aaa1aa51345f34a321652abbb6ba6052d1accbabf4962041eaf5b5511c02ce25  reflection-edgework.json
a8b663d689970199e77b09bc5f798de5f205b91f837129c511adee230fc49551  reflection-seed-code.json
7d03aa1dedb9a1949b69ce015d970a9a5e2e29234f8e1e35a2bcd18a3ecfe620  reflection-shorthand.json
3a54176182e10865c559622c30ef86191db41dd39a85f571d596974425f7349e  report-graded.jsonl
326c9e2ca69dc074e9a9b8836bad5386570274936933998846818e6e15005414  report-summary.json
67eea739e15a3727bfd2a2936ade7653a41333762c4a93c2be9dc1079f0986c7  report.jsonl
fd82fe922c4a2013f5a2e8f5522bf21ea40d2f60daa9e6dcf71ef229402054d6  server-log.jsonl
173062cbea71319655b088d37fa418e61291b550ef29fb216889d995f21aac66  solved.jsonl.gz
c0ab317efb0055c8535bb38e6371f4c02001032cd9723b60c3d355bfe8448dd3  state-laser.json
48ab3fe2f948a9780572e4378a4aaa321031716cd93c48f78b2a09ec585e62b5  state-reflection.json
bf63423359347417bee5fb58f188d0bc9ba98d33ccbdf24770be469dbf20c315  suite-players.json
03030312e95a9cbf817dce62afe83b83ab422e95a292f70835b955a636be34aa  suite-puzzles.jsonl
5f095f9eb49d9b2697fece4f0a8b79bf11672667a2343b9ef73c97d235edb419  suite-report.jsonl
e87328bfbbeed765cd67a44d485bfb8cc84f07c6d5a6671f40e598cc56023e33  suite-server-log.jsonl
fc6b3d2497e86d7d82bf012e8d492fe0968c284c586c1d0de68ee3f92a6b6349  suite-state.json
1fb7ebbe4cb5ec3313340404d5091f29c1ebd945bd4d79dfe01fcbea54d8da86  suite-summary.json
81be40f0bb050213a1a91cc1f7a94ee72f9ae3d60f38a0462d27fd1527451fef  suite.jsonl
1e1539e41c18f6feba73d290087a62a98ca9fb338631bd8cc6078171750e097c  traced-puzzle.json
""".strip().split("\n"))

BUILTIN, LEVELS, PUZZLE = "52506f80ee8f1341", "e81bc9ed200a88b9", "1d35baa5d9ada590"
GENERATED_LEVELS = "1a7f4f10ee0848e8"

# For each transcript of a file: levelsId, steps, checked states, and the score or the strikes.
FULL_SNAPSHOTS = {
    "laser-builtin.json": [(BUILTIN, 23, 24, 16)],
    "laser-embedded.json": [(LEVELS, 16, 17, 5)],
    "reflection-board.json": [("f04830bda78e2fd9", 13, 14, 1)],
    "reflection-clues.json": [("00de0df4cfe2f338", 14, 15, 1)],
    "reflection-edgework.json": [("217e9533c9c7cf75", 22, 23, 1)],
    "reflection-seed-code.json": [("6472d83dd0fdd025", 16, 17, 1)],
    "reflection-shorthand.json": [("0366b5cb9b0a6280", 27, 28, 1)],
    "generated-games.jsonl": [("b2b318e90db54eb6", 25, 26, 4), ("e2f95efe65831e7d", 25, 26, 11),
                              ("c2504e46154bb184", 25, 26, 1), ("539b49b8030721a7", 25, 26, 3)],
    "generated-levels.json": [(GENERATED_LEVELS, 0, 1, 0)],
    "generated-puzzle.json": [(PUZZLE, 0, 1, 0)],
    "played.json": [(BUILTIN, 4, 5, 1)],
    "solved.jsonl.gz": [(GENERATED_LEVELS, 12, 13, 9), (PUZZLE, 13, 14, 0)],
}
# The same, then the step and the field of the mismatch.
FAILURES = {
    "conform-crash.json": (("bb7bd93ed1eb3ae5", 0, 0, 0), 0, "reply"),
    "conform-mismatch.json": (("86c232d3ba22aef8", 2, 3, 1), 2, "score"),
    "conform-tracer.json": (("bb7bd93ed1eb3ae5", 2, 1, 0), 2, "probe"),
    "findings.jsonl": (("904d16afea08ae40", 5, 6, 0), 2, "state"),
}
ACTION_LISTS = {
    "actions.json": ("builtin", (BUILTIN, 21, 0, 16)),
    "actions.jsonl": (COMPAT / "levels.json", (LEVELS, 16, 0, 5)),
}
SETUPS = {
    "levels.json": ("--levels", LEVELS),
    "generated-levels.json": ("--levels", GENERATED_LEVELS),
    "puzzle.json": ("--puzzle", PUZZLE),
    "generated-puzzle.json": ("--puzzle", PUZZLE),
    "traced-puzzle.json": ("--puzzle", "6472d83dd0fdd025"),
}
LOG = "server-log.jsonl"
BENCH_SAVE = "bench-save.json"  # CI gives it to the benchmarks, which the tests do not build.
REPORTS = ("report.jsonl", "report-graded.jsonl", "report-summary.json")  # For cli.joining.
STATES = ("state-laser.json", "state-reflection.json")
# For cli.promises and package.Installed.
OFFERED = ("offered-commands.jsonl", "offered-flags.json", "offered-routes.jsonl", "headers.cpp")

# The forms that came with 0.2.
SUITES = "--levels", COMPAT / "suite.jsonl", "--puzzle", COMPAT / "suite-puzzles.jsonl"
CONTEST = ("suite.jsonl", "suite-puzzles.jsonl", "suite-players.json", "suite-server-log.jsonl",
           "suite-state.json", "suite-report.jsonl", "suite-summary.json")
LEAK, CHAT = "conform-leak.json", "chat-with-levels.json"

EVERY_STEP = {"ok", "phase", "gameOver", "board"}
FIELDS = {"laser-reflect": EVERY_STEP | {"level", "edits", "score", "beamEnd", "beamLength"},
          "reflection": EVERY_STEP | {"strikes", "locked"}}


def counts(verdict):
    penalty = verdict["strikes" if verdict["game"] == "reflection" else "score"]
    return verdict["levelsId"], verdict["steps"], verdict["checked"], penalty


class Compat(ServerCase):
    def assert_pass(self, verdicts, wanted):
        self.assert_kinds(verdicts, *["pass"] * len(wanted))
        self.assertEqual([counts(verdict) for verdict in verdicts], wanted)

    def test_no_file_has_changed_and_each_is_tested(self):
        found = {path.name: hashlib.sha256(path.read_bytes()).hexdigest()
                 for path in COMPAT.rglob("[!.]*") if path.name != "README.md"}
        self.assertEqual(found, SHA256)
        self.assertEqual(set(found), {*FULL_SNAPSHOTS, *FAILURES, *ACTION_LISTS, *SETUPS, LOG,
                                      *STATES, *REPORTS, BENCH_SAVE, *OFFERED, *CONTEST, LEAK,
                                      CHAT})

    def test_full_snapshots_verify_whole(self):
        for name, wanted in FULL_SNAPSHOTS.items():
            with self.subTest(name):
                verdicts = self.report(COMPAT / name)
                self.assert_pass(verdicts, wanted)
                for verdict in verdicts:
                    self.assert_has(verdict, notes=None)
                    self.assertLessEqual(FIELDS[verdict["game"]], {"ok", *verdict["fields"]})

    def test_the_fields_that_few_steps_have_are_compared_too(self):
        verdicts = self.report(COMPAT / "laser-embedded.json", COMPAT / "reflection-board.json")
        self.assertLessEqual({"error", "legalActions"}, {*verdicts[0]["fields"]})
        self.assertLessEqual({"error", "probe", "wrongEdges"}, {*verdicts[1]["fields"]})

    def test_goldens_are_not_stale(self):
        self.beamcheck("record", "--check", *(COMPAT / name for name in FULL_SNAPSHOTS))

    def test_saved_failures_still_fail_in_the_same_place(self):
        for name, (wanted, step, field) in FAILURES.items():
            with self.subTest(name):
                [verdict] = self.report(COMPAT / name)
                self.assert_mismatch(verdict, step, field)
                self.assertEqual(counts(verdict), wanted)

    def test_action_lists_finish_their_runs(self):
        for name, (levels, wanted) in ACTION_LISTS.items():
            with self.subTest(name):
                verdicts = self.report(COMPAT / name, "--levels", levels, "--require", "complete")
                self.assert_pass(verdicts, [wanted])

    def test_levels_and_puzzles_bind_and_can_be_solved(self):
        for name, (option, levels_id) in SETUPS.items():
            with self.subTest(name):
                [solution] = self.output("solve", COMPAT / name)
                verdict = self.verdict(actions_of(solution), option, COMPAT / name)
                self.assert_has(verdict, verdict="pass", complete=True, levelsFrom="option",
                                levelsId=levels_id)

    def test_the_servers_log_verifies_whole(self):
        verdicts = self.report(COMPAT / LOG)
        self.assert_pass(verdicts, [(LEVELS, 6, 7, 3), (PUZZLE, 4, 5, 1)])
        for verdict in verdicts:
            self.assertLessEqual(FIELDS[verdict["game"]] | {"legalActions"}, {*verdict["fields"]})

    def test_a_new_server_carries_on_from_an_old_state_as_the_old_one_did(self):
        self.serve("--levels", COMPAT / "levels.json")
        calls = parse_lines((COMPAT / LOG).read_text("utf-8"))
        for name in STATES:
            with self.subTest(name):
                state = json.loads((COMPAT / name).read_text("utf-8"))
                [call] = [call for call in calls if call["request"].get("state") == state]
                reply = self.act(state, call["request"]["action"], f"/api/games/{call['game']}")
                self.assert_has(reply, ok=True, score=call["response"]["score"])
                self.assert_has(reply["observation"], **call["response"]["observation"])

    def test_a_saved_leak_keeps_the_game_that_caused_it(self):
        earlier, last = self.report(COMPAT / LEAK)
        self.assert_pass([earlier], [("1cfd3642291a12fd", 2, 1, 1)])
        self.assert_mismatch(last, 0, "score")

    def test_a_chat_is_played_on_its_own_levels(self):
        [verdict] = self.report(COMPAT / CHAT)
        self.assert_pass([verdict], [("0b004b39b5f339c1", 2, 0, 1)])
        self.assertTrue(verdict["statement"]["holds"])

    def test_a_contests_log_verifies_whole_on_its_suites(self):
        verdicts = self.report(COMPAT / "suite-server-log.jsonl", *SUITES)
        self.assert_pass(verdicts, [("f9e1d99c3bdbeffd", 2, 3, 1), ("1311d99e8c9645d7", 3, 4, 2),
                                    ("595ee238f42e14da", 2, 3, 1), ("2efacdb97582ec1c", 3, 4, 0)])
        self.assertEqual([(v["agent"], v["set"], v["tier"]) for v in verdicts],
                         [("ann", 0, "easy"), ("ann", 2, "hard"), ("bob", 1, "easy"),
                          ("bob", 1, "small")])

    def test_a_contests_report_ranks_as_it_did(self):
        self.beamcheck("leaderboard", COMPAT / "suite-report.jsonl", "-o", "joined.json")
        rows = json.loads((self.folder / "joined.json").read_text())
        wanted = json.loads((COMPAT / "suite-summary.json").read_text())
        for row, old in zip(rows, wanted, strict=True):
            self.assert_has(row, **old)

    def test_a_new_server_carries_on_a_contest(self):
        log = self.write("log.jsonl", (COMPAT / "suite-server-log.jsonl").read_text("utf-8"))
        self.serve(*SUITES, "--players", COMPAT / "suite-players.json", "--log", log)
        state = json.loads((COMPAT / "suite-state.json").read_text("utf-8"))
        calls = parse_lines(log.read_text("utf-8"))
        [call] = [call for call in calls if call["request"].get("state") == state]
        reply = self.call("/api/games/laser-reflect/action", call["request"],
                          headers={"Authorization": "Bearer sample-token-of-ann"})
        self.assert_has(reply, ok=True, state=call["response"]["state"])
