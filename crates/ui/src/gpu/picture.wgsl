// Scales the machine's picture sharply. A screen pixel inside one of the picture's pixels gets its
// exact colour, and one that straddles two gets a mix by area, so that all look equally wide.

struct Uniforms {
    // Left, top, right and bottom in clip space.
    place: vec4f,
    // The size of that place in screen pixels.
    size: vec2f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Vertex {
    let uv = vec2f(f32(index & 1), f32(index >> 1));
    return Vertex(vec4f(mix(uniforms.place.xy, uniforms.place.zw, uv), 0, 1), uv);
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    let texels = vec2f(textureDimensions(picture));
    let zoom = max(uniforms.size / texels, vec2f(1));
    let at = in.uv * texels;
    let edge = round(at);
    let sharpened = edge + clamp((at - edge) * zoom, vec2f(-0.5), vec2f(0.5));
    return vec4f(textureSample(picture, bilinear, sharpened / texels).rgb, 1);
}
