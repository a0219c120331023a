-- Works in the current buffer as a user would, and prints what Neovim then knows, as JSON.
local function wait_for(what, is_ready)
  assert(vim.wait(120000, is_ready, 20), "gave up waiting for " .. what)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local seen = {}
-- The buffer is changed, and never written.
vim.bo.readonly = false
wait_for("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) > 0
end)

vim.api.nvim_buf_set_lines(0, -1, -1, true, { "def /* é😀 */ Mine { Instruction I = VADDPSZrmbkx; }" })
wait_for("the error", function()
  return #errors() > 0
end)
local error = errors()[1]
seen.marked = vim.api.nvim_buf_get_text(0, error.lnum, error.col, error.end_lnum, error.end_col, {})[1]

go_to("VADDPSZrmbkx")
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title:find("'VADDPSZrmbkz'", 1, true) ~= nil
  end,
})
wait_for("the fix", function()
  return #errors() == 0
end)
seen.mended = vim.fn.getline("$")

vim.lsp.buf.definition({
  on_list = function(list)
    seen.definition = vim.tbl_map(function(item)
      return item.text
    end, list.items)
  end,
})
wait_for("the definition", function()
  return seen.definition ~= nil
end)

go_to("^defm LOCK_ADD ")
local row = vim.fn.line(".") - 1
wait_for("the lenses", function()
  for _, each in ipairs(vim.lsp.codelens.get({ bufnr = 0 })) do
    if each.lens.range.start.line == row then
      seen.lens = each.lens.command.title
    end
  end
  return seen.lens ~= nil
end)

io.stdout:write(vim.json.encode(seen))
