; A sunset, painted by the copper alone. Save this file and the window follows.
;
; The copper runs its list from the top in every frame. Each instruction is two words:
;   MOVE   a register, and the value to write to it
;   WAIT   a line and a position in it, with bit 0 set; then $fffe

; WAIT for the start of a line. The usual screen runs from line $2c to line $12b.
LINE    macro
        dc.w    ((\1)&255)<<8+7,$fffe
        endm

HORIZON = $cc

start:  dc.w    BPLCON0,$0200           ; no bitplanes: all is the background colour
        dc.w    COLOR00,$014            ; colours are $RGB

; The sky: REPTN counts the rounds from 0, and each adds red.
sky:    rept    16
        LINE    HORIZON-128+8*REPTN
        dc.w    COLOR00,REPTN<<8+(1+REPTN*REPTN/28)<<4+4
        endr

; The sea: thin bright lines, further apart as they come nearer.
sea:    rept    7
        LINE    HORIZON+REPTN*(REPTN+1)
        dc.w    COLOR00,$fb5-$210*REPTN
        LINE    HORIZON+REPTN*(REPTN+1)+1
        dc.w    COLOR00,$125
        endr

; The copper counts lines in 8 bits, so to reach line 256 first wait out line 255.
beach:  dc.w    $ffdf,$fffe
        LINE    $110
        dc.w    COLOR00,$321

        dc.w    $ffff,$fffe             ; a position that never comes ends the list
