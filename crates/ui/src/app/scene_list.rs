//! The scenes to page through: the user's own files, then the built-in ones. Each keeps the changes
//! that were made to it.

use scene::{Request, Scene};

pub struct SceneList {
    requests: Vec<Request>,
    /// The title of each group of built-in scenes, and how many it has.
    built_in: Vec<(&'static str, usize)>,
    position: usize,
}

impl SceneList {
    pub fn new(first: &Scene) -> Self {
        let groups = first.library().groups();
        let requests = groups.iter().flat_map(|(_, names)| names).map(Request::new).collect();
        let built_in = groups.iter().map(|(title, names)| (*title, names.len())).collect();
        let mut list = SceneList { requests, built_in, position: 0 };
        list.choose(first.request().clone());
        list
    }

    /// All of them, in order.
    pub fn groups(&self) -> Vec<(&'static str, &[Request])> {
        let own = self.requests.len() - self.built_in.iter().map(|(_, count)| count).sum::<usize>();
        let sizes = [("Your files", own)].into_iter().chain(self.built_in.iter().copied());
        let mut rest = &self.requests[..];
        let group =
            |(title, count)| Some((title, rest.split_off(..count).filter(|it| !it.is_empty())?));
        sizes.filter_map(group).collect()
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn chosen(&self) -> &Request {
        &self.requests[self.position]
    }

    pub fn choose(&mut self, request: Request) {
        let known = self.requests.iter().position(|known| known.scene == request.scene);
        self.position = known.unwrap_or(0);
        match known {
            Some(position) => self.requests[position] = request,
            None => self.requests.insert(0, request),
        }
    }

    /// The scene `distance` places on. The list is a ring.
    pub fn neighbour(&self, distance: isize) -> Request {
        let position = (self.position as isize + distance).rem_euclid(self.requests.len() as isize);
        self.requests[position as usize].clone()
    }
}
