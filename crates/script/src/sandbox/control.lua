-- Errors, coroutines and loading.
local internal = ...
local spend, describe, write_line = internal.spend, internal.describe, internal.write_line
local error, type, rawget, rawequal, select, tostring =
  error, type, rawget, rawequal, select, tostring
local raw_pcall, raw_load, raw_setmetatable, raw_collect = pcall, load, setmetatable, collectgarbage
local create, resume, yield, running, isyieldable =
  coroutine.create, coroutine.resume, coroutine.yield, coroutine.running, coroutine.isyieldable
local concat, seed = table.concat, math.randomseed

-- More than a coroutine can run before its first tick, and so without paying for it.
local COROUTINE_COST <const> = 300
-- What a thread yields when the script waits for the chips.
local WAITING <const> = {}

internal.resume, internal.xpcall = resume, xpcall

dofile, loadfile, warn, string.dump = nil, nil, nil, nil

local function need_function(value, position, name)
  if type(value) ~= "function" then
    error("bad argument #" .. position .. " to '" .. name .. "' (function expected, got "
      .. type(value) .. ")", 3)
  end
end

-- The hook asks for room on the stack. If that took the reserve for errors, Lua has no better words
-- for the overflow that follows.
local function in_plain_words(thrown)
  return rawequal(thrown, "error in error handling") and "stack overflow" or thrown
end
internal.in_plain_words = in_plain_words

-- Errors from Rust are objects, and scripts expect strings.
local function caught(ok, ...)
  if ok then return true, ... end
  return false, describe((...)) or in_plain_words((...))
end

local function rethrow(ok, ...)
  if ok then return ... end
  error((...), 0)
end

function pcall(...)
  return caught(raw_pcall(...))
end

-- Lua turns the hook off in a message handler that the hook has caused, so here the handler runs
-- only after the stack has unwound.
local function handled(handler, ok, ...)
  if ok then return true, ... end
  local _, message = caught(raw_pcall(handler, (...)))
  return false, message
end

function xpcall(body, handler, ...)
  need_function(handler, 2, "xpcall")
  return handled(handler, caught(raw_pcall(body, ...)))
end

-- Every metatable that the script can reach, so that a stop can take their `__close` away.
local metatables = raw_setmetatable({ [getmetatable ""] = true }, { __mode = "k" })
local raw_next, rawset = next, rawset
local function nothing() end

function internal.disarm()
  for metatable in raw_next, metatables do
    if rawget(metatable, "__close") ~= nil then rawset(metatable, "__close", nothing) end
  end
end

-- Lua does not say where memory ran out. The line that last set off the collector is the best guess.
local note_line, sentinel = internal.note_line, {}
function sentinel.__gc()
  note_line()
  raw_setmetatable({}, sentinel)
end
raw_setmetatable({}, sentinel)

function internal.note_last_line()
  note_line()
  note_line = nothing
end

-- The hook is off in finalisers, so scripts have none.
function setmetatable(object, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then error("scripts cannot have `__gc` finalisers", 2) end
    metatables[metatable] = true
  end
  return raw_setmetatable(object, metatable)
end

function collectgarbage(option)
  if option == "count" then return raw_collect("count") end
  if option == nil or option == "collect" or option == "step" then
    spend(raw_collect("count") * 100)
    return raw_collect(option or "collect")
  end
end

function load(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces, size = {}, 0
    for piece in chunk do
      if piece == "" then break end
      pieces[#pieces + 1], size = piece, size + #piece
      if size > internal.max_source_bytes then break end
    end
    chunk, name = concat(pieces), name or "=(load)"
  end
  if type(chunk) == "string" then
    if #chunk > internal.max_source_bytes then return nil, "the chunk is too large" end
    spend(#chunk * 10)
  end
  return raw_load(chunk, name, "t", ...)
end

function print(...)
  local words = { ... }
  for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
  write_line(concat(words, "\t"))
end

function math.randomseed(...)
  if select("#", ...) == 0 then return seed(internal.seed) end
  return seed(...)
end
seed(internal.seed)

-- A coroutine that dies in the hook keeps the hook off, and closing it would then run `__close`
-- unwatched. Under `pcall` there is nothing left to close.
local function new_coroutine(body)
  spend(COROUTINE_COST)
  return create(function(...) return rethrow(caught(raw_pcall(body, ...))) end)
end

-- A wait inside a coroutine passes up through every resume, unseen, and the answer comes back.
local function pass_waits(thread, ok, ...)
  if ok and rawequal((...), WAITING) then
    return pass_waits(thread, resume(thread, yield(WAITING)))
  end
  return ok, ...
end

function coroutine.create(body)
  need_function(body, 1, "create")
  return new_coroutine(body)
end

function coroutine.resume(thread, ...)
  return pass_waits(thread, resume(thread, ...))
end

function coroutine.wrap(body)
  need_function(body, 1, "wrap")
  local thread = new_coroutine(body)
  return function(...) return rethrow(pass_waits(thread, resume(thread, ...))) end
end

-- The script itself runs in a coroutine, which it must take for the main thread.
function coroutine.running()
  return running(), running() == internal.main_thread
end

function coroutine.isyieldable(thread)
  thread = thread or running()
  return thread ~= internal.main_thread and isyieldable(thread)
end

function coroutine.yield(...)
  if running() == internal.main_thread then
    error("attempt to yield from outside a coroutine; to wait for a frame, call `wait.frame()`", 2)
  end
  return yield(...)
end

-- Makes a function that waits, from one that only leaves its wait with the host.
function internal.waiting(request)
  return function(...)
    request(...)
    local answer = yield(WAITING)
    return answer
  end
end
