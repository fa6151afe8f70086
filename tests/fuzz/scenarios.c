/* Scenarios, as `larch run` reads and plays them. */
#include "base/memory.h"
#include "cli/command.h"
#include "cli/scenario.h"
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A scenario may ask for hours of frames, which is no finding. */
enum { MOST_FRAMES = 2000 };

typedef struct trial {
    char path[32];
    bool loaded;
} trial;

static void read_and_play(void *argument) {
    trial *job = argument;
    findings found = {0};
    scenario script = {0};
    job->loaded = read_scenario(&found, job->path, &script);
    if (job->loaded == (found.error_count > 0)) abort();
    uint64_t frames = 0;
    for (size_t i = 0; i < arrlenu(script.ticks); i++) frames += script.ticks[i].frames;
    if (!job->loaded || !script.brain || frames > MOST_FRAMES) return;
    char *words[] = {(char *)script.brain->text,         "--scenario", job->path, "--format",
                     script.seed % 2 ? "jsonl" : "text", NULL};
    arguments given;
    if (**words == '/' && parse_arguments(&run_command, words, &given)) (void)run_command.run(&given);
}

bool fuzz_scenario(larch_bytes input) {
    trial job = {"/tmp/larch-scenario-XXXXXX"};
    int file = mkstemp(job.path);
    if (file < 0 || write(file, input.data, input.size) != (ssize_t)input.size || close(file) != 0) abort();
    larch_allocator allocator = larch_allocator_or_default((larch_allocator){0});
    if (!larch_work_run(&allocator, read_and_play, &job) || remove(job.path) != 0) abort();
    return job.loaded;
}
