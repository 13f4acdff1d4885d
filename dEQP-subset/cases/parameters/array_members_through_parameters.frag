#version 300 es
// Arrays in structs can be indexed and assigned through in, out and inout parameters.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Stack { float items[3]; int size; };
void reset(out Stack stack) { stack = Stack(float[](0.0, 0.0, 0.0), 0); }
void push(inout Stack stack, float item) { stack.items[stack.size++] = item; }
float top(const in Stack stack) { return stack.items[stack.size - 1]; }

void main() {
    Stack stacks[2];
    int i = 1 + int(zero);
    reset(stacks[i]);
    push(stacks[i], 4.0);
    push(stacks[i], top(stacks[i]) + 1.0);
    bool ok = stacks[1] == Stack(float[](4.0, 5.0, 0.0), 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
