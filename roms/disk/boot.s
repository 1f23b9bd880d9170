; The boot block of an exported disk: it takes the machine from its operating system,
; and loads the player.
;
; Nothing of the system is used afterwards, not even its disk driver. So a scene has all
; of chip RAM, and the room for its frames is the same under every ROM. All of our own
; lies in one workspace:
;
;	boot block | stack | one track | player | the start of the player's stream
;
; Throughout, a5 is the workspace and a6 the custom chips.
;
; The exporter writes two files for each disk. "memory.i" sets:
;
;	CHIP_BYTES	how much chip RAM the scene has
;	CHIP_WORKSPACE	the workspace's address there, or 0 to look for extra RAM
;	MFM_BUFFER	chip RAM for the disk's raw data, until the scene starts
;
; and "runs.s" adds routines to the player.

	include	"memory.i"

BLOCK_BYTES	equ	1024
STACK_BYTES	equ	512
EXTRA_BYTES	equ	512*1024

; The few parts of exec.library that are needed.
EXEC_BASE	equ	4
EXEC_VERSION	equ	20
EXEC_REGIONS	equ	322
REGION_LOWER	equ	20
REGION_UPPER	equ	24
SUPERVISOR	equ	-30
CACHE_CONTROL	equ	-648

CIAA_PRA	equ	$bfe001

block:	dc.b	"DOS",0
	dc.l	0			; the checksum, which the exporter fills in
	dc.l	880			; where a file system would have its root

	move.l	EXEC_BASE.w,a6

; A data cache would hide the code that we load from the CPU, and the disk's data from us.
	cmp.w	#37,EXEC_VERSION(a6)
	blo.s	find_workspace
	moveq	#1,d0			; the instruction cache on
	moveq	#-1,d1			; and all else off
	jsr	CACHE_CONTROL(a6)

; Goes through the system's regions of memory, and leaves the workspace in a4. The system
; keeps a little of each end of a region for itself, so both are rounded to 128 KiB.
find_workspace:
	lea	EXEC_REGIONS(a6),a0
.next:	move.l	(a0),a0
	tst.l	(a0)
	beq	no_memory
	move.l	REGION_UPPER(a0),d0
	add.l	#$1ffff,d0
	and.l	#$fffe0000,d0
	ifne	CHIP_WORKSPACE
	cmp.l	#CHIP_BYTES,d0
	bne.s	.next
	lea	CHIP_WORKSPACE,a4
	else
	cmp.l	#CHIP_BYTES+EXTRA_BYTES,d0
	blo.s	.next
	sub.l	#EXTRA_BYTES,d0
	move.l	REGION_LOWER(a0),d1
	and.l	#$fffe0000,d1
	cmp.l	d1,d0
	blo.s	.next
	move.l	d0,a4
	endc

	lea	take_over(pc),a5
	jsr	SUPERVISOR(a6)

; Copies this block to a5, and goes on in the copy.
move_block	macro
	lea	block(pc),a0
	move.l	a5,a1
	move.w	#BLOCK_BYTES/4-1,d0
.copy\@	move.l	(a0)+,(a1)+
	dbra	d0,.copy\@
	jmp	.moved\@-block(a5)
.moved\@
	endm

silence_the_chips	macro
	lea	$dff000,a6
	move.w	#$7fff,INTENA(a6)
	move.w	#$7fff,DMACON(a6)
	move.w	#$0200,BPLCON0(a6)
	endm

take_over:
	move.w	#$2700,sr
	silence_the_chips
; The workspace may overlap this very block, so go by way of address 0, which neither does.
	sub.l	a5,a5
	move_block
	move.l	a4,a5
	move_block
	lea	stack_top(pc),sp

	bsr.s	start_drive
	lea	player(pc),a1
	bsr	unpack
	bra	player

no_memory:
	silence_the_chips
.red:	move.w	#$f00,COLOR00(a6)
	bra.s	.red

	include	"loader.s"

	ds.b	BLOCK_BYTES-(*-block)
	ds.b	STACK_BYTES
stack_top:
track:	ds.b	TRACK_BYTES

	include	"player.s"
