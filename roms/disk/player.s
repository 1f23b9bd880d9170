; The player does again what the scene's program did. It reads a stream in which each word
; names a routine, by its place in the workspace, and is followed by the values that this
; routine takes. a0 is the place in the stream.

FILTER_OFF_BIT	equ	1		; in CIAA_PRA; it dims the power light, too
CIAB_TODLOW	equ	$bfd800		; counts scan lines
CIAB_CRB	equ	$bfdf00

; Every routine ends by going straight on to the next.
go_on	macro
	move.w	(a0)+,d0
	jmp	(a5,d0.w)
	endm

player:	clr.b	CIAB_CRB
	clr.b	CIAB_TODLOW		; a write sets the counter going
	lea	stream(pc),a0
	go_on

; --- Finding the way -------------------------------------------------------------------
;
; What a scene does more than once is in the stream only once, and is called. The stream
; starts in the workspace, and goes on in the gaps that the scene leaves in chip RAM.

call_near:				; long: the offset in the workspace
	pea	4(a0)
jump_near:
	move.l	(a0),a0
	add.l	a5,a0
	go_on

call_far:				; long: the address
	pea	4(a0)
jump_far:
	move.l	(a0),a0
	go_on

go_back:
	move.l	(sp)+,a0
	go_on

; --- Waiting ---------------------------------------------------------------------------
;
; The chips raise VERTB as a frame starts. The stream takes it down when it has drawn a
; picture, so one that came too late waits for the frame after, and is shown whole. Music
; that is played after that may run over the end of the frame at no cost.

picture_done:
	move.w	#INTF_VERTB,INTREQ(a6)
	go_on

wait_frame:
	btst	#INTB_VERTB,INTREQR+1(a6)
	beq.s	wait_frame
	move.w	#INTF_VERTB,INTREQ(a6)
	go_on

wait_beam:				; word: 128 times the line, and half the clock
	move.w	(a0)+,d1
.poll:	move.l	VPOSR(a6),d0
	lsr.l	#1,d0
	cmp.w	d1,d0
	bhs.s	.there
	btst	#INTB_VERTB,INTREQR+1(a6)
	beq.s	.poll
.there:	go_on

; An audio channel takes some lines to stop or to start, however late the player is.
note_time:
	move.b	CIAB_TODLOW,noted_time-block(a5)
	go_on

wait_lines:				; word: how many since note_time
	move.w	(a0)+,d1
.poll:	move.b	CIAB_TODLOW,d0
	sub.b	noted_time(pc),d0
	cmp.b	d1,d0
	blo.s	.poll
	go_on

noted_time:
	dc.b	0
	even

; The first Agnus can report an idle blitter just after the start, so ask twice. A scene
; with more chip RAM than that Agnus has can save the time.
await_blitter	macro
	ifeq	CHIP_BYTES-512*1024
	tst.w	DMACONR(a6)
	endc
.busy\@	btst	#DMAB_BLTDONE-8,DMACONR(a6)
	bne.s	.busy\@
	endm

wait_blitter:
	await_blitter
	go_on

; --- Writing ---------------------------------------------------------------------------

; Reads an address to a1, and the number of rounds, less one, to d1.
rounds	macro
	move.l	(a0)+,a1
	move.w	(a0)+,d1
	endm

set_words:				; rounds; then an offset and a word for each
	rounds
.round:	move.w	(a0)+,d0
	move.w	(a0)+,(a1,d0.w)
	dbra	d1,.round
	go_on

; Whatever moves at a steady pace changes by the same amounts in every frame.
add_words:				; rounds; then an offset and an amount for each
	rounds
.round:	move.w	(a0)+,d0
	move.w	(a0)+,d2
	add.w	d2,(a1,d0.w)
	dbra	d1,.round
	go_on

copy_longs:				; rounds; then the longs
	rounds
.round:	move.l	(a0)+,(a1)+
	dbra	d1,.round
	go_on

fill_longs:				; rounds; then one long
	rounds
	move.l	(a0)+,d0
.round:	move.l	d0,(a1)+
	dbra	d1,.round
	go_on

set_register:				; word: the register; word: its value
	move.w	(a0)+,d0
	move.w	(a0)+,(a6,d0.w)
	go_on

filter_on:
	bclr	#FILTER_OFF_BIT,CIAA_PRA
	go_on

filter_off:
	bset	#FILTER_OFF_BIT,CIAA_PRA
	go_on

; Fills chip RAM from the disk, where each part follows its address, up to one of -1.
load_chip_ram:
	bsr	next_long
	tst.l	d6
	bmi.s	.done
	move.l	d6,a1
	bsr	unpack
	bra.s	load_chip_ram
.done:	move.w	#TRANSFER_OFF,DSKLEN(a6)
	move.b	#IDLE,CIAB_PRB
	move.b	#IDLE-DRIVE_0,CIAB_PRB	; selected with the motor line off, it stops
	move.b	#IDLE,CIAB_PRB
	move.w	#$7fff,DMACON(a6)
	go_on

; --- Runs of registers -----------------------------------------------------------------
;
; A 68000 has little time for a frame's blits. So each run of registers that the scene often
; writes has a routine of its own in "runs.s", and the stream holds only the values:
;
;	run_3:	fetch	d0-d2		; while the last blit still runs
;		await_blitter
;		put	d0,BLTAPTL
;		put	d1,BLTDPTL
;		put	d2,BLTSIZE
;		go_on

fetch	macro
	movem.w	(a0)+,\1
	endm

put	macro
	move.w	\1,\2(a6)
	endm

put_next	macro			; a word, or with .l a long for two registers
	move.\0	(a0)+,\1(a6)
	endm

	include	"runs.s"

stream:
