uniform mat4 to_clip;
// Clip-space units in one pixel.
uniform vec2 pixel;
uniform float pixels_per_point;

in vec4 start_and_width;
in vec3 end;
in vec4 rgba;

// Distance from the middle in pixels, times w, and w: dividing undoes the perspective.
out vec2 across;
flat out float half_width;
flat out vec4 ink;

// Moves an end that lies behind the camera up to the near plane.
vec4 in_front(vec4 own, vec4 other) {
    float depth = own.z + own.w, other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(own, other, depth / (depth - other_depth)) : own;
}

void main() {
    vec4 first = to_clip * vec4(start_and_width.xyz, 1.0);
    vec4 second = to_clip * vec4(end, 1.0);
    vec4 a = in_front(first, second), b = in_front(second, first);
    vec2 direction = normalize((b.xy / b.w - a.xy / a.w) / pixel + vec2(1e-9, 0.0));

    half_width = 0.5 * start_and_width.w * pixels_per_point;
    ink = rgba;
    float side = (float(gl_VertexID & 1) * 2.0 - 1.0) * (half_width + 0.5);
    gl_Position = (gl_VertexID & 2) == 0 ? a : b;
    gl_Position.xy += vec2(-direction.y, direction.x) * side * pixel * gl_Position.w;
    across = vec2(side, 1.0) * gl_Position.w;
}
