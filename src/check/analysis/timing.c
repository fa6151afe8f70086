/* Limits that leave their child no chance. */
#include "base/number.h"
#include "check/analysis/analysis.h"

/* The port, or NaN unless it is a literal. */
static double literal_of(const instance *node, uint32_t port) {
    double number;
    return node->ports[port].form == PORT_LITERAL && larch_parse_number(node->ports[port].text, &number) ? number : NAN;
}

static double in_milliseconds(const instance *node, double time) {
    return node->node->builtin->traits & TRAIT_SECONDS ? time * 1000 : time;
}

static double own_wait(const instance *node) {
    double spread = node->node->port_count > 1 ? fabs(literal_of(node, 1)) : 0;
    return fmax(in_milliseconds(node, literal_of(node, 0) - spread / 2), 0);
}

static void report(const analysis *a, const instance *node, const char *why) {
    larch_warn(a->c->found, node->node->source->at, "self-defeating-limit", "%s %s", larch_node_title(a, node), why);
    a->blamed[node->index] = true;
}

/* A MaxTime looks at the clock after its child, and the others before. Returns whether it was reported. */
static bool check_time_limit(const analysis *a, const instance *node, double needed) {
    double limit = in_milliseconds(node, literal_of(node, 0));
    bool strict = node->node->builtin->traits & TRAIT_STRICT;
    bool defeated = limit > 0 && (strict ? needed > limit : needed >= limit);
    if (defeated)
        report(a, node,
               larch_work_format("never lets its child succeed: it allows %s ms, and the child waits at least %s ms",
                                 larch_format_float((float)limit).text, larch_format_float((float)needed).text));
    return defeated;
}

/* The milliseconds that must pass from a start of the node to a SUCCESS; 0 where that is not known. */
static double least_time(const analysis *a, const instance *node) {
    double total = 0, shortest = INFINITY, longest = 0;
    for (uint32_t i = 0; i < node->child_count; i++) {
        double time = least_time(a, &node->children[i]);
        bool needed = !(abilities(a, &node->children[i]) & CAN_SKIP);
        if (needed) total += time;
        if (needed) longest = fmax(longest, time);
        shortest = fmin(shortest, time);
    }
    const builtin *row = node->node->builtin;
    if (!row || !(abilities(a, node) & CAN_START)) return 0;
    double least = 0;
    switch (row->shape) {
    case SHAPE_WAIT: least = own_wait(node) + total; break;
    case SHAPE_SEQUENCE:
        least = row->traits & TRAIT_KEEPS_PLACE ? 0 : row->status == LARCH_SUCCESS ? total : shortest;
        break;
    case SHAPE_REACTIVE: least = row->status == LARCH_SUCCESS ? longest : shortest; break;
    case SHAPE_PARALLEL: least = literal_of(node, 0) == -1 ? longest : 0; break;
    case SHAPE_REPEAT:
        least = literal_of(node, 0) >= 1 ? total * (row->status == LARCH_SUCCESS ? floor(literal_of(node, 0)) : 1) : 0;
        break;
    case SHAPE_SUBTREE: least = total; break;
    case SHAPE_TIMEOUT:
    case SHAPE_TIME_LIMIT:
    case SHAPE_MAX_TIME: least = check_time_limit(a, node, total) ? 0 : total; break;
    case SHAPE_CHANCE:
    case SHAPE_LIMIT:
        if (literal_of(node, 0) == 0)
            report(a, node, larch_work_format("never runs its child, because '%s' is 0", node->ports[0].def->name));
        break;
    default: break;
    }
    return node->node->hooks[HOOK_SUCCESS_IF] ? 0 : least;
}

void larch_check_timing(const analysis *a, const instance *node) {
    least_time(a, node);
}
