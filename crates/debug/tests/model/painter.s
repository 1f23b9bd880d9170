; Once a frame, puts a count into the colour MOVE of its copper list. The mouse button adds to it.
	section	code,code
start:	lea	$dff000,a6
	move.w	#$7fff,$9a(a6)
	move.w	#$7fff,$96(a6)
	move.l	#list,$80(a6)
	move.l	#tick,$6c.w
	move.w	#$c020,$9a(a6)
	move.w	#$83c0,$96(a6)
loop:	bsr	wait
	bsr	paint		; CALL
	btst	#6,$bfe001	; AFTER
	bne.s	loop
	addq.w	#1,clicks
	bra.s	loop

wait:	move.w	frames,d0
.same:	cmp.w	frames,d0
	beq.s	.same
	rts

paint:	bsr	pick		; INNER
	move.w	d1,sky+2	; WRITE
	; PLANT
	rts

pick:	move.w	frames,d1	; PICK
	add.w	clicks,d1
	and.w	#$fff,d1
	rts

tick:	addq.w	#1,frames	; TICK
	move.w	#$20,$9c(a6)
	rte

frames:	dc.w	0
clicks:	dc.w	0

	section	chip,data_c
list:	dc.w	$180,$fff	; WHITE
	dc.w	$8007,$fffe
sky:	dc.w	$180,0
	dc.w	$ffff,$fffe
buffer:	ds.b	4000
