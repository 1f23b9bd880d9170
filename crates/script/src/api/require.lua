-- `require`, for the standard libraries and the script's own files. It is Lua so that a module
-- can wait as it loads.
local internal = ...
local error, setmetatable, loading = error, setmetatable, {}
local loaded =
  { _G = _G, coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }

function require(name)
  if loaded[name] == nil then
    local chunk = internal.compile(name)
    if loading[name] then error("`" .. name .. "` requires itself", 2) end
    loading[name] = true
    local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
    local result = chunk(name)
    loaded[name] = result == nil or result
  end
  return loaded[name]
end
