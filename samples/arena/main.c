/* The arena as a program: its files, the terminal and the real-time clock. */
#define _DEFAULT_SOURCE
#include "arena.h"
#include "files.h"
#include "live.h"
#include "options.h"
#include "recording.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double seconds_between_drawings = 1.0 / 30, seconds_between_reloads = 0.25;

static volatile sig_atomic_t interrupted;

typedef struct output {
    const options *chosen;
    FILE *events;
    recording record;
    debugging debug;
    char notices[2048]; /* since the last reload; they are shown under the map, which would draw over them */
    bool under_map;
} output;

static bool fail(const char *path) {
    (void)fprintf(stderr, "arena: %s: %s\n", path, strerror(errno));
    return false;
}

static void show_diagnostic(void *context, const larch_diagnostic *problem) {
    output *out = context;
    larch_live_report(out->debug.live, problem);
    char line[16] = "";
    if (problem->line) (void)snprintf(line, sizeof line, ":%u", problem->line);
    const char *file = *problem->file ? problem->file : "arena";
    size_t used = strlen(out->notices);
    if (out->under_map)
        (void)snprintf(out->notices + used, sizeof out->notices - used, "%s%s: %s\n", file, line, problem->message);
    else
        (void)fprintf(stderr, "%s%s: %s\n", file, line, problem->message);
}

static void log_event(void *context, const event *e) {
    const output *out = context;
    if (out->events && (out->chosen->all_events || is_main_event(e))) write_event(out->events, e);
}

/* ---- Playing ---- */

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void wait_until(double moment) {
    double rest = moment - seconds_now();
    if (rest > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
}

static void draw(const arena *a, const output *out) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col)
        size = (struct winsize){.ws_row = 24, .ws_col = 80};
    int rows = size.ws_row;
    for (const char *c = out->notices; *c; c++) rows -= 2 * (*c == '\n'); /* they are long enough to wrap */
    arena_draw(a, stdout, size.ws_col, rows);
    (void)fputs(out->notices, stderr);
}

/* Returns how many seconds the debugger kept the game waiting. */
static double sit_out_pause(const output *out) {
    if (update_debugging(&out->debug)) return 0;
    double began = seconds_now();
    do wait_until(seconds_now() + 1.0 / FRAMES_A_SECOND);
    while (!interrupted && !update_debugging(&out->debug));
    return seconds_now() - began;
}

static void play(arena *a, output *out) {
    const options *chosen = out->chosen;
    double start = seconds_now(), next_drawing = start, next_reload = start;
    show_scene(&out->debug);
    if (chosen->draws) (void)fputs("\033[2J", stdout);
    out->under_map = chosen->draws;
    for (uint64_t frame = 1; frame <= chosen->frames && !interrupted; frame++) {
        arena_step(a);
        arena_record_frame(a, out->record.recorder);
        double now = seconds_now();
        if (now >= next_reload) {
            next_reload = now + seconds_between_reloads;
            if (arena_reload(a)) {
                out->notices[0] = 0;
                show_scene(&out->debug);
            }
            if (out->events) (void)fflush(out->events);
        }
        if (chosen->draws && (now >= next_drawing || frame == chosen->frames)) {
            next_drawing = now + seconds_between_drawings;
            draw(a, out);
        }
        start += sit_out_pause(out);
        if (chosen->speed) wait_until(start + (double)frame / (double)(chosen->speed * FRAMES_A_SECOND));
    }
    out->under_map = false;
}

/* ---- Files ---- */

static bool close_file(FILE *file, const char *path) {
    bool sound = !ferror(file);
    return ((file == stdout ? fflush(file) : fclose(file)) == 0 && sound) || fail(path);
}

static bool save(arena *a, const char *path) {
    larch_snapshot snapshot = {0};
    if (!arena_save(a, &snapshot)) return false;
    FILE *file = fopen(path, "wb");
    if (file) (void)fwrite(snapshot.bytes.data, 1, snapshot.bytes.size, file);
    bool saved = file ? close_file(file, path) : fail(path);
    larch_snapshot_free(&snapshot);
    return saved;
}

static arena *open_arena(output *out) {
    const options *chosen = out->chosen;
    larch_resolver disk = disk_files();
    arena_def def = {
        chosen->scene,       chosen->trees, chosen->seed, .save_name = chosen->resume, .report = show_diagnostic,
        .listen = log_event, .context = out};
    if (chosen->resume && !disk.open(disk.context, chosen->resume, &def.saved)) {
        fail(chosen->resume);
        return NULL;
    }
    arena *a = arena_open(&def);
    disk.close(disk.context, def.saved);
    if (a && chosen->restart) arena_restart(a);
    return a;
}

int main(int argc, char **argv) {
    options chosen = read_options(argc, argv, isatty(STDOUT_FILENO));
    output out = {&chosen};
    if (chosen.events) out.events = strcmp(chosen.events, "-") == 0 ? stdout : fopen(chosen.events, "w");
    if (chosen.events && !out.events) return fail(chosen.events), 1;

    arena *a = open_arena(&out);
    bool sound = a && start_recording(&out.record, chosen.record, arena_world(a), arena_recorder_def(a));
    FILE *for_people = out.events == stdout ? stderr : stdout;
    out.debug = (debugging){NULL, a, out.record.recorder};
    (void)signal(SIGINT, interrupt);
    if (sound && chosen.live) sound = start_debugging(&out.debug, chosen.port, for_people);
    if (sound) {
        play(a, &out);
        stop_debugging(&out.debug);
        arena_print_summary(a, for_people);
        sound = (!chosen.save || save(a, chosen.save)) && arena_fault_count(a) == 0;
    }
    if (!finish_recording(&out.record)) sound = false;
    arena_close(a);
    if (out.events && !close_file(out.events, chosen.events)) sound = false;
    return sound ? 0 : 1;
}
