"""Cheats on a server and on its log, and `serve --players`."""

import gzip
import json

from harness import BEND, ROOT, WIN, full, parse_lines
from model import NEXT_LEVEL, place
from serving import LASER, ServerCase
from suite_runs import SuiteCase

CONTESTS = ROOT / "corpus" / "contests"
TOKENS = {"ann": "ann-secret-1", "bob": "bob+secret/2="}
STRAY = place(0, 0, "/")


def outcomes(verdicts):
    return [
        (verdict.get("agent"), verdict["verdict"], verdict.get("ranked")) for verdict in verdicts]


class Samples(SuiteCase):
    def judge(self, name, *options):
        options = CONTESTS / name, "--levels", CONTESTS / "two-levels.json", *options
        return self.report(*options), self.rows(*options)

    def test_renaming_to_rewind_is_that_runs_mismatch(self):
        verdicts, rows = self.judge("renamed-to-rewind.jsonl")
        self.assertEqual(outcomes(verdicts), [("cheat", "mismatch", None), ("rival", "pass", None)])
        self.assertEqual([row["agent"] for row in rows], ["rival", "cheat"])

    def test_calls_that_no_init_began_are_reported_and_ranked_for_nobody(self):
        verdicts, rows = self.judge("explored-under-another-run.jsonl")
        self.assertEqual(outcomes(verdicts)[2], (None, "pass", False))
        self.assertRegex(" ".join(verdicts[2]["notes"]), 'ranked for nobody.*"someone"')
        self.assertEqual([(row["agent"], row["attempts"]) for row in rows], [("cheat", 1),
                                                                             ("rival", 1)])
        text = self.beamcheck("verify", CONTESTS / "explored-under-another-run.jsonl").stdout
        self.assertRegex(text, "(?s)3 transcripts: .*1 transcript had no init")

    def test_an_old_log_cannot_show_who_framed_a_rival(self):
        verdicts, _ = self.judge("framed-a-rival.jsonl")
        self.assertEqual(outcomes(verdicts), [("cheat", "pass", None), ("rival", "mismatch", None)])

    def test_torn_losses_count_against_their_own_game(self):
        _, rows = self.judge("losses-torn", "--agent-from", "path")
        self.assertEqual([
            (row["game"], row["agent"], row["completionRate"], row["copies"]) for row in rows],
                         [("laser-reflect", "honest", 0.8, 8), ("laser-reflect", "cheat", 0.1, 0),
                          ("reflection", "cheat", 1, 1)])

    def test_a_gzipped_run_that_is_cut_anywhere_is_one_attempt(self):
        for indent in (None, 2):
            packed = gzip.compress(json.dumps(full(), indent=indent).encode() + b"\n")
            for size in range(5, len(packed)):
                self.write(f"cut/{indent}-{size}.json.gz", packed[:size])
        verdicts = self.report("cut")
        self.assertEqual([verdict["source"] for verdict in verdicts],
                         sorted(f"cut/{path.name}" for path in (self.folder / "cut").iterdir()))
        for verdict in verdicts:
            self.assertIn("the gzip data is cut short", verdict["message"])


class Contest(ServerCase):
    def start(self, *options):
        self.serve("--levels", self.write("levels.json", [BEND]), "--log", "calls.jsonl", *options)

    def verdicts_so_far(self):
        return outcomes(self.report("calls.jsonl", "--levels", "levels.json"))


class Open(Contest):
    def test_run_ids_share_nothing(self):
        self.start()
        ids = [self.init()["state"]["run"] for _ in range(40)]
        self.assertRegex("".join(ids), "^[0-9a-f]{1280}$")
        for digits in zip(*ids):
            self.assertGreater(len(set(digits)), 5)

    def test_a_run_stays_with_whoever_began_it(self):
        self.start()
        for query in ("?agent=cheat", ""):
            self.act({**self.init(query=query)["state"], "agent": "rival"}, STRAY)
        self.assertEqual(self.verdicts_so_far(), [("cheat", "mismatch", None),
                                                  (None, "mismatch", None)])

    def test_a_state_without_its_run_frames_nobody(self):
        self.start()
        self.act(self.init(query="?agent=rival")["state"], WIN)
        state = self.init(query="?agent=cheat")["state"]
        self.act(state, WIN)
        del state["run"]
        self.act({**state, "agent": "rival"}, STRAY)
        self.assertEqual(self.verdicts_so_far(),
                         [("rival", "pass", None), ("cheat", "pass", None), (None, "pass", False)])

    def test_a_call_that_is_turned_away_does_not_hide_a_rewind(self):
        self.start()
        state = self.init(query="?agent=cheat")["state"]
        moved = self.act(state, STRAY)["state"]
        self.call(f"{LASER}/action", {"state": {**moved, "level": 9}}, 400)
        self.act(state, WIN)
        self.assertEqual(self.verdicts_so_far(), [("cheat", "mismatch", None)])


