//! The operating system's structures, flags and constants, as far as demos use them.

/// A prefix, the offset of the first field, and the fields in order, each with its size in bytes.
/// A `-` is a field that has no name here, and a name with no size marks a place.
#[rustfmt::skip]
const STRUCTURES: &[(&str, i32, &str)] = &[
    // exec
    ("LN_", 0, "SUCC:4 PRED:4 TYPE:1 PRI:1 NAME:4 SIZE"),
    ("MLN_", 0, "SUCC:4 PRED:4 SIZE"),
    ("LH_", 0, "HEAD:4 TAIL:4 TAILPRED:4 TYPE:1 pad:1 SIZE"),
    ("MLH_", 0, "HEAD:4 TAIL:4 TAILPRED:4 SIZE"),
    ("LIB_", 14, "FLAGS:1 pad:1 NEGSIZE:2 POSSIZE:2 VERSION:2 REVISION:2 IDSTRING:4 SUM:4 \
        OPENCNT:2 SIZE"),
    ("IS_", 14, "DATA:4 CODE:4 SIZE"),
    ("IV_", 0, "DATA:4 CODE:4 NODE:4 SIZE"),
    ("RT_", 0, "MATCHWORD:2 MATCHTAG:4 ENDSKIP:4 FLAGS:1 VERSION:1 TYPE:1 PRI:1 NAME:4 IDSTRING:4 \
        INIT:4 SIZE"),
    ("MH_", 14, "ATTRIBUTES:2 FIRST:4 LOWER:4 UPPER:4 FREE:4 SIZE"),
    ("MC_", 0, "NEXT:4 BYTES:4 SIZE"),
    ("ML_", 14, "NUMENTRIES:2 ME SIZE"),
    ("ME_", 0, "REQS ADDR:4 LENGTH:4 SIZE"),
    ("MP_", 14, "FLAGS:1 SIGBIT:1 SIGTASK:4 MSGLIST:14 SIZE"),
    ("MN_", 14, "REPLYPORT:4 LENGTH:2 SIZE"),
    ("SS_", 14, "NESTCOUNT:2 WAITQUEUE:12 MULTIPLELINK:12 OWNER:4 QUEUECOUNT:2 SIZE"),
    ("stk_", 0, "Lower:4 Upper:4 Pointer:4"),
    ("IO_", 20, "DEVICE:4 UNIT:4 COMMAND:2 FLAGS:1 ERROR:1 SIZE ACTUAL:4 LENGTH:4 DATA:4 OFFSET:4"),
    ("TC_", 14, "FLAGS:1 STATE:1 IDNESTCNT:1 TDNESTCNT:1 SIGALLOC:4 SIGWAIT:4 SIGRECVD:4 \
        SIGEXCEPT:4 TRAPALLOC:2 TRAPABLE:2 EXCEPTDATA:4 EXCEPTCODE:4 TRAPDATA:4 TRAPCODE:4 SPREG:4 \
        SPLOWER:4 SPUPPER:4 SWITCH:4 LAUNCH:4 MEMENTRY:14 Userdata:4 SIZE"),
    ("", 34, "SoftVer:2 LowMemChkSum:2 ChkBase:4 ColdCapture:4 CoolCapture:4 WarmCapture:4 \
        SysStkUpper:4 SysStkLower:4 MaxLocMem:4 DebugEntry:4 DebugData:4 AlertData:4 MaxExtMem:4 \
        ChkSum:2 IntVects IVTBE:12 IVDSKBLK:12 IVSOFTINT:12 IVPORTS:12 IVCOPER:12 IVVERTB:12 \
        IVBLIT:12 IVAUD0:12 IVAUD1:12 IVAUD2:12 IVAUD3:12 IVRBF:12 IVDSKSYNC:12 IVEXTER:12 \
        IVINTEN:12 IVNMI:12 ThisTask:4 IdleCount:4 DispCount:4 Quantum:2 Elapsed:2 SysFlags:2 \
        IDNestCnt:1 TDNestCnt:1 AttnFlags:2 AttnResched:2 ResModules:4 TaskTrapCode:4 \
        TaskExceptCode:4 TaskExitCode:4 TaskSigAlloc:4 TaskTrapAlloc:2 MemList:14 ResourceList:14 \
        DeviceList:14 IntrList:14 LibList:14 PortList:14 TaskReady:14 TaskWait:14 SoftInts:80 \
        LastAlert:16 VBlankFrequency:1 PowerSupplyFrequency:1 SemaphoreList:14 KickMemPtr:4 \
        KickTagPtr:4 KickCheckSum:4 -:10 ex_EClockFrequency:4 ex_CacheControl:4 ex_TaskID:4 \
        -:52 SYSBASESIZE"),
    // dos
    ("pr_", 0, "Task:92 MsgPort:34 Pad:2 SegList:4 StackSize:4 GlobVec:4 TaskNum:4 StackBase:4 \
        Result2:4 CurrentDir:4 CIS:4 COS:4 ConsoleTask:4 FileSystemTask:4 CLI:4 ReturnAddr:4 \
        PktWait:4 WindowPtr:4 HomeDir:4 Flags:4 ExitCode:4 ExitData:4 Arguments:4"),
    ("cli_", 0, "Result2:4 SetName:4 CommandDir:4 ReturnCode:4 CommandName:4 FailLevel:4 Prompt:4 \
        StandardInput:4 CurrentInput:4 CommandFile:4 Interactive:4 Background:4 CurrentOutput:4 \
        DefaultStack:4 StandardOutput:4 Module:4 SIZEOF"),
    ("fib_", 0, "DiskKey:4 DirEntryType:4 FileName:108 Protection:4 EntryType:4 Size:4 \
        NumBlocks:4 DateStamp:12 Comment:80 -:36 SIZEOF"),
    ("ds_", 0, "Days:4 Minute:4 Tick:4 SIZEOF"),
    // graphics and intuition
    ("gb_", 34, "ActiView:4 copinit:4 cia:4 blitter:4 LOFlist:4 SHFlist:4 blthd:4 blttl:4 \
        bsblthd:4 bsblttl:4 vbsrv:22 timsrv:22 bltsrv:22 TextFonts:14 DefaultFont:4 Modes:2 \
        VBlank:1 Debug:1 BeamSync:2 system_bplcon0:2 SpriteReserved:1 bytereserved:1 Flags:2 \
        BlitLock:2 BlitNest:2 BlitWaitQ:14 BlitOwner:4 TOF_WaitQ:14 DisplayFlags:2 \
        SimpleSprites:4 MaxDisplayRow:2 MaxDisplayColumn:2 NormalDisplayRows:2 \
        NormalDisplayColumns:2 NormalDPMX:2 NormalDPMY:2 LastChanceMemory:4 LCMptr:4 \
        MicrosPerLine:2 MinDisplayColumn:2 ChipRevBits0:1 MemType:1"),
    ("v_", 0, "ViewPort:4 LOFCprList:4 SHFCprList:4 DyOffset:2 DxOffset:2 Modes:2 SIZEOF"),
    ("vp_", 0, "Next:4 ColorMap:4 DspIns:4 SprIns:4 ClrIns:4 UCopIns:4 DWidth:2 DHeight:2 \
        DxOffset:2 DyOffset:2 Modes:2 SpritePriorities:1 ExtendedModes:1 RasInfo:4 SIZEOF"),
    ("ri_", 0, "Next:4 BitMap:4 RxOffset:2 RyOffset:2 SIZEOF"),
    ("crl_", 0, "Next:4 start:4 MaxCount:2 SIZEOF"),
    ("bm_", 0, "BytesPerRow:2 Rows:2 Flags:1 Depth:1 Pad:2 Planes:32 SIZEOF"),
    ("rp_", 0, "Layer:4 BitMap:4 AreaPtrn:4 TmpRas:4 AreaInfo:4 GelsInfo:4 Mask:1 FgPen:1 BgPen:1 \
        AOLPen:1 DrawMode:1 AreaPtSz:1 -:2 Flags:2 LinePtrn:2 cp_x:2 cp_y:2 minterms:8 PenWidth:2 \
        PenHeight:2 Font:4 AlgoStyle:1 TxFlags:1 TxHeight:2 TxWidth:2 TxBaseline:2 TxSpacing:2 \
        -:34 SIZEOF"),
    ("ta_", 0, "Name:4 YSize:2 Style:1 Flags:1 SIZEOF"),
    ("tf_", 20, "YSize:2 Style:1 Flags:1 XSize:2 Baseline:2 BoldSmear:2 Accessors:2 LoChar:1 \
        HiChar:1 CharData:4 Modulo:2 CharLoc:4 CharSpace:4 CharKern:4 SIZEOF"),
    ("ib_", 34, "ViewLord:18 ActiveWindow:4 ActiveScreen:4 FirstScreen:4 Flags:4 MouseY:2 \
        MouseX:2 Seconds:4 Micros:4"),
    // devices and utility
    ("ie_", 0, "NextEvent:4 Class:1 SubClass:1 Code:2 Qualifier:2 EventAddress X:2 Y:2 \
        TimeStamp:8 SIZEOF"),
    ("IOTD_", 48, "COUNT:4 SECLABEL:4 SIZE"),
    ("TV_", 0, "SECS:4 MICRO:4 SIZE"),
    ("EV_", 0, "HI:4 LO:4 SIZE"),
    ("IOTV_", 32, "TIME:8 SIZE"),
    ("ioa_", 32, "AllocKey:2 Data:4 Length:4 Period:2 Volume:2 Cycles:2 WriteMsg:20 SIZEOF"),
    ("ti_", 0, "Tag:4 Data:4 SIZEOF"),
];

