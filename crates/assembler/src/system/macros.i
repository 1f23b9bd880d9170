; The macros that sources expect of the system's include files.

; A structure is a run of fields. Each names the offset SOFFSET, and moves it on by its size.
STRUCTURE macro
\1      equ     0
SOFFSET set     \2
        endm
STRUCT  macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+(\2)
        endm
LABEL   macro
        STRUCT  \1,0
        endm
BYTE    macro
        STRUCT  \1,1
        endm
UBYTE   macro
        STRUCT  \1,1
        endm
BOOL    macro
        STRUCT  \1,2
        endm
WORD    macro
        STRUCT  \1,2
        endm
UWORD   macro
        STRUCT  \1,2
        endm
SHORT   macro
        STRUCT  \1,2
        endm
USHORT  macro
        STRUCT  \1,2
        endm
RPTR    macro
        STRUCT  \1,2
        endm
LONG    macro
        STRUCT  \1,4
        endm
ULONG   macro
        STRUCT  \1,4
        endm
APTR    macro
        STRUCT  \1,4
        endm
BPTR    macro
        STRUCT  \1,4
        endm
BSTR    macro
        STRUCT  \1,4
        endm
CPTR    macro
        STRUCT  \1,4
        endm
FPTR    macro
        STRUCT  \1,4
        endm
FLOAT   macro
        STRUCT  \1,4
        endm
DOUBLE  macro
        STRUCT  \1,8
        endm
ALIGNWORD macro
SOFFSET set     (SOFFSET+1)&-2
        endm
ALIGNLONG macro
SOFFSET set     (SOFFSET+3)&-4
        endm

; Names for 0, 1, 2 and so on, or from a given number.
ENUM    macro
EOFFSET set     \1+0
        endm
EITEM   macro
\1      equ     EOFFSET
EOFFSET set     EOFFSET+1
        endm

; BITDEF MEM,CHIP,1 gives MEMB_CHIP and MEMF_CHIP.
BITDEF  macro
\1B_\2  equ     \3
\1F_\2  equ     1<<(\3)
        endm

; The offsets of a library's functions, one after another.
FUNCDEF macro
        ifnd    FUNC_CNT
FUNC_CNT set    -30
        endc
_LVO\1  equ     FUNC_CNT
FUNC_CNT set    FUNC_CNT-6
        endm

; Calls, to the library in a6 and then to others. LINKLIB takes an offset and a base, and keeps a6.
CALLLIB macro
        jsr     \1(a6)
        endm
JSRLIB  macro
        jsr     _LVO\1(a6)
        endm
JMPLIB  macro
        jmp     _LVO\1(a6)
        endm
LINKLIB macro
        move.l  a6,-(sp)
        move.l  \2,a6
        jsr     \1(a6)
        move.l  (sp)+,a6
        endm
CALLEXEC macro
        move.l  4.w,a6
        jsr     _LVO\1(a6)
        endm
CALLDOS macro
        move.l  _DOSBase,a6
        jsr     _LVO\1(a6)
        endm
CALLGRAF macro
        move.l  _GfxBase,a6
        jsr     _LVO\1(a6)
        endm
CALLINT macro
        move.l  _IntuitionBase,a6
        jsr     _LVO\1(a6)
        endm

; The names by which libraries and devices are opened.
EXECNAME macro
        dc.b    "exec.library",0
        endm
DOSNAME macro
        dc.b    "dos.library",0
        endm
GRAFNAME macro
        dc.b    "graphics.library",0
        endm
GRAPHICSNAME macro
        dc.b    "graphics.library",0
        endm
INTNAME macro
        dc.b    "intuition.library",0
        endm
TIMERNAME macro
        dc.b    "timer.device",0
        even
        endm
AUDIONAME macro
        dc.b    "audio.device",0
        endm
CIAANAME macro
        dc.b    "ciaa.resource",0
        endm
CIABNAME macro
        dc.b    "ciab.resource",0
        endm
TD_NAME macro
        dc.b    "trackdisk.device",0
        even
        endm

; Makes the list at an address register empty.
NEWLIST macro
        move.l  \1,LH_TAILPRED(\1)
        addq.l  #4,\1
        clr.l   (\1)
        move.l  \1,-(\1)
        endm
