//! From the tables of `pack.rs` to frames. Whatever the rest of the recorder relies on is checked.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::{
    any::{Any, TypeId},
    mem, slice,
};
use std::collections::HashMap;

use crate::{
    BuildError,
    record::recorder::{
        frame::{
            Abandoned, Answer, Bytes, Call, Cause, Decision, Event, Formula, Frame, Late, List,
            Method, Named, Outcome, Rectangle, Row, Text, Turn,
        },
        layout::with_layout,
        pack::Packed,
        reel::Reel,
    },
    tree::{
        observer::Verdict,
        skeleton::{Entry, Skeleton},
    },
};

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("there is no version 0")]
    Version,
    #[error("its contents do not match its checksum")]
    Checksum,
    #[error("a list ends in the middle of an item")]
    CutShort,
    #[error("it refers to {0} that is not there")]
    Missing(&'static str),
    #[error("frame {0} is out of order")]
    OutOfOrder(u32),
    #[error("a rectangle has {0:?} for a number")]
    NotANumber(Text),
    #[error("in one of its trees, {0}")]
    Tree(#[from] BuildError),
}

type Result<T> = core::result::Result<T, Damage>;

pub fn unpack(version: u32, window: u32, packed: &Packed) -> Result<Reel> {
    let mut reader = Reader {
        version,
        allocated: Bytes::default(),
        texts: packed
            .texts
            .iter()
            .map(|text| Text::from(&**text))
            .collect(),
        lists: &packed.lists,
        known: HashMap::new(),
        rest: [].iter(),
    };
    let frames = reader.items::<Frame>(&packed.frames)?;
    if let Some(pair) = frames.windows(2).find(|it| it[0].number >= it[1].number) {
        return Err(Damage::OutOfOrder(pair[1].number));
    }
    let abandoned = reader.items::<Abandoned>(&packed.abandoned)?;
    let mut all = frames.iter().chain(abandoned.iter().map(|it| &it.frame));
    all.try_for_each(check_calls)?;

    let mut reel = Reel::new(window);
    reel.load(frames, abandoned);
    Ok(reel)
}

fn check_calls(frame: &Frame) -> Result<()> {
    let is_sound = |turn: &Turn| {
        let named = turn.events.iter().filter_map(|event| match *event {
            Event::Decided { within, .. } => within,
            Event::Started { call } | Event::Ended { call } => Some(call),
        });
        named
            .max()
            .is_none_or(|call| (call as usize) < turn.calls.len())
            && turn
                .calls
                .iter()
                .zip(0..)
                .all(|(call, index)| call.parent < Some(index))
    };
    let sound = frame.turns.iter().all(is_sound);
    sound.then_some(()).ok_or(Damage::Missing("a behaviour"))
}

struct Reader<'a> {
    version: u32,
    /// Since the last frame.
    allocated: Bytes,
    texts: Vec<Text>,
    lists: &'a [Vec<u32>],
    /// What each list has been read as, so that it is shared again.
    known: HashMap<(u32, TypeId), Box<dyn Any>>,
    /// Of the list that is being read.
    rest: slice::Iter<'a, u32>,
}

impl<'a> Reader<'a> {
    fn read<T: Unpack>(&mut self) -> Result<T> {
        T::unpack(self)
    }

    fn items<T: Unpack>(&mut self, numbers: &'a [u32]) -> Result<Vec<T>> {
        let outer = mem::replace(&mut self.rest, numbers.iter());
        let mut items = Vec::new();
        while self.rest.len() > 0 {
            items.push(self.read()?);
        }
        self.rest = outer;
        Ok(items)
    }

