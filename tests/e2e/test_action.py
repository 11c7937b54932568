"""The Action's choice of a base, with the built program in its cache."""

import subprocess

from tests.support.repository import RepositoryTest
from tests.support.samples import BAD_UPLOAD
from tests.support.scratch import BUILD, ENVIRONMENT, REPOSITORY


class Action(RepositoryTest):
    def test_faults_that_reached_the_base_after_the_event_are_not_the_pull_requests(self):
        self.commit({"old.cu": ""})
        self.git("branch", "-M", "trunk")
        stale = self.git("rev-parse", "HEAD").strip()
        self.commit({"theirs.cu": BAD_UPLOAD})
        self.git("checkout", "-qb", "topic")
        self.commit({"mine.cu": BAD_UPLOAD})
        self.git("checkout", "-q", "trunk")
        self.commit({"later.cu": BAD_UPLOAD})
        self.git("checkout", "-qb", "trial")
        self.git("merge", "-q", "--no-edit", "topic")
        (self.scratch / "cudalens").mkdir()
        (self.scratch / "cudalens/program").symlink_to(BUILD)
        environment = {
            **ENVIRONMENT,
            "RUNNER_TEMP": str(self.scratch),
            "GITHUB_BASE_REF": "trunk",
            "GITHUB_STEP_SUMMARY": "",
            "INPUT_PATH": ".",
            "INPUT_SINCE": stale,
            "INPUT_SARIF": "",
            "INPUT_ARGUMENTS": "--cuda-path none",
            "PULL_REQUEST_BASE": stale,
            "PULL_REQUEST_HEAD": self.git("rev-parse", "topic").strip(),
        }
        for branch in ("trial", "topic"):
            with self.subTest(branch):
                self.git("clone", "-q", "--depth", "1", "-b", branch, self.root.as_uri(), self.scratch / branch)
                command = [REPOSITORY / "integrations/action.sh", "check"]
                done = subprocess.run(
                    command, cwd=self.scratch / branch, env=environment, capture_output=True, text=True, check=False
                )
                self.assertRegex(done.stdout, r"\A::error file=mine.cu,.*\n\Z", done.stderr)
