"""How the tests themselves are laid out."""

import re
from pathlib import Path


def test_no_test_file_is_imported():
    """Whatever two test files share belongs in tests/support."""
    sources = {path: path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.py")}
    assert [path.name for path, text in sources.items() if re.search(r"^from tests\S*\.test_", text, re.M)] == []
