"""OpenEnv's own client against our environment, on loopback. It runs with `openenv-requirements.txt`."""

import json
import os
import random
import socket
import subprocess
import sys
import warnings

import pytest
from openenv import GenericEnvClient
from support import HAND, TRUTH, example, wait_until

import finestep
from finestep.openenv import GameEnvironment, Move, make_app

#: Ends the server at once if it looks up, reaches or listens on anything but loopback.
LOOPBACK_ONLY = """
import os, sys
def check(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.getaddrinfo"):
        address = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if address not in ("127.0.0.1", "::1"):
            print("the server reached for", address, flush=True)
            os._exit(1)
sys.addaudithook(check)
"""
KINDS = ["sudoku", "coloring", "game24", "grid"]
SOLUTION = ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]


@pytest.fixture(scope="module")
def port():
    """The manual's server, on a free port."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        _, port = free.getsockname()
    code = example("trainers.md", "finestep.openenv.serve(").replace("8025", str(port))
    settings = {**os.environ, "ENABLE_WEB_INTERFACE": "false"}
    server = subprocess.Popen([sys.executable, "-c", LOOPBACK_ONLY + code], env=settings)

    def is_up():
        assert server.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_up, 180)
        yield port
        assert server.poll() is None
    finally:
        server.terminate()
        server.wait()


def connect(port):
    return GenericEnvClient(base_url=f"http://127.0.0.1:{port}").sync()


@pytest.fixture
def env(port):
    with connect(port) as client:
        yield client


def play(env, moves, truth=TRUTH):
    env.reset(ground_truth=truth)
    return [env.step({"move": move}) for move in moves]


def test_the_manual_s_client(port):
    asked = []

    def ask(prompt):
        asked.append(prompt)
        return "I am not sure yet." if len(asked) < 3 else "Move: undo"

    names = {"ask": ask}
    exec(example("trainers.md", "GenericEnvClient(").replace("8025", str(port)), names)
    assert len(asked) == 3 and all("Move:" in prompt for prompt in asked)
    assert names["total"] == 0


def test_each_step_earns_its_gain(env):
    first, second, last = SOLUTION
    moves = ["3 + 3 = 6", "undo", first, "undo", first, "Hm.", f"3 + 8 = 11 fails.\nMove: {second}", last]
    steps = play(env, moves)
    assert [step.reward for step in steps] == pytest.approx([0, 0, 1 / 6, 0, 0, 0, 1 / 6, 1 / 6 + 1 / 2])
    assert [step.done for step in steps] == [False] * 7 + [True]
    assert env.state()["step_count"] == 8


@pytest.mark.parametrize("kind", KINDS)
def test_an_episode_earns_what_its_trace_does(env, kind):
    dice = random.Random(kind)
    small = {"difficulty": 1, "seed": "a", "task": "trace", "format": "chat"}
    small |= {"size": 4} if kind == "sudoku" else {}
    totals = set()
    # Labelled rows start in the middle of a game, half of them at a dead end.
    for asked in finestep.generate(kind, count=4, **small) + finestep.label(kind, count=8, **small):
        truth = asked["ground_truth"]
        result, row, trace, total = env.reset(ground_truth=truth), json.loads(truth), [], 0
        care, turns = dice.choice([0.3, 0.7, 1]), dice.choice([1, 2, 5, 25, 25])
        while not result.done and len(trace) < turns:
            moves = finestep.moves(row)
            good = [move["move"] for move in moves if move["solvable"]] or ["undo"]
            careless = ["undo", *(move["move"] for move in moves[:3]), *trace[-1:]]
            trace.append(dice.choice(good if dice.random() < care else careless))
            result = env.step({"move": f"Let me see.\nMove: {trace[-1]}"})
            assert result.reward >= 0
            row, total = finestep.step(row, trace[-1])["row"], total + result.reward
        [expected] = finestep.step_reward(completions=["\n".join(trace)], ground_truth=[truth])
        assert total == pytest.approx(expected)
        totals.add(round(total, 6))
    assert 1 in totals and len(totals) > 2


def test_a_dead_end_looks_like_any_other_state(env):
    seen = []
    for move, term in [("8 / 3 = 8/3 (left: 8/3 3 8)", "(8 / 3)"), ("8 * 3 = 24 (left: 3 8 24)", "(8 * 3)")]:
        env.reset(ground_truth=json.dumps({**HAND, "solvable": True, "answer": "8/(3-8/3)"}), episode_id="a")
        step = env.step({"move": move})
        assert term in step.observation["prompt"]
        shown = json.dumps([step.observation, step.done, step.metadata, env.state()])
        seen.append((shown.replace(term, "TERM").replace(move, "MOVE"), step.reward > 0))
    assert [is_paid for _, is_paid in seen] == [True, False]
    assert seen[0][0] == seen[1][0]


def test_an_illegal_move_ends_the_episode(env):
    [_, step] = play(env, [SOLUTION[0], "3 + 8 = 12"])
    assert (step.reward, step.done) == (0, True)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({"move": SOLUTION[1]})
    assert sum(step.reward for step in play(env, SOLUTION)) == pytest.approx(1)


def test_sessions_are_apart_and_seeds_repeat(env, port):
    with connect(port) as other:
        env.reset(ground_truth=TRUTH)
        prompts = [other.reset(seed=seed).observation["prompt"] for seed in [*range(12), 0]]
        assert env.step({"move": SOLUTION[0]}).reward > 0
    assert prompts[0] == prompts[-1] and len(set(prompts)) == 12
    assert {"Sudoku" in prompt for prompt in prompts} == {True, False}
    assert len({env.reset().observation["prompt"] for _ in range(4)}) > 1


@pytest.mark.parametrize("truth", ["42", "{", '{"kind": "chess", "problem": "e4"}'])
def test_a_bad_problem_is_an_error(env, truth):
    with pytest.raises(RuntimeError, match=r"ground_truth|chess"):
        env.reset(ground_truth=truth)


def test_max_moves():
    game = GameEnvironment(max_moves=2)
    game.reset(ground_truth=TRUTH)
    assert [game.step(Move(move="Hm.")).done for _ in range(2)] == [False, True]


def test_only_the_train_split_unless_told():
    def prompts(**options):
        game = GameEnvironment("game24", **options)
        return {game.reset(seed=seed).prompt for seed in range(100)}

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        hands = finestep.generate("game24", count=300, split="test")
    held_out = {finestep.prompt(hand["problem"], turn=True) for hand in hands}
    assert prompts(split="test") <= held_out
    assert not prompts() & held_out


@pytest.mark.parametrize(
    ("kinds", "options"), [(["chain"], {}), ([], {"sizee": 4}), ([], {"max_moves": 0}), ([], {"seed": 1})]
)
def test_bad_options_fail_before_serving(kinds, options):
    with pytest.raises(finestep.FinestepError, match=next(iter([*kinds, *options]))):
        make_app(*kinds, **options)
