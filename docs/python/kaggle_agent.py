"""Play a Kaggle ConnectX submission: python3 kaggle_agent.py FILE [WxH]."""

import os
import sys
import time
from pathlib import Path
from typing import Any

# Kaggle's defaults. Its times are in seconds.
OVERAGE_TIME = 60
CONFIGURATION = {
    "inarow": 4,
    "episodeSteps": 1000,
    "actTimeout": 2,
    "timeout": 2,
    "agentTimeout": 60,
    "runTimeout": 1200,
}


class Struct(dict[str, Any]):
    """Kaggle allows both observation.board and observation["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def load(path: Path) -> Any:
    """Run the submission afresh, and return its last callable."""
    for name, module in list(sys.modules.items()):  # Its own modules may keep state too.
        file = getattr(module, "__file__", None)
        own_package = path.parent / name.partition(".")[0]
        if file and Path(file).with_suffix("").is_relative_to(own_package):
            del sys.modules[name]
    names: dict[str, Any] = {}
    exec(compile(path.read_bytes(), path, "exec"), names)
    return [value for value in names.values() if callable(value)][-1]


class Game:
    """One run of the submission, which Kaggle starts anew for each game."""

    def __init__(self, path: Path, width: int, height: int) -> None:
        self.path, self.width, self.height = path, width, height
        self.agent = load(path)
        self.overage_time: float = OVERAGE_TIME
        self.columns: list[int] = []

    def is_continued_by(self, columns: list[int]) -> bool:
        """Tell whether these are the moves so far, and one by the opponent."""
        return columns[:-1] == self.columns

    def play(self, columns: list[int]) -> int:
        arguments = [self.observation(columns), self.configuration()]
        if hasattr(self.agent, "__code__"):
            arguments = arguments[: self.agent.__code__.co_argcount]
        start = time.perf_counter()
        column = int(self.agent(*arguments) or 0)  # Kaggle plays 0 for None.
        overage = time.perf_counter() - start - CONFIGURATION["actTimeout"]
        self.overage_time = max(self.overage_time - max(overage, 0), 0)
        self.columns = [*columns, column]
        return column

    def observation(self, columns: list[int]) -> Struct:
        board, step = [0] * (self.width * self.height), len(columns)
        for ply, column in enumerate(columns):
            row = self.height - 1 - columns[:ply].count(column)
            board[row * self.width + column] = 1 + ply % 2
        mark = 1 + step % 2
        return Struct(board=board, mark=mark, step=step, remainingOverageTime=self.overage_time)

    def configuration(self) -> Struct:
        configuration = Struct(columns=self.width, rows=self.height, **CONFIGURATION)
        configuration["__raw_path__"] = str(self.path)
        return configuration


def main(file: str, size: str = "7x6") -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the agent prints would be stray output.
    path = Path(file).absolute()
    sys.path.insert(0, str(path.parent))
    width, height = map(int, size.split("x"))
    names = "123456789" if width <= 9 else "abcdefghijklmnop"
    game = None
    for line in sys.stdin:
        moves = line.strip()
        columns = [] if moves == "start" else [names.index(name) for name in moves]
        if game is None or not game.is_continued_by(columns):
            game = Game(path, width, height)
        print(game.play(columns) + 1, file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
