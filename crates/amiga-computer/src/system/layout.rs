//! The offsets of the system's fields, under the names of the Amiga's include files.

// Node and List.
pub const LN_PRED: u32 = 4;
pub const LN_TYPE: u32 = 8;
pub const LN_PRI: u32 = 9;
pub const LN_NAME: u32 = 10;
pub const LH_TAIL: u32 = 4;
pub const LH_TAILPRED: u32 = 8;
pub const LH_SIZE: u32 = 14;

pub const NT_INTERRUPT: u8 = 2;
pub const NT_DEVICE: u8 = 3;
pub const NT_MSGPORT: u8 = 4;
pub const NT_MESSAGE: u8 = 5;
pub const NT_REPLYMSG: u8 = 7;
pub const NT_RESOURCE: u8 = 8;
pub const NT_LIBRARY: u8 = 9;
pub const NT_MEMORY: u8 = 10;
pub const NT_SOFTINT: u8 = 11;
pub const NT_PROCESS: u8 = 13;

// Library.
pub const LIB_NEGSIZE: u32 = 16;
pub const LIB_POSSIZE: u32 = 18;
pub const LIB_VERSION: u32 = 20;
pub const LIB_IDSTRING: u32 = 24;
pub const LIB_SIZE: u32 = 34;

// Interrupt and IntVector.
pub const IS_DATA: u32 = 14;
pub const IS_CODE: u32 = 18;
pub const IS_SIZE: u32 = 22;
pub const IV_NODE: u32 = 8;
pub const IV_SIZE: u32 = 12;

// MsgPort, Message and IOStdReq.
pub const MP_FLAGS: u32 = 14;
pub const MP_SIGBIT: u32 = 15;
pub const MP_SIGTASK: u32 = 16;
pub const MP_MSGLIST: u32 = 20;
pub const MP_SIZE: u32 = 34;
pub const MN_REPLYPORT: u32 = 14;
pub const MN_LENGTH: u32 = 18;
pub const IO_DEVICE: u32 = 20;
pub const IO_UNIT: u32 = 24;
pub const IO_COMMAND: u32 = 28;
pub const IO_FLAGS: u32 = 30;
pub const IO_ERROR: u32 = 31;
pub const IO_ACTUAL: u32 = 32;
pub const IO_LENGTH: u32 = 36;
pub const IO_DATA: u32 = 40;
pub const IO_OFFSET: u32 = 44;
pub const IOTD_SIZE: u32 = 56;

// Task, Process and CommandLineInterface.
pub const TC_SIGALLOC: u32 = 18;
pub const TC_SIGRECVD: u32 = 26;
pub const TC_TRAPCODE: u32 = 50;
pub const TC_SPLOWER: u32 = 58;
pub const TC_SPUPPER: u32 = 62;
pub const TC_MEMENTRY: u32 = 74;
pub const PR_MSGPORT: u32 = 92;
pub const PR_STACKSIZE: u32 = 132;
pub const PR_RESULT2: u32 = 148;
pub const PR_CURRENTDIR: u32 = 152;
pub const PR_CIS: u32 = 156;
pub const PR_COS: u32 = 160;
pub const PR_CLI: u32 = 172;
pub const PR_RETURNADDR: u32 = 176;
pub const PR_HOMEDIR: u32 = 188;
pub const PR_ARGUMENTS: u32 = 204;
pub const PR_SIZE: u32 = 228;
pub const CLI_COMMANDNAME: u32 = 16;
pub const CLI_DEFAULTSTACK: u32 = 52;
pub const CLI_MODULE: u32 = 60;
pub const CLI_SIZE: u32 = 64;

// ExecBase.
pub const SOFT_VER: u32 = 34;
pub const CHK_BASE: u32 = 38;
pub const SYS_STK_UPPER: u32 = 54;
pub const SYS_STK_LOWER: u32 = 58;
pub const MAX_LOC_MEM: u32 = 62;
pub const MAX_EXT_MEM: u32 = 78;
pub const INT_VECTS: u32 = 84;
pub const THIS_TASK: u32 = 276;
pub const ID_NEST_CNT: u32 = 294;
pub const ATTN_FLAGS: u32 = 296;
pub const MEM_LIST: u32 = 322;
pub const RESOURCE_LIST: u32 = 336;
pub const DEVICE_LIST: u32 = 350;
pub const LIB_LIST: u32 = 378;
pub const PORT_LIST: u32 = 392;
pub const SOFT_INTS: u32 = 434;
pub const VBLANK_FREQUENCY: u32 = 530;
pub const SEMAPHORE_LIST: u32 = 532;
pub const EX_ECLOCK_FREQUENCY: u32 = 568;

// GfxBase.
pub const GB_ACTIVIEW: u32 = 34;
pub const GB_COPINIT: u32 = 38;
pub const GB_LOFLIST: u32 = 50;
pub const GB_SHFLIST: u32 = 54;
pub const GB_TEXTFONTS: u32 = 140;
pub const GB_DEFAULTFONT: u32 = 154;
pub const GB_VBLANK: u32 = 160;
pub const GB_SYSTEM_BPLCON0: u32 = 164;
pub const GB_DISPLAYFLAGS: u32 = 206;
pub const GB_MAXDISPLAYROW: u32 = 212;
pub const GB_CHIPREVBITS0: u32 = 236;

// Bits of INTENA and INTREQ, by number.
pub const INTB_SOFTINT: u32 = 2;
pub const INTB_PORTS: u32 = 3;
pub const INTB_VERTB: u32 = 5;
pub const INTB_BLIT: u32 = 6;
pub const INTB_EXTER: u32 = 13;
pub const SETCLR: u16 = 0x8000;

// What AllocMem is asked for.
pub const MEMF_ANY: u32 = 0;
pub const MEMF_PUBLIC: u32 = 1;
pub const MEMF_CHIP: u32 = 2;
pub const MEMF_FAST: u32 = 4;
pub const MEMF_CLEAR: u32 = 1 << 16;
pub const MEMF_LARGEST: u32 = 1 << 17;
pub const MEMF_REVERSE: u32 = 1 << 18;
pub const MEMF_TOTAL: u32 = 1 << 19;
