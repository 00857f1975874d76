"""Runs `vf-eval` against a scripted model on loopback."""

import contextlib
import json
import os
import shlex
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import example, rows_of

import finestep

[ROW] = finestep.generate("game24", count=1, seed="0")


@contextlib.contextmanager
def model(reply):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = reply(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            choice = {
                "index": 0,
                "delta": {"role": "assistant", **message},
                "finish_reason": "tool_calls" if "tool_calls" in message else "stop",
            }
            usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            fixed = {"id": "a", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
            chunk = json.dumps({**fixed, "choices": [choice], "usage": usage})
            body = f"data: {chunk}\n\ndata: [DONE]\n\n".encode()
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def evaluate(taskset, reply, folder, *flags):
    # By default vf-eval asks a hosted model and uploads the run.
    local = ["--client.base-url", "URL", "--client.api-key-var", "OPENAI_API_KEY"]
    return run(["vf-eval", taskset, "--no-push", "-m", "scripted", *local, *flags], reply, folder)


def run(words, reply, folder):
    assert {"--no-push", "URL"} <= set(words)
    with model(reply) as url:
        command = [url if word == "URL" else word for word in words] + ["--no-rich", "-o", folder]
        command += ["--env.taskset.kinds", '["game24"]', "--env.taskset.count", "1"]
        subprocess.run(command, check=True, env={**os.environ, "OPENAI_API_KEY": "none"})
    [path] = folder.rglob("traces.jsonl")
    return [trace for episode in rows_of(path.read_text()) for trace in episode["traces"]]


def test_a_right_and_a_wrong_reply(tmp_path):
    replies = ["Solution: 6+6+6+6", f"Solution: {ROW['answer']}"]
    traces = evaluate("finestep-tasks", lambda _: {"content": replies.pop()}, tmp_path, "-r", "2")
    assert sorted(trace["rewards"]["correct"]["score"] for trace in traces) == [0, 1]


def test_the_tools(tmp_path):
    calls = {"calculator": {"expression": "8/(3-8/3)"}, "solver": {}}
    if shutil.which("bwrap"):
        calls["python"] = {"code": "print(6 * 7)"}
    results = {}

    def reply(request):
        assert {tool["function"]["name"] for tool in request["tools"]} == set(calls)
        results.update(
            {m["tool_call_id"]: str(m["content"]) for m in request["messages"] if m["role"] == "tool"}
        )
        if results:
            return {"content": f"Solution: {results['solver'].splitlines()[-1]}"}
        functions = [{"name": name, "arguments": json.dumps(given)} for name, given in calls.items()]
        tool_calls = [
            {"index": n, "id": one["name"], "type": "function", "function": one}
            for n, one in enumerate(functions)
        ]
        return {"tool_calls": tool_calls}

    [trace] = evaluate("finestep-tasks", reply, tmp_path, "--env.taskset.task.tools", json.dumps(list(calls)))
    assert "24" in results["calculator"]
    assert "42" in results.get("python", "42")
    assert trace["rewards"]["correct"]["score"] == 1


def test_the_game(tmp_path):
    row, turns = ROW, ["Move: 99 + 1 = 100"]
    for _ in range(3):
        move = next(move["move"] for move in finestep.moves(row) if move["solvable"])
        turns.append(f"Move: {move}")
        row = finestep.step(row, move)["row"]
    [trace] = evaluate("finestep-game", lambda _: {"content": turns.pop(0)}, tmp_path)
    assert trace["rewards"]["solved"]["score"] == 1
    assert trace["metrics"] == {"moves": 4, "illegal_moves": 1, "dead_end_moves": 0}


def test_the_example_of_the_manual(tmp_path):
    words = shlex.split(example("trainers.md", "vf-eval").replace("\\\n", ""))
    traces = run(words, lambda _: {"content": "I do not know."}, tmp_path)
    assert {trace["rewards"]["correct"]["score"] for trace in traces} == {0}
