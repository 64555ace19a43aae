//! A parsed document. Values are ranges of the text, decoded only when asked for.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::scanner::unescape;
use super::{Pointer, Step};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// As Minecraft reads it.
    Json,
    /// The grammar of a CMS file. Its root is the block after the header.
    Celestia,
}

impl Dialect {
    /// Told from the content. The extension decides only where the content does not.
    pub fn of(text: &[u8], path: Option<&Path>) -> Self {
        let start = super::scanner::skip_trivia(text, super::scanner::after_bom(text), Self::Json);
        let is_cms = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("cms"));
        let has_header = text[start..].starts_with(super::celestia::HEADER.as_bytes());
        let has_quoted_keys =
            text.get(start) == Some(&b'{') && memchr::memmem::find(text, b"\":").is_some();
        if has_header || (path.is_some_and(is_cms) && !has_quoted_keys) {
            Self::Celestia
        } else {
            Self::Json
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Null,
    Bool(bool),
    Number,
    Text,
    List,
    Object,
}

impl Shape {
    /// For messages: "a number", "a list".
    pub fn description(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(true) => "true",
            Self::Bool(false) => "false",
            Self::Number => "a number",
            Self::Text => "text in quotes",
            Self::List => "a list",
            Self::Object => "an object",
        }
    }
}

/// Offsets fit 32 bits because documents are limited in size.
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u32,
    end: u32,
    /// Children lie side by side; those of an object alternate between key and value.
    first_child: u32,
    children: u32,
    shape: Shape,
}

#[derive(Debug)]
pub struct Tree {
    text: Arc<[u8]>,
    dialect: Dialect,
    entries: Vec<Entry>,
    root: Entry,
    unclosed: Vec<usize>,
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, entry: &self.root }
    }

    /// Whether a list or an object starts here that broken syntax left open.
    pub fn is_unclosed_at(&self, offset: usize) -> bool {
        self.unclosed.contains(&offset)
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }
}

/// Collects values as a reader meets them.
#[derive(Default)]
pub(super) struct TreeBuilder {
    entries: Vec<Entry>,
    /// Values whose container is still open.
    pending: Vec<Entry>,
    /// Where the containers start that broken syntax left open.
    unclosed: Vec<usize>,
}

impl TreeBuilder {
    pub fn leaf(&mut self, shape: Shape, span: Span) {
        self.close(shape, span, self.open());
    }

    /// A mark to pass to `close`.
    pub fn open(&self) -> usize {
        self.pending.len()
    }

    /// Makes everything since `mark` the children of a new value.
    pub fn close(&mut self, shape: Shape, span: Span, mark: usize) {
        let entry = Entry {
            start: span.start as u32,
            end: span.end as u32,
            first_child: self.entries.len() as u32,
            children: (self.pending.len() - mark) as u32,
            shape,
        };
        self.entries.extend(self.pending.drain(mark..));
        self.pending.push(entry);
    }

    /// Call before closing a container whose end was never reached.
    pub fn break_off(&mut self, shape: Shape, start: usize, mark: usize) {
        self.unclosed.push(start);
        // A key with no value.
        if shape == Shape::Object && (self.pending.len() - mark) % 2 == 1 {
            self.pending.pop();
        }
    }

    pub fn finish(mut self, text: Arc<[u8]>, dialect: Dialect) -> Option<Tree> {
        Some(Tree {
            text,
            dialect,
            root: self.pending.pop()?,
            entries: self.entries,
            unclosed: self.unclosed,
        })
    }
}

/// One value of a tree.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    tree: &'a Tree,
    entry: &'a Entry,
}

