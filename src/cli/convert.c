/* The commands that write for an editor: `convert` and `palette`. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/saving.h"
#include "formats/json/shape.h"

#include <sys/stat.h>

enum { TO, OUTPUT, CATALOG, INFER_NODES, OPTION_COUNT };

static const char *const format_names[] = {[LARCH_FORMAT_LARCH] = "larch",
                                           [LARCH_FORMAT_GROOT] = "groot",
                                           [LARCH_FORMAT_BEHAVIOR3] = "behavior3",
                                           [LARCH_FORMAT_B3_WORKSPACE] = "b3-workspace",
                                           NULL};

_Static_assert(LARCH_FORMAT_LARCH == 0, "the editors' formats are those after the first");

static bool read_format(const arguments *given, bool takes_larch, larch_format *format) {
    const char *name = given->values[TO];
    const char *expected = takes_larch ? "groot, behavior3, b3-workspace or larch" : "groot, behavior3 or b3-workspace";
    if (!name) return usage_error(given->command, "'%s' needs --to with %s", given->command->name, expected);
    int index = larch_word_index(format_names, name);
    if (index < 0 || (index == LARCH_FORMAT_LARCH && !takes_larch))
        return usage_error(given->command, "--to is '%s'; expected %s", name, expected);
    *format = (larch_format)index;
    return true;
}

/* ---- convert ---- */

/* /dev/stdout is one even while it leads to a file. */
static bool is_stream(const char *path) {
    struct stat found;
    return strcmp(folder_of(path), "/dev/") == 0 ||
           (stat(path, &found) == 0 && !S_ISREG(found.st_mode) && !S_ISDIR(found.st_mode));
}

static bool save_conversion(void *context, const larch_text_file *files, size_t count) {
    (void)context;
    if (count > 1 && is_stream(files[0].path)) {
        print_line(
            stderr,
            "larch: error: this conversion makes %zu files, which cannot go beside '%s'; give -o a file in a folder",
            count, files[0].path);
        return false;
    }
    return save_files(files, count);
}

static exit_status convert(const arguments *given) {
    const char *const *values = given->values;
    larch_convert_def def = {.source.path = given->operands[0], .path = values[OUTPUT], .save = save_conversion};
    if (!read_format(given, true, &def.format)) return STATUS_USAGE;
    if (!def.path) {
        usage_error(given->command, "'convert' needs -o with the file to write");
        return STATUS_USAGE;
    }
    const char *catalog_path = values[CATALOG] ? values[CATALOG] : find_catalog(def.source.path);
    def.source.infer_nodes = values[INFER_NODES] || !catalog_path;
    if (values[INFER_NODES]) def.source.neighbours = list_neighbours(def.source.path);
    const larch_library *library = open_library(catalog_path, print_diagnostic, NULL);
    return library && larch_convert_file(library, &def) ? STATUS_DONE : STATUS_FAILED;
}

static const option convert_options[OPTION_COUNT + 1] = {
    [TO] = {"--to", "FORMAT", "groot, behavior3, b3-workspace or larch", format_names},
    [OUTPUT] = {"-o", "FILE", "the file to write; any other files go beside it"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above TREE)"},
    [INFER_NODES] = {"--infer-nodes", NULL, "take undeclared nodes on trust, and find subtrees in files nearby"},
};

const command convert_command = {
    .name = "convert",
    .operand = "TREE",
    .summary = "write a tree for another editor",
    .details = "Checks TREE, a file of any format, and writes it whole, with its subtrees and its\n"
               "palette. Without a catalog, undeclared nodes are declared from their uses.\n\n"
               "What the format cannot hold is a warning, or an error if the tree would run\n"
               "differently. After an error no file is written or changed.\n\n"
               "Groot2 and classic Behavior3 files hold no keys, defaults or timing. Those go into\n"
               "NAME.brain.json beside the file, which includes it and is what the game loads.",
    .options = convert_options,
    .run = convert,
};

/* ---- palette ---- */

typedef struct destination {
    const char *path;
    bool written;
} destination;

/* A palette comes in one piece. */
static void save_palette(void *context, const char *text, size_t size) {
    destination *output = context;
    output->written = save_or_print(output->path, larch_work_text(text, size));
}

static exit_status palette(const arguments *given) {
    larch_format format = LARCH_FORMAT_GROOT;
    if (!read_format(given, false, &format)) return STATUS_USAGE;
    const char *catalog_path = given->values[CATALOG] ? given->values[CATALOG] : find_catalog("");
    const larch_library *library = open_library(catalog_path, print_diagnostic, NULL);
    destination output = {given->values[OUTPUT]};
    return library && larch_write_palette(library, format, save_palette, &output) && output.written ? STATUS_DONE
                                                                                                    : STATUS_FAILED;
}

static const option palette_options[OPTION_COUNT] = {
    [TO] = {"--to", "FORMAT", "groot, behavior3 or b3-workspace", format_names + 1},
    [OUTPUT] = {"-o", "FILE", "the file to write (default: standard output)"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above this folder)"},
};

const command palette_command = {
    .name = "palette",
    .summary = "write the game's nodes as an editor's palette",
    .details = "Writes the catalog's nodes, and those of Larch's own that the editor lacks, with\n"
               "their ports, defaults and descriptions. The catalog is a larch.json or the palette\n"
               "of any editor.",
    .options = palette_options,
    .run = palette,
};
