; A demo with no CPU: plasma, a bouncing logo and four voices, from one copper list.
;
; The copper cannot add, read memory or count frames. But it can start the blitter, and the
; blitter can write into the copper's list. So all that moves here is a MOVE whose value is
; copied in from a table, and the assembler works the tables out beforehand.
;
;   script --> the source of every COPY, the first one's own too: that is the frame counter
;   COPY   --> the notes, the logo's place and chrome, and where each column takes its colours from
;   COLUMN --> one colour MOVE on every line of the picture: red OR green OR blue
;
; The copper has no time to spare while it shows the plasma, so the left columns are made
; below the picture and the right ones above it.
;
; A MOVE lasts 8 pixels, which would make the plasma blocky. So the MOVEs write colours 1 and 2 in
; turn, and a still pattern in the back playfield dithers from the older of the two to the newer.
; The logo is the front playfield.

FRAMES  = 512                           ; then everything repeats
TOP     = $5b
ROWS    = 160
WIDTH   = 42                            ; columns, with one beyond each edge
LOGO_ROWS = 80
HIGHEST = ROWS-LOGO_ROWS-8              ; the top of its bounce
BORDER  = $001
SPLIT   = 15                            ; the first of the right columns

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

; Lines in the background colour, from one side of the border to the other.
RAIL    macro                           ; the first line, then a colour for each
line    set     \+
        rept    NARG-1
        UNTIL   line+REPTN,$06
        PUT     COLOR00,\+
        endr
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

start:  PUT     COLOR00,BORDER
        PUT     COLOR09,$102            ; the logo's outline and shadow,
        PUT     COLOR11,$fff            ; and its shine
        PUT     DIWSTRT,TOP<<8+$81
        PUT     DIWSTOP,(TOP+ROWS)<<8+$c1
        PUT     DDFSTRT,$38
        PUT     DDFSTOP,$d0
        PUT     BPLCON0,$4600           ; two playfields of two planes each
        dc.w    BPLCON2,$0040,BPLCON3,$0c00,BPL1MOD,0,BPL2MOD,0
        dc.w    BPL1PTH,dither>>16,BPL1PTL,dither&$ffff
        dc.w    BPL3PTH,inverse>>16,BPL3PTL,inverse&$ffff
        dc.w    BPL2PTH,logo>>16,BPL4PTH,logo>>16
planes: dc.w    BPL2PTL,logo&$ffff,BPL4PTL,logo&$ffff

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

; On each line: the logo's sway and colour, then the plasma's colours in a row.
        RAIL    TOP-4,$446,$ccf,$779,BORDER
picture:
        rept    ROWS
        UNTIL   TOP+REPTN,$32
        PUT     BPLCON1,0
        PUT     COLOR10,0
        rept    WIDTH/2
        dc.w    COLOR01,0,COLOR02,0
        endr
        endr
ROW_BYTES = (*-picture)/ROWS
ROW_COLOURS = 3*4

        RAIL    TOP+ROWS+1,$ccf,$779,$446,BORDER

; The order of these is the order of the script's words.
        PUT     BLTCON0,$09f0           ; D = A
copies: COPY    COPIES,2,copies+4,COPY_BYTES
        COPY    2,2,bass\.note,4
        COPY    2,2,lead\.note,4
        COPY    2,2,chords\.note,4
        COPY    2,2,echo\.note,4
        COPY    2,2,planes,4
        COPY    ROWS,2,picture+4,ROW_BYTES
        COPY    ROWS,2,picture+8,ROW_BYTES
        rept    3                       ; channels A, B and C of the columns
        COPY    SPLIT,2*STRIDE,left\.list+4+4*REPTN,COLUMN_BYTES
        COPY    WIDTH-SPLIT,2*STRIDE,right\.list+4+4*REPTN,COLUMN_BYTES
        endr
COPIES  = (*-copies)/COPY_BYTES

left:   COLUMNS 0,SPLIT
        dc.w    $ffff,$fffe

;---------------------------------------------------------------------------- the script

STRIDE  = 3                             ; a column is this many frames ahead of its neighbour
BOUNCE  = 64                            ; frames from one bounce to the next

; Sets `lift` to the logo's height above the floor. Starting further down its bitmap lifts it.
LIFT    macro                           ; frames since the bounce
lift    set     (\1)*(BOUNCE-(\1))*HIGHEST/(BOUNCE*BOUNCE/4)
        endm

script: rept    FRAMES
time    set     REPTN
        dc.w    script+2*COPIES*((time+1)//FRAMES)
        dc.w    bass_part+4*time,lead_part+4*time,chord_part+4*time
        dc.w    echo_part+4*((time+FRAMES-24)//FRAMES)
        dc.w    bounces+4*(time//BOUNCE)
        dc.w    sways+2*(2*time//128)
        LIFT    time//BOUNCE
        dc.w    chrome+2*lift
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

; One of red, green and blue, rising and falling down a column. Every other row rounds the other
; way, which halves the steps of 12 bits.
SHADES  macro                           ; its unit, lowest, highest, period
        rept    \4+ROWS
        SINE    REPTN,\4,128
        dc.w    \1*(\2+((sine+128)*(\3-\2)+64+128*(REPTN&1))/256)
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
        dc.w    \1+2*((first+sine+4*\2)//\2&-2)
        endr
        endm
red_flow:   FLOW reds,192,512,130,128,26
green_flow: FLOW greens,160,256,60,128,-14
blue_flow:  FLOW blues,128,512,-90,256,44

sways:  rept    128+ROWS                ; BPLCON1, for the front playfield alone
        SINE    REPTN,128,56
        dc.w    (sine+72)/16*$10
        endr

bounces:
        rept    BOUNCE
        LIFT    REPTN
        dc.w    (logo+40*lift)&$ffff,(logo+40*(ROWS+lift))&$ffff
        endr

; Polished metal mirrors a sky above a desert.
BANDS   macro                           ; rows for each colour, then the colours
rows    set     \+
        rept    NARG-1
        dcb.w   rows,\+
        endr
        endm
chrome: ds.w    ROWS-LOGO_ROWS
        BANDS   4,$25c,$25c,$37d,$49e,$6bf,$8df,$bef,$eff
        BANDS   2,$fff,$412,$621,$831
        BANDS   4,$a41,$c62,$e83,$fa4,$fc6,$fe9,$ffc
        dcb.w   ROWS+HIGHEST-(*-chrome)/2,0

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

;---------------------------------------------------------------------------- the bitplanes

; Only low words are copied into the logo's pointers, so it has the next 64 KiB to itself.
        ds.b    $10000-*
logo:   rept    2
        ds.b    40*(ROWS-LOGO_ROWS)
        incbin  "no-cpu-logo.bpl",40*LOGO_ROWS*REPTN,40*LOGO_ROWS
        endr
        ds.b    40*HIGHEST

; In each column, more and more pixels show the newer colour: 1 in one column, and 2 in the next.
DITHER  macro                           ; the bits to flip
        rept    ROWS/4
        dcb.w   20,%0101000010101111^\1
        dcb.w   20,%1010100001010111^\1
        dcb.w   20,%1101000000101111^\1
        dcb.w   20,%1110100000010111^\1
        endr
        endm
dither: DITHER  0
inverse:
        DITHER  $ffff
