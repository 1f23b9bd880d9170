-- Strings: the four functions that match patterns, on a matcher that can be stopped.
local internal = ...
local search, note_line = internal.search, internal.note_line
local error, type, select, tostring = error, type, select, tostring
local byte, sub, rep, pack, raw_gsub = string.byte, string.sub, string.rep, string.pack, string.gsub
local concat, unpack = table.concat, table.unpack

local CARET <const> = byte("^")

-- One call of these two can meet the memory limit, so they note their line first.
function string.pack(...)
  note_line()
  return pack(...)
end

function string.rep(text, count, separator)
  note_line()
  -- Repeating nothing takes no memory, so no limit would end it.
  if text == "" and (separator or "") == "" then return "" end
  return rep(text, count, separator)
end

local function as_text(value, position, name)
  if type(value) == "number" then return tostring(value) end
  if type(value) == "string" then return value end
  error("bad argument #" .. position .. " to '" .. name .. "' (string expected, got "
    .. type(value) .. ")", 3)
end

-- A pattern without captures captures the whole match.
local function captures(text, first, last, ...)
  if first == nil then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

function string.find(text, pattern, start, plain)
  text, pattern = as_text(text, 1, "find"), as_text(pattern, 2, "find")
  return search(text, pattern, start or 1, plain and "plain" or "either")
end

function string.match(text, pattern, start)
  text, pattern = as_text(text, 1, "match"), as_text(pattern, 2, "match")
  return captures(text, search(text, pattern, start or 1, "pattern"))
end

function string.gmatch(text, pattern, start)
  text, pattern = as_text(text, 1, "gmatch"), as_text(pattern, 2, "gmatch")
  if byte(pattern) == CARET then pattern = "%" .. pattern end
  local previous_last
  local function advance(first, last, ...)
    if first then start, previous_last = last + 1, last end
    return captures(text, first, last, ...)
  end
  return function()
    return advance(search(text, pattern, start or 1, "pattern", previous_last))
  end
end

local function expand(template, whole, ...)
  local found = { ... }
  -- This pattern cannot backtrack, so Lua's own matcher is safe with it.
  return (raw_gsub(template, "%%(.?)", function(code)
    if code == "%" then return code end
    if code == "0" then return whole end
    local index = (byte(code) or 0) - byte("0")
    if index < 1 or index > 9 then error("invalid use of '%' in replacement string", 0) end
    return found[index] or error("invalid capture index %" .. code .. " in replacement string", 0)
  end))
end

local function replacement(with, text, first, last, ...)
  local whole, result = sub(text, first, last), nil
  if type(with) == "table" then
    result = with[captures(text, first, last, ...)]
  elseif type(with) == "function" then
    result = with(captures(text, first, last, ...))
  else
    result = expand(with, whole, captures(text, first, last, ...))
  end
  if result and type(result) ~= "string" and type(result) ~= "number" then
    error("invalid replacement value (a " .. type(result) .. ") in replacement", 0)
  end
  return result or whole
end

function string.gsub(text, pattern, with, most)
  text, pattern = as_text(text, 1, "gsub"), as_text(pattern, 2, "gsub")
  if type(with) ~= "table" and type(with) ~= "function" then with = as_text(with, 3, "gsub") end
  local pieces, count, start, previous_last = {}, 0, 1, nil
  while most == nil or count < most do
    local match = { search(text, pattern, start, "pattern", previous_last) }
    if match[1] == nil then break end
    pieces[#pieces + 1] = sub(text, start, match[1] - 1)
    pieces[#pieces + 1] = replacement(with, text, unpack(match))
    count, start, previous_last = count + 1, match[2] + 1, match[2]
    if byte(pattern) == CARET then break end
  end
  pieces[#pieces + 1] = sub(text, start)
  return concat(pieces), count
end
