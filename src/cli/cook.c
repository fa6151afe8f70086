#include "cli/command.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/saving.h"

enum { OUTPUT, CATALOG, TREE, UNTRACED, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [OUTPUT] = {"-o", "FILE", "the file to write"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above TREE)"},
    [TREE] = {"--tree", "NAME", "the main tree (default: the file's own)"},
    [UNTRACED] = {"--untraced", NULL, "leave out what recording needs: scripts' text and descriptions"},
};

static exit_status cook(const arguments *given) {
    const char *const *values = given->values;
    larch_load_def def = {given->operands[0], .tree = values[TREE], .untraced = values[UNTRACED] != NULL};
    if (!values[OUTPUT] || strcmp(true_path(values[OUTPUT]), true_path(def.path)) == 0) {
        usage_error(given->command, "'cook' needs -o with a file to write, other than the one that it reads");
        return STATUS_USAGE;
    }
    larch_library *library =
        open_library(values[CATALOG] ? values[CATALOG] : find_catalog(def.path), print_diagnostic, NULL);
    memory_stream *cooked = open_memory_stream();
    if (!library || !larch_cook(library, &def, write_to_stream, cooked->stream)) return STATUS_FAILED;
    return save_bytes(values[OUTPUT], finish_memory_stream(cooked)) ? STATUS_DONE : STATUS_FAILED;
}

const command cook_command = {
    .name = "cook",
    .operand = "TREE",
    .summary = "compile a brain for a game that links only the runtime",
    .details = "Compiles TREE, a file of any format, with all that it includes. The game loads the\n"
               "result with larch_load_cooked, which needs neither libxml2 nor cJSON.\n\n"
               "A cooked file serves every platform, but only the version of Larch that made it.\n"
               "Make it in your build, and keep the trees as the source.",
    .options = options,
    .run = cook,
};
