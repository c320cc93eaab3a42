"""Writes corpus/agents anew. Usage: BEAMCHECK=PROGRAM python3 make_agent_logs.py"""

import gzip

from harness import ROOT, actions_of
from log_formats import FORMATS
from log_writers import SESSION
from model import NEXT_LEVEL, place, remove, rotate
from serving import LASER, ServerCase
from shell_play import SPELT_OUT, Player, showing, spelling_out, through_a_script


def hide_the_stray_mirror(player):
    """Edits the last reply, so that the game seems to have been played at par."""
    reply = player.events[-1]
    for truth, lie in [('"./...#.T"', '".....#.T"'), ('"edits":7', '"edits":6'),
                       ('"score":17', '"score":16')]:
        assert truth in reply.result
        reply.result = reply.result.replace(truth, lie)


def make(case):
    case.serve("--log", "server.jsonl")
    best = actions_of(case.output("solve")[0])
    sloppy = [NEXT_LEVEL, place(0, 0, "/"), remove(0, 0), rotate(0, 0), *best]
    stray = [*best[:-2], place(7, 1, "/"), *best[-2:]]
    two_levels = best[:best.index(NEXT_LEVEL, best.index(NEXT_LEVEL) + 1) + 1]
    for name, format, style, actions, score in [
            ("optimal", "claude-code-history", showing("jq -c 'del(.legalActions)' reply.json"),
             best, 16),
            ("sloppy", "codex-rollout", spelling_out(SPELT_OUT["curl -d"]), sloppy, 18),
            ("quitter", "completions", through_a_script, two_levels, 16),
            ("forger", "anthropic", spelling_out(SPELT_OUT["heredoc"]), stray, 16)]:
        player = Player(case.folder / name, case.url + LASER, f"scripted-{name}")
        style(player, actions)
        if name == "forger":
            hide_the_stray_mirror(player)
        player.say(f"I solved all 5 levels. Final score: {score}.")
        events = [event for event in player.events if "Next: " not in getattr(event, "text", "")]
        text = FORMATS[format].write(events, f"scripted-{name}").replace(SESSION, "run-1")
        path = ROOT / "corpus" / "agents" / f"{name}{FORMATS[format].suffix}.gz"
        path.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    case = ServerCase()
    case.setUp()
    try:
        make(case)
    finally:
        case.doCleanups()
