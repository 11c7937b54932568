local M = {}

local marks = vim.api.nvim_create_namespace('cudalens.assembly')

---nvcc reads the workspace's code, so Neovim's own trust list must allow the folder.
---@param method string
---@param make_params fun(client: vim.lsp.Client): table
---@param show fun(result: table)
local function ask_nvcc(method, make_params, show)
  local client = require('cudalens.workspace').client()
  if not client then
    return
  end
  local params = make_params(client)
  if not vim.secure.read(client.root_dir) then
    vim.notify('cudalens: nvcc runs only in a folder that you trust', vim.log.levels.WARN)
    return
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request(method, params, function(failure, result)
    if result then
      show(result)
    else
      vim.notify('cudalens: ' .. (failure and failure.message or 'this file is in no workspace'), vim.log.levels.WARN)
    end
  end)
end

function M.measure()
  ask_nvcc('workspace/executeCommand', function()
    return { command = 'cudalens.measureKernels', arguments = { vim.lsp.util.make_text_document_params() } }
  end, function(result)
    local lines = vim.split(result.text, '\n', { trimempty = true })
    vim.lsp.util.open_floating_preview(lines, '', { border = 'rounded', focus_id = 'cudalens.kernels', wrap = false })
  end)
end

---Whoever has scrolled to the SASS stays there.
---@param page integer
---@param rows { line: integer? }[]
---@param line integer
local function mark_line(page, rows, line)
  local window = vim.fn.bufwinid(page)
  if window == -1 then
    return
  end
  local at, nearest = vim.api.nvim_win_get_cursor(window)[1], nil
  vim.api.nvim_buf_clear_namespace(page, marks, 0, -1)
  for number, row in ipairs(rows) do
    if row.line == line then
      vim.api.nvim_buf_set_extmark(page, marks, number - 1, 0, { line_hl_group = 'Visual' })
      nearest = (not nearest or math.abs(number - at) < math.abs(nearest - at)) and number or nearest
    end
  end
  vim.api.nvim_win_set_cursor(window, { nearest or at, 0 })
end

local page ---@type integer?

---@param assembly { uri: string, rows: { text: string, line: integer? }[] }
local function show_assembly(assembly)
  if page and vim.api.nvim_buf_is_valid(page) then
    vim.api.nvim_buf_delete(page, {})
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  page = buffer
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.tbl_map(function(row)
    return row.text
  end, assembly.rows))
  vim.api.nvim_buf_set_name(buffer, 'cudalens://assembly')
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden, vim.bo[buffer].syntax = false, 'wipe', 'ptx'
  vim.api.nvim_open_win(buffer, false, { split = 'right' })
  local source = vim.uri_to_bufnr(assembly.uri)
  local function follow()
    if vim.api.nvim_get_current_buf() == source then
      mark_line(buffer, assembly.rows, vim.fn.line('.') - 1)
    end
  end
  vim.api.nvim_create_autocmd('CursorMoved', { group = vim.api.nvim_create_augroup('cudalens.assembly', {}), buffer = source, callback = follow })
  follow()
end

---@param place? table the cursor's, if nil
function M.show_assembly(place)
  ask_nvcc('cudalens/assembly', function(client)
    return place or vim.lsp.util.make_position_params(0, client.offset_encoding)
  end, show_assembly)
end

return M
