-- `pairs` and `next`, with one order on every host.
local internal = ...
local need_table = internal.need_table
local error, type, rawget, rawequal, getmetatable = error, type, rawget, rawequal, getmetatable
local raw_next, raw_sort, raw_move = next, internal.raw_sort, internal.raw_move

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

-- `next(t)` is also how a script takes any one key, so it must not look at them all each time.
-- For each table it keeps a walk:
--   keys      in order; those before `head` have been cleared
--   place     each key's number there, or for one that was dropped, that of the key before it
--   credit    rises with each call, and at 0 pays for another look at the whole table
--   is_stale  a traversal began with no such look, so there may be keys that it lacks
local walks = setmetatable({}, { __mode = "k" })
-- A table of up to so many keys is looked at whenever a traversal begins.
local FEW <const> = 16

-- Takes in the table's new keys. A traversal may be under way in a stale walk, so there the known
-- keys keep their order, and the new ones follow them.
local function look(t, walk)
  local old_keys, old_place, head = walk.keys, walk.place, walk.head
  local count, has_new = 0, false
  for key in raw_next, t do
    local at = old_place[key]
    count, has_new = count + 1, has_new or not (at and at >= head and rawequal(old_keys[at], key))
  end
  if has_new then
    local keys, place = {}, {}
    for at = 1, walk.is_stale and #old_keys or 0 do
      local key = old_keys[at]
      if at >= head and rawget(t, key) ~= nil then keys[#keys + 1] = key end
      if at >= head or rawget(t, key) == nil then place[key] = #keys end
    end
    local ordered = ordered_keys(t)
    for at = 1, count do
      local key = ordered[at]
      if not place[key] then keys[#keys + 1], place[key] = key, #keys + 1 end
    end
    walk.keys, walk.place, walk.head = keys, place, 1
  end
  walk.is_stale = false
  return count
end

function next(t, key)
  need_table(t, "next")
  local walk = walks[t]
  if not walk then
    if raw_next(t) == nil then return nil end
    walk = { keys = {}, place = {}, head = 1, credit = 0 }
    walks[t] = walk
  end
  walk.credit = walk.credit + 1
  if key == nil and walk.credit >= 0 then
    walk.credit = FEW - look(t, walk)
  elseif key == nil then
    walk.is_stale = true
  elseif not walk.place[key] then
    look(t, walk)
    if not walk.place[key] then
      if raw_next(t) == nil then return nil end
      error("invalid key to 'next'", 2)
    end
  end
  while true do
    local keys, first = walk.keys, walk.head
    if key ~= nil and walk.place[key] >= first then first = walk.place[key] + 1 end
    local at = first
    while keys[at] ~= nil and rawget(t, keys[at]) == nil do at = at + 1 end
    if first == walk.head then walk.head = at end
    if keys[at] ~= nil then return keys[at], rawget(t, keys[at]) end
    if not walk.is_stale then return nil end
    look(t, walk)
    if not walk.place[key] then key = nil end
  end
end
