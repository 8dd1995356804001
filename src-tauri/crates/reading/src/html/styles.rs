//! As much of CSS as it takes to tell that text is hidden: inline styles and the page's own `<style>` rules.
//! Linked style sheets are not fetched, and rules with pseudo-classes are passed over.

use std::{cell::OnceCell, collections::HashMap};

use dom_query::{Document as Html, Matcher, NodeRef};

use super::{
    attribute,
    css::{self, Declaration, Item},
    name_of,
};

/// Declarations in the order in which they apply: the last one of a property wins.
#[derive(Default, Clone)]
pub struct Style(Vec<Declaration>);

impl Style {
    pub fn parse(css: &str) -> Self {
        Self::of(css::attribute(css))
    }

    fn of(body: Vec<Item>) -> Self {
        Self(
            body.into_iter()
                .filter_map(|item| if let Item::Declaration(declaration) = item { Some(declaration) } else { None })
                .collect(),
        )
    }

    pub fn get(&self, property: &str) -> Option<&str> {
        let declarations = self.0.iter().filter(|declaration| declaration.property == property);
        declarations.max_by_key(|declaration| declaration.is_important).map(|declaration| declaration.value.as_str())
    }

    pub fn background(&self) -> Option<&str> {
        ["background-color", "background", "background-image"].iter().find_map(|property| self.get(property))
    }

    pub fn hides(&self) -> bool {
        let at_most = |most: f32, properties: &[&str]| {
            properties.iter().any(|property| self.pixels(property).is_some_and(|pixels| pixels <= most))
        };
        // Text that starts transparent in order to fade in is meant to be seen.
        let fades_in =
            ["animation", "animation-name", "transition", "transform"].iter().any(|name| self.get(name).is_some());
        let is_keyword = |color: &str| matches!(color, "inherit" | "initial" | "unset" | "revert");
        let is_painted = self.get("background-clip").or(self.get("-webkit-background-clip")) == Some("text");
        // Old pages clear floats with `height: 1%`, which sets no limit unless the parent has a height.
        let is_flat = ["height", "max-height"].into_iter().any(|property| {
            let is_share = self.get(property).is_some_and(|value| value.ends_with('%'));
            self.pixels(property).is_some_and(|pixels| pixels <= if is_share { 0.0 } else { 1.0 })
        });
        self.get("display") == Some("none")
            || matches!(self.get("visibility"), Some("hidden" | "collapse"))
            || at_most(0.05, &["opacity"]) && !fades_in
            || at_most(-999.0, &["left", "top", "right", "text-indent", "margin-left", "margin-top"])
            || self.get("overflow") == Some("hidden") && (is_flat || at_most(1.0, &["width", "max-width"]))
            || self.get("clip").is_some_and(|clip| {
                !clip.contains(|digit: char| ('2'..='9').contains(&digit)) && clip.starts_with("rect")
            })
            || matches!(self.get("clip-path"), Some("inset(50%)" | "inset(100%)" | "circle(0)"))
            || self.get("transform") == Some("scale(0)")
            || self.get("color").is_some_and(|color| {
                !is_painted && (color == "transparent" || self.background() == Some(color) && !is_keyword(color))
            })
    }

    /// `None` where the size is inherited.
    pub fn has_tiny_font(&self) -> Option<bool> {
        self.get("font-size").map(|_| self.pixels("font-size").is_some_and(|pixels| pixels <= 2.0))
    }

    fn pixels(&self, property: &str) -> Option<f32> {
        let value = self.get(property)?;
        let number = value.trim_end_matches(|unit: char| unit.is_ascii_alphabetic() || unit == '%');
        let scale = match &value[number.len()..] {
            "" | "px" | "pt" | "%" => 1.0,
            // Pages for phones often make the root font very large.
            "rem" => 40.0,
            _ => 16.0,
        };
        Some(number.parse::<f32>().ok()? * scale)
    }

    fn is_suspect(&self) -> bool {
        self.hides() || self.has_tiny_font() == Some(true)
    }
}

/// The rules, by a class, id or tag that their subject must have.
#[derive(Default)]
pub struct Sheet {
    rules: HashMap<String, Vec<Rule>>,
    blocks: Vec<Style>,
}

struct Rule {
    selector: String,
    matcher: OnceCell<Option<Matcher>>,
    /// The index of its declarations, which is also its place in the cascade.
    block: usize,
    is_suspect: bool,
}

impl Sheet {
    pub fn of(page: &Html) -> Self {
        let mut sheet = Self::default();
        for &node in page.select("style:not(noscript style):not([media=print])").nodes() {
            sheet.add(css::sheet(&node.text()), false);
        }
        sheet
    }

    /// Whether anything that applies to `node` could hide it. Most elements need no more than this.
    pub fn suspects(&self, node: NodeRef<'_>) -> bool {
        node.has_attr("style") || self.candidates(node).any(|rule| rule.is_suspect && rule.matches(node))
    }

    pub fn style(&self, node: NodeRef<'_>) -> Style {
        let mut rules: Vec<&Rule> = self.candidates(node).filter(|rule| rule.matches(node)).collect();
        let count = |rule: &Rule, marks: &[char]| rule.selector.matches(marks).count();
        rules.sort_by_key(|rule| (count(rule, &['#']), count(rule, &['.', '[']), rule.block));
        let declared = rules.iter().flat_map(|rule| self.blocks[rule.block].0.iter().cloned());
        Style(declared.chain(Style::parse(&attribute(node, "style")).0).collect())
    }

    fn candidates(&self, node: NodeRef<'_>) -> impl Iterator<Item = &Rule> {
        let mut keys = vec![name_of(node), format!("#{}", attribute(node, "id")), String::new()];
        keys.extend(attribute(node, "class").split_whitespace().map(|class| format!(".{class}")));
        keys.into_iter().filter_map(move |key| self.rules.get(&key)).flatten()
    }

    fn add(&mut self, items: Vec<Item>, on_some_screens: bool) {
        for item in items {
            match item {
                Item::AtRule { condition, body } if !condition.contains("print") => {
                    self.add(body, on_some_screens || condition.contains('('))
                }
                Item::Rule { selectors, body } => {
                    let mut style = Style::of(body);
                    // What is hidden only on some screens is visible on others.
                    if on_some_screens {
                        style.0.retain(|declaration| {
                            declaration.property != "overflow" && !Style(vec![declaration.clone()]).is_suspect()
                        });
                    }
                    self.add_block(selectors, style);
                }
                Item::AtRule { .. } | Item::Declaration(_) => {}
            }
        }
    }

    fn add_block(&mut self, selectors: Vec<String>, style: Style) {
        let (block, is_suspect) = (self.blocks.len(), style.is_suspect());
        self.blocks.push(style);
        for selector in selectors.into_iter().filter(|text| !text.contains(':') && text.len() < 200) {
            let subject = selector.rsplit([' ', '\n', '\t', '>', '+', '~']).next().unwrap_or_default();
            let subject = subject.split('[').next().unwrap_or_default().trim_start_matches('*');
            let key =
                subject.rfind(['.', '#']).map_or_else(|| subject.to_lowercase(), |start| subject[start..].to_owned());
            let rule = Rule { selector, matcher: OnceCell::new(), block, is_suspect };
            self.rules.entry(key).or_default().push(rule);
        }
    }
}

impl Rule {
    fn matches(&self, node: NodeRef<'_>) -> bool {
        let matcher = self.matcher.get_or_init(|| Matcher::new(&self.selector).ok());
        matcher.as_ref().is_some_and(|matcher| node.is_match(matcher))
    }
}
