"""A scratch workspace that is a git repository."""

import subprocess

from tests.support.scratch import ScratchTest


class RepositoryTest(ScratchTest):
    def git(self, *arguments, cwd=None):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(command, cwd=cwd or self.root, check=True, capture_output=True, text=True).stdout

    def commit(self, files):
        self.write(files)
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-q", "-m", "change")
