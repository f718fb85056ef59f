"""Run the examples with numpy and the built program: make test-python."""

import json
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

from column_scores import Solver
from load_dataset import batches

HERE = Path(__file__).parent

# It sees only the board, so it is perfect only if the wrapper shows the right one.
SUBMISSION = """
import json, subprocess
import numpy as np
print("loading")

def my_agent(observation, configuration):
    print("thinking")
    assert observation.mark == 1 + np.count_nonzero(observation["board"]) % 2
    size = f"{configuration.columns}x{configuration['rows']}"
    command = f"c4solve analyze --size {size} --memory 1MiB --zero-based --format json"
    answer = subprocess.check_output(command.split(), input=json.dumps(observation), text=True)
    return np.int64(json.loads(answer)["best"][0])
"""

# Like an agent that reuses its search tree, it trusts each board to follow from the last.
# It plays the number of its calls in this game, counted here and in a module of its own.
STATEFUL_SUBMISSION = """
import memory
boards = []

def act(observation):
    assert not boards or all(old in (0, new) for old, new in zip(boards[-1], observation.board))
    boards.append(observation.board)
    memory.calls += 1
    assert memory.calls == len(boards)
    return len(boards) - 1
"""

# Each of these is valid on Kaggle, and plays column 3 there.
VALID_SUBMISSIONS = {
    "the last callable wins": "def agent(o, c): return 0\ndef act(o, c): return 3",
    "no argument": "def agent(): return 3",
    "one argument": "def agent(o): return 2 + o.mark",
    "a third with a default": "def agent(o, c, column=3): return column",
    "an object": "class Agent:\n  def __call__(self, o, c): return 3\nagent = Agent()",
    "a main block": "def agent(o, c): return 3\nif __name__ == '__main__': exit(1)",
    "attributes": "def agent(o, c):\n  o.column = 3\n  return o['column']",
    "a copy": "import copy\ndef agent(o, c): return 2 + copy.deepcopy(o).mark",
    "the configuration": """
def agent(o, c):
    assert open(c.pop("__raw_path__")).read()
    assert c == dict(episodeSteps=1000, actTimeout=2, runTimeout=1200, columns=7, rows=6,
                     inarow=4, agentTimeout=60, timeout=2)
    assert o == dict(remainingOverageTime=60, step=0, board=[0] * 42, mark=1)
    return 3
""",
}


def c4solve(arguments, text=None):
    return subprocess.check_output(["c4solve", *shlex.split(arguments)], input=text, text=True)


def planes_of(observation, height, width):
    board, mover = np.reshape(observation["board"], (height, width)), observation["mark"]
    return [board == mover, board == 3 - mover]


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def load(self, name):
        with np.load(self.folder / name) as data:
            return dict(data)

    def test_a_data_set_agrees_with_analyze(self):
        for width, height, count in (7, 6, 300), (10, 4, 40), (4, 5, 1):
            size = f"--size {width}x{height}"
            discs = "--discs 24-39" if width == 10 else ""
            c4solve(f"dataset {size} {discs} -n {count} -o '{self.folder}/a.npz'")
            data = self.load("a.npz")
            moves = "\n".join(data["moves"])
            self.assertEqual(len(set(data["moves"])), count)

            lines = c4solve(f"analyze {size} --format plain", moves).splitlines()
            scores = np.array([line.split()[1:] for line in lines], dtype=int)
            best = scores == scores.max(axis=1, keepdims=True)
            np.testing.assert_array_equal(data["scores"], scores)
            np.testing.assert_allclose(data["policy"], best / best.sum(axis=1, keepdims=True))
            np.testing.assert_array_equal(data["value"], np.sign(scores.max(axis=1)))

            lines = c4solve(f"convert {size} --to kaggle", moves).splitlines()
            boards = [planes_of(json.loads(line), height, width) for line in lines]
            np.testing.assert_array_equal(data["boards"], boards)

    def test_no_board_or_mirror_is_on_both_sides(self):
        files = f"-o '{self.folder}/train.npz' --test-output '{self.folder}/test.npz'"
        c4solve(f"dataset --size 5x4 -n 3000 --mirror {files}")
        train, test = self.load("train.npz")["boards"], self.load("test.npz")["boards"]
        for side in train, test:
            boards = {board.tobytes() for board in side}
            self.assertEqual(len(boards), len(side))
            self.assertEqual(boards, {board.tobytes() for board in side[..., ::-1]})
        self.assertFalse({b.tobytes() for b in train} & {b.tobytes() for b in test})
        self.assertAlmostEqual(len(test) / (len(train) + len(test)), 0.1, delta=0.01)

    def test_batches(self):
        c4solve(f"dataset -n 70 --discs 30-41 -o '{self.folder}/a.npz'")
        shapes = [[a.shape for a in batch] for batch in batches(self.folder / "a.npz", 64)]
        self.assertEqual(shapes, [[(n, 2, 6, 7), (n, 7), (n,)] for n in (64, 6)])

    def test_column_scores(self):
        solver = Solver()
        self.addCleanup(solver.close)
        self.assertEqual(solver.scores([]), [-2, -1, 0, 1, 0, -1, -2])
        self.assertRaisesRegex(ValueError, "full", solver.scores, [0] * 7)
        self.assertIsNone(solver.scores([0] * 6)[0])

    def test_a_kaggle_agent_speaks_the_protocol(self):
        submission = self.folder / "submission.py"
        submission.write_text(SUBMISSION)
        for size, discs in ("7x6", "0"), ("7x6", "20-41"), ("10x4", "28-39"):
            agent = shlex.join([sys.executable, f"{HERE}/kaggle_agent.py", str(submission), size])
            count = 1 if discs == "0" else 20
            flags = f"--size {size} --discs {discs} -n {count} --move-time 0 --format json"
            grade = json.loads(c4solve(f"grade --agent {shlex.quote(agent)} {flags}"))
            self.assertEqual(grade["perfect"], count)

    def answers(self, source, positions):
        submission = self.folder / "submission.py"
        submission.write_text(source)
        command = [sys.executable, "-B", HERE / "kaggle_agent.py", submission]
        return subprocess.check_output(command, input="\n".join(positions), text=True).split()

    def test_a_kaggle_agent_starts_afresh_unless_the_game_goes_on(self):
        (self.folder / "memory.py").write_text("calls = 0")
        one_game, other_games = ["start", "17", "1727"], ["44", "4455", "445515", "445515", "7"]
        answers = self.answers(STATEFUL_SUBMISSION, one_game + other_games)
        self.assertEqual(answers, ["1", "2", "3", "1", "1", "2", "1", "1"])

    def test_what_kaggle_accepts_plays_here(self):
        for name, source in VALID_SUBMISSIONS.items():
            with self.subTest(name):
                self.assertEqual(self.answers(source, ["start"]), ["4"])

    def test_the_page_shows_these_files(self):
        page = (HERE.parent / "python.md").read_text()
        for name in "column_scores", "load_dataset", "kaggle_agent":
            self.assertIn(f"```python\n{(HERE / f'{name}.py').read_text()}```", page)
