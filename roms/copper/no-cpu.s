; A demo with no CPU: plasma, a bouncing logo and four voices, from one copper list.
;
; The copper cannot add, read memory or count frames. But it can start the blitter, and the
; blitter can write into the copper's list. So all that moves here is a MOVE whose value is
; copied in from a table, and the assembler works the tables out beforehand.
;
;   script --> the source of every COPY, the first one's own too: that is the frame counter
;   COPY   --> the notes, the logo's place, and where each plasma column takes its colours from
;   COLUMN --> one colour MOVE on every line of the picture: red OR green OR blue
;
; The copper has no time to spare while it shows the plasma, so the left columns are made
; below the picture and the right ones above it.

FRAMES  = 512                           ; then everything repeats
TOP     = $5c
ROWS    = 160
WIDTH   = 40                            ; columns; a MOVE lasts 8 pixels
SPLIT   = 16                            ; the first of the right columns

;---------------------------------------------------------------------------- instructions

PUT     macro                           ; register, value
        dc.w    \1,\2
        endm

UNTIL   macro                           ; line, clock
        dc.w    (\1)<<8+\2+1,$fffe
        endm

BLITTED macro                           ; wait until the blitter is idle
        dc.w    $0001,$0000
        endm

; Spreads words from a table over the values of evenly spaced MOVEs, as a blit one word wide.
; The script fills in the source. All is in the first 64 KiB, so high words stay 0.
COPY    macro                           ; words, table stride, first MOVE, MOVE stride
        BLITTED
        PUT     BLTAPTL,script
        PUT     BLTAMOD,\2-2
        PUT     BLTDPTL,\3+2
        PUT     BLTDMOD,\4-2
        PUT     BLTSIZE,(\1)<<6+1
        endm
COPY_BYTES = 6*4

; Colours part of the plasma, a column at a time. COPYs fill in the three sources.
COLUMNS macro                           ; first column, how many
        BLITTED
        PUT     BLTCON0,$0ffe           ; D = A | B | C
        PUT     BLTAMOD,0
        PUT     BLTDMOD,ROW_BYTES-2
.list:  rept    \2
        BLITTED
        PUT     BLTAPTL,reds
        PUT     BLTBPTL,greens
        PUT     BLTCPTL,blues
        PUT     BLTDPTL,picture+ROW_COLOURS+4*(\1+REPTN)+2
        PUT     BLTSIZE,ROWS<<6+1
        endr
        endm
COLUMN_BYTES = 6*4

;---------------------------------------------------------------------------- the list

start:  PUT     COLOR00,$001
        PUT     COLOR02,$102            ; plane 2 is the logo again, as its shadow
        PUT     DIWSTRT,TOP<<8+$81
        PUT     DIWSTOP,(TOP+ROWS)<<8+$c1
        PUT     DDFSTRT,$38
        PUT     DDFSTOP,$d0
        PUT     BPLCON0,$2200
        dc.w    BPL1MOD,0,BPL2MOD,0,BPL1PTH,0,BPL2PTH,0
planes: dc.w    BPL1PTL,logo,BPL2PTL,logo

; Each voice loops one wave. A shorter wave sounds higher for the same period.
VOICE   macro                           ; channel, wave, bytes
        dc.w    \1+ac_ptr,0,\1+ac_ptr+2,\2,\1+ac_len,\3/2
.note:  dc.w    \1+ac_per,C_5,\1+ac_vol,0
        endm
bass:   VOICE   aud0,saw,64
lead:   VOICE   aud1,hollow,16
chords: VOICE   aud2,triangle,32
echo:   VOICE   aud3,hollow,16
        PUT     DMACON,DMAF_SETCLR!DMAF_AUDIO

        dc.w    BLTCON1,0,BLTAFWM,-1,BLTALWM,-1,BLTBMOD,0,BLTCMOD,0
        dc.w    BLTAPTH,0,BLTBPTH,0,BLTCPTH,0,BLTDPTH,0
right:  COLUMNS SPLIT,WIDTH-SPLIT

; On each line: the logo's sway and colour, then 40 background colours in a row.
picture:
        rept    ROWS
fade    set     ((REPTN-48)/12)&(REPTN>48)&7 ; a true comparison is all ones
gold    set     $fff-$012*fade
        UNTIL   TOP+REPTN,$32
        PUT     BPLCON1,0
        PUT     COLOR01,gold
        PUT     COLOR03,gold
        dcb.l   WIDTH,COLOR00<<16
        PUT     COLOR00,$001
        endr
ROW_BYTES = (*-picture)/ROWS
ROW_COLOURS = 4*4

; The order of these is the order of the script's words.
        PUT     BLTCON0,$09f0           ; D = A
copies: COPY    COPIES,2,copies+4,COPY_BYTES
        COPY    2,2,bass\.note,4
        COPY    2,2,lead\.note,4
        COPY    2,2,chords\.note,4
        COPY    2,2,echo\.note,4
        COPY    2,2,planes,4
        COPY    ROWS,2,picture+4,ROW_BYTES
        rept    3                       ; channels A, B and C of the columns
        COPY    SPLIT,2*STRIDE,left\.list+4+4*REPTN,COLUMN_BYTES
        COPY    WIDTH-SPLIT,2*STRIDE,right\.list+4+4*REPTN,COLUMN_BYTES
        endr
COPIES  = (*-copies)/COPY_BYTES

left:   COLUMNS 0,SPLIT
        dc.w    $ffff,$fffe

;---------------------------------------------------------------------------- the script

STRIDE  = 3                             ; a column is this many frames ahead of its neighbour

