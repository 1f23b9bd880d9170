//! The libraries' functions, as of Kickstart 3.1.

/// A library's jump table grows down from its base, six bytes to a function. Each run of names
/// starts with the offset of its first.
const LIBRARIES: &[(&str, &str)] = &[
    (
        "exec",
        "-30 Supervisor ExitIntr -72 InitCode InitStruct MakeLibrary MakeFunctions FindResident \
         InitResident Alert Debug Disable Enable Forbid Permit SetSR SuperState UserState \
         SetIntVector AddIntServer RemIntServer Cause Allocate Deallocate AllocMem AllocAbs \
         FreeMem AvailMem AllocEntry FreeEntry Insert AddHead AddTail Remove RemHead RemTail \
         Enqueue FindName AddTask RemTask FindTask SetTaskPri SetSignal SetExcept Wait Signal \
         AllocSignal FreeSignal AllocTrap FreeTrap AddPort RemPort PutMsg GetMsg ReplyMsg \
         WaitPort FindPort AddLibrary RemLibrary OldOpenLibrary CloseLibrary SetFunction \
         SumLibrary AddDevice RemDevice OpenDevice CloseDevice DoIO SendIO CheckIO WaitIO AbortIO \
         AddResource RemResource OpenResource RawIOInit RawMayGetChar RawPutChar RawDoFmt GetCC \
         TypeOfMem Procure Vacate OpenLibrary InitSemaphore ObtainSemaphore ReleaseSemaphore \
         AttemptSemaphore ObtainSemaphoreList ReleaseSemaphoreList FindSemaphore AddSemaphore \
         RemSemaphore SumKickData AddMemList CopyMem CopyMemQuick CacheClearU CacheClearE \
         CacheControl CreateIORequest DeleteIORequest CreateMsgPort DeleteMsgPort \
         ObtainSemaphoreShared AllocVec FreeVec CreatePool DeletePool AllocPooled FreePooled \
         AttemptSemaphoreShared ColdReboot StackSwap -762 CachePreDMA CachePostDMA AddMemHandler \
         RemMemHandler ObtainQuickVector -828 NewMinList",
    ),
    (
        "dos",
        "-30 Open Close Read Write Input Output Seek DeleteFile Rename Lock UnLock DupLock \
         Examine ExNext Info CreateDir CurrentDir IoErr CreateProc Exit LoadSeg UnLoadSeg -174 \
         DeviceProc SetComment SetProtection DateStamp Delay WaitForChar ParentDir IsInteractive \
         Execute AllocDosObjectTagList FreeDosObject DoPkt4 SendPkt WaitPkt ReplyPkt AbortPkt \
         LockRecord LockRecords UnLockRecord UnLockRecords SelectInput SelectOutput FGetC FPutC \
         UnGetC FRead FWrite FGets FPuts VFWritef VFPrintf Flush SetVBuf DupLockFromFH \
         OpenFromLock ParentOfFH ExamineFH SetFileDate NameFromLock NameFromFH SplitName \
         SameLock SetMode ExAll ReadLink MakeLink ChangeMode SetFileSize SetIoErr Fault \
         PrintFault ErrorReport -492 Cli CreateNewProcTagList RunCommand GetConsoleTask \
         SetConsoleTask GetFileSysTask SetFileSysTask GetArgStr SetArgStr FindCliProc MaxCli \
         SetCurrentDirName GetCurrentDirName SetProgramName GetProgramName SetPrompt GetPrompt \
         SetProgramDir GetProgramDir SystemTagList AssignLock AssignLate AssignPath AssignAdd \
         RemAssignList GetDeviceProc FreeDeviceProc LockDosList UnLockDosList AttemptLockDosList \
         RemDosEntry AddDosEntry FindDosEntry NextDosEntry MakeDosEntry FreeDosEntry \
         IsFileSystem Format Relabel Inhibit AddBuffers CompareDates DateToStr StrToDate \
         InternalLoadSeg InternalUnLoadSeg NewLoadSegTagList AddSegment FindSegment RemSegment \
         CheckSignal ReadArgs FindArg ReadItem StrToLong MatchFirst MatchNext MatchEnd \
         ParsePattern MatchPattern -858 FreeArgs -870 FilePart PathPart AddPart StartNotify \
         EndNotify SetVar GetVar DeleteVar FindVar -930 CliInitNewcli CliInitRun WriteChars \
         PutStr VPrintf -966 ParsePatternNoCase MatchPatternNoCase -984 SameDevice ExAllEnd \
         SetOwner",
    ),
    (
        "graphics",
        "-30 BltBitMap BltTemplate ClearEOL ClearScreen TextLength Text SetFont OpenFont \
         CloseFont AskSoftStyle SetSoftStyle AddBob AddVSprite DoCollision DrawGList InitGels \
         InitMasks RemIBob RemVSprite SetCollision SortGList AddAnimOb Animate GetGBuffers \
         InitGMasks DrawEllipse AreaEllipse LoadRGB4 InitRastPort InitVPort MrgCop MakeVPort \
         LoadView WaitBlit SetRast Move Draw AreaMove AreaDraw AreaEnd WaitTOF QBlit InitArea \
         SetRGB4 QBSBlit BltClear RectFill BltPattern ReadPixel WritePixel Flood PolyDraw \
         SetAPen SetBPen SetDrMd InitView CBump CMove CWait VBeamPos InitBitMap ScrollRaster \
         WaitBOVP GetSprite FreeSprite ChangeSprite MoveSprite LockLayerRom UnlockLayerRom \
         SyncSBitMap CopySBitMap OwnBlitter DisownBlitter InitTmpRas AskFont AddFont RemFont \
         AllocRaster FreeRaster AndRectRegion OrRectRegion NewRegion ClearRectRegion ClearRegion \
         DisposeRegion FreeVPortCopLists FreeCopList ClipBlit XorRectRegion FreeCprList \
         GetColorMap FreeColorMap GetRGB4 ScrollVPort UCopperListInit FreeGBuffers \
         BltBitMapRastPort OrRegionRegion XorRegionRegion AndRegionRegion SetRGB4CM \
         BltMaskBitMapRastPort -654 AttemptLockLayerRom GfxNew GfxFree GfxAssociate BitMapScale \
         ScalerDiv TextExtent TextFit GfxLookUp VideoControl OpenMonitor CloseMonitor \
         FindDisplayInfo NextDisplayInfo -756 GetDisplayInfoData FontExtent ReadPixelLine8 \
         WritePixelLine8 ReadPixelArray8 WritePixelArray8 GetVPModeID ModeNotAvailable -810 \
         EraseRect ExtendFont StripFont CalcIVG AttachPalExtra ObtainBestPenA -852 SetRGB32 \
         GetAPen GetBPen GetDrMd GetOutlinePen LoadRGB32 SetChipRev SetABPenDrMd GetRGB32 -918 \
         AllocBitMap FreeBitMap GetExtSpriteA CoerceMode ChangeVPBitMap ReleasePen ObtainPen \
         GetBitMapAttr AllocDBufInfo FreeDBufInfo SetOutlinePen SetWriteMask SetMaxPen \
         SetRGB32CM ScrollRasterBF FindColor -1020 AllocSpriteDataA ChangeExtSpriteA \
         FreeSpriteData SetRPAttrsA GetRPAttrsA BestModeIDA WriteChunkyPixels",
    ),
    (
        "intuition",
        "-30 OpenIntuition Intuition AddGadget ClearDMRequest ClearMenuStrip ClearPointer \
         CloseScreen CloseWindow CloseWorkBench CurrentTime DisplayAlert DisplayBeep DoubleClick \
         DrawBorder DrawImage EndRequest GetDefPrefs GetPrefs InitRequester ItemAddress \
         ModifyIDCMP ModifyProp MoveScreen MoveWindow OffGadget OffMenu OnGadget OnMenu \
         OpenScreen OpenWindow OpenWorkBench PrintIText RefreshGadgets RemoveGadget ReportMouse1 \
         Request ScreenToBack ScreenToFront SetDMRequest SetMenuStrip SetPointer SetWindowTitles \
         ShowTitle SizeWindow ViewAddress ViewPortAddress WindowToBack WindowToFront \
         WindowLimits SetPrefs IntuiTextLength WBenchToBack WBenchToFront AutoRequest \
         BeginRefresh BuildSysRequest EndRefresh FreeSysRequest MakeScreen RemakeDisplay \
         RethinkDisplay AllocRemember -408 FreeRemember LockIBase UnlockIBase GetScreenData \
         RefreshGList AddGList RemoveGList ActivateWindow RefreshWindowFrame ActivateGadget \
         NewModifyProp QueryOverscan MoveWindowInFrontOf ChangeWindowBox SetEditHook \
         SetMouseQueue ZipWindow LockPubScreen UnlockPubScreen LockPubScreenList \
         UnlockPubScreenList NextPubScreen SetDefaultPubScreen SetPubScreenModes PubScreenStatus \
         ObtainGIRPort ReleaseGIRPort GadgetMouse -582 GetDefaultPubScreen EasyRequestArgs \
         BuildEasyRequestArgs SysReqHandler OpenWindowTagList OpenScreenTagList DrawImageState \
         PointInImage EraseImage NewObjectA DisposeObject SetAttrsA GetAttr SetGadgetAttrsA \
         NextObject -678 MakeClass AddClass GetScreenDrawInfo FreeScreenDrawInfo ResetMenuStrip \
         RemoveClass FreeClass -768 AllocScreenBuffer FreeScreenBuffer ChangeScreenBuffer \
         ScreenDepth ScreenPosition ScrollWindowRaster LendMenus DoGadgetMethodA \
         SetWindowPointerA TimedDisplayAlert HelpControl",
    ),
    (
        "utility",
        "-30 FindTagItem GetTagData PackBoolTags NextTagItem FilterTagChanges MapTags \
         AllocateTagItems CloneTagItems FreeTagItems RefreshTagItemClones TagInArray \
         FilterTagItems CallHookPkt -120 Amiga2Date Date2Amiga CheckDate SMult32 UMult32 \
         SDivMod32 UDivMod32 Stricmp Strnicmp ToUpper ToLower",
    ),
    ("timer", "-42 AddTime SubTime CmpTime ReadEClock GetSysTime"),
    ("misc", "-6 AllocMiscResource FreeMiscResource"),
    ("potgo", "-6 AllocPotBits FreePotBits WritePotgo"),
    ("mathffp", "-30 SPFix SPFlt SPCmp SPTst SPAbs SPNeg SPAdd SPSub SPMul SPDiv SPFloor SPCeil"),
    (
        "mathtrans",
        "-30 SPAtan SPSin SPCos SPTan SPSincos SPSinh SPCosh SPTanh SPExp SPLog SPPow SPSqrt \
         SPTieee SPFieee SPAsin SPAcos SPLog10",
    ),
    (
        "mathieeesingbas",
        "-30 IEEESPFix IEEESPFlt IEEESPCmp IEEESPTst IEEESPAbs IEEESPNeg IEEESPAdd IEEESPSub \
         IEEESPMul IEEESPDiv IEEESPFloor IEEESPCeil",
    ),
    (
        "mathieeesingtrans",
        "-30 IEEESPAtan IEEESPSin IEEESPCos IEEESPTan IEEESPSincos IEEESPSinh IEEESPCosh \
         IEEESPTanh IEEESPExp IEEESPLog IEEESPPow IEEESPSqrt IEEESPTieee IEEESPFieee IEEESPAsin \
         IEEESPAcos IEEESPLog10",
    ),
    (
        "mathieeedoubbas",
        "-30 IEEEDPFix IEEEDPFlt IEEEDPCmp IEEEDPTst IEEEDPAbs IEEEDPNeg IEEEDPAdd IEEEDPSub \
         IEEEDPMul IEEEDPDiv IEEEDPFloor IEEEDPCeil",
    ),
    (
        "mathieeedoubtrans",
        "-30 IEEEDPAtan IEEEDPSin IEEEDPCos IEEEDPTan IEEEDPSincos IEEEDPSinh IEEEDPCosh \
         IEEEDPTanh IEEEDPExp IEEEDPLog IEEEDPPow IEEEDPSqrt IEEEDPTieee IEEEDPFieee IEEEDPAsin \
         IEEEDPAcos IEEEDPLog10",
    ),
    (
        "diskfont",
        "-30 OpenDiskFont AvailFonts NewFontContents DisposeFontContents NewScaledDiskFont",
    ),
    (
        "icon",
        "-54 FreeFreeList -72 AddFreeList GetDiskObject PutDiskObject FreeDiskObject FindToolType \
         MatchToolValue BumpRevision -120 GetDefDiskObject PutDefDiskObject GetDiskObjectNew \
         DeleteDiskObject",
    ),
    (
        "layers",
        "-30 InitLayers CreateUpfrontLayer CreateBehindLayer UpfrontLayer BehindLayer MoveLayer \
         SizeLayer ScrollLayer BeginUpdate EndUpdate DeleteLayer LockLayer UnlockLayer LockLayers \
         UnlockLayers LockLayerInfo SwapBitsRastPortClipRect WhichLayer UnlockLayerInfo \
         NewLayerInfo DisposeLayerInfo FattenLayerInfo ThinLayerInfo MoveLayerInFrontOf \
         InstallClipRegion MoveSizeLayer CreateUpfrontHookLayer CreateBehindHookLayer \
         InstallLayerHook InstallLayerInfoHook SortLayerCR DoHookClipRects",
    ),
    ("keymap", "-30 SetKeyMapDefault AskKeyMapDefault MapRawKey MapANSI"),
    (
        "asl",
        "-30 AllocFileRequest FreeFileRequest RequestFile AllocAslRequest FreeAslRequest \
         AslRequest",
    ),
    (
        "gadtools",
        "-30 CreateGadgetA FreeGadgets GT_SetGadgetAttrsA CreateMenusA FreeMenus LayoutMenuItemsA \
         LayoutMenusA GT_GetIMsg GT_ReplyIMsg GT_RefreshWindow GT_BeginRefresh GT_EndRefresh \
         GT_FilterIMsg GT_PostFilterIMsg CreateContext DrawBevelBoxA GetVisualInfoA \
         FreeVisualInfo -174 GT_GetGadgetAttrsA",
    ),
    (
        "expansion",
        "-30 AddConfigDev AddBootNode AllocBoardMem AllocConfigDev AllocExpansionMem ConfigBoard \
         ConfigChain FindConfigDev FreeBoardMem FreeConfigDev FreeExpansionMem ReadExpansionByte \
         ReadExpansionRom RemConfigDev WriteExpansionByte ObtainConfigBinding \
         ReleaseConfigBinding SetCurrentBinding GetCurrentBinding MakeDosNode AddDosNode",
    ),
    ("console", "-42 CDInputHandler RawKeyConvert"),
    ("disk", "-6 AllocUnit FreeUnit GetUnit GiveUnit GetUnitID ReadUnitID"),
    ("cia", "-6 AddICRVector RemICRVector AbleICR SetICR"),
];

/// Functions that the kit also knows by another name.
pub(super) const OTHER_NAMES: [(&str, i32); 5] = [
    ("AllocDosObject", -228),
    ("DoPkt", -240),
    ("CreateNewProc", -498),
    ("NewLoadSeg", -768),
    ("ReportMouse", -234),
];

pub(super) fn libraries<'a>() -> impl Iterator<Item = &'a str> {
    LIBRARIES.iter().map(|library| library.0)
}

/// Each function of a library, device or resource such as `exec` or `timer`, and its offset.
pub fn functions(library: &str) -> impl Iterator<Item = (&'static str, i32)> + use<> {
    let words = LIBRARIES.iter().find(|known| known.0 == library).map_or("", |known| known.1);
    let mut next = 0;
    words.split_whitespace().filter_map(move |word| {
        if let Ok(offset) = word.parse() {
            next = offset;
            return None;
        }
        next -= 6;
        Some((word, next + 6))
    })
}

/// ```
/// assert_eq!(rasterbox_assembler::system::function_name("exec", -552), Some("OpenLibrary"));
/// ```
pub fn function_name(library: &str, offset: i32) -> Option<&'static str> {
    functions(library).find(|function| function.1 == offset).map(|function| function.0)
}
