; The part of the system that must run on the CPU: what takes interrupts, waits, or calls the
; program back. A label such as `exec_Wait` puts a routine into its library's jump table.
;
; The rest is written in Rust. The CPU hands over to that when it meets an A-line opcode in ROM,
; and goes on at `return`.

        include exec/execbase.i

RUST    equ     $a000
VERSION equ     40

; The fields of a CIA resource, where Kickstart has them.
cr_Chip     equ 34
cr_Enabled  equ 40
cr_Pending  equ 41
cr_Vectors  equ 64
; A chain of interrupt servers is a list, and then its bit of INTREQ.
sc_Request  equ LH_SIZE
; In input.device.
id_Handlers equ LIB_SIZE

        dc.w    $1114
        jmp     reset
        dc.l    $ffff
        dc.w    VERSION,0

return: tst.l   d0                      ; programs count on the flags, though nobody promised them
        rts

reset:                  dc.w RUST
boot_block_returned:    dc.w RUST
next_command:           dc.w RUST
command_returned:       dc.w RUST
unhandled_exception:    dc.w RUST
frame_number:           dc.w RUST
vertical_blank:         dc.w RUST
key_event:              dc.w RUST
format_text:            dc.w RUST

; What FindResident gives a boot block, which returns the last field for the system to call.
dos_resident:
        dc.w    $4afc
        dc.l    dos_resident,0
        dc.b    0,VERSION,NT_LIBRARY,0
        dc.l    0,0,next_command

; ------------------------------------------------------------------------------------------------
; Supervisor mode

exec_Supervisor:
        or.w    #$2000,sr               ; in user mode this goes to privilege_violation
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   .frame
        clr.w   -(sp)                   ; the format word
.frame: pea     just_return(pc)
        move.w  sr,-(sp)
        jmp     (a5)

privilege_violation:
        cmp.l   #exec_Supervisor,2(sp)
        bne.s   .other
        move.l  #just_return,2(sp)
        jmp     (a5)
.other: jmp     EXCEPTIONS+2*8

just_return:
        rts

; ------------------------------------------------------------------------------------------------
; Interrupts

; Each level names its sources, the most urgent first.
level   macro
        movem.l d0-d1/a0-a1/a5-a6,-(sp)
        lea     .bits\@(pc),a1
        bra     dispatch
.bits\@ dc.b    \1,\2,\3,\4,-1,0
        endm

level_1: level  INTB_TBE,INTB_DSKBLK,INTB_SOFTINT,-1
level_2: level  INTB_PORTS,-1,-1,-1
level_3: level  INTB_BLIT,INTB_VERTB,INTB_COPER,-1
level_4: level  INTB_AUD2,INTB_AUD0,INTB_AUD3,INTB_AUD1
level_5: level  INTB_DSKSYNC,INTB_RBF,-1,-1
level_6: level  INTB_INTEN,INTB_EXTER,-1,-1

; A handler gets the active requests in d1, the chips in a0, its data in a1 and ExecBase in a6.
dispatch:
        lea     CUSTOM,a0
        move.l  4.w,a6
        move.w  INTENAR(a0),d1
        btst    #INTB_INTEN,d1
        beq.s   exec_ExitIntr
        and.w   INTREQR(a0),d1
        moveq   #0,d0
.next:  move.b  (a1)+,d0
        bmi.s   exec_ExitIntr
        btst    d0,d1
        beq.s   .next
        mulu    #IV_SIZE,d0
        movem.l IntVects(a6,d0.w),a1/a5
        jsr     (a5)
exec_ExitIntr:
        movem.l (sp)+,d0-d1/a0-a1/a5-a6
        rte

; The handler that a source starts with. It calls servers until one returns with Z clear.
call_servers:
        move.w  sc_Request(a1),-(sp)
        move.l  a2,-(sp)
        move.l  (a1),a2
.next:  move.l  (a2),d0
        beq.s   .done
        movem.l IS_DATA(a2),a1/a5
        move.l  d0,a2
        lea     CUSTOM,a0
        jsr     (a5)
        beq.s   .next
