//! B-trees that are built from their leaves upwards, in one pass.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::mem;
use std::path::Path;

pub const PAGE_BYTES: usize = 4096;

/// The page that starts at 1 GiB is kept for SQLite's file locks, and holds nothing.
const LOCK_PAGE: u32 = (1 << 30) / PAGE_BYTES as u32 + 1;

/// Where the file's header counts its pages.
const PAGE_COUNT_AT: u64 = 28;

/// What tells a table's tree from an index's.
#[derive(Clone, Copy)]
pub struct TreeKind {
    /// The first byte of a leaf, and of any other page.
    leaf: u8,
    interior: u8,
    /// The children of a page. One more must fit, with the longest dividers.
    fan_out: usize,
}

impl TreeKind {
    pub const TABLE: TreeKind = TreeKind { leaf: 13, interior: 5, fan_out: 256 };
    pub const INDEX: TreeKind = TreeKind { leaf: 10, interior: 2, fan_out: 80 };
}

/// A page has a header, and then a pointer to each cell. The cells fill it from its end.
pub struct TreePage {
    bytes: Vec<u8>,
    cells: u16,
    /// The free bytes between the pointers and the cells.
    gap_start: usize,
    gap_end: usize,
}

impl TreePage {
    pub fn leaf(kind: TreeKind) -> TreePage {
        TreePage::new(kind.leaf, &[])
    }

    /// An interior page's header ends with the number of its last child, which has no cell.
    fn new(first_byte: u8, last_child: &[u8]) -> TreePage {
        let mut bytes = vec![0; PAGE_BYTES];
        bytes[0] = first_byte;
        bytes[8..][..last_child.len()].copy_from_slice(last_child);
        TreePage { bytes, cells: 0, gap_start: 8 + last_child.len(), gap_end: PAGE_BYTES }
    }

    pub fn has_room_for(&self, cell_bytes: usize) -> bool {
        self.gap_start + size_of::<u16>() + cell_bytes <= self.gap_end
    }

    #[inline]
    pub fn push(&mut self, cell: &[u8]) {
        assert!(self.has_room_for(cell.len()));
        self.gap_end -= cell.len();
        self.bytes[self.gap_end..][..cell.len()].copy_from_slice(cell);
        self.put(self.gap_start, self.gap_end as u16);
        self.gap_start += size_of::<u16>();
        self.cells += 1;
    }

    fn into_bytes(mut self) -> Vec<u8> {
        self.put(3, self.cells);
        self.put(5, self.gap_end as u16);
        self.bytes
    }

    fn put(&mut self, at: usize, number: u16) {
        self.bytes[at..][..2].copy_from_slice(&number.to_be_bytes());
    }
}

/// A page that has yet to be written.
pub struct Node {
    pub page: TreePage,
    /// What parts it from the next page: in a table its last rowid, and in an index the one entry
    /// between the two. The last page of a level needs none.
    pub divider: Vec<u8>,
}

/// A node is written when its parent is made, so the root is still at hand in the end.
pub struct Tree {
    kind: TreeKind,
    /// The page that the schema names. It holds an empty leaf until the root replaces it.
    root: u32,
    /// The nodes without a parent, from the leaves up.
    levels: Vec<Vec<Node>>,
}

impl Tree {
    pub fn new(kind: TreeKind, root: u32) -> Tree {
        Tree { kind, root, levels: Vec::new() }
    }

    pub fn add_leaf(&mut self, leaf: Node, file: &mut PageFile) -> io::Result<()> {
        self.add(0, leaf, file)
    }

    pub fn finish(mut self, file: &mut PageFile) -> io::Result<()> {
        let mut height = 0;
        while let Some(mut nodes) = self.levels.get_mut(height).map(mem::take) {
            if nodes.len() == 1 {
                return file.replace(self.root, nodes.remove(0).page);
            }
            height += 1;
            self.add(height, self.parent_of(nodes, file)?, file)?;
        }
        Ok(())
    }

    fn add(&mut self, height: usize, node: Node, file: &mut PageFile) -> io::Result<()> {
        if height == self.levels.len() {
            self.levels.push(Vec::new());
        }
        let level = &mut self.levels[height];
        level.push(node);
        // Two stay behind, since the last parent too must have two children.
        if level.len() < self.kind.fan_out + 2 {
            return Ok(());
        }
        let children = level.drain(..self.kind.fan_out).collect();
        self.add(height + 1, self.parent_of(children, file)?, file)
    }

    /// Writes the children.
    fn parent_of(&self, children: Vec<Node>, file: &mut PageFile) -> io::Result<Node> {
        let mut written = Vec::new();
        for Node { page, divider } in children {
            written.push((file.append(page)?.to_be_bytes(), divider));
        }
        let (last_child, divider) = written.pop().expect("a parent has children");
        let mut page = TreePage::new(self.kind.interior, &last_child);
        for (child, divider) in written {
            page.push(&[&child[..], &divider].concat());
        }
        Ok(Node { page, divider })
    }
}

/// A database that grows by whole pages, which are numbered from 1.
pub struct PageFile {
    out: BufWriter<File>,
    pages: u32,
}

impl PageFile {
    pub fn open(path: &Path) -> io::Result<PageFile> {
        let mut file = File::options().write(true).open(path)?;
        let pages = file.seek(SeekFrom::End(0))? / PAGE_BYTES as u64;
        Ok(PageFile { out: BufWriter::with_capacity(64 * PAGE_BYTES, file), pages: pages as u32 })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_at(PAGE_COUNT_AT, &self.pages.to_be_bytes())
    }

    /// Gives the page's number.
    fn append(&mut self, page: TreePage) -> io::Result<u32> {
        if self.pages + 1 == LOCK_PAGE {
            self.out.write_all(&[0; PAGE_BYTES])?;
            self.pages += 1;
        }
        self.out.write_all(&page.into_bytes())?;
        self.pages += 1;
        if self.pages == u32::MAX { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(self.pages) }
    }

    fn replace(&mut self, number: u32, page: TreePage) -> io::Result<()> {
        self.write_at(u64::from(number - 1) * PAGE_BYTES as u64, &page.into_bytes())
    }

    /// Seeking flushes the buffer.
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(offset))?;
        self.out.write_all(bytes)?;
        self.out.seek(SeekFrom::End(0)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_of_the_locks_is_passed_over() {
        let sparse = tempfile::NamedTempFile::new().unwrap();
        sparse.as_file().set_len((1 << 30) - 4096).unwrap();
        let mut file = PageFile::open(sparse.path()).unwrap();
        let numbers = [(); 2].map(|()| file.append(TreePage::leaf(TreeKind::TABLE)).unwrap());
        assert_eq!(numbers, [262_144, 262_146]);
        file.finish().unwrap();
        assert_eq!(sparse.path().metadata().unwrap().len(), 262_146 * 4096);
    }
}
