; Fire, after Jare of Iguana, who first showed it in Inconexia (1993). Any key ends it.
;
;       nasm fire.asm -o fire.com -l fire.lst
;
; A pixel's number is its heat, and the palette runs black, red, yellow, white. The bottom line gets
; random heat. Every other pixel becomes the mean of some pixels below it, less a little cooling, so
; heat rises, spreads and dies.
;
; Even cooling gives a glow. Cooling that comes in patches, which rise with the heat, keeps eating
; at the same places and so carves the glow into tongues.

%include "vga.inc"

%ifndef KERNEL
  %define KERNEL classic                ; or -DKERNEL=wide, -DKERNEL=windy
%endif
%ifndef COOLING
  %define COOLING 140                   ; heat lost in a frame: more gives lower flames
%endif
%ifndef PATCHES
  %define PATCHES 10                    ; how much more it loses in the patches; 0 is an even glow
%endif

; A pixel's heat is a word with six bits more than a colour number, so that slow cooling is not
; rounded away, and four of them still add up to a word. 102 rows of those fill a segment. The VGA
; shows the first 100, each twice as tall as usual, and so has room for two pictures.
ROWS            equ     100
DOWN            equ     2 * WIDTH       ; bytes to the pixel below
RIGHT           equ     2
FRACTION_BITS   equ     6
HOTTEST         equ     (256 << FRACTION_BITS) - 1
PAGE            equ     WIDTH * ROWS

; The kernel is the four pixels that are averaged. It sets the flames' character.
%ifidn KERNEL, classic
  %define NEIGHBOURS DOWN - RIGHT, DOWN, DOWN + RIGHT, 2 * DOWN
%elifidn KERNEL, wide
  %define NEIGHBOURS DOWN - 3 * RIGHT, DOWN, DOWN + 3 * RIGHT, 2 * DOWN
%elifidn KERNEL, windy
  %define NEIGHBOURS DOWN - RIGHT, DOWN, 2 * DOWN - 3 * RIGHT, 2 * DOWN - 2 * RIGHT
%else
  %fatal KERNEL is classic, wide or windy
%endif

%macro MEAN_OF 4
        mov     ax, [fs:si + %1]
        add     ax, [fs:si + %2]
        add     ax, [fs:si + %3]
        add     ax, [fs:si + %4]
        shr     ax, 2
%endmacro

main:   mov     si, palette
        call    open_screen
        mov     dx, CRTC_INDEX
        mov     ax, 0x4309              ; Maximum Scan Line: a row takes four lines, not two
        out     dx, ax
        BLOCK_AFTER_US fs, 1            ; the heat
        BLOCK_AFTER_US gs, 2            ; the cooling
        call    clear_heat
        call    make_patches

.frame: call    stoke
        call    burn
        call    flip_pages
        call    next_frame
        jmp     .frame

; Gives the two rows below the screen random heat, in short runs: single pixels would average out at
; once.
stoke:  mov     si, ROWS * DOWN
.run:   call    random
        shr     ax, 3
        add     ax, HOTTEST / 2
  %rep 4
        mov     [fs:si], ax
        mov     [fs:si + DOWN], ax
        add     si, RIGHT
  %endrep
        cmp     si, (ROWS + 1) * DOWN
        jb      .run
        ret

; One step of the fire, drawn on the hidden page. Going down the screen, the rows below are still
; the last frame's, so one buffer is enough. A row's end touches the next one's start, which does
; not show.
burn:   add     word [slow_patches], DOWN
        add     word [fast_patches], 2 * DOWN + RIGHT
        mov     bx, [slow_patches]
        mov     bp, [fast_patches]
        mov     di, [hidden_page]
        xor     si, si
        mov     cx, PAGE
.pixel: MEAN_OF NEIGHBOURS
        sub     ax, [gs:bx + si]        ; these offsets wrap round at 64 KiB, and so do the patches
        sub     ax, [gs:bp + si]
        jns     .warm
        xor     ax, ax
.warm:  mov     [fs:si], ax
        shr     ax, FRACTION_BITS
        stosb
        add     si, RIGHT
        loop    .pixel
        ret

; Has the CRTC start the next frame at the page just drawn. It counts in fours of pixels.
flip_pages:
        mov     bx, [hidden_page]
        xor     word [hidden_page], PAGE
        shr     bx, 2
        mov     dx, CRTC_INDEX
        mov     al, 0x0c                ; Start Address High
        mov     ah, bh
        out     dx, ax
        mov     al, 0x0d                ; and Low
        mov     ah, bl
        out     dx, ax
        ret

clear_heat:
        xor     si, si
.word:  mov     word [fs:si], 0
        add     si, 2
        jnz     .word
        ret

; Fills GS with clouds of cooling: noise, smeared sideways and down, of which only the peaks are
; kept.
make_patches:
        xor     si, si
.noise: call    random
        sar     ax, 1
        mov     [gs:si], ax
        add     si, 2
        jnz     .noise

        mov     bx, -RIGHT
        call    smear
        call    smear
        call    smear
        mov     bx, -DOWN
        call    smear
        call    smear

.peak:  mov     ax, [gs:si]
        test    ax, ax
        jns     .above
        xor     ax, ax
.above: shr     ax, 3
        imul    ax, PATCHES
        shr     ax, 3
        add     ax, COOLING / 2         ; half, as two layers are taken off
        mov     [gs:si], ax
        add     si, 2
        jnz     .peak
        ret

; Each word of GS becomes a quarter of itself and three quarters of the one at BX from it, just
; done.
smear:  mov     dx, [gs:bx + si]
        mov     ax, [gs:si]
        sub     ax, dx
        sar     ax, 2
        add     ax, dx
        mov     [gs:si], ax
        add     si, 2
        jnz     smear
        ret

; A random AX: the high half of a linear congruential generator, whose low bits are poor.
random: imul    eax, [seed], 1664525
        add     eax, 1013904223
        mov     [seed], eax
        shr     eax, 16
        ret

seed:           dd      1993
hidden_page:    dw      PAGE
slow_patches:   dw      0
fast_patches:   dw      0x8000

palette:
        RAMP    16, 0x000000, 0x380400
        RAMP    28, 0x380400, 0xa81400
        RAMP    36, 0xa81400, 0xf05800
        RAMP    40, 0xf05800, 0xffac18
        RAMP    40, 0xffac18, 0xffe868
        RAMP    40, 0xffe868, 0xffffff
        RAMP    56, 0xffffff, 0xffffff
