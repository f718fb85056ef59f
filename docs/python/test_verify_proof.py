"""Hold the Python checker to the kept proofs and to c4solve verify: make test-python."""

import contextlib
import io
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from verify_proof import main, verify

KEPT = Path(__file__).parents[2] / "solver/proof/checker/testdata"


def c4solve(*args):
    return subprocess.run(["c4solve", *map(str, args)], capture_output=True, text=True)


def run_checker(path):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        return main(str(path)), out.getvalue()


class VerifyProofTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "a.proof"

    def test_kept_files(self):
        for name, want in {
            "v1-start-weak.proof": ("start", 1),
            "v1-5x5-draw.proof": ("33", 0),
            "v1-6x6-loss.proof": ("start", -1),
            "v1-9x7-loss.proof": ("924738165733914917796577956437444", -3),
        }.items():
            self.assertEqual(verify((KEPT / name).read_bytes()), want)

    def test_new_proofs(self):
        cases = [("7x6", "121212"), ("7x6", "1212121"), ("4x4", "3233321122114444")]
        for width, height in (4, 4), (7, 6), (5, 9), (4, 16), (9, 7), (16, 7), (10, 11):
            size, discs = f"{width}x{height}", max(width * height - 22, 2)
            lines = c4solve("generate", "--size", size, "--count", 3, "--discs", discs).stdout
            cases += [(size, line.split()[0]) for line in lines.splitlines()]
        self.assertEqual(len(cases), 24)
        for size, moves in cases:
            for weak in [], ["--weak"]:
                c4solve("prove", "--size", size, *weak, moves, "-o", self.path)
                solved = c4solve("solve", "--size", size, *weak, moves).stdout
                self.assertEqual(run_checker(self.path), (0, solved))

    def test_both_checkers_give_changed_files_the_same_verdict(self):
        body, codes = (KEPT / "v1-5x5-draw.proof").read_bytes()[:-4], set()
        for at in range(len(body)):
            # In the count of positions, Python's lower limit would refuse more.
            for step in [0] if 14 <= at < 20 else [1, 255]:
                changed = bytearray(body)
                changed[at] = (changed[at] + step) % 256
                self.path.write_bytes(changed + zlib.crc32(changed).to_bytes(4, "little"))
                go = c4solve("verify", self.path)
                self.assertEqual(run_checker(self.path), (go.returncode, go.stdout), at)
                codes.add(go.returncode)
        self.assertEqual(codes, {0, 1, 2})

    def test_cut_files(self):
        file = (KEPT / "v1-5x5-draw.proof").read_bytes()
        for length in range(len(file)):
            self.path.write_bytes(file[:length])
            self.assertEqual(run_checker(self.path), (2, ""))
