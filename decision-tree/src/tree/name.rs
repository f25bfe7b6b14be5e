use alloc::borrow::Cow;

/// A node's name, kept so that an answer can be compared with it in a few instructions.
///
/// Comparing addresses would be no quicker, and equal literals often have different ones: each
/// codegen unit gets its own copy, in release builds too.
#[derive(Clone, Default)]
pub struct Name {
    pub text: Cow<'static, str>,
    ends: Ends,
}

impl Name {
    pub fn new(text: Cow<'static, str>) -> Self {
        Self {
            ends: Ends::of(&text),
            text,
        }
    }

    /// A test for the name `text`. Inlined into a condition, much of it folds to constants.
    #[inline(always)]
    pub fn matching(text: &str) -> impl Fn(&Self) -> bool {
        let ends = Ends::of(text);
        move |name| {
            name.text.len() == text.len()
                && name.ends == ends
                && (text.len() <= size_of::<Ends>() || name.text == text)
        }
    }
}

/// The first and last bytes of a text. They may overlap, and hold all of a text that fits in them.
#[derive(Clone, Copy, Default, PartialEq)]
struct Ends(u64, u64);

impl Ends {
    #[inline(always)]
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(u64::from_ne_bytes(*head), u64::from_ne_bytes(*tail))
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(
                u32::from_ne_bytes(*head).into(),
                u32::from_ne_bytes(*tail).into(),
            )
        } else {
            Self(
                bytes
                    .iter()
                    .fold(0, |word, &byte| (word << 8) | u64::from(byte)),
                0,
            )
        }
    }
}
