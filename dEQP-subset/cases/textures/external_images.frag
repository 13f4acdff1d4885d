// An external image is a 2D texture.
// mesa: the harness has no EGL image to bind
#extension GL_OES_EGL_image_external : require
precision highp float;
uniform float zero;

uniform highp samplerExternalOES video;

void main() {
    bool ok = texture2D(video, vec2(0.6, 0.3 + zero)).xy == vec2(2, 1)
        && texture2DProj(video, vec4(0.6, 1.6, 9, 2)).xy == vec2(1, 3);
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
