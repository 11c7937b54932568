local M = {}

local MARKERS = { '.cudalens.json', 'compile_commands.json', '.git' }

---@param root string
---@return boolean
local function holds_cuda(root)
  local function is_worth_entering(folder)
    return not vim.startswith(vim.fs.basename(folder), '.')
  end
  for name in vim.fs.dir(root, { depth = 4, skip = is_worth_entering }) do
    if name:lower():match('%.cuh?$') then
      return true
    end
  end
  return false
end

---C and C++ files are served only in a workspace that holds CUDA.
---@param buffer integer
---@param start fun(root: string?)
function M.find_root(buffer, start)
  local root ---@type string?
  for _, marker in ipairs(MARKERS) do
    root = root or vim.fs.root(buffer, marker)
  end
  if vim.bo[buffer].filetype == 'cuda' then
    start(root or vim.fs.dirname(vim.api.nvim_buf_get_name(buffer)))
  elseif root and holds_cuda(root) then
    start(root)
  end
end

---@return vim.lsp.Client?
function M.client()
  local client = vim.lsp.get_clients({ name = 'cudalens', bufnr = 0 })[1] or vim.lsp.get_clients({ name = 'cudalens' })[1]
  if not client then
    vim.notify('cudalens is not running; see :checkhealth cudalens', vim.log.levels.WARN)
  end
  return client
end

function M.switch_file()
  local client = M.client()
  if not client then
    return
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('textDocument/switchSourceHeader', vim.lsp.util.make_text_document_params(), function(_, uri)
    if uri then
      vim.lsp.util.show_document({ uri = uri }, client.offset_encoding) ---@diagnostic disable-line: missing-fields
    else
      vim.notify('cudalens knows no header or source that goes with this file')
    end
  end)
end

return M
