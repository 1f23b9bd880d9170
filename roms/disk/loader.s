; Reads the disk in drive 0 with the bare hardware, as one run of bytes from track 1 on.
;
; One track is unpacked while the next comes in. Between calls, d7 is the track that is
; coming in, and a2 and a3 are the next byte and the end of the one before.

SECTORS		equ	11
SECTOR_BYTES	equ	512
TRACK_BYTES	equ	SECTORS*SECTOR_BYTES

SYNC_WORD	equ	$4489		; starts a sector, and occurs nowhere in data
TURN_WORDS	equ	$1980		; a little more than one turn of the disk
HEADER_LONGS	equ	14		; a sector's number, its label and two checksums
RAW_SECTOR	equ	4*HEADER_LONGS+2*SECTOR_BYTES

AT_EDGE_BIT	equ	4		; in CIAA_PRA: 0 if the head is on cylinder 0

; The drive's control lines. Each is active when it is 0.
CIAB_PRB	equ	$bfd100
IDLE		equ	$ff
MOTOR		equ	$80
DRIVE_0		equ	$08
UPPER_SIDE	equ	$04
INWARDS		equ	$02
STEP		equ	$01
RUNNING		equ	IDLE-MOTOR-DRIVE_0

TRANSFER_OFF	equ	$4000		; for DSKLEN
TRANSFER_READ	equ	$8000

start_drive:
	move.b	#IDLE,CIAB_PRB
	move.b	#IDLE-MOTOR,CIAB_PRB	; a drive notes the motor line as it is selected
	move.b	#RUNNING,CIAB_PRB
.seek:	btst	#AT_EDGE_BIT,CIAA_PRA
	beq.s	.found
	moveq	#RUNNING,d0
	bsr.s	step_head
	bra.s	.seek
.found:	move.w	#$7f00,ADKCON(a6)
	move.w	#$9500,ADKCON(a6)	; MFM at full speed, from a sync word on
	move.w	#SYNC_WORD,DSKSYNC(a6)
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_DISK,DMACON(a6)
	move.l	a2,a3			; no bytes yet
	moveq	#1,d7

; Moves on to track d7 and starts to read it. An odd track is the upper side of the same
; cylinder, and an even one is a step further in.
start_track:
	move.b	#RUNNING-INWARDS-UPPER_SIDE,CIAB_PRB
	btst	#0,d7
	bne.s	.there
	moveq	#RUNNING-INWARDS,d0
	bsr.s	step_head
.there:	move.w	d7,d0			; the screen grows bluer as the disk is read
	lsr.w	#4,d0
	addq.w	#2,d0
	move.w	d0,COLOR00(a6)

start_transfer:
	move.w	#SYNC_WORD,MFM_BUFFER	; the one that starts the transfer is not stored
	move.w	#TRANSFER_OFF,DSKLEN(a6)
	move.l	#MFM_BUFFER+2,DSKPTH(a6)
	move.w	#INTF_DSKBLK,INTREQ(a6)
	move.w	#TRANSFER_READ|TURN_WORDS,DSKLEN(a6)
	move.w	#TRANSFER_READ|TURN_WORDS,DSKLEN(a6)	; it wants to be told twice
	rts

; Moves the head by one cylinder, with the control lines as in d0. It needs 19 ms to
; arrive and settle, which are 300 scan lines on any CPU.
step_head:
	move.b	d0,CIAB_PRB
	subq.b	#STEP,d0
	move.b	d0,CIAB_PRB
	addq.b	#STEP,d0
	move.b	d0,CIAB_PRB
	move.w	#300,d1
.line:	move.b	VHPOSR(a6),d0
.same:	cmp.b	VHPOSR(a6),d0
	beq.s	.same
	dbra	d1,.line
	rts

; Joins the odd bits of a long in d0 with its even bits in d1. On the disk each data bit
; follows a clock bit, which the mask in d5 takes away.
join_bits	macro
	and.l	d5,d0
	and.l	d5,d1
	add.l	d0,d0
	or.l	d1,d0
	endm

