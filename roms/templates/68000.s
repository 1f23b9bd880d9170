; A ball that bounces and leaves a trail. Save this file and the window follows.
; The left mouse button ends it.

        include "exec/exec_lib.i"       ; Rasterbox knows the system's includes
        include "graphics/graphics_lib.i"
        include "graphics/gfxbase.i"
        include "hardware/custom.i"
        include "hardware/dmabits.i"
        include "hardware/intbits.i"

CUSTOM  = $dff000                       ; the chips' registers are offsets from here
WIDTH   = 320
HEIGHT  = 256
BALL    = 16                            ; its size
GRAVITY = 3                             ; places and speeds are in 16ths of a pixel

        section code,code

; Take the machine: have the system show nothing, then switch off its interrupts and DMA.
start:  move.l  4.w,a6                  ; exec.library
        lea     graphics_name(pc),a1
        jsr     _LVOOldOpenLibrary(a6)
        move.l  d0,a6
        move.l  gb_ActiView(a6),-(sp)
        sub.l   a1,a1
        jsr     _LVOLoadView(a6)
        jsr     _LVOWaitTOF(a6)
        jsr     _LVOWaitTOF(a6)
        jsr     _LVOOwnBlitter(a6)
        jsr     _LVOWaitBlit(a6)
        move.l  a6,-(sp)
        lea     CUSTOM,a6
        move.w  intenar(a6),-(sp)
        move.w  dmaconr(a6),-(sp)
        move.w  #$7fff,intena(a6)
        move.w  #$7fff,dmacon(a6)

        bsr     main

; Give it all back. With bit 15 set, a write switches the other bits on, not off.
        movem.w (sp)+,d0-d1
        move.l  (sp)+,a0
        move.w  #$7fff,dmacon(a6)
        move.l  gb_copinit(a0),cop1lc(a6)
        move.w  d0,copjmp1(a6)
        or.w    #DMAF_SETCLR,d0
        move.w  d0,dmacon(a6)
        or.w    #INTF_SETCLR,d1
        move.w  d1,intena(a6)
        move.l  a0,a6
        jsr     _LVODisownBlitter(a6)
        move.l  (sp)+,a1
        jsr     _LVOLoadView(a6)
        move.l  a6,a1
        move.l  4.w,a6
        jsr     _LVOCloseLibrary(a6)
        moveq   #0,d0
        rts

; Only now is it known where things were loaded, so the copper list gets its pointers here.
main:   lea     pointers,a0
        move.l  #plane,d0
        bsr.s   set_pointer
        move.l  #ball,d0
        bsr.s   set_pointer
        move.l  #no_sprite,d0
        moveq   #7-1,d1
.sprite:
        bsr.s   set_pointer
        dbf     d1,.sprite

        move.l  #copper_list,cop1lc(a6)
        bsr.s   wait_frame
        move.w  d0,copjmp1(a6)
        move.w  #DMAF_SETCLR|DMAF_MASTER|DMAF_COPPER|DMAF_RASTER|DMAF_SPRITE,dmacon(a6)

.frame: bsr.s   wait_frame
        bsr.s   move_ball
        bsr.s   place_sprite
        bsr     plot
        btst    #6,$bfe001              ; the left button, which is 0 while it is down
        bne.s   .frame
        rts

; Puts d0 into the two MOVEs at (a0)+.
set_pointer:
        move.w  d0,6(a0)
        swap    d0
        move.w  d0,2(a0)
        swap    d0
        addq.l  #8,a0
        rts

; Waits for the beam to go back to the top.
wait_frame:
        move.w  #INTF_VERTB,intreq(a6)
.wait:  btst    #INTB_VERTB,intreqr+1(a6)
        beq.s   .wait
        rts

; Returns the ball's top left pixel in d0 and d1.
move_ball:
        movem.w motion(pc),d0-d3
        add.w   d2,d0
        cmp.w   #16*(WIDTH-BALL),d0
        bls.s   .between_walls          ; unsigned, so less than 0 is too large as well
        neg.w   d2
        add.w   d2,d0
.between_walls:
        addq.w  #GRAVITY,d3
        add.w   d3,d1
        cmp.w   #16*(HEIGHT-BALL),d1
        ble.s   .in_the_air
        sub.w   d3,d1
        neg.w   d3
.in_the_air:
        movem.w d0-d3,motion
        lsr.w   #4,d0
        lsr.w   #4,d1
        rts

; A sprite starts with its first line, its X and its last line. Each has 9 bits: 8 in a byte of its
; own, and one in the fourth byte.
place_sprite:
        lea     ball,a0
        moveq   #0,d3
        moveq   #$2c,d2                 ; the screen starts at line $2c
        add.w   d1,d2
        bsr.s   .line
        addq.l  #2,a0
        moveq   #$2c+BALL,d2
        add.w   d1,d2
        bsr.s   .line
        move.w  d0,d2
        add.w   #$80,d2                 ; and at X $80
        lsr.w   #1,d2
        addx.b  d3,d3
        move.b  d2,-1(a0)
        move.b  d3,1(a0)
        rts
.line:  move.b  d2,(a0)
        lsl.w   #8,d2
        addx.b  d3,d3
        rts

; Flips the pixel under the ball's middle. A byte holds eight, with the leftmost in bit 7.
plot:   addq.w  #BALL/2,d0
        addq.w  #BALL/2,d1
        mulu    #WIDTH/8,d1
        move.w  d0,d2
        lsr.w   #3,d2
        add.w   d2,d1
        not.w   d0
        lea     plane,a0
        bchg    d0,(a0,d1.w)
        rts

motion: dc.w    16*20,16*30,27,0        ; X, Y and their speeds

graphics_name:
        dc.b    "graphics.library",0

        section chip,data_c             ; _c is chip RAM, the only kind that the chips can reach

copper_list:
        dc.w    diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0     ; 320 x 256
        dc.w    bplcon0,$1200,bplcon1,0,bplcon2,$24,bpl1mod,0           ; one plane, behind sprites
        dc.w    color+2*0,$013,color+2*1,$fff
        dc.w    color+2*17,$a20,color+2*18,$f70,color+2*19,$ffc         ; the ball's colours
pointers:
        dc.w    bplpt,0,bplpt+2,0
        rept    8
        dc.w    sprpt+4*REPTN,0,sprpt+4*REPTN+2,0
        endr
        rept    12                      ; the sky: WAIT for a line, and change the background
        dc.w    ($44+16*REPTN)<<8+7,$fffe
        dc.w    color,(REPTN/3)<<8+(1+REPTN*2/3)<<4+4+REPTN*2/3
        endr
        dc.w    $ffff,$fffe

ball:   dc.w    0,0                     ; its place, and then two planes for each row
        dc.w    %0000000000000000,%0000011111100000
        dc.w    %0000000000000000,%0001111111111000
        dc.w    %0010000000000000,%0001111111111100
        dc.w    %0100000001110000,%0011111111111110
        dc.w    %0100000011111000,%0011111111111110
        dc.w    %1100000011111000,%0011111111111111
        dc.w    %1100000011111000,%0011111111111111
        dc.w    %1100000001110000,%0011111111111111
        dc.w    %1110000000000000,%0001111111111111
        dc.w    %1110000000000000,%0001111111111111
        dc.w    %1111000000000000,%0000111111111111
        dc.w    %0111100000000000,%0000011111111110
        dc.w    %0111110000000000,%0000001111111110
        dc.w    %0011111100000100,%0000000011111000
        dc.w    %0001111111111000,%0000000000000000
        dc.w    %0000011111100000,%0000000000000000
no_sprite:
        dc.w    0,0

        section screen,bss_c

plane:  ds.b    WIDTH/8*HEIGHT
