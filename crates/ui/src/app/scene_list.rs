//! The scenes to page through: the user's own files, then the built-in ones. Each keeps the changes
//! that were made to it.

use scene::{Request, Scene};

pub struct SceneList {
    requests: Vec<Request>,
    position: usize,
}

impl SceneList {
    pub fn new(first: &Scene) -> Self {
        let requests = first.library().scene_names().into_iter().map(Request::new).collect();
        let mut list = SceneList { requests, position: 0 };
        list.choose(first.request().clone());
        list
    }

    pub fn all(&self) -> &[Request] {
        &self.requests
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
