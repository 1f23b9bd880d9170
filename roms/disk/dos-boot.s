; The boot block of a disk that holds an executable. It hands over to AmigaDOS, which then runs
; s/startup-sequence. The ROM calls it with exec.library in a6, and jumps to a0 if d0 is 0.

        include "exec/resident.i"

        dc.b    "DOS",0
        dc.l    0                       ; the checksum goes here
        dc.l    880                     ; the root block

        lea     name(pc),a1
        jsr     _LVOFindResident(a6)
        move.l  d0,a0
        tst.l   d0
        seq     d0
        ext.w   d0
        ext.l   d0
        bne.s   done
        move.l  RT_INIT(a0),a0
done:   rts

name:   dc.b    "dos.library",0
