; The shape of the cube of copper-cube.s, and where its corners are on the screen.
;
; Seen from above, its inside is five rooms: an arm for each side, and the shaft in the middle.
; These are the corners of side 0, and ' marks those of the next side. The other sides are the same,
; turned.
;
;                 SHAFT_END ._______. SHAFT_END'
;                         /           \
;           JAMB_END    /     arm 0     \    JAMB_END'
;                  ###|                   |###
;           CORNER ###|___________________|### CORNER'
;                   LEFT                RIGHT
;                              eye

        rsreset
corner_column   rs.w    1               ; the first column whose middle is right of the corner
corner_x        rs.w    1               ; in 16ths of a pixel, from the middle of column 0
corner_y        rs.w    1               ; in 256ths, from the middle of row -1
PROJECTED       rs.b    0

        rsreset
CORNER          rs.b    PROJECTED
LEFT            rs.b    PROJECTED
RIGHT           rs.b    PROJECTED
JAMB_END        rs.b    PROJECTED
SHAFT_END       rs.b    PROJECTED
SIDE            rs.b    0

        section code,code

; Their X, Y and Z. The outer corner is at the top of the cube, and the others are on the ceiling.
side_corners:
        dc.w    -HALF,HALF,-HALF
        dc.w    -HOLE,HOLE,-HALF
        dc.w    HOLE,HOLE,-HALF
        dc.w    -HOLE,HOLE,-HOLE
        dc.w    -SHAFT,HOLE,-SHAFT

; A room is a list of the edges by which a look can leave it, and then a 0.
        rsreset
edge_left       rs.l    1               ; its ends, as one who looks out through it sees them
edge_right      rs.l    1
edge_planes     rs.w    1               ; the colour above it, exclusive-or the colour below
edge_room       rs.w    1               ; from the edge to the room behind it, or 0
EDGE_BYTES      rs.b    0

; EDGE left,its side,right,its side,planes[,room]
EDGE    macro
.edge\@:
        dc.l    projected+\1+((\2)&3)*SIDE,projected+\3+((\4)&3)*SIDE
        dc.w    \5
        ifc     "\6",""
        dc.w    0
        else
        dc.w    \6-.edge\@
        endc
        endm

; In edge_planes: the ceiling ended already, at the edge by which the look came in.
BOTH_EDGES = $8000

; FRONT side: the top of the cube, and the top of the hole in that side.
FRONT   macro
        EDGE    CORNER,\1,CORNER,\1+1,WALL<<(\1&1)
        EDGE    LEFT,\1,RIGHT,\1,(WALL<<(\1&1))^CEILING,arm\1
        endm

; ARM side,the side before,the side after
ARM     macro
        EDGE    LEFT,\1,JAMB_END,\1,WALL<<(\3&1)
        EDGE    JAMB_END,\1,SHAFT_END,\1,0,arm\2
        EDGE    SHAFT_END,\1,SHAFT_END,\3,0,shaft_room
        EDGE    SHAFT_END,\3,JAMB_END,\3,0,arm\3
        EDGE    JAMB_END,\3,RIGHT,\1,WALL<<(\3&1)
        EDGE    RIGHT,\1,LEFT,\1,CEILING
        dc.l    0
        endm

; SHAFT_WALL side
SHAFT_WALL macro
        EDGE    SHAFT_END,\1+1,SHAFT_END,\1,BOTH_EDGES|(WALL<<(\1&1)),arm\1
        endm

outside:
        FRONT   0
        FRONT   1
        FRONT   2
        FRONT   3
        dc.l    0
arm0:   ARM     0,3,1
arm1:   ARM     1,0,2
arm2:   ARM     2,1,3
arm3:   ARM     3,2,0
shaft_room:
        SHAFT_WALL 0
        SHAFT_WALL 1
        SHAFT_WALL 2
        SHAFT_WALL 3
        dc.l    0

; Turns each corner and puts it in perspective.
project:
        move.w  angle(pc),d0
        lsl.w   #2,d0
        SINCOS  d0,d0,d1
        move.w  #ONE,d0
        sub.w   d1,d0
        mulu    #2*BACKING,d0
        swap    d0
        add.w   #NEAREST,d0
        move.w  d0,a3

        move.w  angle(pc),d0
        SINCOS  d0,d4,d5
        lea     projected,a1
        moveq   #4-1,d7
.side:  lea     side_corners(pc),a0
        moveq   #SIDE/PROJECTED-1,d6
.corner:
        movem.w (a0)+,d0-d2
        move.w  d0,d3
        muls    d4,d3
        muls    d5,d0
        move.w  d2,a2
        muls    d4,d2
        sub.l   d2,d0                   ; x cos - z sin
        move.w  a2,d2
        muls    d5,d2
        add.l   d3,d2                   ; z cos + x sin
        asl.l   #2,d0                   ; both divided by ONE
        asl.l   #2,d2
        swap    d0
        swap    d2
        add.w   a3,d2

        muls    #16*FOCAL_LENGTH,d0
        divs    d2,d0
        add.w   #16*WIDTH/2-8,d0
        moveq   #15,d3
        add.w   d0,d3
        lsr.w   #4,d3
        move.w  d3,(a1)+
        move.w  d0,(a1)+
        mulu    #256*FOCAL_LENGTH,d1
        divu    d2,d1
        move.w  #256*HORIZON+128,d0
        sub.w   d1,d0
        move.w  d0,(a1)+
        dbf     d6,.corner

        exg     d4,d5                   ; a quarter turn more: the sine is the old cosine,
        neg.w   d5                      ; and the cosine is minus the old sine
        dbf     d7,.side
        rts

        section sums,bss

projected:
        ds.b    4*SIDE
