//! Internal to Rasterbox: reads, fits and reduces pictures.
