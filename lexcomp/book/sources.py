"""The book's source files, and the parameters that each notebook declares."""

import ast
import json
from pathlib import Path
from typing import Any

from lexcomp.paths import BOOK


def find_book() -> Path:
    """The working folder if `lexcomp chapters` filled it or it is a checkout, else our own copy."""
    here = Path.cwd()
    return here if (here / "_toc.yml").is_file() and (here / "chapters").is_dir() else BOOK


def read_sources(book: Path) -> dict[str, bytes]:
    """Every source file's content, by its name within the book."""
    files = [book / "_config.yml", book / "_toc.yml", *sorted((book / "chapters").rglob("*"))]
    names = {file.relative_to(book).as_posix(): file for file in files if file.is_file()}
    return {n: f.read_bytes() for n, f in names.items() if "/." not in n and "__pycache__" not in n}


def notebooks(sources: dict[str, bytes]) -> dict[str, dict[str, Any]]:
    """The notebooks among the sources, parsed."""
    return {name: json.loads(text) for name, text in sources.items() if name.endswith(".ipynb")}


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def declared(notebook: dict[str, Any]) -> dict[str, Any]:
    """The names and defaults in a notebook's parameters cell."""
    code = "\n".join("".join(c["source"]) for c in notebook["cells"] if has_tag(c, "parameters"))
    lines = [line for line in ast.parse(code).body if isinstance(line, ast.AnnAssign)]
    return {ast.unparse(a.target): ast.literal_eval(a.value) for a in lines if a.value}
