-- Tables: one order on every host, and no loop that the hook cannot see.
local internal = ...
local spend = internal.spend
local error, type, rawget, select, getmetatable = error, type, rawget, select, getmetatable
local raw_next, tointeger = next, math.tointeger
local raw_sort, raw_move, raw_concat = table.sort, table.move, table.concat

local function need_table(value, name)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 3)
  end
end

-- Lua's own order of keys follows addresses in memory. Ours is 1, 2, 3 and so on, then the other
-- numbers, strings and booleans, each rising. Objects come last, and have no order to go by.
local RANK <const> = { number = 1, string = 2, boolean = 3 }

local function comes_before(a, b)
  local kind = type(a)
  if kind ~= type(b) then return RANK[kind] < RANK[type(b)] end
  if kind == "boolean" then return b and not a end
  return a < b
end

local function ordered_keys(t)
  local keys, count = {}, 0
  while rawget(t, count + 1) ~= nil do
    count = count + 1
    keys[count] = count
  end
  local others, objects = {}, {}
  for key in raw_next, t do
    if type(key) ~= "number" or keys[key] == nil then
      local list = RANK[type(key)] and others or objects
      list[#list + 1] = key
    end
  end
  raw_sort(others, comes_before)
  raw_move(others, 1, #others, count + 1, keys)
  return raw_move(objects, 1, #objects, #keys + 1, keys)
end

function pairs(t)
  local metatable = getmetatable(t)
  if type(metatable) == "table" and rawget(metatable, "__pairs") then
    return metatable.__pairs(t)
  end
  need_table(t, "pairs")
  local keys, place = ordered_keys(t), 0
  return function()
    repeat
      place = place + 1
      local key = keys[place]
      local value = rawget(t, key)
      if value ~= nil then return key, value end
    until key == nil
  end, t, nil
end

-- For each table that `next` is walking, the key that follows each key.
local successors = setmetatable({}, { __mode = "k" })

local function link_keys(t)
  local keys, after = ordered_keys(t), {}
  for place = 1, #keys do after[keys[place]] = { keys[place + 1] } end
  successors[t] = after
  return keys, after
end

function next(t, key)
  need_table(t, "next")
  if raw_next(t) == nil then return nil end
  if key == nil then
    key = link_keys(t)[1]
    return key, rawget(t, key)
  end
  local after = successors[t]
  if not (after and after[key]) then after = select(2, link_keys(t)) end
  if not after[key] then error("invalid key to 'next'", 2) end
  repeat key = after[key][1] until key == nil or rawget(t, key) ~= nil
  if key == nil then return nil end
  return key, rawget(t, key)
end

-- Lua's sort picks pivots by the clock, and so orders equal items by chance. A merge sort is stable.
local function less_than(a, b) return a < b end

function table.sort(t, less)
  need_table(t, "sort")
  less = less or less_than
  local count, from, to, width = #t, {}, {}, 1
  for place = 1, count do from[place] = t[place] end
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, stop = start, start + width, start + 2 * width - 1
      if stop > count then stop = count end
      for place = start, stop do
        if right <= stop and (left == start + width or less(from[right], from[left])) then
          to[place], right = from[right], right + 1
        else
          to[place], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for place = 1, count do t[place] = from[place] end
end

-- A range can be as long as an integer is large, even in an empty table. It is paid for first.
local function pay_for(first, last)
  first, last = tointeger(first), tointeger(last)
  if first and last and last + 0.0 - first > 64 then spend(last + 0.0 - first) end
end

local function move(from, first, last, ...)
  pay_for(first, last)
  return raw_move(from, first, last, ...)
end
table.move = move

function table.concat(t, separator, first, last)
  need_table(t, "concat")
  first, last = first or 1, last or #t
  pay_for(first, last)
  return raw_concat(t, separator, first, last)
end

function table.insert(t, ...)
  need_table(t, "insert")
  local count, place, value = select("#", ...), ...
  if count == 1 then
    t[#t + 1] = place
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
  local size = #t
  place = tointeger(place)
  if not place or place < 1 or place > size + 1 then
    error("bad argument #2 to 'insert' (position out of bounds)", 2)
  end
  move(t, place, size, place + 1)
  t[place] = value
end

function table.remove(t, place)
  need_table(t, "remove")
  local size = #t
  place = tointeger(place or size)
  if place ~= size and (not place or place < 1 or place > size + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = t[place]
  if place < size then
    move(t, place + 1, size, place)
    place = size
  end
  t[place] = nil
  return value
end
