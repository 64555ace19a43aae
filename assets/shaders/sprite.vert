uniform mat4 to_clip;
// Clip-space units in one interface point, and in one unit of length at depth 1.
uniform vec2 point;
uniform vec2 unit;
// Bounds of the half size in points; negative for sprites that face the origin.
uniform vec2 size_bounds;
uniform float gain;
// 1 for a square; 2 for one triangle that encloses it.
uniform float reach;

in vec4 centre_and_size;
in vec4 light_and_rotation;

out vec2 uv;
flat out vec3 light;

void main() {
    vec2 corner = reach * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    uv = corner;
    light = light_and_rotation.rgb * gain;

    float cosine = cos(light_and_rotation.w), sine = sin(light_and_rotation.w);
    vec2 offset = mat2(cosine, sine, -sine, cosine) * (corner * 2.0 - 1.0);
    vec3 centre = centre_and_size.xyz;
    float half_size = centre_and_size.w;

    if (size_bounds.x < 0.0) {
        vec3 outward = normalize(centre);
        vec3 across = normalize(abs(outward.y) < 0.99999 ? cross(outward, vec3(0, 1, 0)) : vec3(1, 0, 0));
        vec3 along = cross(across, outward);
        gl_Position = to_clip * vec4(centre + half_size * (offset.x * across + offset.y * along), 1.0);
    } else {
        gl_Position = to_clip * vec4(centre, 1.0);
        float points = clamp(abs(half_size) * unit.y / (gl_Position.w * point.y), size_bounds.x, size_bounds.y);
        gl_Position.xy += offset * points * point * gl_Position.w;
    }
}