script: rept    FRAMES
time    set     REPTN
        dc.w    script+2*COPIES*((time+1)//FRAMES)
        dc.w    bass_part+4*time,lead_part+4*time,chord_part+4*time
        dc.w    echo_part+4*((time+FRAMES-24)//FRAMES)
        dc.w    bounces+4*(time//32)
        dc.w    sways+2*(2*time//128)
        dc.w    red_flow+2*time,red_flow+2*(time+STRIDE*SPLIT)
        dc.w    green_flow+2*(FRAMES-time),green_flow+2*(FRAMES-time+STRIDE*SPLIT)
        dc.w    blue_flow+2*time,blue_flow+2*(time+STRIDE*SPLIT)
        endr

;---------------------------------------------------------------------------- the motion

; Sets `sine` to about amplitude * sin(2 pi position / period), from two parabolas.
; Here and below, 1+2*(x<0) is the sign of x.
SINE    macro                           ; position, period, amplitude
phase   set     (\1)//(\2)*512/(\2)-256
sine    set     -phase*(256-phase*(1+2*(phase<0)))*(\3)/16384
        endm

; One of red, green and blue, rising and falling down a column.
SHADES  macro                           ; its unit, lowest, highest, period
        rept    \4+ROWS
        SINE    REPTN,\4,128
        dc.w    \1*(\2+(sine+128)*(\3-\2+1)/257)
        endr
        endm
reds:   SHADES  $100,1,15,192
greens: SHADES  $010,0,8,160
blues:  SHADES  $001,5,14,128

; Where in those shades a column starts: two waves, which travel across the picture.
FLOW    macro                           ; shades, their period, then two periods and amplitudes
        rept    FRAMES+WIDTH*STRIDE
        SINE    REPTN,\3,\4
first   set     sine
        SINE    REPTN,\5,\6
        dc.w    \1+2*((first+sine+4*\2)//\2)
        endr
        endm
red_flow:   FLOW reds,192,512,130,128,26
green_flow: FLOW greens,160,256,60,128,-14
blue_flow:  FLOW blues,128,512,-90,256,44

sways:  rept    128+ROWS                ; BPLCON1: the shadow lies 4 pixels further right
        SINE    REPTN,128,80
        dc.w    (sine+88)/16*$11+$40
        endr

bounces:
        rept    32                      ; starting further down the bitmap lifts the logo
lift    set     REPTN*(32-REPTN)/12
        dc.w    logo+40*(lift+4),logo+40*(lift/2)
        endr

;---------------------------------------------------------------------------- the music

; Periods for a wave of 16 bytes: 3546895 / 16 / hertz.
F_4     = 635
G_4     = 566
A_4     = 504
B_4     = 449
C_5     = 424
D_5     = 377
E_5     = 336
F_5     = 317
G_5     = 283
A_5     = 252

; A part is a period and a volume for every frame. Each note starts at `loudness` and fades.
NOTES   macro                           ; period, steps of 8 frames; and so on
        rept    NARG/2
period  set     \+
length  set     8*\+
        rept    length
        dc.w    period,loudness*(length+4-REPTN)/(length+4)
        endr
        endr
        endm

MELODY  macro
        NOTES   E_5,3,A_5,3,G_5,2,E_5,4
        NOTES   D_5,2,C_5,2
        NOTES   C_5,3,F_5,3,E_5,2,C_5,4
        NOTES   A_4,2,C_5,2
        NOTES   E_5,3,G_5,3,E_5,2,C_5,4
        NOTES   D_5,2,E_5,2
        NOTES   D_5,6,B_4,2,G_4,4,B_4,2
        NOTES   D_5,2
        endm

BASS    macro                           ; the chord's root
        rept    2
        NOTES   2*\1,2,2*\1,1,\1,1,2*\1,2
        NOTES   \1,1,2*\1,1
        endr
        endm

ARPEGGIO macro                          ; the chord's three notes
        rept    4
        NOTES   \1,1,\2,1,\3,1,\2,1
        endr
        endm

loudness set    44
lead_part:
        MELODY
loudness set    18
echo_part:
        MELODY
loudness set    52
bass_part:
        BASS    A_4
        BASS    F_4
        BASS    C_5
        BASS    G_4
loudness set    26
chord_part:
        ARPEGGIO A_4,C_5,E_5
        ARPEGGIO A_4,C_5,F_5
        ARPEGGIO G_4,C_5,E_5
        ARPEGGIO G_4,B_4,D_5
        assert  *-lead_part=4*4*FRAMES

saw:    rept    64
        dc.b    126-4*REPTN
        endr
triangle:
        rept    32
        dc.b    120-15*(REPTN-16)*(1+2*(REPTN<16))
        endr
hollow: dc.b    0,90,110,80,70,80,110,90,0,-90,-110,-80,-70,-80,-110,-90

;---------------------------------------------------------------------------- the logo

BLOCKS  macro                           ; 32 bits, each a block of 8 x 8 pixels
        rept    8
        ds.b    4
        rept    32
        dc.b    -(\1>>(31-REPTN)&1)
        endr
        ds.b    4
        endr
        endm

logo:   assert  *+40*32<$10000
        ds.b    40*68
        BLOCKS  %10001001110000011110111100100010
        BLOCKS  %11001010001000100000100010100010
        BLOCKS  %11101010001000100000100010100010
        BLOCKS  %10111010001000100000111100100010
        BLOCKS  %10011010001000100000100000100010
        BLOCKS  %10001010001000100000100000100010
        BLOCKS  %10001001110000011110100000011100
        ds.b    40*64
