//! The colours and lines that both formats use.

/// How a figure stands out. Each sets its own fill and text colour, so that it reads on a light
/// page and on a dark one.
#[derive(Debug)]
pub struct Look {
    /// The name of its class in Mermaid.
    pub name: &'static str,
    pub fill: &'static str,
    pub text: &'static str,
    pub border: &'static str,
    pub line: Line,
}

/// For the border and the arrow, so that nothing is told by colour alone.
#[derive(Clone, Copy, Debug)]
pub enum Line {
    Solid,
    Bold,
    Dashed,
}

const INK: &str = "#1c2128";
const PAPER: &str = "#ffffff";

pub const CHOSEN: Look = Look {
    name: "chosen",
    fill: "#ffd75e",
    text: INK,
    border: "#b87400",
    line: Line::Bold,
};

const NEVER: Look = Look {
    name: "never",
    fill: "#fff1f0",
    text: "#a31515",
    border: "#e0312b",
    line: Line::Dashed,
};

/// Each shade with the percentage it starts at. The steps are fixed so that two maps compare, and
/// narrow at the bottom, where most leaves are.
const HEAT: [(u8, Look); 5] = [
    (50, heat("heat5", "#174a8b", PAPER)),
    (20, heat("heat4", "#2f73bd", PAPER)),
    (5, heat("heat3", "#86b6e6", INK)),
    (1, heat("heat2", "#c3dcf5", INK)),
    (0, heat("heat1", "#f0f6fd", INK)),
];

const fn heat(name: &'static str, fill: &'static str, text: &'static str) -> Look {
    Look {
        name,
        fill,
        text,
        border: "#5b8fc9",
        line: Line::Solid,
    }
}

pub fn of_share(count: u64, total: u64) -> &'static Look {
    let reaches = |percent: u8| u128::from(count) * 100 >= u128::from(total) * u128::from(percent);
    HEAT.iter()
        .find(|&&(percent, _)| count > 0 && reaches(percent))
        .map_or(&NEVER, |(_, look)| look)
}
