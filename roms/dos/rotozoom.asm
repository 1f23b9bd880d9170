; The rotozoom, best known from Second Reality by Future Crew. Any key ends it.
;
;       nasm rotozoom.asm -o rotozoom.com -l rotozoom.lst
;
; A straight row of the screen is a straight line through the texture. So the angle and the zoom
; give one fixed-point step, and the inner loop only adds it and fetches a texel. Smaller steps zoom
; in.
;
; At steep angles, each pixel of a row lies in another row of the texture, and so in another line of
; a Pentium's cache. By the time the next row wants those lines again, they are gone. Drawing in
; small squares keeps to a few lines at any angle, as the tutorial by Pascal of Cubic Player taught.

%include "vga.inc"

%ifndef BLOCK
  %define BLOCK 32                      ; or -DBLOCK=16, -DBLOCK=8; 0 is whole scan lines
%endif

HEIGHT          equ     200
TURN            equ     1024            ; angles are in these parts of a turn
ONE             equ     16384           ; and sines in these parts of 1

%if BLOCK == 0
  BLOCK_WIDTH   equ     WIDTH
  BLOCK_HEIGHT  equ     HEIGHT
%elif WIDTH % BLOCK == 0
  BLOCK_WIDTH   equ     BLOCK
  BLOCK_HEIGHT  equ     BLOCK
%else
  %fatal BLOCK must divide the width of the screen
%endif

; A place in the texture, or a step through it, is two doublewords in 16.16 fixed point.
U               equ     0
V               equ     4

main:   mov     si, palette
        call    open_screen
        BLOCK_AFTER_US fs, 1            ; the texture
        BLOCK_AFTER_US gs, 2            ; the picture, until it is whole
        call    make_texture

.frame: call    aim
        call    draw
        call    next_frame
        call    copy_to_screen
        inc     word [time]
        jmp     .frame

; The sine of the angle AX, in EAX.
sine:   and     ax, TURN - 1
        add     ax, ax
        mov     bx, ax
        movsx   eax, word [sines + bx]
        ret

; Lays the screen on the texture for this frame. All the trigonometry is here.
aim:    imul    ax, [time], 2
        call    sine
        imul    ecx, eax, 2
        add     ecx, 65536 * 7 / 8      ; texels to a pixel: from 3/8 to 11/8

        mov     ax, [time]
        add     ax, TURN / 4
        call    sine
        imul    eax, ecx
        sar     eax, 14
        mov     [right + U], eax        ; cos
        call    one_row
        mov     [down + V], eax

        mov     ax, [time]
        call    sine
        imul    eax, ecx
        sar     eax, 14
        mov     [right + V], eax        ; sin
        call    one_row
        neg     eax
        mov     [down + U], eax

; The middle of the screen wanders, and the top left corner is half a screen back from there.
%macro PLACE_CORNER 2
        imul    ax, [time], %2
        call    sine
        shl     eax, 9
        imul    edx, [right + %1], WIDTH / 2
        sub     eax, edx
        imul    edx, [down + %1], HEIGHT / 2
        sub     eax, edx
        mov     [top_left + %1], eax
%endmacro
        PLACE_CORNER U, 1
        PLACE_CORNER V, 2
        ret

; A pixel of mode 13h is 6/5 as tall as it is wide, so a step down is that much longer than EAX.
one_row:
        imul    eax, 1229
        sar     eax, 10
        ret

; Draws all the blocks, from left to right and then down.
draw:   mov     word [block_y], 0
.blocks_row:
        mov     word [block_x], 0
.block: call    draw_block
        add     word [block_x], BLOCK_WIDTH
        cmp     word [block_x], WIDTH
        jb      .block
        add     word [block_y], BLOCK_HEIGHT
        cmp     word [block_y], HEIGHT
        jb      .blocks_row
        ret

draw_block:
%macro PLACE_BLOCK 1
        movzx   eax, word [block_x]
        movzx   edx, word [block_y]
        imul    eax, [right + %1]
        imul    edx, [down + %1]
        add     eax, edx
        add     eax, [top_left + %1]
        mov     [row_start + %1], eax