/// A family, and its bits. Each has a number, such as `MEMB_CHIP`, and a mask, `MEMF_CHIP`.
#[rustfmt::skip]
const FLAGS: &[(&str, &str)] = &[
    ("MEM", "PUBLIC=0 CHIP=1 FAST=2 LOCAL=8 24BITDMA=9 KICK=10 CLEAR=16 LARGEST=17 REVERSE=18 \
        TOTAL=19 NO_EXPUNGE=31"),
    ("AF", "68010=0 68020=1 68030=2 68040=3 68881=4 68882=5 FPU40=6 68060=7"),
    ("CACR", "EnableI=0 FreezeI=1 ClearI=3 IBE=4 EnableD=8 FreezeD=9 ClearD=11 DBE=12 \
        WriteAllocate=13 EnableE=30 CopyBack=31"),
    ("IO", "QUICK=0"),
    ("SIG", "ABORT=0 CHILD=1 BLIT=4 SINGLE=4 INTUITION=5 DOS=8"),
    ("TD", "EXTCOM=15"),
    ("ADIO", "PERVOL=4 SYNCCYCLE=5 NOWAIT=6 WRITEMESSAGE=7"),
    ("FIB", "DELETE=0 EXECUTE=1 WRITE=2 READ=3 ARCHIVE=4 PURE=5 SCRIPT=6"),
    ("SIGBREAK", "CTRL_C=12 CTRL_D=13 CTRL_E=14 CTRL_F=15"),
    ("GFX", "BIG_BLITS=0 HR_AGNUS=0 HR_DENISE=1 AA_ALICE=2 AA_LISA=3"),
];

