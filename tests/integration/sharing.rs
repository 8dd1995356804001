//! No export holds anything of a file that the report does not cite.

use std::{io::Read, path::Path};

use serde_json::json;
use sourcier_engine::{
    run::{Request, Run, Sequel},
    shapes::Format,
};

use crate::support::stage::{COST, Stage, answer, approved};

const SECRET: &str = "The Marlow barrage cost was hidden in the Zephyr loan.";

fn on_two_files(stage: &Stage) -> Request {
    stage.file("zephyr-terms.md", SECRET);
    let paths = vec![stage.file("accounts.md", COST)];
    Request { paths, providers: Some(Vec::new()), ..approved("What did the Marlow barrage cost?") }
}

fn text_of(path: &Path) -> String {
    let Ok(mut archive) = zip::ZipArchive::new(std::fs::File::open(path).unwrap()) else {
        return String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    };
    let mut bytes = Vec::new();
    (0..archive.len()).for_each(|index| _ = archive.by_index(index).unwrap().read_to_end(&mut bytes).unwrap());
    String::from_utf8_lossy(&bytes).into_owned()
}

fn assert_no_export_tells(stage: &Stage, run: &Run) {
    let (engine, id) = (stage.engine(), &run.summary.id);
    assert!(
        serde_json::to_string(&engine.report(id).unwrap()).unwrap().contains("Zephyr"),
        "The analyst still sees it."
    );
    let mut texts = vec![stage.pdf_text(run), engine.markdown(id).unwrap()];
    for format in [Format::Docx, Format::Markdown, Format::Bibtex, Format::Ris, Format::Csv, Format::Bundle] {
        let path = stage.folder.path().join(format!("out.{}", format.extension()));
        engine.export(id, format, &path).unwrap();
        texts.push(text_of(&path));
    }
    for text in texts {
        assert!(text.contains("accounts") && !text.to_lowercase().contains("zephyr"), "{text}");
    }
    assert_eq!(sourcier_engine::export::verify(&stage.folder.path().join("out.zip")).unwrap().problems, [""; 0]);
}

#[test]
fn a_claim_that_failed_takes_its_file_with_it_and_is_still_counted() {
    let stage = Stage::empty();
    stage.on_model(|asked| {
        let verdict = |text: &str| json!({ "reason": text, "verdict": if text.contains("Zephyr") { "unsupported" } else { "supported" } });
        (asked.name == "verdicts").then(|| answer(asked, asked.each(verdict)))?
    });
    stage.amend("read", |_, reading| {
        (reading["enough"], reading["next_query"]) = (json!(false), json!("Zephyr loan terms"));
        reading["new_question"] = json!("Who lent for Zephyr?");
    });
    stage.amend("report", |_, report| {
        let uncited = json!({ "kind": "fact", "cites": [], "text": "The Zephyr loan was worth 78 million pounds." });
        report["key_points"].as_array_mut().unwrap().push(uncited);
    });
    let run = stage.ask(on_two_files(&stage));
    assert!(stage.report(&run).method.queries.contains(&"Zephyr loan terms".to_owned()));
    assert_no_export_tells(&stage, &run);
    assert!(stage.pdf_text(&run).contains("2 removed"));

    let revision = stage.sequel(&run, Sequel::RedoTask { task: 1 });
    stage.engine().delete(&run.summary.id).unwrap();
    assert_no_export_tells(&stage, &revision);
}

#[test]
fn a_struck_quotation_does_too() {
    let stage = Stage::empty();
    let run = stage.ask(Request { no_model: true, ..on_two_files(&stage) });
    let secret = stage.report(&run).claims().find(|claim| claim.text == SECRET).unwrap().id;
    stage.engine().strike(&run.summary.id, &secret, &true).unwrap();
    assert_no_export_tells(&stage, &run);
}

#[test]
fn what_changed_does_not_quote_a_file_that_is_no_longer_cited() {
    let stage = Stage::empty();
    let first = stage.ask(Request { no_model: true, ..on_two_files(&stage) });
    std::fs::remove_file(stage.folder.path().join("files/zephyr-terms.md")).unwrap();
    let again = stage.sequel(&first, Sequel::Rerun { approved: true });
    assert_no_export_tells(&stage, &again);
    assert!(stage.pdf_text(&again).contains("1 claim gone"));
}
