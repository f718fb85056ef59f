"""Check a c4solve proof: python3 verify_proof.py FILE.

It follows docs/formats/proof.md and needs only the standard library. It prints MOVES SCORE
as c4solve does, and exits 0 if that is proven, 1 if the proof is false, and 2 if the file
cannot be read.

A set of cells is a number with the bit column * (height + 1) + row set for each.
"""

import struct
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple

MAX_BYTES = 1 << 20
MAX_POSITIONS = 5_000_000
HEADER = struct.Struct("<7sBBBBbQB")


class Unreadable(Exception):
    """The file is no proof, or is past this checker's limits."""


class FalseProof(Exception):
    def __init__(self, line: list[int], reason: str) -> None:
        super().__init__(f"after the columns {[x + 1 for x in line]} from its position, {reason}")


class Position(NamedTuple):
    mover: int
    waiter: int
    mover_threats: int
    waiter_threats: int
    empty: int
    playable: int


def win(left: int) -> int:
    return left // 2 + 1 if left >= 0 else 0


def lines(cells: int, step: int) -> int:
    """Return the first cell of each line within the cells."""
    return cells & cells >> step & cells >> 2 * step & cells >> 3 * step


def safe_moves(p: Position) -> int:
    blocks = p.playable & p.waiter_threats
    if blocks.bit_count() > 1:
        return 0
    return (blocks or p.playable) & ~(p.waiter_threats >> 1)


def count_rule(p: Position) -> tuple[int, int]:
    """Return the least and the most that the mover scores."""
    e = p.empty.bit_count()
    if p.playable & p.mover_threats:
        return win(e - 1), win(e - 1)
    if not safe_moves(p):
        return -win(e - 2), -win(e - 2)
    return -win(e - 4), win(e - 3)


def covered(p: Position, upper: int) -> int:
    return (p.waiter | upper) << 1 | p.empty << 1 & ~(upper >> 1)


class Board:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, height + 1
        self.columns = [(2**height - 1) << x * self.stride for x in range(width)]
        self.cells = sum(self.columns)
        self.bottom = sum(1 << x * self.stride for x in range(width))
        self.even = sum(self.bottom << row for row in range(height - 1, -1, -2))
        self.across = (self.stride, self.stride - 1, self.stride + 1)  # level, falling, rising
        self.start = Position(0, 0, 0, 0, self.cells, self.bottom)

    def has_line(self, cells: int) -> bool:
        return any(lines(cells, step) for step in (1, *self.across))

    def threats(self, discs: int) -> int:
        found = 0
        for step in (1, *self.across):
            left, right = discs << step, discs >> step
            found |= left & left << step & (left << 2 * step | right)
            found |= right & right >> step & (right >> 2 * step | left)
        return found

    def play(self, p: Position, move: int) -> Position:
        discs, empty = p.mover | move, p.empty & ~move
        playable = empty & ~(empty << 1)
        threats = self.threats(discs) & empty
        return Position(p.waiter, discs, p.waiter_threats & empty, threats, empty, playable)

    def above(self, cells: int) -> int:
        """Return the cells that have one of those somewhere below them."""
        found = 0
        while cells := cells << 1 & self.cells:
            found |= cells
        return found

    def is_own_mirror_image(self, p: Position) -> bool:
        for discs in (p.mover, p.waiter):
            stacks = [discs >> x * self.stride & self.columns[0] for x in range(self.width)]
            if stacks != stacks[::-1]:
                return False
        return True

    def pairing_rule(self, p: Position, upper: int) -> int | None:
        """Return the waiter's least score, or None if the rule does not apply."""
        lower = upper >> 1
        if upper & (~p.empty | p.playable | lower):
            return None
        in_play = p.empty & ~self.above(upper & p.waiter_threats)
        at_best, harmless = p.mover | in_play & ~upper, covered(p, upper)
        if any(lines(at_best, step) & ~lines(harmless, step) for step in self.across):
            return None
        if lines(p.mover | p.playable | p.playable << 1 & lower, 1):
            return None

        e, odd = p.empty.bit_count(), upper & ~self.even
        if e % 2 == 0:
            never_stuck = not odd
        else:
            in_one_column = any(upper & column == odd for column in self.columns)
            never_stuck = in_one_column and (odd == upper or bool(odd & p.waiter_threats))
        if never_stuck:
            return win(e - in_play.bit_count()) if self.has_line(p.waiter | upper) else 0
        free = (p.empty & ~lower & ~self.above(lower)).bit_count()
        return -win(e - free - (2 if free % 2 else 5))

    def recipe(self, p: Position, target: int) -> Iterator[int]:
        usable = p.empty & ~p.playable
        odd_columns = sum(c for c in self.columns if (c & p.empty).bit_count() % 2)
        if p.empty.bit_count() % 2 == 0:
            yield usable & self.even
            yield usable & self.even & ~odd_columns
        else:
            for column in self.columns:
                own, others = column & ~self.even, self.even & ~column
                if own & p.waiter_threats:
                    yield usable & (own | others)
                    yield usable & (own | others & ~odd_columns)
                if target <= 0 and column & odd_columns:
                    yield usable & own
        if target <= 0:
            yield from self.cell_in_each_line(p)

    def cell_in_each_line(self, p: Position) -> Iterator[int]:
        open_cells = p.empty & ~self.above(p.mover_threats & p.waiter_threats)
        upper = p.mover_threats & open_cells
        over_two_discs = (p.playable & p.mover << 1 & p.mover << 2) << 2
        orders = ((2, 1, 3, 0), (0, 1, 2, 3), (3, 2, 1, 0))
        for step, order in zip(self.across, orders, strict=True):
            allowed = open_cells & ~(p.playable | upper << 1 | upper >> 1 | over_two_discs)
            to_meet = lines(p.mover | open_cells & ~upper, step) & ~lines(covered(p, upper), step)
            for place in order:
                met = to_meet & allowed >> place * step
                upper |= met << place * step
                to_meet &= ~met
            if to_meet:
                return
        yield upper


