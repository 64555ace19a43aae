// Above 0 where lines are added to the stars' light and must come through its tone curve unchanged.
uniform float exposure;

in vec2 across;
flat in float half_width;
flat in vec4 ink;

layout(location = 0) out vec4 colour;

void main() {
    float cover = ink.a * clamp(half_width + 0.5 - abs(across.x / across.y), 0.0, 1.0);
    vec3 shown = ink.rgb * cover;
    colour = vec4(exposure > 0.0 ? min(shown / (1.0 - 0.6 * shown), 4.0) / exposure : shown, cover);
}
