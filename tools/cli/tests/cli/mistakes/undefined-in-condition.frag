precision mediump float;
#if USE_FOG
uniform vec3 fog;
#endif
void main() {}
