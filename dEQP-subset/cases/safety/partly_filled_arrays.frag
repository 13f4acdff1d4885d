#version 310 es
// An array is zero wherever the shader has not written it, however nearly it is filled.
// mesa: OpenGL ES leaves these values undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Pair { int a[2]; int b; };
int late[4], unset;
int peek() { return late[3]; }
void most(out int a[3]) { a[0] = 1; a[2] = 1; }
void leave(out int a[2]) { a[0] = 1; if (zero == 0.0) return; a[1] = 1; }

void main() {
    int k = int(zero);
    int short_loop[4], strided[4], broken[4], skipped[4], one_arm[2], early[2], grid[2][2];
    for (int i = 0; i < 3; i++) short_loop[i] = 1;
    for (int i = 0; i < 4; i += 2) strided[i] = 1;
    for (int i = 0; i < 4; i++) { if (i > k) break; broken[i] = 1; }
    for (int i = 0; i < 4; i++) { if (i > k) continue; skipped[i] = 1; }
    for (int i = 0; i < 2; i++) if (i == k) one_arm[i] = 1; else one_arm[0] = 1;
    for (int i = 0; i < 2; i++) early[i] = early[1 - i] + 1;
    for (int i = 0; i < 2; i++) grid[i][i] = 1;
    ivec2 lanes[2];
    for (int i = 0; i < 2; i++) lanes[i].x = 1;
    Pair pair;
    pair.a = int[](1, 1);
    int moved[2], three[3], two[2];
    moved[k] = 1;
    moved[0] = 1;
    for (int i = 0; i < 4; i++) late[i] = peek();
    most(three);
    leave(two);
    int sum = short_loop[k + 3] + strided[k + 1] + broken[k + 1] + skipped[k + 1] + one_arm[k + 1] + grid[k][k + 1];
    sum += lanes[k].y + pair.b + moved[k + 1] + late[k] + three[k + 1] + two[k + 1] + unset;
    bool ok = sum == 0 && early == int[](1, 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
