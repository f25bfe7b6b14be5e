use alloc::borrow::Cow;

/// A node's name, kept so that an answer can be compared with it in a few instructions.
///
/// Comparing addresses would be no quicker, and equal literals often have different ones: each
/// codegen unit gets its own copy, in release builds too.
#[derive(Clone, Default)]
pub struct Name {
    pub text: Cow<'static, str>,
    pub key: Key,
}

impl Name {
    pub fn new(text: Cow<'static, str>) -> Self {
        Self {
            key: Key::of(&text),
            text,
        }
    }

    /// Whether this is `text`, whose key is `key`.
    #[inline]
    pub fn is(&self, text: &str, key: Key) -> bool {
        self.key == key && (key.is_whole() || self.text == text)
    }
}

/// A text's length, and its first and last bytes, which may overlap.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Key {
    len: usize,
    /// As one field, these are compared after the length, which is known without reading the text.
    ends: [u64; 2],
}

impl Key {
    /// The key of no text.
    pub const NONE: Self = Self {
        len: usize::MAX,
        ends: [0; 2],
    };

    /// Inlined into a condition that answers with literals, this folds to constants.
    #[inline(always)]
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (head, tail) =
            if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
                (u64::from_ne_bytes(*head), u64::from_ne_bytes(*tail))
            } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
                (
                    u32::from_ne_bytes(*head).into(),
                    u32::from_ne_bytes(*tail).into(),
                )
            } else {
                (
                    bytes
                        .iter()
                        .fold(0, |word, &byte| (word << 8) | u64::from(byte)),
                    0,
                )
            };
        Self {
            len: bytes.len(),
            ends: [head, tail],
        }
    }

    /// Whether it holds all of its text, so that equal keys mean equal texts.
    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.len <= 2 * size_of::<u64>()
    }
}
