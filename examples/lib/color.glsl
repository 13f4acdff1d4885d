#pragma once

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 toDisplay(vec3 linear) {
    return pow(linear, vec3(1.0 / 2.2));
}
