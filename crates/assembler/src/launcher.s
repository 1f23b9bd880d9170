; Starts a program that `org` has tied to its addresses. AmigaDOS loads a hunk wherever it finds
; room, so each of the program's pieces is a hunk of data, and is copied to its place from there.

        lea     pieces(pc),a2
next:   movem.l (a2)+,d1/a0-a1          ; the length, where it was loaded, where it belongs
        tst.l   d1
        beq.s   start
copy:   move.b  (a0)+,(a1)+
        subq.l  #1,d1
        bne.s   copy
        bra.s   next
start:  jmp     (a1)

; Three longs follow for each piece, and then 0, 0 and the address at which to start.
pieces:
