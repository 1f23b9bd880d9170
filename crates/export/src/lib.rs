//! Internal to Rasterbox: Amiga disks, chip RAM images and copper source.
