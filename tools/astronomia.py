"""Reads the published series that the npm package astronomia carries."""

import json
import subprocess
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent / "assets/node_modules/astronomia/data"


def load(name: str) -> dict[str, Any]:
    """Returns one of the package's tables. They are JavaScript modules, so Node.js reads them."""
    script = "import(process.argv[1]).then((table) => console.log(JSON.stringify(table.default)))"
    module = (DATA / f"{name}.js").as_uri()
    return json.loads(subprocess.check_output(["node", "-e", script, module]))
