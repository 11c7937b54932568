local M = {}

---@param client vim.lsp.Client
local function report_workspace(client)
  ---@diagnostic disable-next-line: param-type-mismatch
  local reply = client:request_sync('cudalens/doctor', vim.empty_dict(), 5000)
  if reply and reply.result then
    vim.health.info(table.concat(reply.result, '\n'))
  else
    vim.health.warn(('%s is still being indexed, or could not be loaded'):format(client.root_dir))
  end
end

function M.check()
  vim.health.start('cudalens')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  local command = vim.lsp.config['cudalens'].cmd
  local program = type(command) == 'table' and command[1] or 'cudalens'
  if vim.fn.executable(program) == 0 then
    vim.health.error(('%s is not on PATH'):format(program), 'Unpack a cudalens bundle, and add its bin folder to PATH')
    return
  end
  vim.health.ok(vim.trim(vim.system({ program, '--version' }):wait().stdout or ''))
  local clients = vim.lsp.get_clients({ name = 'cudalens' })
  if #clients == 0 then
    vim.health.info("No server is running. Call vim.lsp.enable('cudalens') and open a .cu file.")
  end
  vim.iter(clients):each(report_workspace)
end

return M
