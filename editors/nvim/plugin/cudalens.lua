-- Neovim knows these only in lower case.
vim.filetype.add({ extension = { CU = 'cuda', CUH = 'cuda', Cu = 'cuda', Cuh = 'cuda' } })

vim.api.nvim_create_user_command('CudalensLayout', function()
  require('cudalens.layout').show()
end, { desc = 'Show the layout of the symbol or type under the cursor' })

vim.api.nvim_create_user_command('CudalensQuickfix', function()
  require('cudalens.quickfix').show_findings()
end, { desc = "Fill the quickfix list with the workspace's findings" })

vim.api.nvim_create_user_command('CudalensKernels', function()
  require('cudalens.kernels').measure()
end, { desc = "Have nvcc measure this file's kernels" })

vim.api.nvim_create_user_command('CudalensAssembly', function()
  require('cudalens.kernels').show_assembly()
end, { desc = 'Show the PTX and SASS of the kernel under the cursor' })

vim.api.nvim_create_user_command('CudalensSwitch', function()
  require('cudalens.workspace').switch_file()
end, { desc = 'Go from a source to its header, or back' })
