import os
import shutil
import subprocess
import unittest

from tests.support.scratch import BUILD, ENVIRONMENT, REPOSITORY, ScratchTest, needs_nvcc


@unittest.skipUnless(shutil.which("nvim"), "nvim is not on PATH (./dev setup installs it)")
class Neovim(ScratchTest):
    def nvim(self, *arguments):
        shutil.copytree(REPOSITORY / "editors/nvim", self.scratch / "plugin")
        homes = {f"XDG_{kind}_HOME": str(self.scratch / kind) for kind in ("CONFIG", "DATA", "STATE")}
        environment = {**ENVIRONMENT, **homes, "PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
        command = [
            "nvim",
            "--clean",
            "--headless",
            "-n",
            "--cmd",
            f"set runtimepath^={self.scratch}/plugin",
            *arguments,
        ]
        done = subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True, timeout=600, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_fault_is_shown_explained_and_mended(self):
        shutil.copytree(REPOSITORY / "examples/solver", self.root, dirs_exist_ok=True)
        self.nvim("-l", REPOSITORY / "tests/editors/nvim_session.lua")
        self.assertIn("extern __constant__ Params params;", self.read("params.cuh"))
        self.assertIn("\n__constant__ Params params;", self.read("params.cu"))

    @needs_nvcc
    def test_kernels_are_measured_and_their_code_is_shown(self):
        shutil.copytree(REPOSITORY / "examples/solver", self.root, dirs_exist_ok=True)
        self.nvim("-l", REPOSITORY / "tests/editors/nvim_kernels.lua")

    @needs_nvcc
    @unittest.skipUnless(shutil.which("clangd"), "clangd is not on PATH (./dev setup installs it)")
    def test_likewise_beside_clangd(self):
        shutil.copytree(REPOSITORY / "examples/solver", self.root, dirs_exist_ok=True)
        shutil.copy(REPOSITORY / "tests/editors/compile_flags.txt", self.root)
        self.nvim("-l", REPOSITORY / "tests/editors/nvim_kernels.lua", "clangd")

    def test_help_opens_and_a_plain_cpp_project_is_left_alone(self):
        self.write(
            {
                ".git/HEAD": "",
                "a.cpp": "",
                "check.lua": f"""
            vim.lsp.enable('cudalens')
            vim.cmd.edit('a.cpp')
            assert(not vim.wait(1000, function() return #vim.lsp.get_clients() > 0 end))
            vim.cmd.helptags('{self.scratch}/plugin/doc')
            vim.cmd.help('CudalensLayout')
            assert(vim.api.nvim_get_current_line():find(':CudalensLayout'))""",
            }
        )
        self.nvim("-l", "check.lua")
