// The paper fold, with a horizontal crease: one strip of eight vertices, and a shadow.
//
//     0 . 2 . 4     The top edge stays and the bottom edge rises. Nothing moves in depth:
//     1 . . . 6     1 and 6, the ends of the crease, slide inwards, which fakes it.
//     3 . 5 . 7

struct Uniforms {
    // Left, top, right and bottom of the flat sheet, in clip space.
    place: vec4f,
    // 0 is flat, 1 folded shut.
    amount: f32,
    // Where the crease is, from 0 at the top to 1.
    center: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var paper: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Vertex {
    let c = uniforms.center;
    let strip = array(
        vec2f(0, 0), vec2f(0, c), vec2f(0.5, 0), vec2f(0, 1),
        vec2f(1, 0), vec2f(0.5, 1), vec2f(1, c), vec2f(1, 1),
    );
    let uv = strip[index];
    // Any further, and two of the triangles would turn over.
    let slide = uniforms.amount * min(c, 1 - c) / 2;
    let inwards = select(0.0, slide, index == 1) - select(0.0, slide, index == 6);
    let folded = vec2f(uv.x + inwards, uv.y * (1 - uniforms.amount));
    return Vertex(vec4f(mix(uniforms.place.xy, uniforms.place.zw, folded), 0, 1), uv);
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    let texel = textureSample(paper, bilinear, in.uv);
    let c = uniforms.center;
    let distance = select(1.0, min(abs(in.uv.y - c) / c, 1), c > 0);
    return vec4f(texel.rgb * (1 - uniforms.amount * (1 - distance)), texel.a);
}