.done:  move.l  (sp)+,a2
        move.w  (sp)+,CUSTOM+INTREQ
        rts

blit_done:
        move.w  #INTF_BLIT,INTREQ(a0)
        rts

; Runs what Cause has queued.
software_interrupts:
        move.w  #INTF_SOFTINT,INTREQ(a0)
.next:  move.l  4.w,a6
        lea     SoftInts(a6),a0
        jsr     _LVORemHead(a6)
        beq     just_return
        move.l  d0,a1
        move.b  #NT_INTERRUPT,LN_TYPE(a1)
        movem.l IS_DATA(a1),a1/a5
        jsr     (a5)
        bra.s   .next

exec_Disable:
        move.w  #INTF_INTEN,CUSTOM+INTENA
        addq.b  #1,IDNestCnt(a6)
        rts

exec_Enable:
        subq.b  #1,IDNestCnt(a6)
        bge.s   .nested
        move.w  #INTF_SETCLR|INTF_INTEN,CUSTOM+INTENA
.nested rts

; There is no other task to keep out.
exec_Forbid:
        addq.b  #1,TDNestCnt(a6)
        rts

exec_Permit:
        subq.b  #1,TDNestCnt(a6)
        rts

; The system's own server of VERTB. a1 is input.device.
frame_server:
        bsr     vertical_blank
; Passes the event in d0, if there is one, along the handlers of input.device.
send_event:
        movem.l a2/a5,-(sp)
        move.l  id_Handlers(a1),a2
.next:  tst.l   d0
        beq.s   .done
        tst.l   (a2)
        beq.s   .done
        move.l  d0,a0
        movem.l IS_DATA(a2),a1/a5
        move.l  (a2),a2
        jsr     (a5)
        bra.s   .next
.done:  movem.l (sp)+,a2/a5
        moveq   #0,d0
        rts

; ------------------------------------------------------------------------------------------------
; The CIAs

; The server of PORTS or EXTER. a1 is the resource.
cia_server:
        movem.l d2/a2-a3,-(sp)
        move.l  a1,a2
        move.l  cr_Chip(a2),a0
        move.b  ciaicr(a0),d2
        and.b   #$1f,d2
        or.b    cr_Pending(a2),d2
        move.b  d2,cr_Pending(a2)
        and.b   cr_Enabled(a2),d2
        eor.b   d2,cr_Pending(a2)
        lea     cr_Vectors-IV_SIZE(a2),a3
.next:  lea     IV_SIZE(a3),a3
        lsr.b   #1,d2
        bcc.s   .skip
        tst.l   IV_CODE(a3)
        beq.s   .skip
        movem.l (a3),a1/a5
        move.l  4.w,a6
        lea     CUSTOM,a0
        jsr     (a5)
.skip:  tst.b   d2
        bne.s   .next
        movem.l (sp)+,d2/a2-a3
        moveq   #0,d0
        rts

; A key's code has arrived. a1 is input.device.
keyboard_handler:
        move.b  CIAA+ciasdr,d0
        or.b    #CIACRAF_SPMODE,CIAA+ciacra
        moveq   #60,d1                  ; the handshake must last 85 microseconds
.hold:  tst.b   CIAA
        dbf     d1,.hold
        and.b   #~CIACRAF_SPMODE,CIAA+ciacra
        not.b   d0
        ror.b   #1,d0
        bsr     key_event
        bra     send_event

; ------------------------------------------------------------------------------------------------
; Waiting

; Sleeps until the routine at a0 returns with Z clear. Waiting suspends a Disable.
sleep:  movem.l a5-a6,-(sp)
        move.l  4.w,a6
        tst.b   IDNestCnt(a6)
        bmi.s   .enter
        move.w  #INTF_SETCLR|INTF_INTEN,CUSTOM+INTENA
.enter: lea     .look(pc),a5
        bsr     exec_Supervisor
        tst.b   IDNestCnt(a6)
        bmi.s   .leave
        move.w  #INTF_INTEN,CUSTOM+INTENA
