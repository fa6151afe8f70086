#include "formats/output/losses.h"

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
