/* `larch nodes`: the table of built-in nodes as a Markdown page. */
#include "cli/command.h"
#include "model/builtins.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const introduction[] = {
    "# Built-in nodes\n\n"
    "`larch nodes` prints this page from the table in `src/model/builtins.c`, and `./dev docs` saves it.\n"
    "[Keys, types and expressions](expressions.md) covers scripts and what may be written in a port.\n",

    "## How nodes run\n\n"
    "A tick of a node gives SUCCESS, FAILURE, RUNNING or SKIPPED. SKIPPED means that the node took no part:\n"
    "sequences and fallbacks move on to their next child.\n\n"
    "| term | meaning |\n|---|---|\n"
    "| running | The node's last answer was RUNNING and nothing has halted it. Its next tick continues its work; any "
    "other tick begins anew. |\n"
    "| halting | Stops a running node: its running children first, in order, and then the node, which forgets its "
    "progress and runs its `_onHalted`. A node that finishes halts the children that it leaves running. |\n"
    "| yielding | A node with more steps to take gives RUNNING and takes the next one a tick later. It does so only "
    "after a child that succeeded or failed in the tick that started it. |\n\n"
    "Progress ends with a finish or a halt, unless the node's description says that it remembers something.\n",

    "## Guards and hooks\n\n"
    "These attributes hold scripts and fit on any node. The four guards are tried in the order below when the node\n"
    "is about to start, and the first to apply answers in its place.\n\n"
    "| attribute | effect |\n|---|---|\n"
    "| `_failureIf` | When true, FAILURE. |\n"
    "| `_successIf` | When true, SUCCESS. |\n"
    "| `_skipIf` | When true, SKIPPED. |\n"
    "| `_while` | When false, SKIPPED. This guard alone is also tried on a running node, which it then halts. |\n"
    "| `_onSuccess`, `_onFailure` | Runs after that result, whether the node or a guard gave it. |\n"
    "| `_post` | Runs last, after SUCCESS or FAILURE. |\n"
    "| `_onHalted` | Runs when the node has been halted. |\n",

    "## Keys in subtrees\n\n"
    "Each `SubTree` call has local keys of its own, which last as long as the unit. Guards and hooks on the call\n"
    "belong to the caller. Inside the subtree, the first row that fits says what a name means.\n\n"
    "| the name | means |\n|---|---|\n"
    "| starts with `@` | that key of the root blackboard |\n"
    "| is a port that the call gives a literal | a local key with that initial value |\n"
    "| is a port that the call gives `{key}` | the caller's `key`, to read and to write |\n"
    "| has no leading `_`, and the call has `_autoremap=\"true\"` | the caller's key of the same name |\n"
    "| is anything else | a local key |\n",
};

typedef enum family { COMPOSITES, DECORATORS, LEAVES, FAMILY_COUNT } family;

static const char *const family_names[FAMILY_COUNT] = {"Composites", "Decorators", "Leaves"};

static family family_of(const builtin *node) {
    return node->most_children == 0 ? LEAVES : node->most_children == 1 ? DECORATORS : COMPOSITES;
}

static const char *child_count(const builtin *node) {
    uint32_t fewest = node->fewest_children, most = node->most_children;
    if (most == 0) return "none";
    if (most == fewest) return larch_work_format("%" PRIu32, most);
    if (most == ANY_NUMBER) return larch_work_format("%" PRIu32 " or more", fewest);
    return larch_work_format("%" PRIu32 " to %" PRIu32, fewest, most);
}

static const char *port_type(const larch_port_def *port) {
    const char *item = port->type_name ? port->type_name : port->type ? larch_type_name(port->type) : "any";
    return port->list ? larch_work_format("`list<%s>`", item) : larch_work_format("`%s`", item);
}

static const char *port_default(const larch_port_def *port) {
    return port->default_value ? larch_work_format("`%s`", port->default_value) : port->optional ? "optional" : "-";
}

/* A bare bar would end the cell, even inside backticks. */
static void print_cell(const char *text) {
    printf(" ");
    for (; text && *text; text++) printf("%s%c", *text == '|' ? "\\" : "", *text);
    printf(" |");
}

static void print_ports(const larch_port_def *ports) {
    static const char *const direction_notes[] = {[LARCH_IN] = "", [LARCH_OUT] = " (out)", [LARCH_INOUT] = " (inout)"};
    if (!ports || !ports->name) return;
    printf("\n| port | type | default | meaning |\n|---|---|---|---|\n");
    for (const larch_port_def *port = ports; port->name; port++) {
        printf("| `%s`%s |", port->name, direction_notes[port->direction]);
        print_cell(port_type(port));
        print_cell(port_default(port));
        print_cell(port->description);
        printf("\n");
    }
}

static void print_node(const builtin *node) {
    printf("\n### %s\n\n%s\n\nChildren: %s. Built into Groot2: %s.\n", node->name, node->description, child_count(node),
           node->traits & TRAIT_GROOT ? "yes" : "no");
    print_ports(node->ports);
}

static exit_status print_reference(const arguments *given) {
    (void)given;
    for (size_t i = 0; i < sizeof introduction / sizeof *introduction; i++)
        printf("%s%s", i ? "\n" : "", introduction[i]);
    for (family group = COMPOSITES; group < FAMILY_COUNT; group++) {
        printf("\n## %s\n", family_names[group]);
        for (const builtin *node = larch_builtins; node->name; node++)
            if (family_of(node) == group) print_node(node);
    }
    return STATUS_DONE;
}

static const option options[] = {{0}};

const command nodes_command = {
    .name = "nodes",
    .summary = "print the reference of built-in nodes",
    .details = "Prints every built-in node, with its children, ports and behaviour, as Markdown.",
    .options = options,
    .run = print_reference,
};
