; The cube of copper-cube.s, from its corners to filled faces in the hidden buffer.
;
; The blitter's own fill runs along rows, and would need every upright edge drawn. This one runs
; down the columns, so it needs none: only a dot in each column wherever the colour changes.

        section code,code

start_clear:
        move.l  #DEST<<16,bltcon0(a6)   ; a minterm of 0, and no sources
        move.w  #ROW-3*PLANE,bltdmod(a6)
        move.l  hidden(pc),bltdpt(a6)
        move.w  #ROWS<<6+3*PLANE/2,bltsize(a6)
        rts

draw_edges:
        bsr     wait_blitter
        lea     outside(pc),a3
        moveq   #0,d6
        move.w  #WIDTH,d7

; Draws what the columns from d6 up to d7 show of the room a3, which the look entered by the edge
; a4.
;
; Each edge gets those of the columns that lie between its ends, and passes them on to the room
; behind it. An edge that faces away has its ends the wrong way round, and gets none. So nothing
; hidden is ever drawn.
look_into:
        movem.l (a3),a0-a1
        move.w  (a0),d4                 ; corner_column
        cmp.w   d6,d4
        bge.s   .left
        move.w  d6,d4
.left:  move.w  (a1),d5
        cmp.w   d7,d5
        ble.s   .right
        move.w  d7,d5
.right: cmp.w   d5,d4
        bge.s   .next

        movem.l d6-d7/a3-a4,-(sp)
        move.w  d4,d6
        move.w  d5,d7
        tst.w   edge_planes(a3)
        beq.s   .behind
        bpl.s   .one_edge
        bsr.s   draw_edge
        movem.l (a4),a0-a1
.one_edge:
        bsr.s   draw_edge
.behind:
        move.w  edge_room(a3),d0
        beq.s   .drawn
        move.l  a3,a4
        add.w   d0,a3
        bsr.s   look_into
.drawn: movem.l (sp)+,d6-d7/a3-a4

.next:  lea     EDGE_BYTES(a3),a3
        tst.l   (a3)
        bne.s   look_into
        rts

; Flips a dot in each column from d6 up to d7, on the line from the corner a0 to the corner a1, in
; the planes of the edge a3. Uses d0-d5, a0-a2 and a5.
draw_edge:
        move.w  corner_x(a1),d2
        sub.w   corner_x(a0),d2
        move.w  corner_y(a1),d3
        sub.w   corner_y(a0),d3
        move.w  d6,d0
        lsl.w   #4,d0
        sub.w   corner_x(a0),d0
        muls    d3,d0
        divs    d2,d0
        add.w   corner_y(a0),d0
        move.w  d0,a5                   ; the height in the first column
        ext.l   d3
        asl.l   #5,d3
        divs    d2,d3                   ; can overflow only if there is no second column
        addq.w  #1,d3
        asr.w   #1,d3                   ; the step to the next, rounded

        move.l  hidden(pc),a0
        move.b  edge_planes+1(a3),d5
.plane: lsr.b   #1,d5
        bcc.s   .skip
        move.w  a5,d0
        move.w  d6,d2
        lsr.w   #3,d2                   ; the column's byte
        move.w  d6,d1
        not.w   d1
        and.w   #7,d1                   ; and its bit
        move.w  d7,d4
        sub.w   d6,d4
        subq.w  #1,d4
        move.w  d2,a2
        add.l   a0,a2
.dot:   move.w  d0,d2
        clr.b   d2
        bchg    d1,(a2,d2.w)
        add.w   d3,d0
        subq.b  #1,d1
        dbcs    d4,.dot                 ; until the edge ends, or the byte
        bcc.s   .skip
        moveq   #7,d1
        addq.l  #1,a2
        dbf     d4,.dot
.skip:  lea     PLANE(a0),a0
        tst.b   d5
        bne.s   .plane
        rts

; Each row becomes itself exclusive-or the row above, which the same blit has just finished. So a
; dot switches the ink on or off for all the rows below it.
start_fill:
        move.l  hidden(pc),a0
        move.l  #(SRCA|SRCC|DEST|A_XOR_C)<<16,bltcon0(a6)
        move.l  #-1,bltafwm(a6)
        move.w  #ROW-3*PLANE,bltamod(a6)
        move.w  #ROW-3*PLANE,bltcmod(a6)
        move.l  a0,bltcpt(a6)
        lea     ROW(a0),a0
        move.l  a0,bltapt(a6)
        move.l  a0,bltdpt(a6)
        move.w  #(ROWS-1)<<6+3*PLANE/2,bltsize(a6)
        rts
