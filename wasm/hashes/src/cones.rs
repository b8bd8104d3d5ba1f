//! The Merkle hash of each node together with all that it reaches.

use crate::components::for_each_component;
use crate::fields::{Reader, write_field, write_hex};

type Hash = [u8; blake3::OUT_LEN];

/// A node's path, and what stands for its content.
type Label<'a> = (&'a [u8], &'a [u8]);

pub struct Graph<'a> {
    labels: Vec<Label<'a>>,
    successors: Vec<Vec<usize>>,
}

impl<'a> Graph<'a> {
    /// Reads, for each node: its path and content as fields, the number of its successors, and their indices.
    pub fn read(mut input: Reader<'a>) -> Self {
        let mut graph = Graph { labels: Vec::new(), successors: Vec::new() };
        while let Some(path) = input.next() {
            graph.labels.push((path, input.field()));
            graph.successors.push((0..input.number()).map(|_| input.number()).collect());
        }
        graph
    }

    /// The hash of each node's component, which covers these fields: "cone"; the number of members, in decimal; each
    /// member's path and content, sorted; and the distinct hashes of the components that it points to, sorted.
    pub fn cone_hashes(&self) -> impl Iterator<Item = Hash> + use<> {
        let mut cones: Vec<Option<Hash>> = vec![None; self.labels.len()];
        let mut reached = Vec::new();
        let (mut bytes, mut hex) = (Vec::new(), Vec::new());

        for_each_component(&self.successors, |members| {
            members.sort_unstable_by_key(|&member| self.labels[member]);
            // The members themselves have no hash yet, so edges inside the component drop out.
            reached.clear();
            reached.extend(members.iter().flat_map(|&member| &self.successors[member]).filter_map(|&next| cones[next]));
            reached.sort_unstable();
            reached.dedup();

            bytes.clear();
            write_field(&mut bytes, b"cone");
            write_field(&mut bytes, members.len().to_string().as_bytes());
            for (path, content) in members.iter().map(|&member| self.labels[member]) {
                write_field(&mut bytes, path);
                write_field(&mut bytes, content);
            }
            for cone in &reached {
                hex.clear();
                write_hex(&mut hex, cone);
                write_field(&mut bytes, &hex);
            }

            let cone = Some(blake3::hash(&bytes).into());
            members.iter().for_each(|&member| cones[member] = cone);
        });
        cones.into_iter().map(|cone| cone.expect("every node is in a component"))
    }
}
