#version 310 es
layout(local_size_x = 8) in;
struct Particle { vec3 position; float age; };
layout(std430, binding = 0) buffer Swarm {
    layout(row_major) mat2x3 basis;
    Particle particles[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    particles[i] = Particle(basis[0], float(particles.length()));
    particles[0].position.zx *= 2.0;
    basis[1] = vec3(1.0);
}
