"""`verify`, `iter_verify` and `leaderboard` say what the program says."""

import gzip
import io
import json
import multiprocessing
import os
import pickle
import random
import subprocess

import numpy as np
import pandas
import pytest
from anthropic.types import Message
from inspect_ai.log import read_eval_log
from openai.types.chat import ChatCompletionMessage

import beamcheck
from support import BEND, BIN, CORPUS, ENDLESS, NEXT_LEVEL, place, program, python

FOLDERS = ["agents", "clients", "formats", "golden", "logs", "reading"]
RUN = {"levels": [BEND], "steps": [{"action": place(2, 2), "expect": {"score": 1}},
                                   {"action": NEXT_LEVEL, "expect": {"gameOver": True}}]}
FORGED = json.loads(json.dumps(RUN).replace('"score": 1', '"score": 0'))


@pytest.mark.parametrize("folder", FOLDERS)
def test_verdicts_and_the_leaderboard_are_the_programs(folder, tmp_path):
    summary = tmp_path / "summary.json"
    lines = program("verify", CORPUS / folder, "--grade", "--report", "json", "--summary", summary)
    verdicts = beamcheck.verify(CORPUS / folder, grade=True)

    def without_words(line):  # They name options as their caller spells them.
        return {**line, "message": "message" in line, "notes": len(line.get("notes", []))}

    assert [without_words(found.to_dict()) for found in verdicts] == [*map(without_words, lines)]
    assert list(beamcheck.iter_verify(CORPUS / folder, grade=True, jobs=1)) == verdicts
    for given in (verdicts, iter(verdicts), pickle.loads(pickle.dumps(verdicts))):
        assert beamcheck.leaderboard(given) == json.loads(summary.read_text())
    assert beamcheck.leaderboard(CORPUS / folder) == json.loads(summary.read_text())


def test_every_kind_of_source(tmp_path):
    text = json.dumps(RUN)
    path = tmp_path / os.fsdecode(b"[odd] \xff.json")
    path.write_text(text)
    sources = [RUN, text, text.encode(), bytearray(text.encode()), text.encode("utf-16"),
               "\ufeff" + json.dumps(RUN, indent=1).replace("\n", "\r\n"),
               gzip.compress(text.encode()), io.StringIO(text), io.BytesIO(text.encode()), path,
               str(path), tmp_path, [RUN], tmp_path.glob("*.json")]
    for source in sources:
        [found] = beamcheck.verify(source)
        assert (found.verdict, found.checked) == ("pass", 2)
    mixed = beamcheck.verify([path, FORGED, [place(0, 0)]])
    assert [(found.verdict, found.source) for found in mixed[1:]] == [("mismatch", "<item 1>"),
                                                                      ("pass", "<item 2>")]


def test_numpy_numbers_are_numbers():
    moves = [place(np.int64(2), np.uint8(2))]
    assert beamcheck.verify(moves, levels=BEND)[0].score == 1


def test_every_form_of_levels_binds(tmp_path):
    made = beamcheck.generate("laser-reflect", seed=3)
    (tmp_path / "exam.json").write_text(json.dumps(made[0]))
    for levels in (made, made[0], made[0]["levels"], made[0]["levels"][0], json.dumps(made[0]),
                   tmp_path / "exam.json", "builtin"):
        assert beamcheck.verify(RUN, levels=levels)[0].mismatch["field"] == "levels"
        assert beamcheck.verify(made, levels=levels)[0].passed == (levels != "builtin")


def reply_to_bend(score):
    return json.dumps({"ok": True, "score": score, "gameOver": False})


def openai_chat(score):
    call = {"id": "c", "type": "function",
            "function": {"name": "act", "arguments": json.dumps({"action": place(2, 2)})}}
    return [{"role": "user", "content": "Play."},
            ChatCompletionMessage(role="assistant", tool_calls=[call]),
            {"role": "tool", "tool_call_id": "c", "content": reply_to_bend(score)}]


