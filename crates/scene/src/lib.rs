//! Internal to Rasterbox: scene files, and joining a program to a machine.
