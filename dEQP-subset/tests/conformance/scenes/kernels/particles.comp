// Moves particles under attractors, bounces them off a floor, and counts those that it respawns.
layout(local_size_x = 32) in;

struct Particle {
    vec3 position;
    float life;
    vec3 velocity;
    bool bounced;
    vec2 spin;
    uint seed;
};

struct Attractor {
    vec3 center;
    float strength;
};

layout(std430, binding = 0) buffer Particles { Particle particles[]; };
layout(std140) uniform World {
    vec3 gravity;
    float drag;
    layout(row_major) mat4x3 emitter;
    Attractor attractors[3];
};
layout(binding = 0) uniform atomic_uint respawned;
uniform float step_time;

float random(inout uint seed) {
    seed = seed * 1664525u + 1013904223u;
    return float(seed >> 8) / 16777216.0;
}

vec3 pull(Attractor attractor, vec3 position) {
    vec3 away = attractor.center - position;
    return attractor.strength * away * inversesqrt(dot(away, away) + 0.1);
}

void bounce(inout vec3 position, inout vec3 velocity, out bool bounced) {
    bounced = position.y < 0.0;
    if (bounced) {
        position.y = -position.y;
        velocity = reflect(velocity, vec3(0, 1, 0));
    }
}

void main() {
    int own = int(gl_GlobalInvocationID.x);
    if (own >= particles.length()) return;

    Particle particle = particles[own];
    if ((particle.life -= step_time) < 0.0) {
        atomicCounterIncrement(respawned);
        vec3 jitter = vec3(random(particle.seed), random(particle.seed), random(particle.seed));
        particle = Particle(emitter * vec4(jitter, 1), 2.0, emitter[1], false, particle.spin.yx, particle.seed >> 9);
    }
    vec3 force = gravity - abs(drag) * particle.velocity;
    for (int i = 0; i < attractors.length(); i++) force += pull(attractors[i], particle.position);
    particle.velocity += force * step_time;
    particles[own] = particle;

    particles[own].position += particles[own].velocity * step_time;
    bounce(particles[own].position, particles[own].velocity, particles[own].bounced);
    particles[own].spin *= mat2(0.8, 0.6, -0.6, 0.8);
}
