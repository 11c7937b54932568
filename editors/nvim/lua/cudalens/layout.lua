local M = {}

---@param place? table the cursor's, if nil
function M.show(place)
  local client = require('cudalens.workspace').client()
  if not client then
    return
  end
  place = place or vim.lsp.util.make_position_params(0, client.offset_encoding)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('cudalens/layout', place, function(failure, layout)
    if not layout then
      vim.notify(failure and failure.message or 'Put the cursor on a device variable, a struct or a member')
      return
    end
    local lines = vim.split(layout.text, '\n', { trimempty = true })
    vim.lsp.util.open_floating_preview(lines, '', { border = 'rounded', focus_id = 'cudalens.layout', wrap = false })
  end)
end

return M
