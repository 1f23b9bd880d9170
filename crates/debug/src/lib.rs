//! Internal to Rasterbox: stepping, breakpoints, provenance, lint and profile.
