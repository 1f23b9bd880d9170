//! Every operation's name, and what it means.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::m68k;

/// What an `if` asks.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    /// Something about an expression's value.
    Value(fn(i32) -> bool),
    Defined(bool),
    MacroDefined(bool),
    SameText(bool),
    Blank(bool),
    Always(bool),
}

/// The counters that give out a structure's offsets.
#[derive(Clone, Copy, Debug)]
pub enum Counter {
    /// `rs` and `so`, which count up.
    Structure,
    /// `fo`, which counts down.
    Frame,
}

#[derive(Clone, Copy, Debug)]
pub enum Directive {
    Constants,
    SizedConstants(usize),
    Distances,
    Block,
    /// Room that nothing fills.
    Room,
    Equate,
    Set,
    Reserve(Counter),
    SetCounter(Counter),
    ClearCounter(Counter),
    EvenCounter,
    Even,
    Odd,
    Align,
    Cnop,
    Section,
    NamedSection,
    PushSection,
    PopSection,
    Org,
    RelativeOrg,
    Offset,
    If(Test),
    ElseIf,
    Else,
    EndIf,
    InlineIf,
    Macro,
    EndMacro,
    ExitMacro,
    /// With the names that open and close it.
    Repeat(&'static str, &'static str),
    EndRepeat,
    Remark,
    Include,
    IncludeBinary,
    IncludePicture,
    IncludePalette,
    IncludeFolder,
    /// AsmOne loads a file to an address after assembling.
    LoadLater,
    OpenScope,
    CloseScope,
    Import,
    Assert,
    Fail,
    End,
    /// AsmOne starts the program at this label.
    Entry,
    NameRegister,
    NameRegisterList,
    BaseRegister,
    EndBaseRegister,
    Arguments,
    /// It names the CPU.
    Machine,
    /// It names something of the FPU's, which nothing else can use.
    FloatEquate,
    /// It concerns listings, linking or optimising.
    Ignored,
    /// An instruction of an FPU, an MMU or a later CPU.
    Coprocessor,
}

/// Each row is the names of one directive.
const DIRECTIVES: &[(&str, Directive)] = {
    use Directive::*;
    &[
        ("dc", Constants),
        ("db", SizedConstants(1)),
        ("dw", SizedConstants(2)),
        ("dl", SizedConstants(4)),
        ("dr", Distances),
        ("ds dcb blk", Block),
        ("dx", Room),
        ("equ =", Equate),
        ("set", Set),
        ("rs so", Reserve(Counter::Structure)),
        ("fo", Reserve(Counter::Frame)),
        ("rsset setso", SetCounter(Counter::Structure)),
        ("setfo", SetCounter(Counter::Frame)),
        ("rsreset clrso", ClearCounter(Counter::Structure)),
        ("clrfo", ClearCounter(Counter::Frame)),
        ("rseven", EvenCounter),
        ("even", Even),
        ("odd", Odd),
        ("align", Align),
        ("cnop", Cnop),
        ("section", Section),
        ("code code_c code_f cseg text data data_c data_f dseg bss bss_c bss_f", NamedSection),
        ("pushsection", PushSection),
        ("popsection", PopSection),
        ("org", Org),
        ("rorg", RelativeOrg),
        ("offset", Offset),
        ("if ifne", If(Test::Value(|value| value != 0))),
        ("ifeq", If(Test::Value(|value| value == 0))),
        ("ifgt", If(Test::Value(|value| value > 0))),
        ("ifge ifpl", If(Test::Value(|value| value >= 0))),
        ("iflt ifmi", If(Test::Value(|value| value < 0))),
        ("ifle", If(Test::Value(|value| value <= 0))),
        ("ifd ifdef", If(Test::Defined(true))),
        ("ifnd ifndef", If(Test::Defined(false))),
        ("ifmacrod", If(Test::MacroDefined(true))),
        ("ifmacrond", If(Test::MacroDefined(false))),
        ("ifc", If(Test::SameText(true))),
        ("ifnc", If(Test::SameText(false))),
        ("ifb", If(Test::Blank(true))),
        ("ifnb", If(Test::Blank(false))),
        ("if1 ifp1", If(Test::Always(true))),
        ("if2", If(Test::Always(false))),
        ("elif", ElseIf),
        ("else elseif", Else),
        ("endc endif", EndIf),
        ("iif", InlineIf),
        ("macro", Macro),
        ("endm", EndMacro),
        ("mexit", ExitMacro),
        ("rept", Repeat("rept", "endr")),
        ("qrept", Repeat("qrept", "endqr")),
        ("endr endqr", EndRepeat),
        ("rem", Remark),
        ("include", Include),
        ("incbin image", IncludeBinary),
        ("inciff", IncludePicture),
        ("inciffp", IncludePalette),
        ("incdir", IncludeFolder),
        (">extern extern", LoadLater),
        ("inline local", OpenScope),
        ("einline", CloseScope),
        ("xref nref extrn", Import),
        ("assert", Assert),
        ("fail", Fail),
        ("end", End),
        ("jumpptr", Entry),
        ("equr", NameRegister),
        ("reg equrl", NameRegisterList),
        ("basereg", BaseRegister),
        ("endb", EndBaseRegister),
        ("cargs", Arguments),
        ("machine mc68000 mc68010 mc68020 mc68030 mc68040 mc68060 opt", Machine),
        ("fequ fequr freg", FloatEquate),
        (IGNORED, Ignored),
        (COPROCESSOR, Coprocessor),
    ]
};

const IGNORED: &str = "xdef public global weak entry idnt output fpu cpu32 mc68881 mc68882 near \
    far initnear list nolist page nopage llen plen spc ttl subttl format listchar msource comment \
    echo printt printv showoffset debug dsource symdebug vdebug load jumperr auto";

const COPROCESSOR: &str = "cinvl cinvp cpushl cpushp move16 pflush pflusha pload pmove ptest fabs \
    facos fadd fasin fatan fcmp fcos fdiv fetox fgetexp fgetman fint fintrz flog10 flog2 flogn \
    fmod fmove fmovecr fmovem fmul fneg fnop frem frestore fsave fscale fsgldiv fsglmul fsin \
    fsincos fsqrt fsub ftan ftst fbt fbf fbhi fbls fbcc fbhs fbcs fblo fbne fbeq fbvc fbvs fbpl \
    fbmi fbge fblt fbgt fble";

static BY_NAME: LazyLock<HashMap<&str, Directive>> = LazyLock::new(|| {
    let spell = |&(names, it): &(&'static str, _)| names.split(' ').map(move |name| (name, it));
    DIRECTIVES.iter().flat_map(spell).collect()
});

pub fn find(name: &str) -> Option<Directive> {
    BY_NAME.get(&*name.to_ascii_lowercase()).copied()
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    DIRECTIVES.iter().flat_map(|(names, _)| names.split(' '))
}

pub fn is_instruction(name: &str) -> bool {
    !m68k::forms_named(&name.to_ascii_lowercase()).is_empty()
}

/// Whether a word in the first column is an operation, as Seka allows. Most could be labels too.
pub fn is_never_a_label(word: &str) -> bool {
    match word.split_once('.') {
        Some((operation, size)) => {
            size.len() == 1 && (find(operation).is_some() || is_instruction(operation))
        }
        None => ["endm", "endr", "endc", "endif", "rept", "include", "incbin", "incdir", "rts"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(word)),
    }
}
