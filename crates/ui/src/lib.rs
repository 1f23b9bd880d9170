//! Internal to Rasterbox: the window.