    /// Reads the place of a list, and gives what `make` makes of its items.
    fn list<T: Unpack, L: Any + Clone>(&mut self, make: fn(Vec<T>) -> Result<L>) -> Result<L> {
        let place: u32 = self.read()?;
        let key = (place, TypeId::of::<L>());
        if let Some(known) = self.known.get(&key).and_then(|known| known.downcast_ref()) {
            return Ok(L::clone(known));
        }
        let numbers = self
            .lists
            .get(place as usize)
            .ok_or(Damage::Missing("a list"))?;
        let items = self.items(numbers)?;
        self.allocated.0 += size_of_val(&*items);
        let list = make(items)?;
        self.known.insert(key, Box::new(list.clone()));
        Ok(list)
    }
}

trait Unpack: Sized {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self>;
}

/// Reads a field, or gives its default if the save is older than the version that it came with.
macro_rules! field {
    ($reader:ident) => {
        $reader.read()?
    };
    ($reader:ident $since:literal) => {
        if $reader.version < $since {
            Default::default()
        } else {
            $reader.read()?
        }
    };
}

macro_rules! unpack_layout {
    (
        structs: $($struct:ident { $($field:ident $(@ $since:literal)?),* })*;
        enums: $($enum:ident { $($number:literal $variant:ident { $($part:ident $(@ $part_since:literal)?),* })* })*
    ) => {
        $(impl Unpack for $struct {
            fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
                Ok(Self { $($field: field!(reader $($since)?)),* })
            }
        })*

        $(impl Unpack for $enum {
            fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
                match reader.read::<u32>()? {
                    $($number => Ok(Self::$variant { $($part: field!(reader $($part_since)?)),* }),)*
                    _ => Err(Damage::Missing(concat!("a kind of ", stringify!($enum)))),
                }
            }
        })*
    };
}

with_layout!(unpack_layout);

impl Unpack for bool {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        match reader.read::<u32>()? {
            number @ 0..=1 => Ok(number == 1),
            _ => Err(Damage::Missing("a kind of bool")),
        }
    }
}

impl Unpack for Bytes {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(mem::take(&mut reader.allocated))
    }
}

impl Unpack for u32 {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        reader.rest.next().copied().ok_or(Damage::CutShort)
    }
}

impl Unpack for Text {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        let place = reader.read::<u32>()? as usize;
        let text = reader.texts.get(place).ok_or(Damage::Missing("a text"))?;
        let is_new = Arc::strong_count(text) == 1;
        reader.allocated.0 += if is_new { text.len() } else { 0 };
        Ok(text.clone())
    }
}

impl<T: Unpack> Unpack for Option<T> {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read::<bool>()?.then(|| reader.read()).transpose()
    }
}

impl<T: Unpack + 'static> Unpack for List<T> {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        reader.list(|items| Ok(items.into()))
    }
}

impl Unpack for Rectangle {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        let (name, mut area) = (reader.read()?, [0.0; 4]);
        for number in &mut area {
            let text: Text = reader.read()?;
            *number = text.parse().map_err(|_| Damage::NotANumber(text))?;
        }
        Ok(Self { name, area })
    }
}

impl Unpack for Decision {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        let tree = reader.list(tree_of)?;
        let reached = reader.read::<u32>()? as usize;
        if reached >= tree.len() {
            return Err(Damage::Missing("a node"));
        }
        Ok(Self {
            tree,
            reached,
            answers: reader.read()?,
            seen: field!(reader 2),
        })
    }
}

fn tree_of(nodes: Vec<Entry>) -> Result<Arc<Skeleton>> {
    let follows_its_parent =
        |(index, node): (usize, &Entry)| node.parent.map_or(index == 0, |parent| parent < index);
    if !nodes.iter().enumerate().all(follows_its_parent) {
        return Err(Damage::Missing("a parent"));
    }
    Ok(Arc::new(Skeleton::new(nodes)?))
}

impl Unpack for Entry {
    fn unpack(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            name: String::from(&*reader.read::<Text>()?).into(),
            parent: reader.read::<Option<u32>>()?.map(|parent| parent as usize),
            source: reader.read()?,
        })
    }
}