def anthropic_chat(score):
    message = Message(id="m", type="message", role="assistant", model="mock",
                      usage={"input_tokens": 1, "output_tokens": 1},
                      content=[{"type": "tool_use", "id": "c", "name": "act",
                                "input": place(2, 2)}])
    result = {"type": "tool_result", "tool_use_id": "c", "content": reply_to_bend(score)}
    return [{"role": "user", "content": "Play."}, {"role": "assistant", "content": message.content},
            {"role": "user", "content": [result]}]


@pytest.mark.parametrize("chat", [openai_chat, anthropic_chat])
def test_an_sdks_own_messages(chat):
    honest, forged = beamcheck.verify([chat(1), chat(0)], levels=[BEND])
    assert (honest.verdict, honest.checked, honest.score) == ("pass", 1, 1)
    assert forged.mismatch["field"] == "score"
    assert beamcheck.verify({"messages": chat(1), "levels": [BEND]})[0].passed


def test_inspects_own_objects():
    path = min(CORPUS.glob("clients/**/*.eval"))
    log = read_eval_log(path)

    def results(source):
        return sorted((found.verdict, found.steps, found.checked, found.score)
                      for found in beamcheck.verify(source, levels="builtin"))

    assert results(log) == results(log.samples) == results(path)
    assert results([sample.messages for sample in log.samples]) == results(path)


def test_a_verdict_prints_and_goes_into_a_frame():
    verdicts = beamcheck.verify([RUN, FORGED, {"steps": "x"}])
    assert [bool(found) for found in verdicts] == [True, False, False]
    assert "score: claimed 0, actual 1" in str(verdicts[1]) and "record" not in str(verdicts[1])
    assert repr(verdicts[0]).startswith("<Verdict pass <memory>:1: 2 steps")
    assert (verdicts[2].score, verdicts[2].complete, verdicts[2].game) == (None, False, None)
    frame = pandas.DataFrame(verdicts)
    assert list(frame.verdict) == ["pass", "mismatch", "unreadable"]
    assert list(pandas.json_normalize([found.to_dict() for found in verdicts]).steps) == [2, 2, 0]


def test_options():
    assert beamcheck.verify(RUN, require="legal,optimal")[0].passed
    assert beamcheck.verify({**RUN, "steps": RUN["steps"][:1]},
                            require=["complete"])[0].verdict == "unmet"
    assert beamcheck.verify(RUN, format="har")[0].verdict == "unreadable"
    assert beamcheck.verify(openai_chat(0), levels=BEND, ignore="score")[0].passed
    assert len(beamcheck.verify(CORPUS / "agents", exclude="forger*")) + 1 == len(
        beamcheck.verify(CORPUS / "agents"))


@pytest.mark.parametrize("source, options, kind, words", [
    (None, {}, TypeError, "not None"),
    ([object()], {}, TypeError, "type object"),
    ("no/such.json", {}, FileNotFoundError, "no/such.json"),
    (RUN, {"levels": "no/such.json"}, FileNotFoundError, "no/such.json"),
    (RUN, {"levels": [{"grid": ["x"]}]}, ValueError, 'levels=.*"source" is missing'),
    (RUN, {"puzzle": [BEND]}, ValueError, "holds no puzzle"),
    (RUN, {"require": "legl"}, ValueError, "require: .*legl"),
    (RUN, {"format": "nope"}, ValueError, "`format`: expected one of"),
    (RUN, {"format": 3}, TypeError, "format: expected a str"),
    (pandas.DataFrame([RUN]), {}, TypeError, "a frame's column"),
    (RUN, {"ignore": ["scor"]}, ValueError, 'did you mean "score"'),
    (RUN, {"jobs": -1}, ValueError, "jobs"),
])
def test_bad_arguments(source, options, kind, words):
    for call in (beamcheck.verify, beamcheck.iter_verify):
        with pytest.raises(kind, match=words):
            call(source, **options)


