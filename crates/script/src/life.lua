-- A script's life: its main chunk, then `start`, then `frame` once a frame.
local internal = ...
local globals, rawget, type = _G, rawget, type
local wait_frame = wait.frame

local function callback(name)
  local found = rawget(globals, name)
  -- A script with a main loop may well have counted its frames in a global of this name.
  if type(found) == "function" then
    internal.blame(found)
    return found
  end
end

return function()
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
