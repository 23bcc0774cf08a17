"""The Hatch hook that puts the book in the wheel and the sdist."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddTheBook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            # Older Pythons read a .pth file in the locale's encoding, so keep such a
            # path out of it.
            self.build_config.dev_mode_exact = not self.root.isascii()
            return
        sys.path.insert(0, self.root)
        try:
            from course import material
        finally:
            sys.path.remove(self.root)

        root = Path(self.root)
        files = {name: root / name for name in material.SETTINGS + material.PROJECT}
        # As helpers.language.languages(), whose package needs NumPy.
        for code in ["en", *(path.stem for path in root.glob("helpers/locale/*.mo"))]:
            files |= material.edition(root, code)
        top = material.PACKAGED if self.target_name == "wheel" else ""
        for name, path in files.items():
            build_data["force_include"][str(path)] = str(Path(top, name))
