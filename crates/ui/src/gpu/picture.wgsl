// Scales the machine's picture sharply. A screen pixel inside one of the picture's pixels gets its
// exact colour, and one that straddles two gets a mix by area, so that all look equally wide.

struct Uniforms {
    // Left, top, right and bottom in clip space.
    place: vec4f,
    // The size of that place in screen pixels.
    size: vec2f,
    // How many the monitor look draws, or 0 for plain pixels.
    scan_lines: f32,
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
    let sharp = textureSample(picture, bilinear, sharpened / texels).bgr;
    let soft = textureSample(picture, bilinear, vec2f(in.uv.x, sharpened.y / texels.y)).bgr;
    return vec4f(select(sharp, on_monitor(mix(sharp, soft, 0.7), in.uv), uniforms.scan_lines > 0), 1);
}

// The beam leaves a gap between lines, which a bright colour partly fills, and the corners dim.
fn on_monitor(colour: vec3f, uv: vec2f) -> vec3f {
    // A VGA's 400 lines need 800 pixels. With fewer, pairs of lines share a gap.
    let is_roomy = uniforms.size.y >= 2 * uniforms.scan_lines;
    let lines = uniforms.scan_lines / select(2.0, 1.0, is_roomy || uniforms.scan_lines < 320);
    // Half a screen pixel on, or at two pixels a line both would get the same light.
    let gap = 0.5 + 0.5 * cos(6.2831853 * (uv.y + 0.5 / uniforms.size.y) * lines);
    // Gaps that fall between screen pixels would beat against them, so they fade out.
    let contrast = smoothstep(1.2, 2.0, uniforms.size.y / lines);
    let depth = contrast * mix(vec3f(0.65), vec3f(0.4), colour);
    let corner = length(pow(abs(2 * uv - 1), vec2f(3)));
    return colour * (1 - depth * gap) * (1 + 0.35 * depth) * (1 - 0.14 * corner * corner);
}
