#include "formats/groot/stand_ins.h"

#include "formats/output/losses.h"
#include "model/expression.h"

enum { CARRIER, PRECONDITION };

#define HOOK_PORT(name, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, .optional = true }

/* Named like the hooks, without the `_`. */
static const larch_port_def hook_ports[HOOK_COUNT + 1] = {
    [HOOK_FAILURE_IF] = HOOK_PORT("failureIf", "FAILURE in place of a start, if this is true."),
    [HOOK_SUCCESS_IF] = HOOK_PORT("successIf", "SUCCESS in place of a start, if this is true."),
    [HOOK_SKIP_IF] = HOOK_PORT("skipIf", "SKIPPED in place of a start, if this is true."),
    [HOOK_WHILE] = HOOK_PORT("while", "Tested on every tick. Once it is false, the child is halted and SKIPPED."),
    [HOOK_ON_SUCCESS] = HOOK_PORT("onSuccess", "Runs after a SUCCESS."),
    [HOOK_ON_FAILURE] = HOOK_PORT("onFailure", "Runs after a FAILURE."),
    [HOOK_POST] = HOOK_PORT("post", "Runs after either."),
    [HOOK_ON_HALTED] = HOOK_PORT("onHalted", "Runs after a halt.")};

static const larch_port_def precondition_ports[] = {
    {"if", LARCH_STRING, LARCH_IN, NULL, "Tested before the child starts."},
    {"else", LARCH_STRING, LARCH_IN, "FAILURE", "The result when the test is false."},
    {0}};

static const larch_node_def stand_ins[] = {
    [CARRIER] = {"LarchHooks", LARCH_DECORATOR, LARCH_ISOLATED,
                 "Guards and hooks for its child, whose text Groot2 does not check.", hook_ports},
    [PRECONDITION] = {"LarchPrecondition", LARCH_DECORATOR, LARCH_ISOLATED,
                      "A Precondition whose text Groot2 does not check.", precondition_ports},
    {0}};

const larch_node_def *larch_stand_ins(void) {
    return stand_ins;
}

bool larch_is_stand_in(const char *type) {
    return strcmp(type, stand_ins[CARRIER].name) == 0 || strcmp(type, stand_ins[PRECONDITION].name) == 0;
}

/* ---- Reading ---- */

static void turn_ports_into_hooks(tree_node *node) {
    attribute *others = NULL;
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        attribute given = node->ports[i];
        const larch_port_def *port = larch_find_port(hook_ports, given.name);
        if (!port || larch_find_attribute(node->hooks, larch_hook_names[port - hook_ports])) {
            if (*given.value) arrput(others, given);
        } else if (*given.value) {
            given.name = larch_hook_names[port - hook_ports];
            arrput(node->hooks, given);
        }
    }
    node->ports = others;
}

tree_node *larch_resolve_stand_in(tree_node *node) {
    if (strcmp(node->type, stand_ins[PRECONDITION].name) == 0) node->type = "Precondition";
    if (strcmp(node->type, stand_ins[CARRIER].name) != 0) return node;
    turn_ports_into_hooks(node);
    /* A designer may have given it more than its child can take over. A Sequence of one changes no result. */
    node->type = "Sequence";
    bool is_bare = !node->ports && !node->label && !node->description && !node->extras;
    if (!is_bare || arrlen(node->children) != 1 || node->children[0]->hooks) return node;
    node->children[0]->hooks = node->hooks;
    return node->children[0];
}

/* ---- Writing ---- */

static bool has_extended_part(const expression *code) {
    bool extended = code->kind == EXPR_NONE || code->kind == EXPR_CALL || code->kind == EXPR_FIELD ||
                    code->kind == EXPR_INDEX || code->kind == EXPR_LIST || code->joint == OPERATOR_REMAINDER;
    for (const expression *part = code->first; part && !extended; part = part->next) extended = has_extended_part(part);
    return extended;
}

/* Double quotes, and names beyond ASCII. */
static bool has_extended_spelling(const char *text) {
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '\'';
        if (!quoted && (*text == '"' || (*text & 0x80))) return true;
    }
    return false;
}

static bool is_extended(const writer *out, const attribute *script) {
    if (larch_port_key(script)) return false;
    const expression *code =
        larch_parse_script(script, 0, strlen(script->value), out->around->limits.depth, &(findings){0});
    return !code || has_extended_part(code) || has_extended_spelling(script->value);
}

static void become_row(const writer *out, node_view *node, const char *type) {
    const builtin *row = larch_find_node_type(out->offered, &out->brain->palette, type).row;
    if (!row) {
        larch_refuse_loss(out, node->source->at,
                          "Groot2 would refuse this script, and the game has its own '%s', which would hold it", type);
        return;
    }
    node->type = row->name;
    node->row = row;
    node->ports[0].name = row->ports[0].name;
}

void larch_shelter_script(const writer *out, node_view *node) {
    const builtin *row = node->row;
    if (!row || !(row->traits & TRAIT_GROOT)) return;
    if (row->shape != SHAPE_SCRIPT && row->shape != SHAPE_SCRIPT_CONDITION && row->shape != SHAPE_PRECONDITION) return;
    const attribute *script = larch_find_attribute(node->ports, row->ports[0].name);
    if (!script || !is_extended(out, script)) return;
    if (row->shape != SHAPE_PRECONDITION) {
        become_row(out, node, row->shape == SHAPE_SCRIPT ? "Do" : "Test");
        return;
    }
    node->row = NULL;
    node->game = &stand_ins[PRECONDITION];
    node->type = node->game->name;
}

bool larch_shelter_hooks(const writer *out, const tree_node *node, node_view *carrier) {
    bool needed = false;
    for (size_t i = 0; i < arrlenu(node->hooks); i++) needed |= is_extended(out, &node->hooks[i]);
    if (!needed) return false;
    *carrier = (node_view){.type = stand_ins[CARRIER].name, .game = &stand_ins[CARRIER]};
    for (size_t i = 0; i < arrlenu(node->hooks); i++) {
        attribute port = node->hooks[i];
        port.name += strlen("_");
        arrput(carrier->ports, port);
    }
    return true;
}