/// A prefix, and the constants that have it.
#[rustfmt::skip]
const CONSTANTS: &[(&str, &str)] = &[
    ("", "_SysBase=4 MEMF_ANY=0 IOSTD_SIZE=48 DOSTRUE=-1 DOSFALSE=0 \
        TICKS_PER_SECOND=50 NTSC=1 GENLOC=2 PAL=4 LIBRARY_MINIMUM=33"),
    ("LIB_", "VECTSIZE=6 RESERVED=4 BASE=-6 USERDEF=-30 NONSTD=-30 OPEN=-6 CLOSE=-12 EXPUNGE=-18"),
    ("", "DEV_BEGINIO=-30 DEV_ABORTIO=-36 RTC_MATCHWORD=19196 StackSwapStruct_SIZEOF=12 BITCLR=0 \
        BITSET=32768 NTSCn=0 PALn=2 NUMSECS=11 DOS_FIB=2 ST_FILE=-3 ST_ROOT=1 ST_USERDIR=2"),
    ("IOERR_", "OPENFAIL=-1 ABORTED=-2 NOCMD=-3 BADLENGTH=-4 BADADDRESS=-5"),
    ("NT_", "UNKNOWN=0 TASK=1 INTERRUPT=2 DEVICE=3 MSGPORT=4 MESSAGE=5 FREEMSG=6 REPLYMSG=7 \
        RESOURCE=8 LIBRARY=9 MEMORY=10 SOFTINT=11 FONT=12 PROCESS=13 SIGNALSEM=15"),
    ("PA_", "SIGNAL=0 SOFTINT=1 IGNORE=2"),
    ("CMD_", "INVALID=0 RESET=1 READ=2 WRITE=3 UPDATE=4 CLEAR=5 STOP=6 START=7 FLUSH=8 NONSTD=9"),
    ("TD_", "MOTOR=9 SEEK=10 FORMAT=11 REMOVE=12 CHANGENUM=13 CHANGESTATE=14 PROTSTATUS=15 \
        SECTOR=512 SECSHIFT=9"),
    ("ETD_", "READ=32770 WRITE=32771 UPDATE=32772 CLEAR=32773 MOTOR=32777 SEEK=32778 FORMAT=32779"),
    ("TDERR_", "WriteProt=28 DiskChanged=29 BadUnitNum=32"),
    ("TR_", "ADDREQUEST=9 GETSYSTIME=10 SETSYSTIME=11"),
    ("UNIT_", "MICROHZ=0 VBLANK=1 ECLOCK=2 WAITUNTIL=3 WAITECLOCK=4"),
    ("ADCMD_", "FREE=9 SETPREC=10 FINISH=11 PERVOL=12 LOCK=13 WAITCYCLE=14 ALLOCATE=32"),
    ("ADALLOC_", "MINPREC=-128 MAXPREC=127"),
    ("KBD_", "READEVENT=9 READMATRIX=10"),
    ("MR_", "SERIALPORT=0 SERIALBITS=1 PARALLELPORT=2 PARALLELBITS=3"),
    ("IECODE_", "LBUTTON=104 RBUTTON=105 MBUTTON=106 UP_PREFIX=128 NOBUTTON=255"),
    ("IECODEB_", "UP_PREFIX=7"),
    ("ERROR_", "NO_FREE_STORE=103 OBJECT_IN_USE=202 OBJECT_EXISTS=203 DIR_NOT_FOUND=204 \
        OBJECT_NOT_FOUND=205 OBJECT_WRONG_TYPE=212 DISK_WRITE_PROTECTED=214 SEEK_ERROR=219 \
        WRITE_PROTECTED=223 NO_MORE_ENTRIES=232"),
    ("IND_", "ADDHANDLER=9 REMHANDLER=10 WRITEEVENT=11"),
    ("IECLASS_", "NULL=0 RAWKEY=1 RAWMOUSE=2 TIMER=6"),
    ("MODE_", "READWRITE=1004 OLDFILE=1005 NEWFILE=1006"),
    ("OFFSET_", "BEGINNING=-1 BEGINING=-1 CURRENT=0 END=1"),
    ("", "SHARED_LOCK=-2 ACCESS_READ=-2 EXCLUSIVE_LOCK=-1 ACCESS_WRITE=-1"),
    ("RETURN_", "OK=0 WARN=5 ERROR=10 FAIL=20"),
    ("SETCHIPREV_", "A=1 ECS=3 AA=15 BEST=-1"),
    ("V_", "LACE=4 EXTRA_HALFBRITE=128 DUALPF=1024 HAM=2048 SPRITES=16384 HIRES=32768"),
    ("RP_", "JAM1=0 JAM2=1 COMPLEMENT=2 INVERSVID=4"),
    ("TAG_", "DONE=0 END=0 IGNORE=1 MORE=2 SKIP=3 USER=-2147483648"),
];

