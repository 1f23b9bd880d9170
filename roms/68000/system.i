; What a demo needs around it. Include this first: it takes the machine, calls `main` with
; a6 = CUSTOM, and gives the machine back when that returns.

        include "exec/exec_lib.i"
        include "graphics/graphics_lib.i"
        include "graphics/gfxbase.i"
        include "hardware/custom.i"
        include "hardware/dmabits.i"
        include "hardware/intbits.i"
        include "hardware/blit.i"

CUSTOM          = $dff000
BUTTONS         = $bfe001               ; port A of CIA-A
LEFT_BUTTON     = 6                     ; this bit is 0 while it is down

; The top left corner of the usual 320 x 256 screen, as the beam counts.
SCREEN_LEFT     = $81
SCREEN_TOP      = $2c

TURN            = 1024                  ; angles are in these parts of a turn
ONE             = 16384                 ; and sines in these parts of 1

; SINCOS angle,sine,cosine: three data registers. The angle is lost, and a2 too.
SINCOS  macro
        and.w   #TURN-1,\1
        add.w   \1,\1
        lea     sines(pc),a2
        add.w   \1,a2
        move.w  (a2),\2
        move.w  TURN/4*2(a2),\3
        endm

; PUT register,value: adds a MOVE to the copper list that a0 is writing.
PUT     macro
        move.w  #\1,(a0)+
        move.w  \2,(a0)+
        endm

; PUT_POINTER register,data register: a pointer takes two MOVEs, the high word first.
PUT_POINTER macro
        swap    \2
        PUT     \1,\2
        swap    \2
        PUT     \1+2,\2
        endm

; WINDOW left,top,width,height: copper MOVEs that show so much of the screen, in low resolution.
WINDOW  macro
        dc.w    diwstrt,(SCREEN_TOP+\2)<<8+SCREEN_LEFT+\1
        dc.w    diwstop,((SCREEN_TOP+\2+\4)&255)<<8+((SCREEN_LEFT+\1+\3)&255)
        dc.w    ddfstrt,$38+(\1)/16*8   ; fetching starts at a multiple of 16 pixels,
        dc.w    ddfstop,$38+(\1+\3-16)/16*8
        dc.w    bplcon1,((\1)&15)*$11   ; and scrolling makes up the rest
        dc.w    bplcon3,$0c00,bplcon4,$0011,fmode,0     ; AGA, set to be like an A500
        endm

        section code,code

start:  move.l  4.w,a6                  ; exec.library
        lea     graphics_name(pc),a1
        jsr     _LVOOldOpenLibrary(a6)
        move.l  d0,a6
        move.l  gb_ActiView(a6),-(sp)
        sub.l   a1,a1
        bsr.s   load_view               ; no view at all
        jsr     _LVOOwnBlitter(a6)
        jsr     _LVOWaitBlit(a6)
        move.l  a6,-(sp)

        lea     CUSTOM,a6
        move.w  intenar(a6),-(sp)
        move.w  dmaconr(a6),-(sp)
        move.w  #$7fff,intena(a6)       ; with no interrupts, no other program runs
        move.w  #DMAF_SPRITE|DMAF_AUDIO,dmacon(a6)
        move.w  #DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER|DMAF_COPPER|DMAF_BLITTER,dmacon(a6)

        bsr     main

        movem.w (sp)+,d0-d1
        move.l  (sp)+,a0
        move.l  gb_copinit(a0),cop1lc(a6)
        move.w  #$7fff,dmacon(a6)
        or.w    #DMAF_SETCLR,d0
        move.w  d0,dmacon(a6)
        or.w    #INTF_SETCLR,d1
        move.w  d1,intena(a6)

        move.l  a0,a6
        jsr     _LVODisownBlitter(a6)
        move.l  (sp)+,a1
        bsr.s   load_view
        move.l  a6,a1
        move.l  4.w,a6
        jsr     _LVOCloseLibrary(a6)
        moveq   #0,d0
        rts

; Has the system show the view in a1. An interlaced one takes two frames to go.
load_view:
        jsr     _LVOLoadView(a6)
        jsr     _LVOWaitTOF(a6)
        jmp     _LVOWaitTOF(a6)

; Waits for the blitter, which meanwhile need not leave the CPU any slots.
wait_blitter:
        move.w  #DMAF_SETCLR|DMAF_BLITHOG,dmacon(a6)
.busy:  btst    #DMAB_BLTDONE-8,dmaconr(a6)
        bne.s   .busy
        move.w  #DMAF_BLITHOG,dmacon(a6)
        rts

; Ends the list that a0 is writing with a jump to the list in d0. Once the blitter is done, the
; copper gets it, and starts at a1 in the next frame. Returns as that frame begins.
show_list:
        PUT_POINTER cop2lc,d0
        PUT     copjmp2,d0
        bsr.s   wait_blitter
        move.l  a1,cop1lc(a6)
        move.w  #INTF_VERTB,intreq(a6)
spare_time:
        btst    #INTB_VERTB,intreqr+1(a6)
        beq.s   spare_time
        rts

graphics_name:
        dc.b    "graphics.library",0
        even

; A turn and a quarter, for the cosines. The assembler makes it by swinging a weight on a spring:
; the further out it is, the harder it is pulled back.
sines:
swing   set     0
swing_speed set 6588356                 ; 2^30 * sin(a step)
        rept    TURN+TURN/4
        dc.w    swing/65536
swing   set     swing+swing_speed
swing_speed set swing_speed-swing/26560 ; (1024 / 2 pi)^2
        endr