%endmacro
        PLACE_BLOCK U
        PLACE_BLOCK V
        imul    di, [block_y], WIDTH
        add     di, [block_x]
        mov     word [rows_left], BLOCK_HEIGHT
        mov     si, [right + U]         ; the fractions of the step
        mov     bp, [right + V]

; The texture is 256 x 256, so with U's whole part in BL and V's in BH, BX is a texel's address, and
; both wrap round for nothing. Their fractions are in CX and DX, and carry into them.
.row:   mov     cx, [row_start + U]
        mov     bl, [row_start + U + 2]
        mov     dx, [row_start + V]
        mov     bh, [row_start + V + 2]
%assign column 0
%rep BLOCK_WIDTH
        mov     al, [fs:bx]
        mov     [gs:di + column], al
        add     cx, si
        adc     bl, [right + U + 2]
        add     dx, bp
        adc     bh, [right + V + 2]
  %assign column column + 1
%endrep

        mov     eax, [down + U]
        add     [row_start + U], eax
        mov     eax, [down + V]
        add     [row_start + V], eax
        add     di, WIDTH
        cmp     di, WIDTH * HEIGHT      ; the lowest blocks may be cut short
        jae     .done
        dec     word [rows_left]
        jnz     .row
.done:  ret

; In the retrace, so that the beam never shows half of one picture and half of the next.
copy_to_screen:
        xor     si, si
        xor     di, di
        mov     cx, WIDTH * HEIGHT / 4
        gs rep movsd
        ret

; Glazed tiles, 128 texels each way. An eight-pointed star is a square and a diamond together, and a
; texel's colour number is how large a star reaches it. The palette makes rings of that.
make_texture:
        xor     bx, bx
.texel: mov     al, bl
        call    from_middle
        mov     cl, al
        mov     al, bh
        call    from_middle
        mov     dl, al
        add     dl, cl                  ; the diamond: x + y
        cmp     al, cl
        jae     .larger
        mov     al, cl
.larger:
        mov     ah, 181                 ; the square: the larger of x and y, times the root of 2
        mul     ah
        shr     ax, 7
        cmp     al, dl
        jbe     .smaller
        mov     al, dl
.smaller:
        mov     ah, bl                  ; every other tile takes the second half of the palette
        xor     ah, bh
        and     ah, 128
        or      al, ah
        mov     [fs:bx], al
        inc     bx
        jnz     .texel
        ret

; How far the row or column AL is from the middle of its tile.
from_middle:
        and     al, 127
        sub     al, 64
        jns     .done
        not     al
.done:  ret

%macro TILE 3.nolist                    ; its star's bright, middle and dark colours
        RAMP    12, 0xfffff0, 0xffc040
        RAMP    4, 0xffc040, 0x401800
        RAMP    14, %3, %1
        RAMP    14, %1, %2
        RAMP    12, %2, %3
        RAMP    4, 0x603010, 0xfff0c0
        RAMP    5, 0xfff0c0, 0x402008
        RAMP    16, 0x04081c, 0x183878
        RAMP    9, 0x183878, 0xa0d0ff
        times   38 db 0, 0, 0
%endmacro

palette:
        TILE    0x70f0d8, 0x109890, 0x042830
        TILE    0xff9860, 0xc83030, 0x380818

; NASM makes the sines by swinging a weight on a spring: the further out it is, the harder it is
; pulled back.
%macro SINES 0.nolist
  %assign swing 0
  %assign speed 6588356                 ; 2^30 * sin(a step)
  %rep TURN
        dw      swing // 65536
    %assign swing swing + speed
    %assign speed speed - swing // 26560 ; (1024 / 2 pi)^2
  %endrep
%endmacro

sines:  SINES

time:   dw      0                       ; in frames

        section .bss

right:          resd    2               ; the step from a pixel to the next
down:           resd    2               ; and to the one below
top_left:       resd    2
row_start:      resd    2
block_x:        resw    1
block_y:        resw    1
rows_left:      resw    1
