//! How much text each element holds, counted once for the whole page.

use std::collections::HashMap;

use dom_query::{NodeId, NodeRef};

pub struct Sizes(HashMap<NodeId, Size>);

/// In characters other than white space.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub all: usize,
    pub linked: usize,
}

impl Size {
    pub fn prose(self) -> usize {
        self.all - self.linked
    }
}

impl Sizes {
    pub fn of(root: NodeRef<'_>) -> Self {
        let mut sizes = Self(HashMap::new());
        sizes.count(root, false);
        sizes
    }

    pub fn get(&self, node: NodeRef<'_>) -> Size {
        self.0.get(&node.id).copied().unwrap_or_default()
    }

    fn count(&mut self, node: NodeRef<'_>, in_link: bool) -> Size {
        if node.is_text() {
            let all = node.text().chars().filter(|character| !character.is_whitespace()).count();
            return Size { all, linked: if in_link { all } else { 0 } };
        }
        let in_link = in_link || node.has_name("a") && node.has_attr("href");
        let mut size = Size::default();
        for child in node.children() {
            let inner = self.count(child, in_link);
            size = Size { all: size.all + inner.all, linked: size.linked + inner.linked };
        }
        self.0.insert(node.id, size);
        size
    }
}
