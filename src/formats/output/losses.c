#include "formats/output/losses.h"

#define KEEP_THE_BRAIN "convert only its tree files, and let the brain include the result"

void larch_lose(const writer *out, position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = larch_work_vformat(format, arguments);
    va_end(arguments);
    larch_warn(out->around->found, at, "lost", "%s", message);
}

void larch_refuse_loss(const writer *out, position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = larch_work_vformat(format, arguments);
    va_end(arguments);
    larch_error(out->around->found, at, "lost", "%s", message);
}

/* Things of one kind, which get one message. */
typedef struct tally {
    size_t count;
    const char *first;
    position at;
} tally;

static void add_to(tally *sum, const char *name, position at) {
    if (!sum->count++) *sum = (tally){1, name, at};
}

static const char *describe(tally sum) {
    const char *first = larch_excerpt(sum.first);
    return sum.count == 1 ? larch_work_format("'%s'", first)
                          : larch_work_format("'%s' and %zu more", first, sum.count - 1);
}

/* What the library's catalog declares too is not lost. */
static tally tally_declared(const writer *out, catalog_section section, bool only_defaults) {
    tally sum = {0};
    const name_table *table = &out->brain->palette.sections[section];
    for (uint32_t i = 0; i < table->count; i++) {
        const catalog_entry *entry = table->entries[i].value;
        const char *name = table->entries[i].name;
        if (only_defaults ? entry->as.key.default_value != NULL : !catalog_find(out->offered, section, name))
            add_to(&sum, name, entry->at);
    }
    return sum;
}

static void report_defaults(const writer *out) {
    tally sum = tally_declared(out, CATALOG_KEYS, true);
    const attribute *defaults = out->brain->defaults;
    for (size_t i = 0; i < arrlenu(defaults); i++) add_to(&sum, defaults[i].name, defaults[i].at);
    if (sum.count)
        larch_refuse_loss(out, sum.at, "the format cannot hold the default of the key %s; " KEEP_THE_BRAIN,
                          describe(sum));
}

static void report_declarations(const writer *out, unsigned holds) {
    static const char *const nouns[CATALOG_SECTION_COUNT] = {
        [CATALOG_ENUMS] = "enum",         [CATALOG_RECORDS] = "record", [CATALOG_KEYS] = "key",
        [CATALOG_FUNCTIONS] = "function", [CATALOG_EVENTS] = "event",   [CATALOG_QUESTIONS] = "question"};
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        if (!nouns[section] || (section == CATALOG_KEYS && (holds & HOLDS_KEY_NAMES))) continue;
        tally sum = tally_declared(out, (catalog_section)section, false);
        if (sum.count)
            larch_lose(out, sum.at, "the format cannot declare the %s %s; declare it in the catalog", nouns[section],
                       describe(sum));
    }
}

void larch_report_brain_losses(const writer *out, unsigned holds) {
    const brain *model = out->brain;
    if (!(holds & HOLDS_DEFAULTS)) report_defaults(out);
    report_declarations(out, holds);
    if (model->every_frames || model->every_ms || model->start_after_ms)
        larch_lose(out, model->main_at, "the format cannot hold the brain's timing; give it when a unit is spawned");
    if (model->name)
        larch_lose(out, model->main_at, "the format cannot hold the brain's name '%s', by which snapshots know it",
                   larch_excerpt(model->name));
}

static void tally_extras(tally *sum, const attribute *extras, position at) {
    for (size_t i = 0; i < arrlenu(extras); i++) add_to(sum, extras[i].name, extras[i].at.line ? extras[i].at : at);
}

static void tally_branch(tally *sum, const tree_node *node) {
    tally_extras(sum, node->extras, node->at);
    for (size_t i = 0; i < arrlenu(node->children); i++) tally_branch(sum, node->children[i]);
}

void larch_report_foreign_extras(const writer *out, editor target) {
    const brain *model = out->brain;
    tally sum = {0};
    if (model->origin != target) tally_extras(&sum, model->extras, model->main_at);
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        if (each->origin == target) continue;
        tally_extras(&sum, each->extras, each->at);
        if (each->root) tally_branch(&sum, each->root);
    }
    if (sum.count) larch_lose(out, sum.at, "what only the file's own editor uses is left out: %s", describe(sum));
}
