        org 0x100
%macro twice 1
        %1
        %1
%endmacro
start:  jmp main
%include "routine.inc"
main:
        twice inc ax
.spin:  times 20 nop
%rep 2
        dec bx
%endrep
        mov ax, [value]
        int 0x13
        db "a string that takes more than one line"

section .bss
buffer: resb 300
after   resw 2
section .data
value   dw 5
