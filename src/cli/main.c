#include "base/memory.h"
#include "cli/command.h"

#include <errno.h>
#include <stdio.h>

const command *const all_commands[] = {&run_command,        &check_command,
                                       &explain_command,    &test_command,
                                       &diff_command,       &view_command,
                                       &convert_command,    &cook_command,
                                       &palette_command,    &schema_command,
                                       &nodes_command,      &manual_command,
                                       &completion_command, NULL};

const char program_summary[] = "Works on a game's behaviour trees without the game.";
const char exit_status_summary[] = "0 done, 1 the input has errors or a test failed, 2 wrong usage.";

static void print_help(void) {
    printf("Usage: larch COMMAND [ARGUMENT]...\n\n%s\n\nCommands:\n", program_summary);
    for (const command *const *each = all_commands; *each; each++)
        printf("  %-12s%s\n", (*each)->name, (*each)->summary);
    printf("  help        show how to use a command: larch help COMMAND\n\n"
           "Options:\n"
           "  --help      show this help\n"
           "  --version   show the version\n\n"
           "Exit status: %s\n",
           exit_status_summary);
}

/* Null after a usage error. */
static const command *find_command(const char *name) {
    for (const command *const *each = all_commands; *each; each++)
        if (strcmp((*each)->name, name) == 0) return *each;
    usage_error(NULL, "unknown %s '%s'", *name == '-' ? "option" : "command", name);
    return NULL;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static exit_status help(const char *topic) {
    if (!topic || asks_for_help(topic)) {
        print_help();
        return STATUS_DONE;
    }
    const command *chosen = find_command(topic);
    if (!chosen) return STATUS_USAGE;
    print_command_help(chosen);
    return STATUS_DONE;
}

static exit_status dispatch(char **words) {
    if (!*words) {
        usage_error(NULL, "expected a command, as in 'larch run tree.xml'");
        return STATUS_USAGE;
    }
    if (asks_for_help(words[0])) return help(words[1]);
    if (strcmp(words[0], "--version") == 0) {
        printf("larch " LARCH_VERSION "\n");
        return STATUS_DONE;
    }
    const command *chosen = find_command(words[0]);
    arguments given;
    if (!chosen || !parse_arguments(chosen, words + 1, &given)) return STATUS_USAGE;
    return given.wants_help ? help(chosen->name) : chosen->run(&given);
}

typedef struct invocation {
    char **words;
    exit_status status;
} invocation;

static void invoke(void *argument) {
    invocation *call = argument;
    call->status = dispatch(call->words);
}

int main(int argc, char **argv) {
    invocation call = {.words = argv + (argc > 0)};
    larch_allocator allocator = larch_allocator_or_default((larch_allocator){0});
    if (!larch_work_run(&allocator, invoke, &call)) {
        (void)fputs("larch: error: out of memory\n", stderr);
        return STATUS_FAILED;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "larch: error: cannot write the output: %s\n", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)call.status;
}
