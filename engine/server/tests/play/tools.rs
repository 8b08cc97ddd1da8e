//! What a modder uses: source lines, tracing and profiling.

use temblor_console::{Args, Source};
use temblor_server::ServerCommand;
use temblor_testkit::{Entity, GAME_QC, compile_qc_with_lines};

use crate::{Folder, failure, room, script};

const CODE: &str = "void() inner = {
    traceon();
    self.health = 1;
    traceoff();
    error(\"boom\");
};
void() script = {
    inner();
};";

#[test]
fn errors_and_traces_name_source_lines_if_the_numbers_fit_the_program() {
    let folder = Folder::with(CODE, room().entity(Entity::new("script")));
    let (program, mut lines) = compile_qc_with_lines(&format!("{CODE}\n{GAME_QC}"));
    folder.0.add("progs.dat", program).add("progs.lno", &lines);
    let error = failure(folder.start("test", "", 1));
    assert_eq!(error, "game code: boom\n  in inner (source.qc:5)\n  in script (source.qc:8)");

    lines[8] ^= 1;
    folder.0.add("progs.lno", &lines);
    assert!(failure(folder.start("test", "", 1)).contains("in inner (source.qc, statement "));

    let (program, lines) = compile_qc_with_lines(&format!("{}\n{GAME_QC}", CODE.replace("error", "dprint")));
    folder.0.add("progs.dat", program).add("progs.lno", lines);
    let text = folder.start("test", "", 1).unwrap().console.log.text();
    assert_eq!(text, "inner (source.qc:3)\ninner (source.qc:4)\nboom\n");
}

#[test]
fn a_profile_counts_calls_and_statements_and_changes_no_result() {
    let code = "float(float n) fib = { if (n < 2) return n; return fib(n - 1) + fib(n - 2); };
        void() work = { self.health = fib(10) + vlen('0 3 4'); self.nextthink = time + 1; };";
    let folder = script(code, "self.think = work; self.nextthink = 2;");
    let mut rig = folder.start("test", "", 1).unwrap();
    let profile = |rig: &mut crate::Rig| {
        rig.server.command(ServerCommand::Profile, &Args::parse("profile", Source::Player), &mut rig.console);
        rig.run(1.0);
        assert_eq!(rig.number(rig.server.find("script")[0], "health"), 60.0);
    };
    profile(&mut rig);
    profile(&mut rig);
    let text = rig.console.log.text();
    let rows: Vec<Vec<&str>> = text.lines().skip(2).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0][2..], ["177", "fib"], "{text}");
    assert!(rows[0][0].parse::<u32>().unwrap() > 177 * 3, "{text}");
    assert!(rows.iter().any(|row| row[..] == ["0", "0.0%", "1", "vlen"]), "{text}");
}
