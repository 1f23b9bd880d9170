; The sphere of pattern-sphere.s, from its angle to its corners on the screen.
;
; Turning every corner would take 8 multiplications each. But a corner is its circle's centre plus
; a spoke, and those are only the axis and the equator's spokes, made shorter. Opposite spokes
; differ in sign, as do the northern and southern centres. So few vectors are really turned.

; X is right, Y down and Z towards the eye. Depths are in 256ths of the radius. From 25/7 radii
; away, the sphere looks 7/24 of the focal length in radius.
EYE     = 256*25/7
FOCAL_LENGTH = (SIZE/2-1)*24/7

; Each band lies between two circles, or a circle and a pole. A circle's first corner is repeated
; after its last, and a pole is stored as a circle whose corners are all the same.
NORTHERN = BANDS-1                      ; circles north of the equator
CORNERS = SEGMENTS+1
CIRCLE  = 6*(1+SEGMENTS/2)              ; bytes for its centre and half of its spokes

        section code,code

; SHORTEN source,factor: the vector at the source times a sine, in d0-d2. The radius is then 4096
; for X and Y. Z is twice the depth, ready to index a table of words.
SHORTEN macro
        movem.w \1,d0-d2
        muls    \2,d0
        muls    \2,d1
        muls    \2,d2
        swap    d0
        swap    d1
        swap    d2
        asr.w   #4,d2
        add.w   d2,d2
        endm

; Fills `circles` with the centre and the spokes of each northern circle.
rotate: move.w  angle(pc),d0
        SINCOS  d0,d0,d1
        movem.w d0-d1,tilt
        asr.w   #7,d1                   ; it rolls from side to side as it tumbles
        SINCOS  d1,d0,d1
        movem.w d0-d1,roll

        lea     axis,a1
        moveq   #0,d0
        move.w  #ONE,d1
        moveq   #0,d2
        bsr     turn_vector
        moveq   #0,d7                   ; half of the equator follows the axis
.longitude:
        move.l  d7,d0
        divu    #SEGMENTS,d0
        add.w   angle(pc),d0            ; and it spins
        SINCOS  d0,d0,d2
        moveq   #0,d1
        bsr     turn_vector
        add.w   #TURN,d7
        cmp.w   #TURN*SEGMENTS/2,d7
        bne.s   .longitude

        lea     latitudes(pc),a3
        lea     circles,a1
        moveq   #NORTHERN-1,d7
.circle:
        move.w  (a3)+,d0
        SINCOS  d0,d4,d5                ; its radius and its height
        lea     axis,a0
        SHORTEN (a0)+,d5
        movem.w d0-d2,(a1)
        addq.l  #6,a1
        moveq   #SEGMENTS/2-1,d6
.spoke: SHORTEN (a0)+,d4
        move.w  d0,(a1)+
        move.w  d1,(a1)+
        move.w  d2,(a1)+
        dbf     d6,.spoke
        dbf     d7,.circle
        rts

; TURN_PAIR a,b,angle: turns the point (a, b) by an angle's sine and cosine. Uses d3-d6.
TURN_PAIR macro
        movem.w \3(pc),d3-d4
        move.w  \1,d5
        move.w  \2,d6
        muls    d4,\1
        muls    d3,d6
        sub.l   d6,\1                   ; a cos - b sin
        muls    d4,\2
        muls    d3,d5
        add.l   d5,\2                   ; b cos + a sin
        asl.l   #2,\1                   ; both divided by ONE
        asl.l   #2,\2
        swap    \1
        swap    \2
        endm

; Tilts and rolls the vector d0-d2, and writes it to (a1)+.
turn_vector:
        TURN_PAIR d1,d2,tilt
        TURN_PAIR d0,d1,roll
        move.w  d0,(a1)+
        move.w  d1,(a1)+
        move.w  d2,(a1)+
        rts

; PROJECT: puts the point d0-d2 in perspective. Its pixel goes to (a1)+, and its depth to (a3)+.
PROJECT macro
        move.w  d2,(a3)+
        move.w  (a2,d2.w),d2            ; a division would take 150 cycles, so it is looked up
        muls    d2,d0
        muls    d2,d1
        swap    d0
        swap    d1
        add.w   a4,d0
        add.w   a4,d1
        move.w  d0,(a1)+
        move.w  d1,(a1)+
        endm

; HALF_CIRCLE add|sub: projects the corners that lie a spoke at (a0)+ from the centre d4-d6.
HALF_CIRCLE macro
        moveq   #SEGMENTS/2-1,d7
.corner\@:
        move.w  d4,d0
        move.w  d5,d1
        move.w  d6,d2
        \1.w    (a0)+,d0
        \1.w    (a0)+,d1
        \1.w    (a0)+,d2
        PROJECT
        dbf     d7,.corner\@
        endm

; Fills `corners` and `depths` from `circles`, from the north pole to the south.
project:
        lea     corners,a1
        lea     scales(pc),a2
        lea     depths,a3
        move.w  #SIZE/2,a4
        move.w  #ONE,d4
        bsr.s   project_pole

        lea     circles,a0
        moveq   #NORTHERN-1,d3
.north: movem.w (a0)+,d4-d6
        bsr.s   project_circle
        dbf     d3,.north

        moveq   #NORTHERN-1,d3
.south: lea     -CIRCLE(a0),a0
        movem.w (a0)+,d4-d6
        neg.w   d4
        neg.w   d5
        neg.w   d6
        bsr.s   project_circle
        lea     -CIRCLE(a0),a0
        dbf     d3,.south
        move.w  #-ONE,d4

project_pole:
        SHORTEN axis,d4
        PROJECT
        move.l  -4(a1),d0
        move.w  -2(a3),d2
        moveq   #SEGMENTS-1,d7
.again: move.l  d0,(a1)+
        move.w  d2,(a3)+
        dbf     d7,.again
        rts

project_circle:
        HALF_CIRCLE add
        lea     -6*SEGMENTS/2(a0),a0
        HALF_CIRCLE sub
        move.l  -4*SEGMENTS(a1),(a1)+
        move.w  -2*SEGMENTS(a3),(a3)+
        rts

tilt:   dc.w    0,0                     ; sine and cosine
roll:   dc.w    0,0

; How far each circle is from the north pole. A band takes 60% of the way from one to the next.
latitudes:
        rept    BANDS/2
        dc.w    TURN/2*(100*REPTN+30)/(100*(BANDS-1)),TURN/2*(100*REPTN+70)/(100*(BANDS-1))
        endr

; Perspective, by depth: 65536 times the pixels that a 4096th of the radius takes up.
DEEPEST = 260                           ; a little more than the radius, for rounding
        rept    DEEPEST
        dc.w    16*256*FOCAL_LENGTH/(EYE+DEEPEST-REPTN)
        endr
scales: rept    DEEPEST
        dc.w    16*256*FOCAL_LENGTH/(EYE-REPTN)
        endr

        section sums,bss

axis:   ds.w    3*(1+SEGMENTS/2)        ; X, Y and Z of the axis, then of the equator's spokes
circles:
        ds.b    CIRCLE*NORTHERN
corners:
        ds.w    2*CORNERS*2*BANDS       ; X and Y in pixels
depths: ds.w    CORNERS*2*BANDS
