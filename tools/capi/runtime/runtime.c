// Uses the library as a runtime would, for the benchmark and for comparing two builds.
//
//     runtime print|steps|alone|nothing JOBS
//
// JOBS is a file of names and values, each ending in a NUL. The names are those of options and
// limits, and `vertex`, `geometry`, `fragment` or `compute` for a source. `end` translates what
// came before.

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <bevel.h>

static const struct {
    const char *name;
    BevelStage stage;
} STAGES[] = {{"vertex", BEVEL_VERTEX}, {"geometry", BEVEL_GEOMETRY}, {"fragment", BEVEL_FRAGMENT},
              {"compute", BEVEL_COMPUTE}};
enum { STAGE_COUNT = sizeof STAGES / sizeof *STAGES };

typedef struct {
    const char *text;
    size_t length;
} Source;

static bool prints, has_failed;
// What is read goes here if it is not printed, so that the compiler keeps each read.
static uint64_t sum;

static void number(int64_t value) {
    if (prints) {
        printf("%" PRId64 " ", value);
    }
    sum += (uint64_t)value;
}

static void text(const char *value) {
    if (prints) {
        puts(value != NULL ? value : "null");
    }
    sum += value != NULL ? strlen(value) : 0;
}

#include "walk.h"

static bool succeeded(BevelStatus status, const char *log) {
    number(status);
    text(log);
    has_failed |= status != BEVEL_OK;
    return status == BEVEL_OK;
}

static void read_and_free(BevelTranslation *translation) {
    if (succeeded(bevel_translation_status(translation), bevel_translation_log(translation))) {
        for (size_t i = 0; i < STAGE_COUNT; i++) {
            text(bevel_translation_msl(translation, STAGES[i].stage));
        }
        walk_BevelReflection(bevel_translation_reflection(translation));
    }
    bevel_translation_free(translation);
}

// GL's steps. The program answers GL's queries, and its translation says what to bind.
static void take_steps(const Source *sources, const BevelOptions *options) {
    BevelShader *shaders[STAGE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        if (sources[i].text != NULL) {
            BevelShader *shader = bevel_compile(sources[i].text, sources[i].length, STAGES[i].stage, options);
            succeeded(bevel_shader_status(shader), bevel_shader_log(shader));
            shaders[count++] = shader;
        }
    }
    BevelProgram *program = bevel_link((const BevelShader *const *)shaders, count, options);
    if (succeeded(bevel_program_status(program), bevel_program_log(program))) {
        walk_BevelReflection(bevel_program_reflection(program));
        read_and_free(bevel_translate(program, options));
    }
    bevel_program_free(program);
    while (count > 0) {
        bevel_shader_free(shaders[--count]);
    }
}

static void translate_alone(const Source *sources, const BevelOptions *options) {
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        if (sources[i].text != NULL) {
            read_and_free(bevel_translate_source(sources[i].text, sources[i].length, STAGES[i].stage, options));
        }
    }
}

static char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    // The two NULs after it end a pair that was cut short.
    char *bytes = size >= 0 ? calloc((size_t)size + 2, 1) : NULL;
    if (bytes == NULL) {
        perror(path);
        exit(2);
    }
    rewind(file);
    *length = fread(bytes, 1, (size_t)size, file);
    fclose(file);
    return bytes;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: runtime print|steps|alone|nothing JOBS\n", stderr);
        return 2;
    }
    prints = strcmp(argv[1], "print") == 0;
    bool is_alone = strcmp(argv[1], "alone") == 0;
    size_t length;
    char *jobs = read_file(argv[2], &length);
    const char *next = strcmp(argv[1], "nothing") == 0 ? jobs + length : jobs;

    Source sources[STAGE_COUNT] = {{0}};
    BevelOptions *options = bevel_options_new(NULL);
    while (next < jobs + length) {
        const char *name = next, *value = name + strlen(name) + 1;
        size_t stage = 0, value_length = strlen(value);
        next = value + value_length + 1;
        while (stage < STAGE_COUNT && strcmp(name, STAGES[stage].name) != 0) {
            stage++;
        }
        if (stage < STAGE_COUNT) {
            sources[stage] = (Source){value, value_length};
        } else if (strcmp(name, "end") == 0) {
            text(value);
            (is_alone ? translate_alone : take_steps)(sources, options);
            memset(sources, 0, sizeof sources);
            bevel_options_free(options);
            options = bevel_options_new(NULL);
        } else if ((isupper((unsigned char)*name) ? bevel_options_set_limit(options, name, atoi(value))
                                                  : bevel_options_set(options, name, value)) != BEVEL_OK) {
            succeeded(BEVEL_INVALID_ARGUMENT, bevel_options_log(options));
        }
    }
    bevel_options_free(options);
    free(jobs);
    printf("%" PRIu64 "\n", sum);
    return has_failed && !prints;
}
