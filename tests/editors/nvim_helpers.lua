local function await(what, condition)
  assert(vim.wait(120000, condition, 20), 'gave up waiting for ' .. what)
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

local function run_lens(buffer, title)
  vim.ui.select = function(items, options, choose) ---@diagnostic disable-line: duplicate-set-field
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true) ~= nil
    end))
  end
  await('the lenses', function()
    ---@diagnostic disable-next-line: param-type-mismatch
    return vim.inspect(vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = buffer } or buffer)):find(title, 1, true) ~= nil
  end)
  vim.lsp.codelens.run()
end

return { await = await, text_of = text_of, await_float = await_float, run_lens = run_lens }
