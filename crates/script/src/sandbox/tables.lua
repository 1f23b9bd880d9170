-- The `table` library: the same on every host, and no loop that the hook cannot see.
local internal = ...
local spend = internal.spend
local error, type, select, tointeger = error, type, select, math.tointeger
local raw_sort, raw_move, raw_concat = table.sort, table.move, table.concat

local function need_table(value, name)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 3)
  end
end

internal.need_table, internal.raw_sort, internal.raw_move = need_table, raw_sort, raw_move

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
