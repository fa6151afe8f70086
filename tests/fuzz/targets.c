#include "fuzz/targets.h"

target_fn *find_target(const char *name) {
    /* A file's format is known by its content, so the readers differ only in their seeds and dictionaries. */
    static const struct {
        const char *name;
        target_fn *run;
    } targets[] = {{"cooked", fuzz_cooked},   {"snapshot", fuzz_snapshot}, {"recording", fuzz_recording},
                   {"groot", fuzz_brain},     {"classic", fuzz_brain},     {"workspace", fuzz_brain},
                   {"brain", fuzz_brain},     {"catalog", fuzz_catalog},   {"script", fuzz_script},
                   {"formula", fuzz_formula}, {"scenario", fuzz_scenario}};
    for (size_t i = 0; i < COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0) return targets[i].run;
    return NULL;
}
