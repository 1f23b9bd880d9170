; Rings that spread, in mode 13h. Any key ends it.
;
; NASM makes the program from this file, and the window follows each time that it does. With the
; listing from -l beside the program, the debugger shows these lines and labels.

        cpu     386
        org     0x100                   ; where DOS loads a .COM file

WIDTH   equ     320
HEIGHT  equ     200

start:  mov     ax, 0x0013              ; BIOS: 320 x 200, a byte for each pixel
        int     0x10
        push    0xa000                  ; the screen's segment
        pop     es

; The DAC takes a colour number, and then red, green and blue from 0 to 63 for each colour in turn.
        mov     dx, 0x3c8
        mov     al, 0
        out     dx, al
        inc     dx
        mov     cl, 0
.colour:
        mov     al, cl
        cbw
        xor     al, ah                  ; up to 127 and down again, so that there is no seam
        shr     al, 1
        out     dx, al                  ; red
        mul     al
        shr     ax, 6
        out     dx, al                  ; green
        mov     al, 24
        out     dx, al                  ; blue
        inc     cl
        jnz     .colour

frame:  add     word [time], 3
        call    wait_retrace

; This starts while the beam is off the screen, and stays ahead of it all the way down.
        xor     di, di
        mov     dx, -(HEIGHT / 2)       ; y
.row:   imul    bx, dx, 3               ; y counts half as much again, for the pixels are tall
        imul    bx, dx
        shr     bx, 1
        mov     cx, -(WIDTH / 2)        ; x
.pixel: mov     ax, cx
        imul    ax, cx
        add     ax, bx                  ; x * x + y * y makes rings: try sub, or xor
        shr     ax, 4
        sub     ax, [time]
        stosb                           ; AL to the pixel at ES:DI, and on to the next
        inc     cx
        cmp     cx, WIDTH / 2
        jl      .pixel
        inc     dx
        cmp     dx, HEIGHT / 2
        jl      .row

        mov     ah, 1                   ; BIOS: is a key waiting?
        int     0x16
        jz      frame

        mov     ah, 0                   ; take it
        int     0x16
        mov     ax, 0x0003              ; back to text
        int     0x10
        ret                             ; to DOS

; Waits until the beam starts back to the top, which it does 70 times a second.
wait_retrace:
        mov     dx, 0x3da
.leave: in      al, dx
        test    al, 8
        jnz     .leave
.wait:  in      al, dx
        test    al, 8
        jz      .wait
        ret

time:   dw      0
