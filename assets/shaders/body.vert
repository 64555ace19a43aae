uniform mat4 to_clip;

in vec3 position;
in vec3 normal;
// Column, row, and the level that picks a colour.
in vec3 grid;

out vec3 surface_position;
out vec3 surface_normal;
out vec3 surface_grid;

void main() {
    surface_position = position;
    surface_normal = normal;
    surface_grid = grid;
    gl_Position = to_clip * vec4(position, 1.0);
}
