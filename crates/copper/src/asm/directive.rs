//! Every operation's name, and what it means.

use std::collections::HashMap;
use std::sync::LazyLock;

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
    Repeat,
    EndRepeat,
    Remark,
    Include,
    IncludeBinary,
    IncludeFolder,
    /// AsmOne loads a file to an address after assembling.
    LoadLater,
    OpenScope,
    CloseScope,
    Import,
    Assert,
    Fail,
    End,
    /// It names a register or a floating-point number, which no data can use.
    CodeEquate,
    /// It concerns listings, linking or the CPU.
    Ignored,
    /// A CPU instruction.
    Instruction,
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
        ("ds dcb blk dx", Block),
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
        ("rept", Repeat),
        ("endr", EndRepeat),
        ("rem", Remark),
        ("include", Include),
        ("incbin", IncludeBinary),
        ("incdir", IncludeFolder),
        (">extern extern", LoadLater),
        ("inline local", OpenScope),
        ("einline", CloseScope),
        ("xref nref extrn", Import),
        ("assert", Assert),
        ("fail", Fail),
        ("end", End),
        ("equr equrl reg fequ fequr freg", CodeEquate),
        (IGNORED, Ignored),
        (INSTRUCTIONS, Instruction),
    ]
};

const IGNORED: &str = "xdef public global weak entry idnt opt output machine fpu cpu32 mc68000 \
    mc68010 mc68020 mc68030 mc68040 mc68060 mc68881 mc68882 near far initnear basereg endb \
    list nolist page nopage llen plen spc ttl subttl format listchar msource comment echo printt \
    printv showoffset debug dsource symdebug vdebug load jumpptr jumperr auto";

const INSTRUCTIONS: &str = "abcd add adda addi addq addx and andi asl asr bchg bclr bfchg bfclr \
    bfexts bfextu bfffo bfins bfset bftst bkpt bra bset bsr btst callm cas cas2 chk chk2 cinva \
    cinvl cinvp clr cmp cmp2 cmpa cmpi cmpm cpusha cpushl cpushp dbra divs divsl divu divul eor \
    eori exg ext extb illegal jmp jsr lea link lsl lsr move move16 movea movec movem movep moveq \
    moves muls mulu nbcd neg negx nop not or ori pack pea pflush pflusha pload pmove ptest reset \
    rol ror roxl roxr rtd rte rtm rtr rts sbcd stop sub suba subi subq subx swap tas trap trapv \
    tst unlk unpk fabs facos fadd fasin fatan fcmp fcos fdiv fetox fgetexp fgetman fint fintrz \
    flog10 flog2 flogn fmod fmove fmovecr fmovem fmul fneg fnop frem frestore fsave fscale \
    fsgldiv fsglmul fsin fsincos fsqrt fsub ftan ftst";

/// Instructions such as `bne` and `dbf` are one of these stems and a condition.
const CONDITIONAL_STEMS: [&str; 5] = ["b", "db", "s", "trap", "fb"];
const CONDITIONS: &str = "t f hi ls cc hs cs lo ne eq vc vs pl mi ge lt gt le";

static BY_NAME: LazyLock<HashMap<String, Directive>> = LazyLock::new(|| {
    let conditional = CONDITIONS.split(' ').flat_map(|condition| {
        CONDITIONAL_STEMS.map(|stem| (format!("{stem}{condition}"), Directive::Instruction))
    });
    let listed = DIRECTIVES.iter().flat_map(|&(names, directive)| {
        names.split(' ').map(move |name| (name.to_owned(), directive))
    });
    conditional.chain(listed).collect()
});

pub fn find(name: &str) -> Option<Directive> {
    BY_NAME.get(&name.to_ascii_lowercase()).copied()
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    DIRECTIVES.iter().flat_map(|(names, _)| names.split(' '))
}

/// Whether a word in the first column is an operation, as Seka allows. Most could be labels too.
pub fn is_never_a_label(word: &str) -> bool {
    match word.split_once('.') {
        Some((operation, size)) => size.len() == 1 && find(operation).is_some(),
        None => ["endm", "endr", "endc", "endif", "rept", "include", "incbin", "incdir", "rts"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(word)),
    }
}
