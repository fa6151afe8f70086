#include "cli/testing/coverage.h"

#include "cli/project.h"

#include <stdlib.h>

static void forget(void *context) {
    coverage *sum = context;
    larch_names_free(&sum->files, &sum->memory.allocator);
    larch_names_free(&sum->nodes, &sum->memory.allocator);
    larch_arena_free(&sum->memory);
}

coverage *create_coverage(void) {
    coverage *sum = WORK_NEW(coverage);
    sum->memory.allocator = larch_allocator_or_default((larch_allocator){0});
    larch_work_defer(forget, sum);
    return sum;
}

/* ---- Adding up ---- */

static void *keep_entry(coverage *sum, name_table *table, const char *name, const void *value, size_t size) {
    void *copy = larch_arena_copy(&sum->memory, value, size);
    name = larch_arena_text(&sum->memory, name);
    if (sum->memory.failed || !larch_names_put(table, &sum->memory.allocator, name, copy)) larch_work_out_of_memory();
    return copy;
}

/* `known` spares the file system a question for each node. */
static const char *common_spelling(coverage *sum, name_table *known, const char *path) {
    char *spelling = larch_names_get(known, path);
    if (spelling) return spelling;
    const char *identity = true_path(path);
    spelling = larch_names_get(&sum->files, identity);
    if (!spelling) spelling = keep_entry(sum, &sum->files, identity, path, strlen(path) + 1);
    work_put(known, path, spelling);
    return spelling;
}

static covered_node *entry_for(coverage *sum, const char *file, const larch_node_info *node) {
    const char *identity = larch_work_format("%u:%u:%s:%s", node->line, node->column, node->type, file);
    covered_node *known = larch_names_get(&sum->nodes, identity);
    if (known) return known;
    covered_node fresh = {larch_arena_text(&sum->memory, node->type), larch_arena_text(&sum->memory, node->label),
                          (position){file, node->line, node->column}, .sequence = sum->nodes.count};
    return keep_entry(sum, &sum->nodes, identity, &fresh, sizeof fresh);
}

/* Some nodes only tell their parent something about their child, as a Weight does. They are ticked when that is. */
static uint64_t *count_ticks(const watch *program) {
    uint64_t *ticks = WORK_ARRAY(uint64_t, program->node_count + 1);
    for (uint32_t i = program->node_count; i--;) {
        uint32_t parent = larch_describe_node(program->program, i).parent;
        if (program->tallies[i].ticks) ticks[i] = program->tallies[i].ticks;
        if (parent != LARCH_NO_NODE) ticks[parent] += ticks[i];
    }
    return ticks;
}

/* The compiler puts an entry above each tree, and makes up a node without a line for a brain that has no main one. */
static bool was_drawn(const larch_node_info *node) {
    return node->parent != LARCH_NO_NODE && node->line;
}

void add_coverage(coverage *sum, const watch *program) {
    const uint64_t *ticks = count_ticks(program);
    name_table spellings = {0};
    for (uint32_t i = 0; i < program->node_count; i++) {
        larch_node_info node = larch_describe_node(program->program, i);
        if (!was_drawn(&node)) continue;
        covered_node *entry = entry_for(sum, common_spelling(sum, &spellings, node.file), &node);
        entry->outcomes |= node.outcomes;
        entry->tally.ticks += ticks[i];
        for (int status = 0; status < OUTCOME_COUNT; status++)
            entry->tally.gave[status] += program->tallies[i].gave[status];
    }
}

/* ---- Reading ---- */

bool covers_file(const coverage *sum, const char *path) {
    return larch_names_get(&sum->files, true_path(path)) != NULL;
}

static int by_place(const void *left, const void *right) {
    const covered_node *a = left, *b = right;
    if (a->at.file != b->at.file) return strcmp(a->at.file, b->at.file);
    if (a->at.line != b->at.line) return a->at.line < b->at.line ? -1 : 1;
    if (a->at.column != b->at.column) return a->at.column < b->at.column ? -1 : 1;
    return a->sequence < b->sequence ? -1 : 1;
}

covered_node **nodes_by_file(const coverage *sum) {
    covered_node *all = WORK_ARRAY(covered_node, sum->nodes.count + 1), **files = NULL;
    for (uint32_t i = 0; i < sum->nodes.count; i++) all[i] = *(const covered_node *)sum->nodes.entries[i].value;
    qsort(all, sum->nodes.count, sizeof *all, by_place);
    for (uint32_t i = 0; i < sum->nodes.count; i++) {
        if (!i || all[i].at.file != all[i - 1].at.file) arrput(files, NULL);
        arrput(arrlast(files), all[i]);
    }
    return files;
}

void count_coverage(coverage_totals *totals, const covered_node *nodes) {
    for (size_t i = 0; i < arrlenu(nodes); i++) {
        totals->nodes.whole++;
        totals->nodes.part += nodes[i].tally.ticks != 0;
        for (int status = 0; status < OUTCOME_COUNT; status++) {
            totals->outcomes.whole += can_give(&nodes[i], status);
            totals->outcomes.part += nodes[i].tally.gave[status] != 0;
        }
    }
}
