//! Fails when `ui/src/bindings.ts` is stale. `UPDATE_BINDINGS=1` rewrites it.

use std::{collections::BTreeMap, fs, path::Path};

use sourcier_engine::{keys::KeyState, run, settings::Settings, shapes};
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_typescript_types_are_fresh() {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    macro_rules! visit {
        ($($root:ty),*) => { $(types.visit::<$root>();)* };
    }
    visit!(Settings, KeyState, run::RunSummary, run::Decision, run::Sequel, run::Call, shapes::Update);
    visit!(shapes::HistoryFilter, shapes::ReportView, shapes::SourceView, shapes::PresetInfo, shapes::LocalServer);
    visit!(
        shapes::ModelTest,
        shapes::ProviderInfo,
        shapes::ProviderTest,
        shapes::Readiness,
        shapes::Watch,
        shapes::Format
    );
    let declarations = types.by_name.into_values().collect::<Vec<_>>().join("\n");
    let fresh =
        format!("// Generated from the engine's types. See src-tauri/engine/tests/bindings.rs.\n\n{declarations}");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/bindings.ts");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let stored = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(stored == fresh, "Stale types. Run: UPDATE_BINDINGS=1 cargo test --workspace --test bindings");
}