class Decoder:
    def __init__(self, code: bytes) -> None:
        self.code, self.offset, self.span = iter(code), 0, 1

    def decode(self, weights: list[int]) -> int | None:
        while self.span < 2**32:
            byte = next(self.code, None)
            if byte is None:
                return None
            self.offset, self.span = self.offset * 256 + byte, self.span * 256
        unit = self.span // sum(weights)
        for index, weight in enumerate(weights):
            if self.offset < weight * unit:
                self.span = weight * unit
                return index
            self.offset -= weight * unit
        return None


def number(cells: int) -> int:
    return cells % 2**64 ^ cells >> 64


def slot(k: int, a: int, b: int, c: int) -> int:
    g = 0x9E3779B97F4A7C15
    return (((k * g + a) * g + b) * g + c) * g % 2**64 >> 46


class Model:
    def __init__(self, board: Board, decoder: Decoder) -> None:
        self.board, self.decoder = board, decoder
        self.values = [0] * 2**18
        self.latest: dict[int, int] = {}

    def slots(self, p: Position, after: Position, last_column: int, choices: int) -> list[int]:
        cell = p.empty ^ after.empty
        around = cell | cell << 1 | cell >> 1
        around |= around << self.board.stride | around >> self.board.stride
        move, new, even = number(cell), after.waiter_threats & ~p.mover_threats, self.board.even
        return [
            slot(1, move, number(after.waiter_threats), 0),
            slot(2, move, number(after.mover_threats), 0),
            slot(3, move, number(p.mover & around), number(p.waiter & around)),
            slot(4, move, number(self.latest.get(p.empty.bit_count(), 0)), 0),
            slot(5, move, last_column, 0),
            slot(6, *((new & cells).bit_count() for cells in (even, ~even, after.playable))),
            slot(7, safe_moves(after).bit_count(), choices, 0),
        ]

    def stored_move(self, p: Position, choices: list[Position], last_column: int) -> int | None:
        """Return the index of the next stored move, and learn from it."""
        slots = [self.slots(p, after, last_column, len(choices)) for after in choices]
        ratings = [sum(self.values[s] for s in own) for own in slots]
        gaps = [max(ratings) - rating for rating in ratings]
        weights = [(8 * (8192 - gap % 4096) >> gap // 4096) + 1 for gap in gaps]
        chosen = self.decoder.decode(weights)
        if chosen is None:
            return None
        self.latest[p.empty.bit_count()] = p.empty ^ choices[chosen].empty
        for index, own in enumerate(slots):
            change = 1200 * (index == chosen) - 1200 * weights[index] // sum(weights)
            for s in own:
                self.values[s] += change
        return chosen


class Walk:
    """Shows that the prover scores at least the target, or raises FalseProof."""

    def __init__(self, model: Model, target: int, positions_left: int) -> None:
        self.board, self.model, self.target = model.board, model, target
        self.positions_left = positions_left
        self.remembered: set[tuple[int, int]] = set()

    def is_leaf(self, p: Position) -> bool:
        if -count_rule(p)[1] >= self.target:
            return True
        scores = (self.board.pairing_rule(p, upper) for upper in self.board.recipe(p, self.target))
        return any(score is not None and score >= self.target for score in scores)

    def require_in_reach(self, most: int, line: list[int]) -> None:
        """Fail if the most that the prover can score rules the target out."""
        if most < self.target:
            raise FalseProof(line, "the claimed score is out of reach")

    def safe_children(self, p: Position) -> dict[int, Position]:
        moves = (safe_moves(p) & column for column in self.board.columns)
        return {x: self.board.play(p, move) for x, move in enumerate(moves) if move}

    def root(self, p: Position, prover_moves: bool) -> None:
        least, most = count_rule(p)
        if self.board.has_line(p.waiter):
            least = most = -win(p.empty.bit_count())
        if not prover_moves:
            least, most = -most, -least
        if least >= self.target:
            return
        self.require_in_reach(most, [])
        if prover_moves:
            self.provers_turn(p, [])
        elif not self.is_leaf(p):
            self.opponents_turn(p, [])

    def opponents_turn(self, p: Position, line: list[int]) -> None:
        self.require_in_reach(-count_rule(p)[0], line)
        if self.positions_left == 0:
            raise FalseProof(line, "the proof has used up its positions")
        self.positions_left -= 1
        mirrored = self.board.is_own_mirror_image(p)
        for column, child in self.safe_children(p).items():
            if not mirrored or 2 * column < self.board.width:
                self.provers_turn(child, [*line, column])
        self.remembered.add((p.mover, p.waiter))

    def provers_turn(self, p: Position, line: list[int]) -> None:
        least, most = count_rule(p)
        if least >= self.target:
            return
        self.require_in_reach(most, line)
        children = self.safe_children(p)
        columns, choices = list(children), list(children.values())
        if any((c.mover, c.waiter) in self.remembered or self.is_leaf(c) for c in choices):
            return
        last_column = line[-1] if line else self.board.width
        chosen = 0 if len(choices) == 1 else self.model.stored_move(p, choices, last_column)
        if chosen is None:
            raise FalseProof(line, "the proof has no move here")
        self.opponents_turn(choices[chosen], [*line, columns[chosen]])


def verify(file: bytes) -> tuple[str, int]:
    """Return the moves and the score that the file proves."""
    if file[:8] != b"c4proof\x01":
        raise Unreadable("it is not a proof file of version 1")
    if len(file) > MAX_BYTES:
        raise Unreadable(f"it is longer than this checker's limit of {MAX_BYTES} bytes")
    body, checksum = file[:-4], int.from_bytes(file[-4:], "little")
    if len(body) < HEADER.size or zlib.crc32(body) != checksum:
        raise Unreadable("it is damaged or cut short")
    _, _, width, height, weak, score, positions, n = HEADER.unpack_from(body)
    moves, code = list(body[HEADER.size :][:n]), body[HEADER.size + n :]
    on_a_board = 4 <= width <= 16 and 4 <= height <= 16 and width * (height + 1) <= 128
    if not on_a_board or weak > 1 or weak and abs(score) > 1 or len(moves) < n:
        raise Unreadable("its header is malformed")
    if positions > MAX_POSITIONS:
        raise Unreadable(f"it has more than this checker's limit of {MAX_POSITIONS} positions")

    board = Board(width, height)
    root = board.start
    for x in moves:
        if x >= width or not root.playable & board.columns[x] or board.has_line(root.waiter):
            raise Unreadable("a move of its position is against the rules")
        root = board.play(root, root.playable & board.columns[x])

    best = win(width * height - 1)
    lower = -best if weak and score < 0 else score
    upper = best if weak and score > 0 else score
    decoder = Decoder(code)
    for prover_moves, target in ((True, lower), (False, -upper)):
        walk = Walk(Model(board, decoder), target, positions)
        walk.root(root, prover_moves)
        positions = walk.positions_left
    if positions or next(decoder.code, None) is not None:
        raise Unreadable("it has positions or moves that its proof does not use")
    symbols = "123456789" if width <= 9 else "abcdefghijklmnop"
    return "".join(symbols[x] for x in moves) or "start", score


def main(path: str) -> int:
    try:
        with open(path, "rb") as file:
            moves, score = verify(file.read(MAX_BYTES + 1))
    except FalseProof as failure:
        print(f"the proof is false: {failure}", file=sys.stderr)
        return 1
    except (OSError, Unreadable) as error:
        print(f"cannot read {path}: {error}", file=sys.stderr)
        return 2
    print(moves, score)
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print("usage: python3 verify_proof.py FILE", file=sys.stderr)
        sys.exit(2)
    sys.exit(main(sys.argv[1]))
