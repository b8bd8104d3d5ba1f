//! Tarjan's strongly connected components, with a stack of its own so that no chain is too long.

const UNSEEN: usize = 0;
const FINISHED: usize = usize::MAX;

/// Calls `visit` with the members of each component, after it has done so for every component that this one reaches.
pub fn for_each_component(successors: &[Vec<usize>], mut visit: impl FnMut(&mut [usize])) {
    // Nodes whose component is not yet complete, and for each node the lowest place (from 1) in it that it reaches.
    let mut open = Vec::new();
    let mut lowest = vec![UNSEEN; successors.len()];
    let mut path = Vec::new();

    for root in 0..successors.len() {
        let mut entering = (lowest[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                lowest[node] = open.len();
                path.push((node, open.len(), successors[node].iter().copied().peekable()));
            }
            let Some((node, place, edges)) = path.last_mut() else { break };
            match edges.peek() {
                // The edge stays in line, to be looked at again once the search has come back from it.
                Some(&next) if lowest[next] == UNSEEN => entering = Some(next),
                Some(&next) => {
                    lowest[*node] = lowest[*node].min(lowest[next]);
                    edges.next();
                }
                None => {
                    if lowest[*node] == *place {
                        visit(&mut open[*place - 1..]);
                        open.drain(*place - 1..).for_each(|member| lowest[member] = FINISHED);
                    }
                    path.pop();
                }
            }
        }
    }
}
