---@type vim.lsp.Config
return {
  cmd = { 'cudalens', 'serve' },
  filetypes = { 'cuda', 'cpp', 'c' },
  capabilities = {
    experimental = { commands = { commands = { 'cudalens.showLayout', 'cudalens.showPlaces', 'cudalens.showAssembly' } } },
  },
  root_dir = function(buffer, start)
    require('cudalens.workspace').find_root(buffer, start)
  end,
  before_init = function(params, config)
    params.initializationOptions = params.initializationOptions or config.settings
  end,
  on_attach = function(client, buffer)
    require('cudalens.lenses').attach(client, buffer)
  end,
  commands = {
    ['cudalens.showLayout'] = function(command)
      local uri, position = unpack(command.arguments)
      require('cudalens.layout').show({ textDocument = { uri = uri }, position = position })
    end,
    ['cudalens.showAssembly'] = function(command)
      local uri, position = unpack(command.arguments)
      require('cudalens.kernels').show_assembly({ textDocument = { uri = uri }, position = position })
    end,
    ['cudalens.measureKernels'] = function()
      require('cudalens.kernels').measure()
    end,
    ['cudalens.showPlaces'] = function(command, context)
      local places = command.arguments[3] --[[@as lsp.Location[] ]]
      require('cudalens.quickfix').show_places(command.title, places, context.client_id)
    end,
  },
}
