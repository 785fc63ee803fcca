"""Copies the migration guide into the wheel, for `paddle-compat check`. All else is in pyproject.toml."""

import os

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithGuide(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            self.copy_tree("migration_guide", os.path.join(self.build_lib, "paddle_compat", "migration_guide"))


setup(cmdclass={"build_py": BuildWithGuide})
