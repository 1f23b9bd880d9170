//! Amiga copper instructions: builder, assembler and disassembler.