; Waits for the track that is coming in, sorts its sectors, and starts on the next one.
next_track:
	movem.l	d0-d6/a0-a1,-(sp)
	bra.s	.wait
.again:	bsr	start_transfer
.wait:	btst	#INTB_DSKBLK,INTREQR+1(a6)
	beq.s	.wait
	lea	MFM_BUFFER,a0
	move.l	#$55555555,d5
	moveq	#SECTORS-1,d6

.sector:
	cmp.l	#MFM_BUFFER+2*TURN_WORDS-RAW_SECTOR,a0
	bhi.s	.again
	cmp.w	#SYNC_WORD,(a0)+
	bne.s	.sector
	cmp.w	#SYNC_WORD,(a0)
	beq.s	.sector

	move.l	(a0),d0			; format, track, sector, and one byte more
	move.l	4(a0),d1
	join_bits
	swap	d0
	cmp.b	d7,d0
	bne.s	.again
	swap	d0
	clr.b	d0			; 256 times the sector
	cmp.w	#SECTORS<<8,d0
	bhs.s	.again
	lea	track(pc),a1
	add.w	d0,a1
	add.w	d0,a1

	moveq	#0,d4			; with its checksums, a sound sector cancels out
	moveq	#HEADER_LONGS-1,d2
.header:
	move.l	(a0)+,d0
	eor.l	d0,d4
	dbra	d2,.header
	moveq	#SECTOR_BYTES/4-1,d2
.data:	move.l	SECTOR_BYTES(a0),d1	; all the odd bits come before the even ones
	move.l	(a0)+,d0
	eor.l	d0,d4
	eor.l	d1,d4
	join_bits
	move.l	d0,(a1)+
	dbra	d2,.data
	and.l	d5,d4
	bne	.again
	lea	SECTOR_BYTES(a0),a0
	dbra	d6,.sector

	addq.w	#1,d7
	bsr	start_track
	lea	track(pc),a2
	lea	TRACK_BYTES(a2),a3
	movem.l	(sp)+,d0-d6/a0-a1
	rts

; Gives the disk's next byte in d0.
next_byte:
	cmp.l	a3,a2
	bne.s	.ready
	bsr	next_track
.ready:	moveq	#0,d0
	move.b	(a2)+,d0
	rts

; Gives the disk's next long in d6.
next_long:
	moveq	#4-1,d5
.byte:	bsr.s	next_byte
	lsl.l	#8,d6
	move.b	d0,d6
	dbra	d5,.byte
	rts

; Unpacks the disk's next part to a1: its length, then a block in the LZ4 format. That is a
; run of sequences. The two nibbles of a sequence's first byte count the bytes that follow
; as they are, and then those to copy from earlier in the output.
unpack:	bsr.s	next_long
	add.l	a1,d6			; where the part ends
.sequence:
	bsr.s	next_byte
	move.b	d0,d4
	lsr.b	#4,d0
	bsr.s	read_count
	bra.s	.more
.plain:	bsr.s	next_byte
	move.b	d0,(a1)+
.more:	subq.l	#1,d5
	bpl.s	.plain
	cmp.l	a1,d6
	beq.s	return

	move.l	a1,a4			; how far back, with the low byte first
	bsr.s	next_byte
	sub.l	d0,a4
	bsr.s	next_byte
	lsl.w	#8,d0
	sub.l	d0,a4
	moveq	#15,d0
	and.b	d4,d0
	bsr.s	read_count
	addq.l	#4-1,d5			; a copy has at least 4 bytes
.copy:	move.b	(a4)+,(a1)+
	subq.l	#1,d5
	bpl.s	.copy
	bra.s	.sequence

; Makes the nibble in d0 a count in d5. One of 15 goes on in further bytes, for as long as
; they are 255.
read_count:
	move.l	d0,d5
	cmp.b	#15,d0
	bne.s	return
.add:	bsr.s	next_byte
	add.l	d0,d5
	cmp.b	#255,d0
	beq.s	.add
return:	rts
