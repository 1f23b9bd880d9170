; Pattern shading, as in Nexus 7 by Andromeda, from Miklesz's article in Magazyn Amiga 7/95.
; For any Amiga, at 50 frames a second on a stock A500. The left mouse button ends it.
;
; However a sphere turns, the light on it looks the same. So that light is a still picture in
; three bitplanes: the pattern. The blitter draws the sphere's bands, flat, in two more. A pixel's
; colour number is made of all five, and the palette does the rest:
;
;   plane 5   plane 4   planes 3-1   colours   they show
;   inside    outside   pattern
;      0         0        0 to 7      0 -  7   the sky, whatever the pattern holds
;      0         1        0 to 7      8 - 15   the pattern, in gold
;      1         0        0 to 7     16 - 23   the pattern, in dark red
;      1         1        0 to 7     24 - 31   gold again: the outside hides the inside
;
; So neither shading nor hidden faces cost any time. Search for SHADING: only the palette asks.

        ifnd    SHADING
SHADING = 1                             ; 0 makes the bands flat
        endc
        ifnd    BANDS
BANDS   = 5                             ; counting the two caps
        endc
        ifnd    SEGMENTS
SEGMENTS = 16                           ; faces round a band
        endc
        ifne    (BANDS<2)|(SEGMENTS<4)|(SEGMENTS&1)
        fail    "the sphere needs 2 or more BANDS, and an even number of SEGMENTS from 4 up"
        endc

        include "system.i"

SIZE    = 176                           ; the pattern's width and height
ROW     = SIZE/8                        ; in bytes
PLANE   = ROW*SIZE

; Bits of a colour number.
LEVEL   = %00111
OUTSIDE = %01000
INSIDE  = %10000

; There are two of these. One is on show while the other is drawn.
        rsreset
buffer_outside  rs.b    PLANE
buffer_inside   rs.b    PLANE
buffer_list     rs.l    16
BUFFER          rs.b    0

; The CPU and the blitter work side by side, so the CPU is one picture ahead with its sums.
main:   bsr     make_palette
        bsr     rotate
        bsr     project
.frame: addq.w  #TURN/256,angle
        bsr     start_clear
        bsr     rotate
        bsr     draw_bands
        bsr     start_fill
        bsr     project
        bsr     show
        btst    #LEFT_BUTTON,BUTTONS
        bne.s   .frame
        rts

; The whole trick: writes the table above into the copper list.
make_palette:
        lea     palette,a0
        move.w  #color+2*OUTSIDE,d2
        moveq   #OUTSIDE,d0             ; the colours before this one are the sky's
.colour:
        lea     gold(pc),a1
        moveq   #OUTSIDE,d1
        and.w   d0,d1
        bne.s   .chosen
        lea     dark_red(pc),a1
.chosen:
        ifne    SHADING
        moveq   #LEVEL,d1
        and.w   d0,d1
        else
        moveq   #4,d1
        endc
        add.w   d1,d1
        move.w  d2,(a0)+
        move.w  (a1,d1.w),(a0)+
        addq.w  #2,d2
        addq.w  #1,d0
        cmp.w   #INSIDE|OUTSIDE|LEVEL,d0
        bls.s   .colour
        rts

gold:           dc.w    $312,$312,$721,$b51,$d81,$fb3,$fd7,$ffe
dark_red:       dc.w    $100,$100,$201,$301,$411,$611,$721,$921

; Builds the copper list that shows the hidden buffer with the pattern, and swaps the buffers.
show:   move.l  hidden(pc),d1
        move.l  shown(pc),hidden
        move.l  d1,shown
        move.l  d1,a1
        lea     buffer_list(a1),a1
        move.l  a1,a0

        move.l  #pattern,d0
        rept    3
        PUT_POINTER bplpt+4*REPTN,d0
        add.l   #PLANE,d0
        endr
        PUT_POINTER bplpt+4*3,d1
        add.l   #buffer_inside,d1
        PUT_POINTER bplpt+4*4,d1
        move.l  #still_list,d0
        bra     show_list

angle:  dc.w    TURN/8
hidden: dc.l    buffers
shown:  dc.l    buffers+BUFFER

        include "sphere-corners.i"
        include "sphere-bands.i"

        section pictures,data_c         ; _c is chip RAM, the only kind that the chips can reach

; SKY row,colour: from that row on. Between the bands, the sky is all of the first eight colours.
SKY     macro
        dc.w    (SCREEN_TOP+\1)<<8+7,$fffe
        dc.w    color+0,\2,color+2,\2,color+4,\2,color+6,\2
        dc.w    color+8,\2,color+10,\2,color+12,\2,color+14,\2
        endm

; FADE row,old,new: one line of the new colour comes early, which softens the step.
FADE    macro
        SKY     \1-3,\3
        SKY     \1-2,\2
        SKY     \1,\3
        endm

; The part of the copper list that is the same in every frame.
still_list:
        WINDOW  (320-SIZE)/2,(256-SIZE)/2,SIZE,SIZE
        dc.w    bplcon0,5<<12+$200      ; five planes
        dc.w    bpl1mod,0,bpl2mod,0
palette:
        ds.l    32-8
        SKY     -20,$001
        FADE    44,$001,$002
        FADE    80,$002,$013
        FADE    108,$013,$024
        FADE    130,$024,$135
        FADE    148,$135,$246
        FADE    162,$246,$357
        FADE    173,$357,$468
        SKY     178,$679
        SKY     180,$024
        FADE    190,$024,$013
        FADE    210,$013,$002
        dc.w    $ffff,$fffe

; Three planes of 176 x 176, one after another. To paint your own, use 8 colours from dark to
; bright, and then: rasterbox convert light.png -o light.bpl
pattern:
        incbin  "light.bpl"

        section buffers,bss_c

buffers:
        ds.b    2*BUFFER
