//! Files in a directory of tables that are not what their names say.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::header::{Header, Identity};
use super::{Store, Stream};
use crate::error::{Error, Result};
use crate::game::{Depth, FullBoard, Rules, Table};

/// The folder for strays that have no place to go back to.
const SET_ASIDE: &str = "set-aside";

/// A table file under the wrong name, or a file that only has the name of one.
pub struct Stray {
    pub path: PathBuf,
    /// Its right name in this directory, if no file has that.
    home: Option<PathBuf>,
    /// Names the file, the fault and the remedy.
    pub error: Error,
}

impl Store {
    /// The strays, by name. Games with other numbers of men or another full-board rule share the
    /// directory, so their files are none. Nor is a file in the place of one of this game's, which
    /// counts as that file's damage, unless it was moved there.
    pub fn strays(&self) -> Result<Vec<Stray>> {
        let directory = self.directory();
        let entries = match fs::read_dir(&directory) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
        };
        let own: HashSet<String> = file_names(self.rules()).collect();
        let any: HashSet<String> = [FullBoard::Draw, FullBoard::Loss]
            .into_iter()
            .flat_map(|full_board| file_names(Rules::TWELVE.with_full_board(full_board)))
            .collect();
        let mut strays = Vec::new();
        for entry in entries.map_err(Error::at(&directory))? {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') || !path.is_file() {
                continue;
            }
            let identity = identity_of(&path);
            let written_as =
                identity.map(|held| self.root().join(held.directory_name()).join(held.file_name()));
            let home = written_as.clone().filter(|home| home.starts_with(&directory) && !home.exists());
            let has_extension =
                Stream::ALL.iter().any(|stream| name.ends_with(&format!(".{}", stream.extension())));
            let reason = match identity {
                _ if written_as.as_ref() == Some(&path) || own.contains(&name) && home.is_none() => continue,
                Some(held) => format!("it was written as {}/{}", held.directory_name(), held.file_name()),
                None if has_extension && !any.contains(&name) => "no table has this name".to_owned(),
                None => continue,
            };
            let action = if home.is_some() { "gives it its name back" } else { "sets it aside" };
            let remedy = format!("`{}` {action}", self.repair_command());
            strays.push(Stray { error: Error::Damaged { path: path.clone(), reason, remedy }, path, home });
        }
        strays.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(strays)
    }

    /// Gives a stray its name back or sets it aside, never over another file, and tells where it is.
    pub fn put_away(&self, stray: &Stray) -> Result<PathBuf> {
        let target = match stray.home.clone().filter(|home| !home.exists()) {
            Some(home) => home,
            None => {
                let folder = self.directory().join(SET_ASIDE);
                fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
                let mut target = folder.join(stray.path.file_name().unwrap_or_default());
                while target.exists() {
                    target.as_mut_os_string().push("~");
                }
                target
            }
        };
        fs::rename(&stray.path, &target).map_err(Error::at(&stray.path))?;
        Ok(target)
    }
}

fn file_names(rules: Rules) -> impl Iterator<Item = String> {
    Table::all(rules).into_iter().flat_map(move |table| {
        Stream::of(table, Depth::Dtm).map(move |stream| Identity::new(rules, table, stream).file_name())
    })
}

/// What a file holds, if it starts with a sound header.
fn identity_of(path: &Path) -> Option<Identity> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(Header::LONGEST as u64).read_to_end(&mut start).ok()?;
    Header::decode(&start).ok().map(|(header, ..)| header.identity)
}