#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    pub fn shape(self) -> Shape {
        self.entry.shape
    }

    pub fn span(self) -> Span {
        self.entry.start as usize..self.entry.end as usize
    }

    /// The value exactly as written.
    pub fn raw(self) -> &'a [u8] {
        &self.tree.text[self.span()]
    }

    /// A number's digits, which lose nothing to rounding.
    pub fn as_number(self) -> Option<&'a str> {
        (self.shape() == Shape::Number).then(|| str::from_utf8(self.raw()).ok())?
    }

    pub fn as_str(self) -> Option<Cow<'a, str>> {
        (self.shape() == Shape::Text).then(|| unescape(self.unquoted()))
    }

    fn unquoted(self) -> &'a [u8] {
        match self.raw() {
            [b'"' | b'\'', inside @ .., _] => inside,
            bare => bare,
        }
    }

    /// Whether this is the given text; cheaper than `as_str`.
    pub fn is_text(self, text: &str) -> bool {
        let written = self.unquoted();
        let needs_decoding =
            || !text.is_ascii() || (written.len() > text.len() && written.contains(&b'\\'));
        self.shape() == Shape::Text
            && (written == text.as_bytes() || (needs_decoding() && unescape(written) == text))
    }

    fn children_if(self, shape: Shape) -> &'a [Entry] {
        if self.shape() != shape {
            return &[];
        }
        &self.tree.entries[self.entry.first_child as usize..][..self.entry.children as usize]
    }

    fn sibling(self, entry: &'a Entry) -> Self {
        Self { entry, ..self }
    }

    /// The values of a list; none for anything else.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Node<'a>> + ExactSizeIterator + Clone {
        let entries = self.children_if(Shape::List).iter();
        entries.map(move |entry| self.sibling(entry))
    }

    pub fn item(self, index: usize) -> Option<Self> {
        Some(self.sibling(self.children_if(Shape::List).get(index)?))
    }

    fn pairs(self) -> &'a [[Entry; 2]] {
        self.children_if(Shape::Object).as_chunks().0
    }

    fn member_of(self, [key, value]: &'a [Entry; 2]) -> Member<'a> {
        Member { key: self.sibling(key), value: self.sibling(value) }
    }

    /// The pairs of an object, duplicates included; none for anything else.
    pub fn members(
        self,
    ) -> impl DoubleEndedIterator<Item = Member<'a>> + ExactSizeIterator + Clone {
        self.pairs().iter().map(move |pair| self.member_of(pair))
    }

    pub fn member_at(self, index: usize) -> Option<Member<'a>> {
        Some(self.member_of(self.pairs().get(index)?))
    }

    /// Which pair counts for this key: the last in JSON, the first in Celestia.
    pub fn position_of(self, key: &str) -> Option<usize> {
        let matches = |member: Member| member.key.is_text(key);
        match self.tree.dialect {
            Dialect::Json => self.members().rposition(matches),
            Dialect::Celestia => self.members().position(matches),
        }
    }

    pub fn member(self, key: &str) -> Option<Member<'a>> {
        self.member_at(self.position_of(key)?)
    }

    /// The value that counts for this key. `null` counts as absent.
    pub fn get(self, key: &str) -> Option<Self> {
        Some(self.member(key)?.value).filter(|value| value.shape() != Shape::Null)
    }

    /// Which item or pair a step leads to.
    pub(super) fn position(self, step: &Step) -> Option<usize> {
        match step {
            Step::Key(key) if self.shape() == Shape::Object => self.position_of(key),
            _ => step.as_index().filter(|&index| index < self.items().len()),
        }
    }

    /// The value of the item or pair at this position.
    pub(super) fn child(self, index: usize) -> Option<Self> {
        self.item(index).or_else(|| Some(self.member_at(index)?.value))
    }

    pub fn at(self, pointer: &Pointer) -> Option<Self> {
        let mut steps = pointer.steps().iter();
        steps.try_fold(self, |node, step| node.child(node.position(step)?))
    }

    /// The way to this value from the root, for building an edit of it.
    pub fn pointer(self) -> Pointer {
        let mut steps = Vec::new();
        let mut node = self.tree.root();
        let ends_before = |entry: &Entry| entry.end <= self.entry.start;
        while node.entry.start < self.entry.start {
            let index = match node.shape() {
                Shape::List => node.children_if(Shape::List).partition_point(ends_before),
                _ => node.pairs().partition_point(|[_, value]| ends_before(value)),
            };
            steps.push(match node.member_at(index).and_then(|member| member.key.as_str()) {
                Some(key) => Step::Key(key.into_owned().into()),
                None => Step::Index(index),
            });
            let Some(child) = node.child(index) else {
                break;
            };
            node = child;
        }
        steps.into_iter().collect()
    }

    /// Where to report something about the value as a whole: for a list or an object, its opening
    /// bracket, so that its contents are not all flagged.
    pub fn head(self) -> Span {
        let span = self.span();
        match self.shape() {
            Shape::List | Shape::Object => span.start..span.start + 1,
            _ => span,
        }
    }
}
