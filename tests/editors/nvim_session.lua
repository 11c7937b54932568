-- Run by test_nvim.py, in a copy of the example.
local function await(what, condition)
  assert(vim.wait(120000, condition, 20), 'gave up waiting for ' .. what)
end

local function rules_here()
  return table.concat(vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0)), ' ')
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function await_float(part)
  await('a window with ' .. part, function()
    for _, window in ipairs(vim.api.nvim_list_wins()) do
      local is_floating = vim.api.nvim_win_get_config(window).relative ~= ''
      if is_floating and text_of(vim.api.nvim_win_get_buf(window)):find(part, 1, true) then
        vim.api.nvim_win_close(window, true)
        return true
      end
    end
    return false
  end)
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

local function run_lens(title)
  vim.ui.select = function(items, options, choose) ---@diagnostic disable-line: duplicate-set-field
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true) ~= nil
    end))
  end
  await('the lenses', function()
    ---@diagnostic disable-next-line: param-type-mismatch
    return vim.inspect(vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = header } or header)):find(title, 1, true) ~= nil
  end)
  vim.lsp.codelens.run()
end
run_lens('32 bytes')
await_float('a cells')
run_lens('1 upload')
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
