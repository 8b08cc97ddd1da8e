//! What a modder uses: source lines, tracing and profiling.

use temblor_testkit::{Entity, GAME_QC, compile_qc_with_lines};

use crate::{Folder, failure, room};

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