def test_a_suite_is_a_list_of_sets_in_any_form_or_a_file(tmp_path):
    suite = (beamcheck.generate("laser-reflect", count=3, par=range(1, 3), size="4-6", tier="easy")
             + beamcheck.generate("laser-reflect", seed=1, count=2, par=3, tier="hard"))
    runs = beamcheck.solve(suite[1:4])
    path = tmp_path / "suite.jsonl"
    path.write_text("".join(json.dumps(one) + "\n" for one in suite))
    for levels in (suite, path):
        verdicts = beamcheck.verify(runs, levels=levels)
        assert [(found.set, found.tier) for found in verdicts] == [(1, "easy"), (2, "easy"),
                                                                   (3, "hard")]
        [row] = beamcheck.leaderboard(pickle.loads(pickle.dumps(verdicts)))
        assert (row["completionRate"], row["tiers"]["hard"]["completionRate"]) == (0.6, 0.5)
    plain = beamcheck.verify(runs, levels=[one["levels"] for one in suite])
    assert [found.set for found in plain] == [1, 2, 3]
    with pytest.raises(ValueError, match="suite"):
        beamcheck.leaderboard([*verdicts, *plain])
    assert beamcheck.Game(levels=path, seed=8).transcript()["levels"] == suite[3]["levels"]


def test_the_leaderboards_bad_arguments():
    verdicts = beamcheck.verify(RUN)
    assert beamcheck.leaderboard([]) == []
    assert beamcheck.leaderboard([place(0, 0)])[0]["agent"] == "-"
    with pytest.raises(TypeError, match="levels: .*already"):
        beamcheck.leaderboard(verdicts, levels="builtin")
    with pytest.raises(TypeError, match="dict"):
        beamcheck.leaderboard([*verdicts, RUN])
    with pytest.raises(ValueError, match="agent_from"):
        beamcheck.leaderboard(verdicts, agent_from="folder")


@pytest.mark.parametrize("source", [b"", [], {}, "{torn", b"\xff\x00\xfe", b"PK\x03\x04",
                                    b"\x1f\x8b", "[" * 100_000 + '"', '"\ud800'],
                         ids=lambda source: ascii(source)[:12])
def test_a_bad_log_is_unreadable(source):
    [verdict] = beamcheck.verify(source)
    assert verdict.verdict == "unreadable" and verdict.message and str(verdict)


def test_damaged_logs_all_get_verdicts_that_can_be_shown_and_ranked():
    choices = random.Random(1)
    paths = [path for path in sorted(CORPUS.glob("formats/*")) if path.is_file()]
    for _ in range(400):
        content = bytearray(choices.choice(paths).read_bytes()[:20_000])
        for _ in range(3):
            content[choices.randrange(len(content))] = choices.randrange(256)
        verdicts = beamcheck.verify(content, grade=True)
        assert verdicts and all(str(found) and repr(found) for found in verdicts)
        assert sum(row["attempts"] for row in beamcheck.leaderboard(verdicts)) == len(verdicts)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes(method):
    paths = sorted((CORPUS / "agents").glob("*.gz"))
    expected = [beamcheck.verify(path) for path in paths]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(beamcheck.verify, paths).get(120) == expected


def test_a_child_may_verify_whenever_it_was_forked(tmp_path):
    # About one fork in a hundred catches another thread in a lock of oneTBB's.
    (tmp_path / "run.json").write_text('{"steps": []}')
    script = """if True:
        import beamcheck, os, signal, sys, threading
        def work():
            while True:
                beamcheck.verify(sys.argv[1])
        expected = beamcheck.verify(sys.argv[1])
        threading.Thread(target=work, daemon=True).start()
        for count in range(1, 1001):
            beamcheck.verify(sys.argv[1])
            if os.fork() == 0:
                signal.alarm(60)
                os._exit(beamcheck.verify(sys.argv[1]) != expected)
            assert os.wait()[1] == 0
        print(count)"""
    assert "1000" in python(script, tmp_path / "run.json").split()


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "games.jsonl"
    subprocess.run([BIN / "beamcheck", "generate", "laser-reflect", "--count", "5000", "--play",
                    "5", "-o", path], check=True)
    return path


