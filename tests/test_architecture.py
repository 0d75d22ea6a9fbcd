import ast
from pathlib import Path

import maintlex

# Each layer may import only from those before it, as docs/architecture.md shows.
LAYERS = [
    "core",
    "text tables",
    "tagging",
    "recognisers",
    "normalise",
    "privacy site similarity",
    "labels",
    "reliability",
    "report",
    "jobs",
    "__init__ analysis errors integrations research web",
    "cli",
    "__main__",
]


def test_imports_run_one_way():
    depth = {name: index for index, layer in enumerate(LAYERS) for name in layer.split()}
    source = Path(maintlex.__file__).parent
    backwards = set()
    for path in source.rglob("*.py"):
        importer = path.relative_to(source).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("maintlex."):
                imported = node.module.split(".")[1]
                if imported != importer and depth[imported] >= depth[importer]:
                    backwards.add(f"{importer} imports {imported}")
    assert backwards == set()
