"""HAR captures."""

import base64
import json

from test_exchanges import SOLVED, LogCase, game, interleave

API = "https://games.example/api/games/laser-reflect"


def entry(second, method, url, sent=None, received=None):
    request = {"method": method, "url": url}
    if sent is not None:
        request["postData"] = {"text": json.dumps(sent)}
    return {"startedDateTime": f"2026-01-02T03:00:{second:02}.000Z", "request": request,
            "response": {"status": 200, "content": {"text": json.dumps(received)}}}


def entries(calls):
    return [entry(second, "POST", f"{API}/action", call["request"], call["response"])
            if call["request"] else entry(second, "GET", f"{API}/init?agent=a%20b", None,
                                          call["response"])
            for second, call in enumerate(calls)]


def har(captured, **options):
    return json.dumps({"log": {"version": "1.2", "pages": [{"id": "]"}], "entries": captured,
                               "comment": "}"}}, **options)


class Har(LogCase):
    def test_any_layout_gives_the_same_result(self):
        captured = entries(game())
        for text in [har(captured), har(captured, indent=2), har(captured, indent=0),
                     json.dumps({"mine": 1, "log": {"entries": captured}}), json.dumps(captured)]:
            self.assert_has(self.only([text]), **SOLVED, checked=7, agent="a b")

    def test_entries_go_by_time_in_any_zone(self):
        captured = entries(game())
        captured[2]["startedDateTime"] = "2026-01-01T21:30:02-05:30"
        captured[3]["startedDateTime"] = "2026-01-02T04:00:02.0001+01:00"
        self.assert_has(self.only([har(captured[::-1])]), **SOLVED)

    def test_entries_at_one_instant_keep_their_order(self):
        calls = [call for token in range(8) for call in game(token=f"t{token}")]
        captured = [{**one, "startedDateTime": "2026-01-02T03:00:00Z"} for one in entries(calls)]
        self.assert_kinds(self.runs([har(captured)]), *["pass"] * 8)

    def test_an_entry_lost_from_a_file_out_of_order_may_be_any_runs(self):
        captured = entries(game(token="a") + game(token="b"))
        in_order = self.runs([har([*captured, {"request": 7}])])
        self.assert_kinds(in_order, "pass", "pass", "unreadable")
        shuffled = self.runs([har([*captured[7:], {"request": 7}, *captured[:7]])])
        self.assertEqual({verdict["verdict"] for verdict in shuffled}, {"unreadable"})

    def test_a_time_may_take_any_iso_form(self):
        for time in ("2026-01-02 03:00:02", "20260102t040002,5+01", "2026-01-02T03:00:02z"):
            captured = entries(game())
            captured[2]["startedDateTime"] = time
            self.assert_has(self.only([har(captured[::-1])]), **SOLVED)

    def test_a_time_that_is_none_keeps_the_files_order(self):
        for time in ("2026-13-02T03:00:09Z", "2026-01-02T03:00", "2026-01-02T03:00:09 PM", "-"):
            captured = entries(game())
            captured[2]["startedDateTime"] = time
            verdict = self.only([har(captured)])
            self.assert_has(verdict, **SOLVED)
            self.assertIn("order", " ".join(verdict["notes"]))

    def test_the_agent_comes_from_the_query(self):
        for query, agent in (("seed=1&agents=x&agent=a+b#c", "a b"), ("agent=1%zz%2", "1%zz%2")):
            captured = entries(game())
            captured[0]["request"]["url"] = f"{API}/init?{query}"
            self.assert_has(self.only([har(captured)]), agent=agent)

    def test_base64_may_be_wrapped_or_url_safe_but_not_damaged(self):
        def encoded(encode):
            captured = entries(game())
            content = captured[1]["response"]["content"]
            text = content["text"][:-1] + ', "mine": "~~~~???>>>"}'
            content.update(encoding="base64", text=encode(text.encode()).decode())
            return har(captured)

        for encode in (base64.encodebytes, base64.urlsafe_b64encode,
                       lambda raw: base64.encodebytes(raw).replace(b"\n", b" \r\n")):
            self.assert_has(self.only([encoded(encode)]), **SOLVED, checked=7)
        for stray in (b"!", b"{"):
            damaged = encoded(lambda raw: stray + base64.b64encode(raw))
            self.assert_has(self.only([damaged]), verdict="unreadable")

    def test_base64_and_other_traffic(self):
        captured = entries(game())
        for content in (each["response"]["content"] for each in captured):
            content.update(encoding="base64",
                           text=base64.encodebytes(content["text"].encode()).decode())
        captured[3:3] = [entry(2, "OPTIONS", f"{API}/action"),
                         entry(2, "POST", "https://ads.example/action", {"action": "click"}),
                         entry(2, "GET", "https://games.example/api/games/chess/init")]
        verdict = self.only([har(captured)])
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, "other traffic: 3")

    def test_missing_bodies_and_missing_moves_are_unreadable(self):
        for index, side, key in [(0, "response", "content"), (1, "response", "content"),
                                 (6, "request", "postData")]:
            captured = entries(game())
            del captured[index][side][key]["text"]
            self.assert_refused(self.bound([har(captured)]), f"lacks its {side} body")
        for captured in [], [entry(0, "GET", "https://games.example/")], entries(game()[:1]):
            self.assert_refused(self.bound([har(captured)]), "no moves")

    def test_games_are_told_apart_and_rewinds_found(self):
        honest, rewound = game(token="a"), game(token="b")
        rewound[3]["request"]["state"]["n"] = 0
        self.assert_kinds(self.runs([har(entries(interleave(honest, rewound)))]),
                          "pass", "mismatch")

    def test_a_cached_init_still_starts_a_game(self):
        captured = entries(game() + game())
        captured[7]["response"]["status"] = 304
        self.assert_kinds(self.runs([har(captured)]), "pass", "pass")

    def test_a_refused_init_is_skipped_with_a_note(self):
        calls = game()
        refused = {"request": {}, "response": {"ok": False, "reason": "Too many games."}}
        verdict = self.only([har(entries([refused, *calls]))])
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, "init that was refused")

    def test_a_url_need_not_name_the_game(self):
        captured = entries(game(token="a") + game(token="b"))
        for each in captured[7:]:
            each["request"]["url"] = each["request"]["url"].replace(API, "https://mine.example/v1")
        self.assert_kinds(self.runs([har(captured)]), "pass", "pass")

    def test_a_document_without_entries_is_not_passed_over(self):
        other = {"log": {"text": "mine"}, "steps": []}
        self.assert_kinds(self.runs([har(entries(game())), other]), "pass", "unreadable")

    def test_a_body_that_is_no_reply_is_unreadable(self):
        calls = game()
        calls[2]["response"] = {"data": calls[2]["response"]}
        self.assert_refused(self.bound([har(entries(calls))]), "--field")

    def test_a_games_name_may_be_spelt_loosely(self):
        text = har(entries(game())).replace("laser-reflect", "Laser_Reflect")
        self.assert_has(self.only([text]), **SOLVED)

    def test_a_torn_file_never_passes(self):
        text = har(entries(game() + game()), indent=1)
        self.assert_kinds(self.runs([text[:len(text) * 3 // 4]]), "pass", "unreadable")
        for damaged in text[:-2], text.replace('"comment": "}"', '"entries": [{}]'):
            self.assert_kinds(self.runs([damaged]), "pass", "pass", "unreadable")

    def test_the_size_limit_is_for_each_entry(self):
        picture = entry(0, "GET", "https://games.example/big.png", None, "x" * (23 << 20))
        self.assert_has(self.only([har([picture] * 3 + entries(game()))]), **SOLVED)

    def test_a_long_list_of_pages_does_not_limit_the_size_of_the_file(self):
        pages = [{"id": f"page_{number}", "title": "x" * 1000} for number in range(1000)]
        picture = json.dumps(entry(0, "GET", "https://games.example/big.png", None, "x" * 2**20))
        captured = ",".join([picture] * 65 + [json.dumps(one) for one in entries(game())])
        text = f'{{"log": {{"pages": {json.dumps(pages)}, "entries": [{captured}]}}}}'
        [verdict] = self.report(self.write("game.har", text))
        self.assert_has(verdict, **SOLVED)
