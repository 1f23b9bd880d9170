; The sphere of pattern-sphere.s, from its corners to filled bands in the hidden buffer.
;
; The blitter fills by running along each row and switching its ink on or off at every dot. So it
; needs only the outline of all that is to be filled, with one dot a row. Faces that look at the eye
; go to the outside's plane, and the others to the inside's. The edge between two faces is needed
; only where one goes to each.

; A face can be seen if its middle is nearer than this. For a true sphere it would be 1 / EYE,
; but flat faces lie a little within it.
HORIZON = 256*256/EYE*15/16

        section code,code

start_clear:
        move.l  #DEST<<16,bltcon0(a6)   ; a minterm of 0, and no sources
        move.w  #0,bltdmod(a6)
        move.l  hidden(pc),bltdpt(a6)
        move.w  #(2*SIZE)<<6+ROW/2,bltsize(a6)
        rts

; PLANE_OF offset: puts in a0 the plane for the face whose first depth is at offset(a3).
PLANE_OF macro
        move.l  hidden(pc),a0
        move.w  \1(a3),d0
        add.w   \1+2(a3),d0
        add.w   \1+2*CORNERS(a3),d0
        add.w   \1+2*CORNERS+2(a3),d0
        cmp.w   #4*2*HORIZON,d0
        bgt.s   .outside\@
        lea     buffer_inside(a0),a0
.outside\@:
        endm

draw_bands:
        bsr     wait_blitter
        move.l  #-1,bltafwm(a6)         ; these are the same for every line
        move.w  #$8000,bltadat(a6)
        move.w  #$ffff,bltbdat(a6)
        move.w  #ROW,bltcmod(a6)
        move.w  #ROW,bltdmod(a6)
        lea     corners,a1
        lea     depths,a3
        lea     row_starts(pc),a4
        lea     scrap,a5

        moveq   #BANDS-1,d7
.band:  PLANE_OF 2*(SEGMENTS-1)         ; the last face comes before the first
        moveq   #SEGMENTS-1,d6
.face:  move.l  a0,d5
        PLANE_OF 0
        cmp.l   a0,d5
        beq.s   .same_plane
        bsr.s   draw_across
        exg     a0,d5
        bsr.s   draw_across
        exg     a0,d5
.same_plane:
        movem.w (a1),d0-d3
        bsr.s   draw_edge
        movem.w 4*CORNERS(a1),d0-d3
        bsr.s   draw_edge
        addq.l  #4,a1
        addq.l  #2,a3
        dbf     d6,.face
        lea     4+4*CORNERS(a1),a1
        lea     2+2*CORNERS(a3),a3
        dbf     d7,.band
        rts

; Draws from the corner at a1 across its band.
draw_across:
        movem.w (a1),d0-d1
        movem.w 4*CORNERS(a1),d2-d3

; Draws an edge from (d0, d1) to (d2, d3), all longs, in the plane a0. Uses d0-d4 and a2.
;
; The blitter steps along the longer axis, and along the shorter one too whenever an error term is
; not negative. Every edge is drawn downwards, which leaves four of its eight octants:
;
;     ------------+------------
;      SUD|AUL  / | \    SUD
;              /  |  \
;             /SUL| 0 \
draw_edge:
        sub.w   d1,d3
        beq.s   .done                   ; a level edge switches no ink
        bgt.s   .downwards
        add.w   d3,d1
        neg.w   d3
        exg     d0,d2
.downwards:
        sub.w   d0,d2
        bmi.s   .left
        moveq   #LINEMODE|ONEDOT,d4
        cmp.w   d2,d3
        bge.s   .steep
        moveq   #LINEMODE|ONEDOT|SUD,d4
        bra.s   .shallow
.left:  neg.w   d2
        moveq   #LINEMODE|ONEDOT|SUL,d4
        cmp.w   d2,d3
        bge.s   .steep
        moveq   #LINEMODE|ONEDOT|SUD|AUL,d4
.shallow:
        exg     d2,d3
.steep:                                 ; now d2 is the shorter distance and d3 the longer
        add.w   d1,d1
        move.w  (a4,d1.w),d1
        ror.l   #4,d0                   ; x / 16 is the word, and the rest lands in BLTCON0's shift
        add.w   d0,d1
        add.w   d0,d1
        lea     (a0,d1.w),a2
        move.w  d4,d0
        or.l    #(SRCA|SRCC|DEST|A_XOR_C)<<16,d0        ; so two dots in one place cancel
        add.w   d2,d2

.busy:  btst    #DMAB_BLTDONE-8,dmaconr(a6)
        bne.s   .busy
        move.w  d2,bltbmod(a6)          ; the error grows by this after a straight step,
        sub.w   d3,d2
        move.w  d2,bltapt+2(a6)         ; starts at this,
        bpl.s   .signed
        or.w    #SIGNFLAG,d0
.signed:
        sub.w   d3,d2
        move.w  d2,bltamod(a6)          ; and grows by this after a diagonal one
        move.l  d0,bltcon0(a6)
        move.l  a2,bltcpt(a6)
; Where one edge goes on from another, the row must get only one dot. The blitter writes a line's
; first dot through D and the others through C, so D throws that dot away.
        move.l  a5,bltdpt(a6)
        lsl.w   #6,d3
        add.w   #1<<6+2,d3
        move.w  d3,bltsize(a6)
.done:  rts

; Fills both planes at once. Filling goes from right to left, so it starts at the last word.
start_fill:
        move.l  hidden(pc),a0
        lea     2*PLANE-2(a0),a0
        bsr     wait_blitter
        move.l  #(SRCA|DEST|A_TO_D)<<16+FILL_XOR+BLITREVERSE,bltcon0(a6)
        move.w  #0,bltamod(a6)
        move.w  #0,bltdmod(a6)
        move.l  a0,bltapt(a6)
        move.l  a0,bltdpt(a6)
        move.w  #(2*SIZE)<<6+ROW/2,bltsize(a6)
        rts

row_starts:
        rept    SIZE
        dc.w    ROW*REPTN
        endr

        section scrap,bss_c

scrap:  ds.w    1
