//! Hidden faces, removed before the blitter sees them.
//!
//! Painting faces one over another would cost a stencil, a fill and a blit for each plane of
//! each face. It is far cheaper to find the pieces of edge at which the visible colour changes,
//! draw only those, and fill each plane once.

use std::ops::Range;

use super::{Edge, Point, outline};

/// A flat-coloured polygon.
#[derive(Clone, Debug)]
pub struct Face {
    /// Its outline, and that of any hole in it.
    pub outlines: Vec<Vec<Point>>,
    pub colour: u8,
}

/// An edge, and the faces that it bounds, a bit each.
struct Border {
    edge: Edge,
    faces: u64,
    /// Its latest piece in the result.
    piece: Option<usize>,
}

/// The edges that show in `rows` when each of up to 64 `faces` covers those after it.
pub fn visible_edges(faces: &[Face], rows: Range<i64>) -> Vec<Edge> {
    let mut borders = borders(faces);
    let mut pieces: Vec<Edge> = Vec::new();
    let mut crossings = Vec::new();
    for row in rows {
        crossings.clear();
        for (index, Border { edge, .. }) in borders.iter().enumerate() {
            if edge.rows.contains(&row) {
                let (numerator, denominator) = edge.crossing(row);
                crossings.push((numerator as f64 / denominator as f64, index));
            }
        }
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));

        // Walk along the row, in and out of faces. The lowest bit is the one in front.
        let (mut inside, mut colour) = (0u64, 0);
        for &(_, index) in &crossings {
            let border = &mut borders[index];
            inside ^= border.faces;
            let next = faces.get(inside.trailing_zeros() as usize).map_or(0, |face| face.colour);
            let planes = colour ^ next;
            colour = next;
            match border.piece.map(|piece| &mut pieces[piece]) {
                _ if planes == 0 => {}
                Some(piece) if piece.rows.end == row && piece.planes == planes => {
                    piece.rows.end += 1;
                }
                _ => {
                    border.piece = Some(pieces.len());
                    pieces.push(Edge { rows: row..row + 1, planes, ..border.edge });
                }
            }
        }
    }
    pieces
}

/// Every edge once, however many faces share it.
fn borders(faces: &[Face]) -> Vec<Border> {
    assert!(faces.len() <= 64, "a face is a bit in a u64");
    let mut borders: Vec<Border> = Vec::new();
    for (number, face) in faces.iter().enumerate() {
        for edge in face.outlines.iter().flat_map(|corners| outline(corners, 0)) {
            match borders.iter_mut().find(|border| border.edge == edge) {
                Some(border) => border.faces ^= 1 << number,
                None => borders.push(Border { edge, faces: 1 << number, piece: None }),
            }
        }
    }
    borders
}
