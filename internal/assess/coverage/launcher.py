"""Runs a script, and leaves a byte for each of its lines and branches that says if it was reached."""

from __future__ import annotations

import ast
import atexit
import builtins
import os
import sys
import types
from typing import NoReturn, TypeVar

Value = TypeVar("Value")


def placed(code: str, at: ast.AST) -> ast.stmt:
    """Parses one statement, and gives all of it the position of another node."""
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def does_nothing(node: ast.stmt) -> bool:
    """Docstrings and imports from the future must also stay first."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, (ast.Global, ast.Nonlocal))


def is_fixed(node: ast.expr) -> bool:
    """Whether no input can change a condition, as in `while True` or the test for `__main__`."""
    if isinstance(node, ast.Compare):
        return any(isinstance(side, ast.Name) and side.id == "__name__" for side in [node.left, *node.comparators])
    return isinstance(node, ast.Constant)


class Marker:
    """Rewrites a tree so that it records its points."""

    def __init__(self) -> None:
        self.points: list[dict[str, object]] = []
        self.point_of_line: dict[int, int] = {}
        self.settled: set[ast.BoolOp] = set()

    def mark(self, tree: ast.Module) -> None:
        # Parents come before their children, and the nodes that are added are not visited.
        for node in list(ast.walk(tree)):
            if isinstance(node, (ast.If, ast.While, ast.IfExp)):
                node.test = self.condition(node.test)
            elif isinstance(node, ast.comprehension):
                node.ifs = [self.condition(test) for test in node.ifs]
            elif isinstance(node, ast.Assert):
                # No valid input makes an assertion false, so its operands are not branches.
                self.settled.update(part for part in ast.walk(node) if isinstance(part, ast.BoolOp))
            elif isinstance(node, ast.BoolOp) and node not in self.settled:
                # The last operand is the value, and may have no truth value at all.
                node.values[:-1] = [self.condition(operand) for operand in node.values[:-1]]
            for field in ("body", "orelse", "finalbody"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    block[:] = [marked for statement in block for marked in self.statement(statement)]

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        if does_nothing(node):
            return [node]
        if node.lineno not in self.point_of_line:
            self.point_of_line[node.lineno] = len(self.points)
            self.points.append({"Kind": "run", "Line": node.lineno})
        return [placed(f"_setter_reached[{self.point_of_line[node.lineno]}] = 1", node), node]

    def condition(self, node: ast.expr) -> ast.expr:
        inner = node.operand if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not) else node
        if isinstance(inner, ast.BoolOp):
            self.settled.add(inner)
            inner.values = [self.condition(operand) for operand in inner.values]
            return node
        if is_fixed(node):
            return node
        call = placed(f"_setter_branch({len(self.points)})", node)
        assert isinstance(call, ast.Expr) and isinstance(call.value, ast.Call)
        call.value.args.append(node)
        span = {"Line": node.lineno, "Column": node.col_offset + 1, "EndLine": node.end_lineno, "EndColumn": (node.end_col_offset or 0) + 1}
        self.points += [{"Kind": "true", **span}, {"Kind": "false", **span}]
        return call.value


def run(code: types.CodeType, points: int) -> None:
    reached = bytearray(points)
    record, leave, open_file = os.path.abspath("setter.reached"), os._exit, open

    def branch(point: int, value: Value) -> Value:
        reached[point if value else point + 1] = 1
        return value

    def save() -> None:
        with open_file(record, "ab") as file:  # Each pass over a test adds its own.
            file.write(reached)

    def save_and_leave(status: int) -> NoReturn:
        save()
        leave(status)

    # This runs after the script's own threads have ended.
    atexit.register(save)
    vars(os)["_exit"] = save_and_leave
    vars(builtins).update(_setter_reached=reached, _setter_branch=branch)
    script = types.ModuleType("__main__")
    vars(script).update(__file__=code.co_filename, __builtins__=builtins)
    sys.modules["_setter_launcher"], sys.modules["__main__"] = sys.modules["__main__"], script
    # The launcher's own calls must not use up the script's depth.
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)
    exec(code, vars(script))


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        tree = ast.parse(file.read(), sys.argv[0])
    marker = Marker()
    marker.mark(tree)
    code = compile(tree, sys.argv[0], "exec", dont_inherit=True)
    if sys.argv[-1] == "--list-points":
        import json  # Only here, since importing it would slow every run.

        json.dump(marker.points, sys.stdout)
    else:
        run(code, len(marker.points))


main()
