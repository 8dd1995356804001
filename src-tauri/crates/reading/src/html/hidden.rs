//! Removes the text that a visitor would not see, since that is where a page hides what it says to a model.

use dom_query::{Document as Html, NodeRef};

use super::{
    attribute, body,
    sizes::Sizes,
    styles::{Sheet, Style},
};

const NEVER_TEXT: &str = "script, style, template, svg, iframe, object, canvas, video, audio, select, datalist, \
    textarea, button, noembed, noframes, annotation, del, s, strike, rp, dialog:not([open])";

pub fn remove(page: &Html) {
    let sheet = Sheet::of(page);
    page.select(NEVER_TEXT).remove();
    let body = body(page);
    let sizes = Sizes::of(body);
    let has_all_styles = !page.select("link[rel~=stylesheet]").exists();
    let mut search = Search { sheet, prose: sizes.get(body).prose(), sizes, has_all_styles, hidden: Vec::new() };
    search.visit(body, false);
    // Only now, because a rule may pick an element by its siblings.
    for node in search.hidden {
        node.remove_from_parent();
    }
}

struct Search<'a> {
    sheet: Sheet,
    sizes: Sizes,
    prose: usize,
    has_all_styles: bool,
    hidden: Vec<NodeRef<'a>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, parent: NodeRef<'a>, in_tiny_font: bool) {
        for node in parent.children() {
            if !node.is_element() {
                if node.is_comment() || in_tiny_font {
                    self.hidden.push(node);
                }
                continue;
            }
            let style =
                if in_tiny_font || self.sheet.suspects(node) { self.sheet.style(node) } else { Style::default() };
            let is_hidden = node.has_name("noscript")
                || node.has_attr("hidden") && attribute(node, "hidden") != "until-found"
                || style.hides()
                || self.is_white_on_white(node);
            // A zero font size is also a layout trick, in which the children set their own.
            let is_tiny = style.has_tiny_font().unwrap_or(in_tiny_font);
            if (is_hidden || is_tiny) && self.is_the_page(node) {
                node.remove_attrs(&["hidden", "aria-hidden", "style"]);
                if node.has_name("noscript") {
                    node.rename("div");
                }
                self.visit(node, false);
            } else if is_hidden {
                self.hidden.push(node);
            } else {
                self.visit(node, is_tiny);
            }
        }
    }

    /// Some sites hide everything until a script has run. Such a wrapper holds most of the text, and shows two of
    /// three more signs.
    fn is_the_page(&self, node: NodeRef<'_>) -> bool {
        let prose = self.sizes.get(node).prose();
        if prose * 3 <= self.prose * 2 {
            return false;
        }
        let has_landmark =
            node.has_name("main") || node.descendants_it().any(|inner| inner.has_name("h1") || inner.has_name("main"));
        let signs = [has_landmark, prose > 500, self.prose - prose < 20];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }

    fn is_white_on_white(&self, node: NodeRef<'_>) -> bool {
        let is_white =
            |color: &str| matches!(color.replace(' ', "").as_str(), "white" | "#fff" | "#ffffff" | "rgb(255,255,255)");
        let is_blank =
            |node: NodeRef<'_>| !node.has_attr("bgcolor") && self.sheet.style(node).background().is_none_or(is_white);
        self.has_all_styles
            && node.has_attr("style")
            && Style::parse(&attribute(node, "style")).get("color").is_some_and(is_white)
            && is_blank(node)
            && node.ancestors(None).into_iter().all(is_blank)
    }
}