/// An input event's qualifiers from bit 0 up. Their masks have no `F`.
const QUALIFIERS: &str = "LSHIFT RSHIFT CAPSLOCK CONTROL LALT RALT LCOMMAND RCOMMAND NUMERICPAD \
    REPEAT INTERRUPT MULTIBROADCAST MIDBUTTON RBUTTON LEFTBUTTON RELATIVEMOUSE";

pub fn names() -> impl Iterator<Item = (String, i32)> {
    let mut names = Vec::new();
    for &(prefix, mut offset, fields) in STRUCTURES {
        for (name, size) in numbered(fields, ':') {
            names.extend((name != "-").then(|| (format!("{prefix}{name}"), offset)));
            offset += size;
        }
    }
    for (family, bits) in FLAGS {
        for (name, bit) in numbered(bits, '=') {
            names.push((format!("{family}B_{name}"), bit));
            names.push((format!("{family}F_{name}"), 1 << bit));
        }
    }
    for (bit, name) in (0..).zip(QUALIFIERS.split(' ')) {
        names.push((format!("IEQUALIFIERB_{name}"), bit));
        names.push((format!("IEQUALIFIER_{name}"), 1 << bit));
    }
    for (prefix, constants) in CONSTANTS {
        names.extend(numbered(constants, '=').map(|(name, it)| (format!("{prefix}{name}"), it)));
    }
    names.into_iter()
}

fn numbered(words: &str, separator: char) -> impl Iterator<Item = (&str, i32)> {
    words.split(' ').map(move |word| match word.split_once(separator) {
        Some((name, number)) => (name, number.parse().expect("the tables have only numbers")),
        None => (word, 0),
    })
}
