//! A tree without its closures: names, and who is whose child.

use alloc::{borrow::Cow, string::String, vec, vec::Vec};
use core::{iter, ops::Range, ptr};

use hashbrown::HashTable;

use super::{BuildError, NodeId, hash};

/// Nodes are numbered in outline order, which is the order they were added in.
pub struct Shape {
    places: Vec<Place>,
    /// The root's, then each node's children side by side.
    edges: Vec<Edge>,
    /// The children of wide nodes, by the hash of their path.
    wide: HashTable<usize>,
}

pub const ROOT: usize = 0;

/// Up to this many children, looking at each name is quicker than hashing one.
const NARROW: usize = 16;

struct Place {
    parent: Option<usize>,
    depth: usize,
    path_hash: u64,
    /// The edge that leads here.
    edge: usize,
    children: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Edge {
    pub name: Cow<'static, str>,
    pub node: usize,
}

/// A node as it was added.
pub struct Entry {
    pub name: Cow<'static, str>,
    pub parent: Option<usize>,
}

impl Shape {
    /// Lays out `entries`, which are in outline order, and checks their names.
    pub fn new(entries: Vec<Entry>) -> Result<Self, BuildError> {
        let mut widths = vec![0; entries.len()];
        for parent in entries.iter().filter_map(|entry| entry.parent) {
            widths[parent] += 1;
        }

        let mut shape = Self {
            places: Vec::with_capacity(entries.len()),
            edges: vec![Edge::default(); entries.len()],
            wide: HashTable::new(),
        };
        let mut free_edge = 1;
        for (entry, width) in iter::zip(entries, &widths) {
            let is_wide = entry.parent.is_some_and(|parent| widths[parent] > NARROW);
            shape.check_name(&entry)?;
            shape.place(entry, free_edge, is_wide);
            free_edge += width;
        }
        Ok(shape)
    }

    fn check_name(&self, Entry { name, parent }: &Entry) -> Result<(), BuildError> {
        match *parent {
            _ if name.is_empty() => Err(BuildError::EmptyName {
                parent: parent.map(|parent| self.full_name(parent)),
            }),
            Some(parent) if self.find_child(parent, name).is_some() => {
                Err(BuildError::DuplicateName {
                    path: self.full_name(parent),
                    name: String::from(&**name),
                })
            }
            _ => Ok(()),
        }
    }

    /// Appends a node whose own children will take the edges from `first_child` on.
    fn place(&mut self, Entry { name, parent }: Entry, first_child: usize, is_wide: bool) {
        let node = self.places.len();
        let (edge, depth, parent_hash) = match parent {
            None => (0, 0, hash::EMPTY),
            Some(parent) => {
                let parent = &mut self.places[parent];
                parent.children.end += 1;
                (parent.children.end - 1, parent.depth + 1, parent.path_hash)
            }
        };
        let path_hash = hash::of_path(parent_hash, &name);
        let children = first_child..first_child;
        self.places.push(Place {
            parent,
            depth,
            path_hash,
            edge,
            children,
        });
        self.edges[edge] = Edge { name, node };
        if is_wide {
            self.wide
                .insert_unique(path_hash, node, |&node| self.places[node].path_hash);
        }
    }

    /// The position of `name` among the children of `node`.
    #[inline]
    pub fn find_child(&self, node: usize, name: &str) -> Option<usize> {
        let children = self.children(node);
        // An optimised build usually keeps one copy of equal literals, which saves reading them.
        if children.len() <= NARROW
            && let Some(position) = children.iter().position(|edge| ptr::eq(&*edge.name, name))
        {
            return Some(position);
        }
        self.find_child_by_text(node, name)
    }

    fn find_child_by_text(&self, node: usize, name: &str) -> Option<usize> {
        let children = self.children(node);
        if children.len() <= NARROW {
            return children.iter().position(|edge| edge.name == name);
        }
        let path_hash = hash::of_path(self.path_hash(node), name);
        let is_it = |&child: &usize| self.parent(child) == Some(node) && self.name(child) == name;
        let &child = self.wide.find(path_hash, is_it)?;
        Some(self.places[child].edge - self.places[node].children.start)
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn id(&self, node: usize) -> NodeId {
        NodeId::new(node, self.path_hash(node))
    }

    #[inline]
    pub fn name(&self, node: usize) -> &str {
        &self.edges[self.places[node].edge].name
    }

    pub fn entry(&self, node: usize) -> Entry {
        Entry {
            name: self.edges[self.places[node].edge].name.clone(),
            parent: self.parent(node),
        }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.places[node].parent
    }

    pub fn depth(&self, node: usize) -> usize {
        self.places[node].depth
    }

    #[inline]
    pub fn path_hash(&self, node: usize) -> u64 {
        self.places[node].path_hash
    }

    #[inline]
    pub fn children(&self, node: usize) -> &[Edge] {
        &self.edges[self.places[node].children.clone()]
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
