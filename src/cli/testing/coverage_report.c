#include "cli/testing/coverage_report.h"

#include "cli/console.h"
#include "cli/trace.h"
#include "formats/json/quote.h"

#include <inttypes.h>

/* ---- Text ---- */

const char *describe_share(share covered, const char *plural) {
    size_t tenths = covered.whole ? covered.part * 1000 / covered.whole : 0;
    return larch_work_format("%zu of %zu %s (%zu.%zu%%)", covered.part, covered.whole, plural, tenths / 10,
                             tenths % 10);
}

const char *describe_totals(coverage_totals totals) {
    return larch_work_format("%s, %s", describe_share(totals.nodes, "nodes"),
                             describe_share(totals.outcomes, "outcomes"));
}

/* "" if nothing is missing. */
static const char *describe_gap(const covered_node *node) {
    if (!node->tally.ticks) return "was never ticked";
    char *text = NULL;
    for (int status = 0; status < OUTCOME_COUNT; status++) {
        if (!can_give(node, status) || node->tally.gave[status]) continue;
        text_append(&text, text ? " or " : "never gave ");
        text_append(&text, larch_status_name((larch_status)status));
    }
    return text_finish(&text);
}

void print_coverage(covered_node *const *files) {
    for (size_t i = 0; i < arrlenu(files); i++) {
        coverage_totals totals = {0};
        count_coverage(&totals, files[i]);
        print_line(stdout, "%s: %s", files[i]->at.file, describe_totals(totals));
        for (const covered_node *node = files[i]; node != arrend(files[i]); node++) {
            const char *gap = describe_gap(node);
            if (*gap)
                print_line(stdout, "  %s: %s %s", format_place(node->at.file, node->at.line, node->at.column),
                           labelled(node->type, node->label), gap);
        }
    }
}

/* ---- LCOV ---- */

static void append_branches(char **text, const covered_node *nodes) {
    for (size_t i = 0, block = 0; i < arrlenu(nodes); i++) {
        const covered_node *node = &nodes[i];
        block = i && nodes[i - 1].at.line == node->at.line ? block + 1 : 0;
        for (int status = 0; status < OUTCOME_COUNT; status++) {
            if (!can_give(node, status)) continue;
            const char *taken = node->tally.ticks ? larch_work_format("%" PRIu64, node->tally.gave[status]) : "-";
            text_append(text, larch_work_format("BRDA:%u,%zu,%d,%s\n", node->at.line, block, status, taken));
        }
    }
}

/* A line with several nodes has the count of the busiest; their branches tell them apart. */
static share append_lines(char **text, const covered_node *nodes) {
    share lines = {0};
    uint64_t most = 0;
    for (size_t i = 0; i < arrlenu(nodes); i++) {
        if (nodes[i].tally.ticks > most) most = nodes[i].tally.ticks;
        if (i + 1 < arrlenu(nodes) && nodes[i + 1].at.line == nodes[i].at.line) continue;
        text_append(text, larch_work_format("DA:%u,%" PRIu64 "\n", nodes[i].at.line, most));
        lines.whole++;
        lines.part += most != 0;
        most = 0;
    }
    return lines;
}

const char *coverage_to_lcov(covered_node *const *files) {
    char *text = NULL;
    for (size_t i = 0; i < arrlenu(files); i++) {
        coverage_totals totals = {0};
        count_coverage(&totals, files[i]);
        text_append(&text, larch_work_format("TN:\nSF:%s\n", make_printable(files[i]->at.file, false)));
        append_branches(&text, files[i]);
        text_append(&text, larch_work_format("BRF:%zu\nBRH:%zu\n", totals.outcomes.whole, totals.outcomes.part));
        share lines = append_lines(&text, files[i]);
        text_append(&text, larch_work_format("LF:%zu\nLH:%zu\nend_of_record\n", lines.whole, lines.part));
    }
    return text_finish(&text);
}
