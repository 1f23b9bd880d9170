//! The IBM VGA in its 256-colour modes, at register level.
