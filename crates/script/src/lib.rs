//! Internal to Rasterbox: Lua programs on the bus.
