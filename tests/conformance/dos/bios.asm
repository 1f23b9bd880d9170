; Draws with each kind of call that the video BIOS and DOS have, in a font of its own.
; nasm -DMODE=0x12 bios.asm -o bios-12.com
        org 0x100
%macro video 1-4 0, 0, 0
        mov ax, %1
        mov bx, %2
        mov cx, %3
        mov dx, %4
        int 0x10
%endmacro
%if MODE <= 3 || MODE = 0x11 || MODE = 0x12
  HEIGHT equ 16
%elif MODE = 0x10
  HEIGHT equ 14
%else
  HEIGHT equ 8
%endif

        video MODE
        mov di, font            ; 256 characters of noise
        mov cx, 256 * HEIGHT
noise:  imul dx, 25173
        add dx, 13849
        mov [di], dh
        inc di
        loop noise
        mov bp, font
%if MODE <= 3
        video 0x1100, HEIGHT << 8, 256, 0
        video 0x0100, 0, 0x2000 ; no cursor
        video 0x1003, 0         ; no blinking
        video 0x1000, 0x0013    ; characters 8 dots wide, as DOSBox's default card has them
        mov dx, 0x3c4
        mov al, 1
        out dx, al
        inc dx
        in al, dx
        or al, 1
        out dx, al
%else
        mov ax, 0x2543
        mov dx, font
        int 0x21
        mov al, 0x1f            ; the CGA's modes find the upper half through this one
        mov dx, font + 128 * 8
        int 0x21
%endif

        mov si, 2600            ; more than a screen holds, so it scrolls
type:   mov ax, si
        and ax, 0x3f
        add ax, 0x0e30
        imul bx, si, 5
        and bx, 0x0f
        int 0x10
        dec si
        jnz type

        video 0x0603, 0x0000, 0x0204, 0x0a14    ; windows go up and down
        video 0x0702, 0x0000, 0x0c10, 0x1422
        video 0x0200, 0, 0, 0x0906
        video 0x0941, 0x0003, 50
        video 0x0200, 0, 0, 0x0f01
        video 0x0942, 0x0082, 20                ; XORed, where the mode can
        video 0x1300, 0x0002, 9, 0x0c12         ; the font itself, as a string
        video 0x0200, 0, 0, 0x0810
        mov ah, 9
        mov dx, message
        int 0x21

        mov si, 190             ; a line of pixels, and a copy of it
pixel:  lea ax, [si + 0x0c00]
        xor bx, bx
        mov cx, si
        mov dx, si
        int 0x10
        mov ah, 0x0d
        int 0x10
        add cx, 100
        mov ah, 0x0c
        int 0x10
        dec si
        jnz pixel

        video 0x1010, 0x0002, 0x1030, 0x3f00    ; a colour of the DAC
        jmp $

message: db "One", 13, 10, "two", 8, "three$"
font:
