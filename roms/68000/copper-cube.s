; The copper fade, as in Noxzema by Damage, from Miklesz's article in Magazyn Amiga 7/95.
; 50 frames a second on a stock A500, and in 24-bit colour on an A1200. The left button ends it.
;
; A cube with a hole in each face turns about its upright axis only. So each scan line crosses its
; floor or its ceiling at one depth, and always the same one, wherever the cube stands. The blitter
; fills every face with one flat colour number. The copper rewrites the colour of the floor and the
; ceiling on each line, by that line's depth. That part of its list is built once, so the smooth
; light costs the CPU nothing. Search for SHADING.
;
; The eye is level with the cube's middle, so the lower half of the picture mirrors the upper, and
; the rows near the horizon are all alike. Only 98 rows are drawn, and the modulo shows the rest.

        ifnd    SHADING
SHADING = 1                             ; 0 makes the floor and the ceiling flat
        endc

        include "system.i"

; X is right, Y up and Z away. The cube reaches from -HALF to HALF on each axis.
HALF    = 4096
HOLE    = HALF*3/4                      ; half the width of the holes in its sides
SHAFT   = HALF*28/100                   ; and of the upright one, too narrow to see through
NEAREST = HALF*255/100                  ; from the eye to its middle, when a side faces the eye
BACKING = HALF*30/100                   ; and so much more when a corner does, to stay on the screen
FOCAL_LENGTH = 172                      ; in pixels

WIDTH   = 240
HORIZON = 128                           ; rows above the eye's level
ROWS    = 98                            ; no edge comes lower than this

; A row of all three planes lies side by side in 256 bytes. So a height with 8 bits of fraction is
; its row's offset, once those bits are dropped. The second buffer's rows lie in the same 256 bytes.
PLANE   = WIDTH/8
ROW     = 256
SECOND_BUFFER = ROW/2

; Colour numbers. Bit 0 is "within the cube", and bits 1 and 2 say which way a wall runs: a wall has
; WALL<<0 or WALL<<1, with WITHIN or without. Floor and ceiling share no line, so they share a
; number.
WITHIN  = %001
CEILING = WITHIN
WALL    = %010

main:   bsr     build_line_list
.frame: addq.w  #TURN/512,angle
        bsr     start_clear
        bsr     project                 ; while the blitter clears
        bsr     draw_edges
        bsr     start_fill
        bsr     show
        btst    #LEFT_BUTTON,BUTTONS
        bne.s   .frame
        rts

FIRST_ROW = -16                         ; the border has a background too
LAST_ROW  = 263

; Builds the part of the copper list that never changes: a WAIT and some colours for each line.
build_line_list:
        btst    #1,vposr(a6)            ; a bit of the chip's number that only AGA has
        sne     is_aga
        lea     line_list,a0
        moveq   #FIRST_ROW,d7
.row:   moveq   #SCREEN_TOP,d0
        add.w   d7,d0
        cmp.w   #256,d0
        bne.s   .wait
        move.l  #$ffdffffe,(a0)+        ; the copper counts lines in 8 bits: wait out line 255
.wait:  move.b  d0,(a0)+
        move.b  #7,(a0)+
        move.w  #$fffe,(a0)+

        lea     ground(pc),a3
        lea     floor(pc),a4
        move.w  d7,d6
        add.w   d6,d6
        sub.w   #2*HORIZON-1,d6         ; half pixels from the horizon to the middle of this row
        bpl.s   .below
        neg.w   d6
        lea     sky(pc),a3
        lea     ceiling(pc),a4
.below: bsr.s   put_background
        bsr.s   put_floor
        bsr.s   put_modulos
        addq.w  #1,d7
        cmp.w   #LAST_ROW,d7
        ble.s   .row
        move.l  #$fffffffe,(a0)
        rts

; The background for row d7, from the gradient a3, which has a colour every 32 rows.
put_background:
        moveq   #3,d0
        and.w   d7,d0
        move.b  .dither(pc,d0.w),d4
        move.w  d6,d0
        lsl.w   #2,d0
        move.l  a3,a1
        move.w  #color,d5
        bra     put_dithered_colour
.dither:
        dc.b    2,10,6,14

; The floor or ceiling, d6 half pixels from the horizon. The gradient a4 has seven colours, for the
; depths 1.25, 1.75 and so on up to 4.25 times HALF.
put_floor:
        ifne    SHADING
        move.l  #2*FOCAL_LENGTH*HOLE/HALF*512,d0
        divu    d6,d0                   ; this is the whole trick: perspective, solved for depth
        bvs.s   .none
        sub.w   #512*5/4,d0
        cmp.w   #6*256,d0
        bhs.s   .none                   ; the cube never comes so near, or goes so far
        else
        moveq   #HORIZON-1,d0
        and.w   d7,d0
        bne.s   .none                   ; once for each half of the screen is enough
        move.w  #256*3/2,d0
        endc
        move.l  a4,a1
        move.w  #color+2*CEILING,d5
        bra     put_colour
.none:  rts

; After each line the modulo is added to the planes' pointers, which have just passed a row. It
; takes them on to the next row at first, then back to the same one, and at last to the one before.
put_modulos:
        moveq   #-PLANE,d0
        cmp.w   #ROWS-1,d7
        beq.s   .put
        sub.w   #ROW,d0
        cmp.w   #2*HORIZON-ROWS,d7
        bne.s   .none
.put:   PUT     bpl1mod,d0
        PUT     bpl2mod,d0
.none:  rts

; Adds MOVEs at a0 that set the register d5 to a colour from the gradient a1. The high byte of d0
; picks one of its colours, and the low byte says how far to go towards the next. Uses d0-d4 and a1.
put_colour:
        moveq   #0,d4
; The same, where an A500 adds the byte d4 to red, green and blue before it drops their low 4 bits.
put_dithered_colour:
        move.w  d6,-(sp)
        move.w  d0,d1
        lsr.w   #8,d1
        lsl.w   #2,d1
        lea     1(a1,d1.w),a1
        and.w   #255,d0
        moveq   #0,d2                   ; gathers the high 4 bits of red, green and blue
        moveq   #0,d3                   ; and the low 4
        rept    3
        bsr.s   mix_channel
        endr
        move.w  (sp)+,d6

        move.w  d5,(a0)+
        move.w  d2,(a0)+
        move.b  is_aga(pc),d0
        beq.s   .done
        PUT     bplcon3,#$0e00          ; LOCT: the same register now takes the low bits
        move.w  d5,(a0)+
        move.w  d3,(a0)+
        PUT     bplcon3,#$0c00
.done:  rts

mix_channel:
        moveq   #0,d1
        moveq   #0,d6
        move.b  4(a1),d1
        move.b  (a1)+,d6
        sub.w   d6,d1
        muls    d0,d1
        asr.l   #8,d1
        add.w   d6,d1
        move.b  is_aga(pc),d6
        bne.s   .split
        add.b   d4,d1
.split: lsl.w   #4,d2
        lsl.w   #4,d3
        moveq   #15,d6
        and.w   d1,d6
        or.w    d6,d3
        lsr.w   #4,d1
        or.w    d1,d2
        rts

; Builds the list that shows the hidden buffer and lights its walls, and swaps the buffers.
show:   movem.l hidden(pc),d0/a0-a2
        movem.l a1-a2,hidden
        movem.l d0/a0,shown
        move.l  a0,-(sp)
        rept    3
        PUT_POINTER bplpt+4*REPTN,d0
        add.l   #PLANE,d0
        endr

; A wall is as bright as it faces the light, which comes over the viewer's right shoulder.
        moveq   #0,d7
.way:   move.w  d7,d0
        mulu    #TURN/4,d0
        add.w   angle(pc),d0
        sub.w   #TURN*25/360,d0
        SINCOS  d0,d0,d6
        bpl.s   .lit
        neg.w   d6                      ; the opposite wall has the same number
.lit:   lsr.w   #4,d6
        moveq   #2*WALL,d5
        lsl.w   d7,d5
        add.w   #color,d5
        move.w  d6,d0
        lea     outer_wall(pc),a1
        bsr     put_colour
        addq.w  #2*WITHIN,d5
        move.w  d6,d0
        lea     inner_wall(pc),a1
        bsr     put_colour
        bchg    #0,d7
        beq.s   .way

        move.l  (sp)+,a1
        move.l  #still_list,d0
        bra     show_list

sky:            dc.l    $584080,$282858,$101040,$000028,$000014,$00000c
ground:         dc.l    $181838,$080828,$00001c,$000012,$00000a,$000006
floor:          dc.l    $fff8d0,$ff9028,$c85824,$803028,$4c1828,$240c1c,$100410
ceiling:        dc.l    $fff0e0,$ff5880,$c83064,$802050,$4c1038,$240820,$100410
outer_wall:     dc.l    $081848,$082858,$184888,$2868b8,$4888d8,$4888d8
inner_wall:     dc.l    $080828,$081838,$081848,$182858,$183878,$183878

angle:  dc.w    0
hidden: dc.l    rows,first_list         ; a buffer, and the list that shows it
shown:  dc.l    rows+SECOND_BUFFER,second_list
is_aga: dc.b    0
        even

        include "cube-corners.i"
        include "cube-faces.i"

        section list,data_c             ; _c is chip RAM, the only kind that the chips can reach

; The part of the copper list that is the same in every frame.
still_list:
        WINDOW  (320-WIDTH)/2,0,WIDTH,2*HORIZON
        dc.w    bplcon0,3<<12+$200      ; three planes
        dc.w    bpl1mod,ROW-PLANE,bpl2mod,ROW-PLANE
line_list:
        ds.l    (LAST_ROW+1-FIRST_ROW)*9+6      ; a WAIT and up to 8 MOVEs a line, and some extras

        section buffers,bss_c

rows:   ds.b    ROWS*ROW
first_list:
        ds.l    32
second_list:
        ds.l    32
