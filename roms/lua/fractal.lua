-- The plasma fractal, by midpoint displacement, on a square that wraps at its edges.
--
-- Start with a coarse grid of random heights. Give each cell's centre, and then the middle of each
-- edge, the mean of four points around it plus a random nudge. That halves the grid. Go on with
-- smaller nudges until every point is set.

-- Returns 256 x 256 heights from 0 to 1, as `heights[y << 8 | x]`. The hills are about `cell`
-- points across, a power of two. A `roughness` of 0.5 is like real hills.
return function(cell, roughness)
  local heights, nudge = {}, 1
  for i = 0, 0xffff do
    heights[i] = 0
  end
  local function at(x, y)
    return heights[(y & 255) << 8 | x & 255]
  end
  -- Sets a point in each cell from those at dx, dy from it, turned four ways.
  local function displace(left, top, dx, dy)
    for y = top, 255, cell do
      for x = left, 255, cell do
        local sum = at(x + dx, y + dy) + at(x - dy, y + dx) + at(x - dx, y - dy) + at(x + dy, y - dx)
        heights[y << 8 | x] = sum / 4 + nudge * (math.random() - 0.5)
      end
    end
  end

  displace(0, 0, 1, 0)
  while cell > 1 do
    local half = cell // 2
    nudge = nudge * roughness
    displace(half, half, half, half)
    displace(half, 0, half, 0)
    displace(0, half, half, 0)
    cell = half
  end

  local low, high = math.huge, -math.huge
  for i = 0, 0xffff do
    low, high = math.min(low, heights[i]), math.max(high, heights[i])
  end
  for i = 0, 0xffff do
    heights[i] = (heights[i] - low) / (high - low)
  end
  return heights
end
