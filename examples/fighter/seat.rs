//! A CPU whose files are loaded again whenever one is saved.

use std::path::Path;

use decision_tree::file::{FileError, Reloader, TreeFile};
use examples::{
    fighter::{self, Cpu},
    note,
};

pub struct Seat {
    pub name: String,
    /// From the latest version that had no mistakes.
    pub cpu: Cpu,
    /// Why the latest version is not in force.
    pub error: Option<FileError>,
    /// How many versions have been in force.
    pub version: u32,
    reloader: Reloader<Cpu>,
}

impl Seat {
    /// With no level, it has the knobs that its file gives.
    pub fn open(path: &Path, level: Option<usize>) -> Result<Self, FileError> {
        let load = move |file: &TreeFile| match level {
            Some(level) => fighter::cpu(file, &file.preset(&fighter::preset(level))?),
            None => fighter::cpu(file, &file.knobs()),
        };
        let (reloader, cpu) = Reloader::start(path, load)?;
        let name = match level {
            Some(level) => format!("{}, level {level}", fighter::who_is(&cpu).name()),
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                stem.escape_debug().take(28).collect()
            }
        };
        if let [first, ..] = cpu.unused_weights() {
            let (count, cause) = (cpu.unused_weights().len(), first.message());
            note(&format!(
                "{count} weights of {name} no longer fit, so `train` it again. For one, {cause}."
            ));
        }
        Ok(Self {
            name,
            cpu,
            error: None,
            version: 1,
            reloader,
        })
    }

    /// Whether an edit has left it with weights that fit no node, situation or row.
    pub fn is_out_of_date(&self) -> bool {
        !self.cpu.unused_weights().is_empty()
    }

    /// Takes up the latest save, if there is one.
    pub fn poll(&mut self) {
        match self.reloader.poll() {
            Some(Ok(cpu)) => (self.cpu, self.error, self.version) = (cpu, None, self.version + 1),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
    }
}
