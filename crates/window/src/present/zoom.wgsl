// Covers the viewport with the frame, each pixel taking the texel that its centre falls in.

@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn pixel(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(uv * vec2<f32>(textureDimensions(frame)));
    return vec4(textureLoad(frame, texel, 0).rgb, 1.0);
}
