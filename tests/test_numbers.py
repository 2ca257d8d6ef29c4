"""The rules' numbers are data: the army's in its rule set, and a system's in its `tables` and `numbers`."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
# Counting, halving and per cent.
ARITHMETIC = {0, 1, 2, 100}
# The product's own bounds, and how it reads input and makes keys.
NO_RULES = {"limits.py", "reading.py", "draft.py"}


def figures_in(node):
    """Leaves out bounds, cache sizes, and the values that a form starts with."""
    if isinstance(node, ast.Constant) and type(node.value) in (int, float) and node.value not in ARITHMETIC:
        yield node.value
    if isinstance(node, ast.arguments) or getattr(getattr(node, "func", None), "id", "") in ("Field", "lru_cache"):
        return
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.ClassDef) and isinstance(child, ast.AnnAssign)):
            yield from figures_in(child)


def test_a_figure_in_logic_is_found():
    assert list(figures_in(ast.parse("def cost(raises=3):\n    return 5 * raises + 1"))) == [5]


def test_no_logic_holds_a_figure():
    files = [file for file in ROOT.glob("armybuilder/rules/**/*.py") if file.name not in NO_RULES]
    files += [file for file in ROOT.glob("battles/referee/*/*.py") if file.stem not in ("tables", "numbers")]
    found = {file: list(figures_in(ast.parse(file.read_bytes()))) for file in files}
    assert len(found) > 50
    assert {file: figures for file, figures in found.items() if figures} == {}
