#version 310 es
// Moves particles under gravity, and bounces them off the ground.
layout(local_size_x = 64) in;

struct Particle {
    vec3 position;
    vec3 velocity;
};
layout(std430, binding = 0) buffer Particles {
    Particle particles[];
};
uniform float timeStep;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(particles.length())) return;

    Particle particle = particles[index];
    particle.velocity.y -= 9.81 * timeStep;
    particle.position += particle.velocity * timeStep;
    if (particle.position.y < 0.0) particle.velocity.y = abs(particle.velocity.y) * 0.8;
    particles[index] = particle;
}
