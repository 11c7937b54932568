local M = {}

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  if vim.g.cudalens_lenses == false then
    return
  end
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  -- Neovim 0.11 does not keep lenses fresh itself.
  local function refresh()
    if not client:is_stopped() then
      ---@diagnostic disable-next-line: deprecated
      vim.lsp.codelens.refresh({ bufnr = buffer })
    end
  end
  local group = vim.api.nvim_create_augroup('cudalens.lenses.' .. buffer, {})
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'TextChanged', 'DiagnosticChanged' }, {
    group = group,
    buffer = buffer,
    callback = refresh,
  })
  refresh()
end

return M
