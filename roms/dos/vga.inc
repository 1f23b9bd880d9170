; What the mode 13h lessons share. Include this first: a .COM file starts at its first byte.

        cpu     386
        org     0x100

        jmp     main

WIDTH           equ     320
VIDEO_SEGMENT   equ     0xa000
DAC_WRITE_INDEX equ     0x3c8           ; the DAC's data port is the next one
CRTC_INDEX      equ     0x3d4
INPUT_STATUS    equ     0x3da
IN_RETRACE      equ     8

; DOS gives a .COM file all free memory, so the 64 KiB blocks after its own are there to be used.
; BLOCK_AFTER_US segment register, which block
%macro BLOCK_AFTER_US 2
        mov     ax, cs
        add     ax, 0x1000 * %2
        mov     %1, ax
%endmacro

; RAMP colours, from, to: so many colours for the DAC, which takes 6 bits each of red, green and
; blue.
%macro RAMP 3.nolist
  %assign step 0
  %rep %1
    %assign shift 16
    %rep 3
        db      ((%2 >> shift & 255) * (%1 - step) + (%3 >> shift & 255) * step) / %1 / 4
      %assign shift shift - 8
    %endrep
    %assign step step + 1
  %endrep
%endmacro

; Sets mode 13h with the 256 colours at SI, and points ES at the screen.
open_screen:
        mov     ax, 0x0013
        int     0x10
        mov     dx, DAC_WRITE_INDEX
        mov     al, 0
        out     dx, al
        inc     dx
        mov     cx, 256 * 3
        rep outsb
        push    VIDEO_SEGMENT
        pop     es
        ret

; Returns as the beam starts back to the top. If a key was pressed, it ends the program instead.
next_frame:
        mov     ah, 1
        int     0x16
        jnz     quit
        mov     dx, INPUT_STATUS
.leave: in      al, dx                  ; a retrace that is under way is the last frame's
        test    al, IN_RETRACE
        jnz     .leave
.wait:  in      al, dx
        test    al, IN_RETRACE
        jz      .wait
        ret

quit:   mov     ah, 0                   ; take the key, or the prompt would get it
        int     0x16
        mov     ax, 0x0003              ; back to text
        int     0x10
        mov     ax, 0x4c00
        int     0x21
