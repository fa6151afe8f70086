#define _DEFAULT_SOURCE
#include "sample.h"

#include "diagnostics.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void show_help(const sample_def *def) {
    (void)printf("Usage: %s [OPTION]...\n\n%s\n"
                 "  --seed S        one seed always gives the same game (default 1)\n"
                 "  --events FILE   write events as JSON Lines; - is standard output\n" RECORDING_HELP
                 "  --trees FOLDER  read brains and tables from FOLDER/%s (default trees)\n"
                 "  --no-animation  in a terminal, draw only the last position\n"
                 "%s"
                 "  --catalog       print the game's larch.json, and do not play\n"
                 "  --help          show this help\n\n"
                 "Exit status: 0 done, 1 a bad file or a fault in a tree, 2 wrong usage.\n",
                 def->name, def->about, def->name, def->own_help ? def->own_help : "");
    exit(0);
}

static _Noreturn void print_catalog(const sample_def *def) {
    larch_library *library = larch_library_create(&(larch_library_def){.report = print_diagnostic});
    bool written = library && def->define_catalog(library) && larch_write_catalog(library, write_to_file, stdout);
    larch_library_destroy(library);
    if (fflush(stdout) == 0 && !ferror(stdout)) exit(written ? 0 : 1);
    (void)fprintf(stderr, "%s: cannot write the catalog: %s\n", def->name, strerror(errno));
    exit(1);
}

static void read_option(const sample_def *def, arguments *args, sample *s) {
    if (read_recording_option(args, &s->record)) return;
    if (argument_is(args, "--help") || argument_is(args, "-h"))
        show_help(def);
    else if (argument_is(args, "--catalog"))
        print_catalog(def);
    else if (argument_is(args, "--seed"))
        s->seed = number_after(args, UINT64_MAX);
    else if (argument_is(args, "--events"))
        s->events_path = text_after(args);
    else if (argument_is(args, "--trees"))
        s->trees = text_after(args);
    else if (argument_is(args, "--no-animation"))
        s->animates = false;
    else if (!def->read_own_option || !def->read_own_option(args, def->context))
        refuse_argument(args, *args->at, "is no option");
}

static int fail_to_write_events(const sample *s) {
    (void)fprintf(stderr, "%s: %s: %s\n", s->name, s->events_path, strerror(errno));
    return 1;
}

sample sample_start(const sample_def *def, int argc, char **argv) {
    sample s = {def->name, .seed = 1, .trees = stock_trees, .screen = stdout, .animates = isatty(STDOUT_FILENO)};
    arguments args = {def->name, argv + 1};
    for (; args.at < argv + argc; args.at++) read_option(def, &args, &s);
    check_recording_options(&args, &s.record);
    if (!s.events_path) return s;
    if (strcmp(s.events_path, "-") == 0) {
        s.events = stdout;
        s.screen = stderr;
        s.animates = false;
    } else {
        s.events = fopen(s.events_path, "w");
        if (!s.events) exit(fail_to_write_events(&s));
    }
    return s;
}

void sample_next_picture(const sample *s, int pause_ms) {
    (void)fflush(s->screen);
    nanosleep(&(struct timespec){pause_ms / 1000, pause_ms % 1000 * 1000000L}, NULL);
    (void)fputs("\033[H\033[2J", s->screen);
}

int sample_finish(const sample *s, bool sound) {
    if (s->events) {
        bool written = !ferror(s->events);
        if ((s->events == stdout ? fflush(s->events) : fclose(s->events)) != 0 || !written)
            return fail_to_write_events(s);
    }
    return sound ? 0 : 1;
}
