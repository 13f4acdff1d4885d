precision mediump float;
uniform sampler2D sheet;
in vec2 uv;
out vec4 color;
void main() {
    color = texture(sheet, uv);
}