.leave: movem.l (sp)+,a5-a6
        rts
.stop:  stop    #$2000
.look:  move.w  #$2700,sr               ; so that nothing comes between the look and the STOP
        jsr     (a0)
        bne.s   .awake
        move.w  CUSTOM+INTENAR,d1
        not.w   d1
        and.w   #INTF_INTEN|INTF_VERTB,d1
        beq.s   .stop
        move.w  #$2000,sr               ; no interrupt is sure to end a STOP
        bra.s   .look
.awake: rte

exec_Wait:
        move.l  ThisTask(a6),a1
        move.l  d0,TC_SIGWAIT(a1)
        lea     .take(pc),a0
        bra     sleep
.take:  move.l  TC_SIGRECVD(a1),d0
        and.l   TC_SIGWAIT(a1),d0
        eor.l   d0,TC_SIGRECVD(a1)
        bra     return

exec_WaitPort:
        move.l  a0,a1
        lea     .first(pc),a0
        bra     sleep
.first: move.l  MP_MSGLIST(a1),d0
        exg     d0,a1
        tst.l   (a1)
        exg     d0,a1
        rts

; A boot block counts on a1 and a0 coming through.
exec_DoIO:
        move.b  #IOF_QUICK,IO_FLAGS(a1)
        bsr.s   begin_io
exec_WaitIO:
        btst    #IOB_QUICK,IO_FLAGS(a1)
        bne.s   .done
        move.l  a0,-(sp)
        lea     .replied(pc),a0
        bsr     sleep
        move.l  (sp)+,a0
        jsr     _LVORemove(a6)
        bset    #IOB_QUICK,IO_FLAGS(a1) ; a second WaitIO must not unlink it again
.done:  move.b  IO_ERROR(a1),d0
        ext.w   d0
        ext.l   d0
        rts
.replied:
        cmp.b   #NT_MESSAGE,LN_TYPE(a1)
        rts

exec_SendIO:
        clr.b   IO_FLAGS(a1)
begin_io:
        move.l  a6,-(sp)
        move.l  IO_DEVICE(a1),a6
        jsr     -30(a6)
        move.l  (sp)+,a6
        rts

graphics_WaitBOVP:
graphics_WaitTOF:
        moveq   #1,d1
dos_Delay:
        bsr     frame_number
        add.l   d1,d0
        move.l  d0,a1
        lea     .is_due(pc),a0
        bra     sleep
.is_due bsr     frame_number
        cmp.l   a1,d0
        scc     d0
        tst.b   d0
        rts

graphics_WaitBlit:
        tst.b   CUSTOM+DMACONR
.busy:  btst    #DMAB_BLTDONE-8,CUSTOM+DMACONR
        bne.s   .busy
        rts

; ------------------------------------------------------------------------------------------------
; Work that takes time, or calls the program

exec_CopyMem:
        move.w  a0,d1
        or.w    d0,d1
        lsr.w   #1,d1
        bcs.s   .bytes
        move.w  a1,d1
        lsr.w   #1,d1
        bcs.s   .bytes
        btst    #1,d0
        beq.s   exec_CopyMemQuick
        move.w  (a0)+,(a1)+
        bra.s   exec_CopyMemQuick
.byte:  move.b  (a0)+,(a1)+
.bytes: subq.l  #1,d0
        bcc.s   .byte
        rts

copy_long:
        move.l  (a0)+,(a1)+
exec_CopyMemQuick:
        subq.l  #4,d0
        bcc.s   copy_long
        rts

; The routine at a2 gets each character in d0, the closing zero too.
exec_RawDoFmt:
        bsr     format_text             ; the text in d0, and what is left of the data in a1
        beq     just_return
        movem.l d0/a1/a4/a6,-(sp)
        move.l  d0,a4
.next:  moveq   #0,d0
        move.b  (a4),d0
        jsr     (a2)
        tst.b   (a4)+
        bne.s   .next
        move.l  (sp)+,a1
        move.l  4.w,a6
        jsr     _LVOFreeVec(a6)
        movem.l (sp)+,d0/a4/a6
        rts
