-- A script's life: its main chunk, then `start`, then `frame` once a frame.
local internal = ...
local globals, error, rawget, type = _G, error, rawget, type
local wait_frame = wait.frame

local function callback(name)
  local found = rawget(globals, name)
  -- A script with a main loop may well have counted its frames in a global of this name.
  if type(found) == "function" then
    internal.blame(found)
    return found
  end
end

local function live()
  internal.main()
  local start = callback("start")
  if start then start() end
  local n = 0
  while true do
    -- Looked up each time, so that one part of a demo can hand over to the next.
    local frame = callback("frame")
    if not frame then break end
    frame(n)
    wait_frame()
    n = n + 1
  end
end

-- The first error is the one to tell, though closing variables after it may raise more.
local first_error
local function remember(thrown)
  if first_error == nil then
    first_error = thrown
    internal.note_last_line()
  end
  return first_error
end

return function()
  local ok, thrown = internal.xpcall(live, remember)
  if not ok then error(internal.in_plain_words(thrown), 0) end
end
