//! A source of 5,000 lines must be running again within 200 ms of being saved.
//!
//! Each sample saves the source with a new colour, waits as the window does for an editor to
//! finish, loads the scene, and runs it until the colour is on the screen.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use divan::Bencher;
use rasterbox_scene::{Library, Request, Scene};

const LINES: usize = 5000;
const SETTLING: Duration = Duration::from_millis(60);

const START: &str = "
        include exec/exec_lib.i
wait:   macro
.\\@:    btst    #6,DMACONR(a6)
        bne.s   .\\@
        endm
        CALLEXEC Forbid
        lea     CUSTOM,a6
        move.l  #list,COP1LC(a6)
        move.w  d0,COPJMP1(a6)
idle:   bra.s   idle
";

/// Ten lines, with a macro, local labels and names that are defined further on.
fn routine(number: usize) -> String {
    format!(
        "part{number}: movem.l d0-d3/a0,-(sp)
        lea     table{number}(pc),a0
        moveq   #(SIZE{number}>>1)-1,d3
.next:  wait
        move.w  2(a0,d3.w),BLTCON0(a6)  ; a comment
        dbf     d3,.next
        movem.l (sp)+,d0-d3/a0
        jmp     part0
table{number}: dc.w $09f0,$0dfc,$0bca,{number}
SIZE{number} = *-table{number}\n"
    )
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn save_and_run_again(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let (path, library) = (folder.path().join("demo.s"), Library::default());
    let code: String = (0..LINES / 10).map(routine).collect();
    let mut blues = (1..16).cycle();
    bencher.bench_local(|| {
        let blue = blues.next().unwrap();
        let list = format!(" data_c\nlist: dc.w BPLCON0,$200,COLOR00,{blue},-1,-2");
        fs::write(&path, [START, &code, &list].concat()).unwrap();
        sleep(SETTLING);
        let mut session = Scene::load(&Request::new(&path), &library).unwrap().start().unwrap();
        let is_shown = (0..50).any(|_| {
            session.run_frame().unwrap();
            session.frame().pixel(100, 100) == blue * 0x11
        });
        assert!(is_shown && session.scene().has_real_cpu());
    });
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn a_fifth_of_a_second() {
    sleep(Duration::from_millis(200));
}

fn main() {
    divan::main();
}
