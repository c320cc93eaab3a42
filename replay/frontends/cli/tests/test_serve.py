"""`serve` over HTTP: the games, held to the independent models, and the states that it refuses."""

import json
import random

import model
import reflection_model
from harness import BEND, WIN, splice
from model import NEXT_LEVEL, place, remove, rotate
from reflection_model import SUBMIT, hold, probe, tap, taps_for
from serving import LASER, REFLECTION, ServerCase

LIT = {**BEND, "source": {"row": 0, "col": -1, "dir": "right"}}
LEVELS = [BEND, LIT, BEND]


class Games(ServerCase):
    def setUp(self):
        super().setUp()
        self.serve("--levels", self.write("levels.json", LEVELS))

    def follow(self, url, reply, game, actions, shown):
        self.assertEqual(reply["observation"], {**game.snapshot(), **shown()})
        self.assertEqual(list(reply), ["state", "observation", "legalActions", "spec", "score",
                                       "gameOver"])
        state = reply["state"]
        for action in actions:
            wanted, reply = game.step(action), self.act(state, action, url)
            self.assertEqual(reply.pop("legalActions"), game.legal_actions())
            if wanted["ok"]:
                state = reply.pop("state")
                self.assertEqual(reply, {
                    "ok": True, "observation": {**wanted, **shown()},
                    "score": wanted.get("score", wanted.get("strikes")),
                    "gameOver": wanted["gameOver"]})
            else:
                self.assertTrue(reply.pop("reason"))
                self.assertEqual(reply, {"ok": False, "error": wanted["error"]})
        self.assertTrue(game.snapshot()["gameOver"])

    def test_the_list_of_games_leads_to_both(self):
        games = self.call("/api/games")["games"]
        self.assertEqual([(game["id"], game["init"], game["action"]) for game in games],
                         [(url.split("/")[-1], f"{self.url}{url}/init", f"{self.url}{url}/action")
                          for url in (LASER, REFLECTION)])
        for game, name in zip(games, ("Laser Reflect", "Reflection")):
            self.assert_has(game, slug=game["id"], name=name, initUrl=game["init"],
                            actionUrl=game["action"])
            self.assertEqual(self.call(game["docsUrl"].removeprefix(self.url)),
                             self.call(game["initUrl"].removeprefix(self.url))["spec"])
        self.assertEqual(self.call("/api/games/")["games"], games)
        self.call("/api/games", status=405, method="DELETE")

    def test_laser_reflect_follows_the_model(self):
        game = model.Game(LEVELS)
        actions = [NEXT_LEVEL, place(0, 0, "\\"), rotate(0, 0), remove(0, 0), None, {"type": 3},
                   place(2, 3, "/"), place(10 ** 30, 0, "/"), WIN, WIN, NEXT_LEVEL, NEXT_LEVEL,
                   place(2, 2, "\\"), rotate(2, 2), NEXT_LEVEL, NEXT_LEVEL]
        self.follow(LASER, self.init(), game, actions,
                    lambda: {key: LEVELS[game.index][key] for key in ("source", "target")})

    def test_reflection_follows_the_model_on_the_puzzle_of_its_seed(self):
        puzzle = self.output("generate", "reflection", "--seed", 7)[0]["puzzle"]
        game, choices = reflection_model.Game(puzzle), random.Random(1)
        cells = [(row, col) for row in range(6) for col in range(5)]
        actions = [choices.choice([tap(*cell, choices.randrange(10)), hold(*cell), SUBMIT])
                   for cell in choices.choices(cells, k=60)]
        actions += [{"type": "reset"}, *taps_for(puzzle["board"]), SUBMIT, probe("TA"), SUBMIT]
        self.follow(REFLECTION, self.init(REFLECTION, "?seed=7"), game, actions,
                    lambda: {key: puzzle[key] for key in ("clues", "warps", "icons")})

    def test_a_reflection_state_holds_no_answer(self):
        state = self.init(REFLECTION, "?seed=7&agent=a%22b")["state"]
        self.assertEqual(set(state), {"game", "agent", "icons", "clues", "warps", "phase",
                                      "strikes", "locked", "board"})
        self.assertEqual((state["agent"], set("".join(state["board"]))), ('a"b', set(".@")))

    def test_the_seed_changes_only_reflection(self):
        self.assertEqual(self.init(LASER, "?seed=1"), self.init(LASER, "?seed=2"))
        self.assertNotEqual(self.init(REFLECTION, "?seed=1"), self.init(REFLECTION, "?seed=2"))
        for query in ("seed=x", "seed=-1", "seed=1.5", f"seed={2 ** 64}", "seed=1&seed=2",
                      "agent=%FF", "agent=" + "a" * 257):
            reply = self.call(f"{REFLECTION}/init?{query}", status=400)
            self.assertIn(query.split("=")[0], reply["reason"])

    def test_the_spec_describes_every_legal_action(self):
        for game in (LASER, REFLECTION):
            reply = self.init(game)
            self.assertEqual(list(reply["spec"])[:4], ["goal", "scoring", "rules", "actionSchema"])
            required = {schema["properties"]["type"]["const"]: schema["required"]
                        for schema in reply["spec"]["actionSchema"]["oneOf"]}
            for action in reply["legalActions"]:
                self.assertEqual(list(action), required[action["type"]])

    def assert_refused(self, game, *cases):
        state = self.init(game)["state"]
        needed = [({key: None}, key) for key in state]
        odd = [({key: value}, "state") for key in state for value in ({"a": 1}, -1, 2 ** 70, 0.5)]
        for change, words in (*cases, *needed, *odd, ({"extra": 1}, "extra"), ({"run": 1}, "run"),
                              ({"agent": "a" * 999}, "agent"), ({"phase": "won"}, "phase")):
            with self.subTest(change=str(change)[:200]):
                self.assertIn(words, self.act({**state, **change}, SUBMIT, game, 400)["reason"])
        self.act(state, SUBMIT, game)

    def test_an_impossible_laser_state_is_refused(self):
        self.assert_refused(
            LASER, ({"game": "reflection"}, "state.game"), ({"level": 3}, "0 to 2"),
            ({"phase": "solved"}, "beam"), ({"score": 4}, "sum"), ({"edits": 1}, "0 mirrors"),
            ({"board": ["..T.", "....", "...."]}, "row 2, col 3"), ({"board": []}, "rows 0 to 2"),
            ({"board": ["..T.", "", "...#"]}, "length"), ({"board": ["."] * 99999}, "larger"),
            ({"level": 2, "score": 2 ** 31 - 1}, "1000000000"))

    def test_an_impossible_reflection_state_is_refused(self):
        state = self.init(REFLECTION)["state"]
        self.assert_refused(
            REFLECTION, ({"phase": "disarmed"}, "clues"), ({"locked": state["warps"]}, "locked"),
            ({"locked": [[5, 0]]}, "locked"), ({"warps": []}, "warps"),
            ({"board": ["....."] * 5}, "warps"), ({"icons": "/" * 26}, "icons"),
            ({"clues": {side: ["G4"] * 4 for side in state["clues"]}}, "size"))

    def test_a_body_that_is_not_valid_is_refused(self):
        body = {"state": self.init()["state"], "action": "@"}
        for text, words in (("", "JSON"), ("{", "JSON"), (b'"\xff"', "JSON"), ("[]", "an array"),
                            ("{}", "state"), ('{"state": 1}', "object"), ("[" * 10 ** 6, "deep"),
                            (splice(body, "[" * 64 + "]" * 64), "deep"),
                            (splice(body, '{"type": 1, "type": 2}'), "twice"),
                            (splice(body, '1, "state": {}'), "twice")):
            self.assertIn(words, self.call(f"{LASER}/action", text, 400)["reason"])
        self.assertTrue(self.call(f"{LASER}/action", splice(body, json.dumps(WIN)))["ok"])
