//! A style sheet or a `style` attribute as a list of its declarations and rules.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, parse_important,
};

/// Rules inside more blocks than this are passed over.
const DEEPEST: u32 = 4;

pub enum Item {
    Declaration(Declaration),
    Rule {
        selectors: Vec<String>,
        body: Vec<Item>,
    },
    /// Such as `@media print`, with all that follows its name.
    AtRule {
        condition: String,
        body: Vec<Item>,
    },
}

/// In lower case.
#[derive(Clone)]
pub struct Declaration {
    pub property: String,
    pub value: String,
    pub is_important: bool,
}

pub fn sheet(css: &str) -> Vec<Item> {
    StyleSheetParser::new(&mut Parser::new(css), &mut Items { depth: 0 }).flatten().collect()
}

pub fn attribute(css: &str) -> Vec<Item> {
    Items { depth: 0 }.body(&mut Parser::new(css))
}

struct Items {
    depth: u32,
}

type Parsed<T> = Result<T, ParseError<()>>;

impl Items {
    fn body(&self, input: &mut Parser<'_>) -> Vec<Item> {
        let mut inner = Self { depth: self.depth + 1 };
        if self.depth < DEEPEST { RuleBodyParser::new(input, &mut inner).flatten().collect() } else { Vec::new() }
    }
}

/// What is left of the input, without the comments between its words.
fn rest(input: &mut Parser<'_>) -> Parsed<String> {
    let mut text = String::new();
    let mut start = input.position();
    while let Ok(token) = input.next_including_whitespace_and_comments() {
        use cssparser::Token::*;
        let is_comment = matches!(token, Comment(_));
        if matches!(token, Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock) {
            // Whatever is left unread in a block is skipped.
            let _: Parsed<()> = input.parse_nested_block(|_| Ok(()));
        }
        text += if is_comment { "" } else { input.slice_from(start) };
        start = input.position();
    }
    Ok(text.trim().to_owned())
}

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item;
    type Error = ();

    fn parse_value(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>, _: &ParserState) -> Parsed<Item> {
        let value = input.parse_until_before(Delimiter::Bang | Delimiter::CurlyBracketBlock, rest)?.to_lowercase();
        let is_important = input.try_parse(parse_important).is_ok();
        Ok(Item::Declaration(Declaration { property: name.to_lowercase(), value, is_important }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = Vec<String>;
    type QualifiedRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<Vec<String>> {
        input.parse_comma_separated(rest)
    }

    fn parse_block(&mut self, selectors: Vec<String>, _: &ParserState, input: &mut Parser<'i>) -> Parsed<Item> {
        Ok(Item::Rule { selectors, body: self.body(input) })
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = String;
    type AtRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, _: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<String> {
        rest(input)
    }

    fn parse_block(&mut self, condition: String, _: &ParserState, input: &mut Parser<'i>) -> Parsed<Item> {
        Ok(Item::AtRule { condition, body: self.body(input) })
    }
}

impl RuleBodyItemParser<'_, Item, ()> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_inside_strings_and_brackets_end_nothing() {
        let css =
            r#"a[title="x,{"], .b { content: "};"; background: url(data:a;b); display: /* x */ NONE !important }"#;
        let [Item::Rule { selectors, body }] = &sheet(css)[..] else { panic!() };
        assert_eq!(selectors, &[r#"a[title="x,{"]"#, ".b"]);
        let [_, _, Item::Declaration(last)] = &body[..] else { panic!() };
        assert_eq!((last.property.as_str(), last.value.as_str(), last.is_important), ("display", "none", true));
    }
}
