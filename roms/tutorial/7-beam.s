start:  lea     $dff000,a6              ; the chips' registers are offsets from here
        move.w  #$4000,INTENA(a6)       ; no interrupts, so no other program runs
        move.w  #$0200,DMACON(a6)       ; no DMA: no copper and no bitplanes
        moveq   #0,d2                   ; counts the frames

frame:  move.w  #$0020,INTREQ(a6)       ; clear the flag that each new frame sets,
.wait:  btst    #5,INTREQR+1(a6)        ; and wait for it
        beq.s   .wait
        addq.w  #1,d2
        move.w  d2,d0                   ; the colours start one further on each time
        move.w  #310-1,d7

line:   addq.w  #1,d0
        and.w   #31,d0
        move.w  d0,d1
        add.w   d1,d1                   ; two bytes to a colour
        move.b  VHPOSR(a6),d3           ; the line that the beam is on
.same:  cmp.b   VHPOSR(a6),d3
        beq.s   .same
        move.w  colors(pc,d1.w),COLOR00(a6)
        dbf     d7,line                 ; 310 times

        btst    #6,$bfe001              ; the left mouse button: 0 while it is down
        bne     frame
        move.w  #$8200,DMACON(a6)       ; with bit 15, a write switches bits on
        move.w  #$c000,INTENA(a6)
        moveq   #0,d0
        rts

colors: dc.w    $001,$013,$025,$047,$06a,$29c,$6ce,$cff,$fff,$9df,$4ad,$17b,$058,$036,$024,$012
        dc.w    $100,$301,$502,$812,$b32,$d62,$f94,$fd9,$ffe,$fb6,$e73,$c42,$922,$612,$401,$200
