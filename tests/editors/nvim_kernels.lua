-- Run by test_nvim.py, in a copy of the example. With an argument, clangd runs too.
local editor = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_helpers.lua'))
local has_clangd = arg[1] ~= nil
if has_clangd then
  vim.lsp.config('cudalens', { settings = { cudalens = { companion = true } } })
  vim.lsp.config('clangd', { cmd = { 'clangd', '--log=error' }, filetypes = { 'cuda' } })
  vim.lsp.enable('clangd')
end
vim.lsp.enable('cudalens')
vim.cmd.edit('kernels.cu')
local source = vim.api.nvim_get_current_buf()
editor.await('the servers', function()
  return #vim.lsp.get_clients({ bufnr = source }) == (has_clangd and 2 or 1)
end)

local function hovers_at(line, column)
  local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = line, character = column } }
  local names = {}
  for id, reply in pairs(assert(vim.lsp.buf_request_sync(source, 'textDocument/hover', params, 120000))) do
    names[#names + 1] = reply.result and vim.lsp.get_client_by_id(id).name
  end
  return table.concat(names, ' ')
end
assert(hovers_at(15, 7) == (has_clangd and 'clangd' or 'cudalens'), hovers_at(15, 7))
assert(hovers_at(9, 23):find('cudalens'))

local said = ''
vim.notify = function(message) ---@diagnostic disable-line: duplicate-set-field
  said = message
end
vim.secure.trust({ action = 'deny', path = vim.fn.getcwd() })
vim.cmd.CudalensKernels()
assert(said:find('trust'), said)
vim.secure.trust({ action = 'remove', path = vim.fn.getcwd() })
vim.secure.trust({ action = 'allow', bufnr = vim.fn.bufadd(vim.fn.getcwd()) })

vim.api.nvim_win_set_cursor(0, { 7, 17 })
editor.run_lens(source, 'measure')
editor.await_float('kernels.cu:24: 128 threads, 100% occupancy')
vim.cmd.CudalensKernels()
editor.await_float('no spills')

local function await_marked(line, instruction)
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  editor.await(instruction, function()
    vim.api.nvim_exec_autocmds('CursorMoved', { buffer = source })
    local page = vim.fn.bufnr('cudalens://assembly')
    return page ~= -1 and vim.iter(vim.api.nvim_buf_get_extmarks(page, -1, 0, -1, {})):any(function(mark)
      return vim.fn.getbufoneline(page, mark[2] + 1):find(instruction, 1, true) ~= nil
    end)
  end)
end
editor.run_lens(source, 'registers')
await_marked(9, '%tid.x')
vim.cmd.only()
vim.cmd.CudalensAssembly()
await_marked(13, 'st.global')

vim.api.nvim_win_set_cursor(0, { 10, 23 })
vim.cmd.CudalensLayout()
editor.await_float('end_time')
if not has_clangd then
  vim.cmd.CudalensSwitch()
  editor.await('the header', function()
    return vim.fn.expand('%:t') == 'solver.h'
  end)
end
