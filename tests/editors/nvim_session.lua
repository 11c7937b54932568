-- Run by test_nvim.py, in a copy of the example.
local editor = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_helpers.lua'))
local await, await_float, text_of = editor.await, editor.await_float, editor.text_of

local function rules_here()
  return table.concat(vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0)), ' ')
end

vim.lsp.enable('cudalens')
vim.cmd.edit('params.cuh')
local header = vim.api.nvim_get_current_buf()
await('the finding', function()
  return rules_here() == 'header-definition' and #vim.diagnostic.get() == 3
end)

vim.api.nvim_win_set_cursor(0, { 11, 21 })
vim.lsp.buf.hover()
await_float('32 bytes, aligned to 8')
vim.cmd.CudalensLayout()
await_float('d d d d . . . .')

editor.run_lens(header, '32 bytes')
await_float('a cells')
editor.run_lens(header, '1 upload')
await('the upload', function()
  return #vim.fn.getqflist() == 1 and vim.fn.getqflist()[1].lnum == 9
end)
vim.cmd.cclose()

vim.cmd.CudalensQuickfix()
assert(#vim.fn.getqflist() == 3, vim.inspect(vim.fn.getqflist()))
vim.cmd.cclose()

vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title == 'Move definition to params.cu, add extern in header'
  end,
})
await('the finding to clear', function()
  return rules_here() == '' and text_of(header):find('extern __constant__ Params') ~= nil
end)
vim.cmd('silent wall')

vim.cmd.edit('main.cpp')
await('the host file to be served', function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.cmd('checkhealth cudalens')
await('the health report', function()
  return text_of(0):find('params.cu and kernels.cu', 1, true) ~= nil
end)
assert(not text_of(0):find('ERROR'), text_of(0))
