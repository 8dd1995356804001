//! Makes a struct of each message in the English catalogue, so that a wrong id or variable does not compile.

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

fn main() -> Result<(), Box<dyn Error>> {
    let mut code = String::new();
    for file in ["../../catalogue/en/engine.ftl", "../../catalogue/en/shell.ftl"] {
        println!("cargo:rerun-if-changed={file}");
        let text = fs::read_to_string(file)?;
        let resource = fluent_syntax::parser::parse(&*text).map_err(|(_, errors)| format!("{file}: {errors:?}"))?;
        for entry in &resource.body {
            let Entry::Message(message) = entry else { continue };
            let (id, variables) = (message.id.name, message.value.iter().flat_map(variables_of));
            let (mut fields, mut pairs) = (String::new(), String::new());
            for variable in variables.collect::<BTreeSet<_>>() {
                write!(fields, "pub {variable}: Argument,")?;
                write!(pairs, "({variable:?}, self.{variable}),")?;
            }
            let name = id.trim_start_matches("engine-").replace('-', "_");
            writeln!(code, "pub struct {name} {{ {fields} }}")?;
            writeln!(code, "impl {name} {{ pub fn message(self) -> Message {{ Message::new({id:?}, [{pairs}]) }} }}")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.rs"), code)?)
}

fn variables_of<'a>(pattern: &Pattern<&'a str>) -> Vec<&'a str> {
    let mut found = Vec::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            found.push(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            found.extend(variants.iter().flat_map(|variant| variables_of(&variant.value)));
        }
    }
    found
}
