uniform sampler2D image;

in vec2 uv;
flat in vec3 light;

layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texture(image, uv);
    float inside = step(max(uv.x, uv.y), 1.0);
    colour = vec4(texel.rgb * texel.a * inside * light, 0.0);
}