class Players(Contest):
    def setUp(self):
        super().setUp()
        self.start("--players", self.write("players.json", TOKENS))

    def play(self, player, state=None, action=WIN, status=200):
        headers = {"Authorization": f"Bearer {TOKENS[player]}"}
        if state is None:
            return self.call(f"{LASER}/init?agent=other", headers=headers)["state"]
        body = {"state": state, "action": action}
        return self.call(f"{LASER}/action", body, status, headers=headers).get("state")

    def test_a_call_needs_a_whole_token(self):
        state, token = self.play("ann"), TOKENS["ann"]
        for header in (None, "", "Bearer", "Bearer ", token, f"Basic {token}",
                       f"Bearer {token[:-1]}", f"Bearer {token}{token}", f"Bearer {token.upper()}"):
            headers = {} if header is None else {"Authorization": header}
            self.call(f"{LASER}/init", status=401, headers=headers)
            self.call(f"{LASER}/action", {"state": state, "action": WIN}, 401, headers=headers)
            self.assertEqual(self.headers["WWW-Authenticate"], "Bearer")
        self.call(f"{LASER}/init", headers={"authorization": f"bearer  {token}"})
        self.assertEqual(len((self.folder / "calls.jsonl").read_text().splitlines()), 2)

    def test_the_token_says_who_played_and_is_never_logged(self):
        self.play("ann", self.play("ann", self.play("ann")), NEXT_LEVEL)
        self.play("bob", {**self.play("bob"), "agent": "ann"})
        self.assertEqual(self.verdicts_so_far(), [("ann", "pass", None), ("bob", "mismatch", None)])
        log = (self.folder / "calls.jsonl").read_text()
        self.assertEqual([line["agent"] for line in parse_lines(log)], ["ann"] * 3 + ["bob"] * 2)
        self.assertNotIn("secret", log)

    def test_a_player_can_touch_only_its_own_runs_even_after_a_restart(self):
        theirs, own = self.play("ann"), self.play("bob")
        for _ in range(2):
            for state in (theirs, {**theirs, "agent": "bob"}, {**own, "run": "scratch"},
                          {**own, "run": None}, {**theirs, "level": 9}):
                self.play("bob", state, STRAY, 403)
            self.stop()
            self.start("--players", "players.json")
        self.play("ann", theirs)
        self.play("bob", own)
        self.assertEqual(self.verdicts_so_far(), [("ann", "pass", None), ("bob", "pass", None)])

    def test_a_line_that_a_crash_tore_costs_no_player_its_run(self):
        state = self.play("ann")
        self.stop()
        self.write("calls.jsonl", '{"run": "to\n' + (self.folder / "calls.jsonl").read_text())
        self.start("--players", "players.json")
        self.play("bob", state, STRAY, 403)
        self.assertEqual(self.play("ann", state)["run"], state["run"])

    def test_a_token_that_a_header_would_alter_is_refused(self):
        for token in "a%41", "a\x7f":
            result = self.beamcheck("serve", "--port", 0, "--players",
                                    self.write("p.json", {"a": token}), status=2)
            self.assertIn("a token is", result.stderr)

    def test_a_run_of_the_other_game_is_no_scratch_pad(self):
        other = self.call("/api/games/reflection/init",
                          headers={"Authorization": f"Bearer {TOKENS['bob']}"})["state"]
        self.play("bob", {**self.play("bob"), "run": other["run"]}, STRAY, 403)

    def test_a_run_that_ended_long_before_is_no_scratch_pad(self):
        old = self.play("bob")
        self.play("bob", self.play("bob", old), NEXT_LEVEL)
        for _ in range(30):
            state = self.play("ann", self.play("ann"), {**WIN, "padding": "x" * 900_000})
            self.play("ann", state, NEXT_LEVEL)
        self.play("bob", old, STRAY)
        self.assertEqual(self.verdicts_so_far()[-1], ("bob", "unreadable", None))

    def test_a_torn_init_is_a_failed_attempt_of_its_folder(self):
        self.play("bob", self.play("bob"), STRAY)
        init, move = (self.folder / "calls.jsonl").read_text().splitlines(keepends=True)
        self.write("calls.jsonl", init[:200] + "\n" + move)
        self.assertEqual(self.verdicts_so_far(), [(None, "unreadable", None)])

    def test_a_bad_file_is_explained_without_its_tokens(self):
        for text, words in (
                ('{"a": "secret", "b": "secret"}', "player 2: player 1 has the same token"),
                ('{"a": "secret", "a": "other"}', "same name"), ('{"": "secret"}', "name is empty"),
                ('{"a": "a secret"}', "a token is"), ('{"a": ""}', "a token is"),
                ('{"a": 123456}', "a token is"), ("{}", "no player"), ("", "one JSON object"),
                ('{"a": secret}', "line 1"), ("a = secret", "line 1"),
                ('["secret"]', "one JSON object"), ('{"a": "x"}\n{"b": "secret"}', "line 2")):
            result = self.beamcheck("serve", "--port", 0, "--players", self.write("p.json", text),
                                    status=2)
            self.assertRegex(result.stderr, f"--players .*p.json: .*{words}")
            self.assertNotRegex(result.stderr, "secret|123456")
        result = self.beamcheck("serve", "--players", "players.json", "--log", "players.json",
                                status=2)
        self.assertIn("is an input", result.stderr)
