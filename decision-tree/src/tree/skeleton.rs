//! A tree without its closures: names, and who is whose child.

use alloc::{borrow::Cow, string::String, sync::Arc, vec, vec::Vec};
use core::{iter, ops::Range};

use hashbrown::HashTable;

use super::{
    BuildError, NodeId,
    name::{Key, Name},
};
use crate::{
    hash,
    names::{self, BadName},
};

/// Nodes are numbered in outline order, which is the order they were added in.
pub struct Skeleton {
    /// The root's edge, then each node's children side by side.
    edges: Vec<Edge>,
    /// The rest, by node.
    places: Vec<Place>,
    /// The children of wide nodes, by the hash of their path.
    wide: HashTable<usize>,
}

pub const ROOT: usize = 0;

/// Up to this many children, looking at each name is quicker than hashing one.
const NARROW: usize = 16;

/// The way into a node.
#[derive(Clone, Default)]
pub struct Edge {
    pub name: Name,
    pub node: usize,
    pub children: Range<usize>,
}

struct Place {
    edge: usize,
    parent: Option<usize>,
    depth: usize,
    path_hash: u64,
    source: Option<Source>,
}

/// A node as it was added.
pub struct Entry {
    pub name: Cow<'static, str>,
    pub parent: Option<usize>,
    pub source: Option<Source>,
}

/// A condition as its author wrote it, for recordings. Grafted copies share the text.
pub type Source = Arc<str>;

impl Skeleton {
    /// Lays out `entries`, which are in outline order, and checks their names.
    pub fn new(entries: Vec<Entry>) -> Result<Self, BuildError> {
        let mut widths = vec![0; entries.len()];
        for parent in entries.iter().filter_map(|entry| entry.parent) {
            widths[parent] += 1;
        }

        let mut skeleton = Self {
            edges: vec![Edge::default(); entries.len()],
            places: Vec::with_capacity(entries.len()),
            wide: HashTable::new(),
        };
        let mut free_edge = 1;
        for (entry, width) in iter::zip(entries, &widths) {
            let has_many_siblings = entry.parent.is_some_and(|parent| widths[parent] > NARROW);
            skeleton.check_name(&entry)?;
            skeleton.place(entry, free_edge, has_many_siblings);
            free_edge += width;
        }
        Ok(skeleton)
    }

    fn check_name(&self, Entry { name, parent, .. }: &Entry) -> Result<(), BuildError> {
        let is_taken = parent.is_some_and(|parent| self.find_child(parent, name).is_some());
        names::check(name, is_taken).map_err(|bad| {
            let parent = parent.map(|parent| self.full_name(parent));
            match (bad, parent) {
                (BadName::Repeated(name), Some(path)) => BuildError::DuplicateName { path, name },
                (_, parent) => BuildError::EmptyName { parent },
            }
        })
    }

    /// Appends a node whose own children will take the edges from `first_child` on.
    fn place(
        &mut self,
        Entry {
            name,
            parent,
            source,
        }: Entry,
        first_child: usize,
        has_many_siblings: bool,
    ) {
        let node = self.places.len();
        let (edge, depth, parent_hash) = match parent {
            None => (0, 0, hash::EMPTY),
            Some(parent) => {
                let parent = &self.places[parent];
                let siblings = &mut self.edges[parent.edge].children;
                siblings.end += 1;
                (siblings.end - 1, parent.depth + 1, parent.path_hash)
            }
        };
        let path_hash = hash::of_path(parent_hash, &name);
        self.places.push(Place {
            edge,
            parent,
            depth,
            path_hash,
            source,
        });
        self.edges[edge] = Edge {
            name: Name::new(name),
            node,
            children: first_child..first_child,
        };
        if has_many_siblings {
            self.wide
                .insert_unique(path_hash, node, |&node| self.places[node].path_hash);
        }
    }

    /// The position of `name` among the children of `node`.
    #[inline]
    pub fn find_child(&self, node: usize, name: &str) -> Option<usize> {
        let children = self.children(node);
        if children.len() > NARROW {
            return self.find_among_many(node, name);
        }
        let key = Key::of(name);
        children.iter().position(|edge| edge.name.is(name, key))
    }

    fn find_among_many(&self, node: usize, name: &str) -> Option<usize> {
        let path_hash = hash::of_path(self.path_hash(node), name);
        let is_it = |&child: &usize| self.parent(child) == Some(node) && self.name(child) == name;
        let &child = self.wide.find(path_hash, is_it)?;
        Some(self.position(child))
    }

    /// The first node with this full name. Any slash may be part of a name, so it may backtrack.
    pub fn find(&self, full_name: &str) -> Option<usize> {
        let mut pending = vec![(ROOT, full_name)];
        while let Some((node, text)) = pending.pop() {
            let Some(rest) = text.strip_prefix(self.name(node)) else {
                continue;
            };
            if rest.is_empty() {
                return Some(node);
            }
            if let Some(rest) = rest.strip_prefix('/') {
                pending.extend(
                    self.children(node)
                        .iter()
                        .rev()
                        .map(|edge| (edge.node, rest)),
                );
            }
        }
        None
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn id(&self, node: usize) -> NodeId {
        NodeId::new(node, self.path_hash(node))
    }

    pub fn name(&self, node: usize) -> &str {
        &self.edge(node).name.text
    }

    pub fn entry(&self, node: usize) -> Entry {
        Entry {
            name: self.edge(node).name.text.clone(),
            parent: self.parent(node),
            source: self.places[node].source.clone(),
        }
    }

    #[cfg(feature = "record")]
    pub fn source(&self, node: usize) -> Option<&str> {
        self.places[node].source.as_deref()
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.places[node].parent
    }

    /// Where it stands among its siblings.
    pub fn position(&self, node: usize) -> usize {
        let eldest = self
            .parent(node)
            .map_or(0, |parent| self.edge(parent).children.start);
        self.places[node].edge - eldest
    }

    pub fn depth(&self, node: usize) -> usize {
        self.places[node].depth
    }

    #[inline]
    pub fn path_hash(&self, node: usize) -> u64 {
        self.places[node].path_hash
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    pub fn edge_index(&self, node: usize) -> usize {
        self.places[node].edge
    }

    #[inline]
    fn edge(&self, node: usize) -> &Edge {
        &self.edges[self.edge_index(node)]
    }

    #[inline]
    pub fn below(&self, edge: &Edge) -> &[Edge] {
        &self.edges[edge.children.clone()]
    }

    pub fn children(&self, node: usize) -> &[Edge] {
        self.below(self.edge(node))
    }

    /// From the root to `node`, both included.
    pub fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<_> = iter::successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    pub fn full_name(&self, node: usize) -> String {
        let names: Vec<_> = self
            .path(node)
            .into_iter()
            .map(|node| self.name(node))
            .collect();
        names.join("/")
    }
}
