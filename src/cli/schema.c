/* `larch schema`: a schema for text editors and validators. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/saving.h"
#include "cli/schemas/schemas.h"
#include "runtime/library.h"

enum { CATALOG, OUTPUT, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: none, and unknown nodes are accepted)"},
    [OUTPUT] = {"-o", "FILE", "the file to write (default: standard output)"},
};

typedef struct schema_kind {
    const char *name;
    const char *(*write)(const subject *about);
} schema_kind;

static const schema_kind kinds[] = {
    {"brain", brain_schema}, {"catalog", catalog_schema}, {"scenario", scenario_schema}, {"xml", xml_schema}, {0}};

static const char *kind_name(size_t index) {
    return kinds[index].name;
}

static exit_status write_schema(const arguments *given) {
    const schema_kind *kind = kinds;
    while (kind->name && strcmp(kind->name, given->operands[0]) != 0) kind++;
    if (!kind->name) {
        usage_error(given->command, "there is no schema '%s'; expected brain, catalog, scenario or xml",
                    given->operands[0]);
        return STATUS_USAGE;
    }
    const larch_library *library = open_library(given->values[CATALOG], print_diagnostic, NULL);
    if (!library) return STATUS_FAILED;
    subject about = make_subject(given->values[CATALOG] ? &library->catalog : NULL);
    return save_or_print(given->values[OUTPUT], kind->write(&about)) ? STATUS_DONE : STATUS_FAILED;
}

const command schema_command = {
    .name = "schema",
    .operand = "KIND",
    .operand_choice = kind_name,
    .summary = "write a schema, so that a text editor completes and checks files",
    .details = "KIND is brain, catalog or scenario for a JSON Schema, or xml for an XSD of Groot2's\n"
               "files. With --catalog, the schema knows the game's nodes with their ports, defaults\n"
               "and descriptions, and refuses other nodes. The catalog is a larch.json or the\n"
               "palette of any editor.",
    .options = options,
    .run = write_schema,
};
