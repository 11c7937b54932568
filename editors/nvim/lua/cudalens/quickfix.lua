local M = {}

---@param title string
---@param items table[]
local function open(title, items)
  vim.fn.setqflist({}, ' ', { title = title, items = items })
  if #items == 0 then
    vim.notify('cudalens: nothing to list')
  end
  vim.cmd('botright cwindow')
end

---The server publishes findings for closed files too, and Neovim keeps them.
function M.show_findings()
  if require('cudalens.workspace').client() then
    local ours = vim.tbl_filter(function(diagnostic)
      return diagnostic.source == 'cudalens'
    end, vim.diagnostic.get())
    open('cudalens', vim.diagnostic.toqflist(ours))
  end
end

---@param title string
---@param places lsp.Location[]
---@param client_id integer
function M.show_places(title, places, client_id)
  local client = assert(vim.lsp.get_client_by_id(client_id))
  open(title, vim.lsp.util.locations_to_items(places, client.offset_encoding))
end

return M
