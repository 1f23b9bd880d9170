//! Internal to Rasterbox: demo effects as programs on the bus.
pub mod planar;
