// Takes a WebGL 2 program from source text to MSL, and prints what a runtime would bind.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bevel.h"

static const char vertex_source[] =
    "#version 300 es\n"
    "uniform mat4 transform;\n"
    "uniform vec2 scale;\n"
    "in vec4 position;\n"
    "out vec2 uv;\n"
    "void main() { uv = position.xy * scale; gl_Position = transform * position; }\n";

static const char fragment_source[] =
    "#version 300 es\n"
    "precision mediump float;\n"
    "uniform sampler2D image;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "void main() { color = texture(image, uv); }\n";

static void require(BevelStatus status, const char *log) {
    if (status != BEVEL_OK) {
        fputs(log, stderr);
        exit(EXIT_FAILURE);
    }
}

static void set(BevelOptions *options, const char *name, const char *value) {
    BevelStatus status = bevel_options_set(options, name, value);
    require(status, bevel_options_log(options));
}

static BevelShader *compile(const char *source, BevelStage stage, const BevelOptions *options) {
    BevelShader *shader = bevel_compile(source, strlen(source), stage, options);
    require(bevel_shader_status(shader), bevel_shader_log(shader));
    return shader;
}

// Prints the name and one number of each entry in a list.
static void print_list(const BevelReflection *reflection, const char *list, const char *field) {
    for (size_t i = 0; i < bevel_reflection_count(reflection, list); i++) {
        char path[128];
        snprintf(path, sizeof path, "%s/%zu/name", list, i);
        const char *name = bevel_reflection_string(reflection, path);
        snprintf(path, sizeof path, "%s/%zu/%s", list, i, field);
        printf("%s: %s %" PRId64 "\n", name, field, bevel_reflection_integer(reflection, path, -1));
    }
}

int main(void) {
    BevelOptions *options = bevel_options_new(NULL);
    set(options, "spec", "webgl2");
    set(options, "attrib", "position=2");

    BevelShader *vertex = compile(vertex_source, BEVEL_VERTEX, options);
    BevelShader *fragment = compile(fragment_source, BEVEL_FRAGMENT, options);
    const BevelShader *shaders[] = {vertex, fragment};
    BevelProgram *program = bevel_link(shaders, 2, options);
    require(bevel_program_status(program), bevel_program_log(program));
    bevel_shader_free(vertex);
    bevel_shader_free(fragment);
    print_list(bevel_program_reflection(program), "/attributes", "location");

    BevelTranslation *translation = bevel_translate(program, options);
    require(bevel_translation_status(translation), bevel_translation_log(translation));
    bevel_program_free(program);
    bevel_options_free(options);

    const BevelReflection *reflection = bevel_translation_reflection(translation);
    print_list(reflection, "/vertex/default_uniforms/members", "offset");
    print_list(reflection, "/fragment/textures", "texture_slot");

    // For each draw, pass this to setVertexBytes:length:atIndex: and its fragment counterpart.
    BevelDriverUniforms state = {.y_flip = -1, .render_height = 600, .depth_far = 1};
    printf("driver uniforms: %zu bytes at slot %" PRId64 "\n", sizeof state,
           bevel_reflection_integer(reflection, "/vertex/driver_uniforms/slot", -1));

    // Pass each text to newLibraryWithSource:options:error:.
    printf("\n%s", bevel_translation_msl(translation, BEVEL_VERTEX));
    printf("\n%s", bevel_translation_msl(translation, BEVEL_FRAGMENT));
    bevel_translation_free(translation);
    return EXIT_SUCCESS;
}
