//! The Amiga's OCS and AGA chips, slot by slot: copper, blitter, playfields, sprites, audio.
