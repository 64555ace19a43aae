// LIGHT, HAZE and SOLID say which layers exist; PHOTO chooses the tone.
uniform sampler2D light;
uniform sampler2D haze;
uniform sampler2D solid;
uniform float exposure;
// The part of the whole picture being drawn: its corner and its size, from 0 to 1.
uniform vec4 window;

in vec2 uv;

layout(location = 0) out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
#ifdef LIGHT
    sum += textureLod(light, uv, 0.0).rgb;
#endif
#ifdef HAZE
    sum += textureLod(haze, uv, 0.0).rgb;
#endif

#ifdef PHOTO
    vec2 from_middle = window.xy + uv * window.zw - 0.5;
    vec3 backdrop = mix(vec3(0.035, 0.043, 0.078), vec3(0.008, 0.010, 0.022), 2.0 * dot(from_middle, from_middle));
    // A little noise hides the steps of so gentle a gradient.
    backdrop += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    sum = backdrop + (1.0 - backdrop) * (1.0 - exp(-sum * exposure));
#endif

#ifdef SOLID
    vec4 front = textureLod(solid, uv, 0.0);
    sum = front.rgb + sum * (1.0 - front.a);
#endif
    colour = vec4(sum, 1.0);
}