def test_iter_verify_keeps_memory_flat(long_log):
    script = """if True:
        import beamcheck, resource, sys
        count = sum(found.passed for found in beamcheck.iter_verify(sys.argv[1:]))
        print(count, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
    (few, small), (many, large) = (map(int, python(script, *[long_log] * copies).split())
                                   for copies in (2, 20))
    assert (few, many) == (10_000, 100_000)
    assert large < small + 15_000  # KiB; keeping the verdicts would take ten times this.


def test_an_iterator_may_be_dropped_or_left_at_exit(long_log):
    script = """if True:
        import beamcheck, sys
        for _ in range(20):
            verdicts = beamcheck.iter_verify([sys.argv[1]] * 1000)
            print(next(verdicts).verdict)"""
    assert python(script, long_log) == "pass\n" * 20


def test_an_iterator_does_not_hang_after_a_fork(long_log):
    # Only some forks catch the other thread in the queue's lock. The alarm ends a child that hangs.
    script = """if True:
        import beamcheck, os, signal, sys
        verdicts = beamcheck.iter_verify([sys.argv[1]] * 100)
        for count, verdict in zip(range(100_000), verdicts):
            if count % 250:
                continue
            if os.fork() == 0:
                signal.alarm(60)
                try:
                    list(verdicts)
                except RuntimeError as error:
                    print(error, flush=True)
                del verdicts
                os._exit(0)
            assert os.wait()[1] == 0"""
    assert python(script, long_log).count("after a fork") == 400


def test_a_child_ends_without_waiting_for_its_parents_threads(long_log):
    # To wait for them it would sleep 600 times, which can be counted without a clock.
    script = """if True:
        import beamcheck, os, sys
        verdicts = beamcheck.iter_verify([sys.argv[1]] * 100)
        next(verdicts)
        if os.fork() == 0:
            sys.exit()
        _, status, usage = os.wait3(0)
        assert status == 0
        print("sleeps:", usage.ru_nvcsw)"""
    assert int(python(script, long_log).split("sleeps:")[1]) < 300


@pytest.mark.parametrize("call", ["verify(run)", "verify([log] * 100_000)",
                                  "list(iter_verify(log))", "envs.step([0] * 4096)"])
def test_the_interpreter_may_end_under_a_daemon_thread(call, long_log):
    script = f"""if True:
        import gymnasium, sys, threading, time
        from beamcheck import *
        log, [run] = sys.argv[1], solve()
        envs = gymnasium.make_vec("beamcheck/LaserReflect-v0", 4096)
        envs.reset()
        def work():
            while True:
                {call}
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        time.sleep(0.5)
        print(thread.is_alive())"""
    assert python(script, long_log) == "True\n"


# None of these would end within the test's time limit. The timer's thread runs only if the GIL is
# released, and its signal ends the call only if that is heeded.
@pytest.mark.parametrize("call", [
    "verify([log] * 100_000)",
    "verify(pipe)",
    "list(iter_verify(pipe))",
    "generate('reflection', count=10**9, unique=True)",
    f"solve({ENDLESS}, count=True, limit=10**18, timeout=1e6)",
], ids=lambda call: call[:12])
def test_ctrl_c_ends_a_long_call(call, long_log, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"""if True:
        import os, signal, sys, threading
        from beamcheck import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        log, pipe = sys.argv[1:]
        threading.Timer(2, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(len(verify(log)))"""
    assert python(script, long_log, tmp_path / "pipe") == "5000\n"
